//! Files that say which names have changed.

use itertools::Itertools;

use crate::error::excerpt;
use crate::syntax::{self, Token};
use crate::{Error, Result, Source};

impl Source {
    /// The old and the new name on each line, with its number. Between them stands `->`, a comma, a
    /// tab, or the line's only space.
    pub fn renamings(&self) -> Result<Vec<(usize, [String; 2])>> {
        self.read(|| {
            let lines = self.lines().filter(|(_, text)| !text.starts_with('#'));
            let read = |(line, text)| {
                self.check_intact(line, text)?;
                Ok((line, pair(text).map_err(|error: Error| error.on_line(line))?))
            };
            let pairs: Vec<_> = lines.map(read).collect::<Result<_>>()?;
            match pairs.iter().duplicates_by(|(_, [old, _])| old).next() {
                Some((line, [old, _])) => {
                    Err(Error::at(*line, format!("{} is renamed twice", excerpt(old))))
                }
                None => Ok(pairs),
            }
        })
    }
}

fn pair(text: &str) -> Result<[String; 2]> {
    use Token::{Arrow, Comma, Name, Quoted};
    let found = match &syntax::tokens(text)?[..] {
        [Name(old) | Quoted(old), Arrow | Comma, Name(new) | Quoted(new)] => {
            Some([old.clone(), new.clone()])
        }
        [Name(both)] => {
            let words = both
                .split(if both.contains('\t') { '\t' } else { ' ' })
                .filter(|name| !name.is_empty());
            words.map(|word| word.trim().to_owned()).collect_array()
        }
        _ => None,
    };
    found.ok_or_else(|| Error::new(format!("expected `OLD -> NEW`, found {}", excerpt(text))))
}
