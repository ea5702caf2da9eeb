//! Choosing variables by lists of names, numbers and patterns. A name always wins over a pattern.

use hornpac_core::VarSet;
use itertools::Itertools;
use wildmatch::WildMatch;

use super::Vocabulary;
use crate::error::excerpt;
use crate::{Error, Result, Source, split_names};

impl Vocabulary {
    /// The input's variables in a list of names, numbers or patterns, such as `a, "b, c", 7, d*`.
    pub fn project(&self, list: &str) -> Result<Self> {
        let mut numbers = Vec::new();
        for item in self.split(list)? {
            numbers.extend(self.project_item(&item)?);
        }
        if numbers.is_empty() {
            return Err(Error::new("the list names no variable"));
        }
        Ok(self.choose(numbers))
    }

    /// The chosen variables in such a list, ascending. Each item must give one.
    pub fn matching(&self, list: &str) -> Result<Vec<usize>> {
        let mut variables = Vec::new();
        for item in self.split(list)? {
            let before = variables.len();
            let numbers = self.project_item(&item)?;
            variables.extend(
                numbers.iter().filter_map(|number| self.numbers.binary_search(number).ok()),
            );
            if variables.len() == before {
                return Err(Self::outside(&item));
            }
        }
        if variables.is_empty() {
            return Err(Error::new("the list names no variable"));
        }
        Ok(variables.into_iter().sorted_unstable().dedup().collect())
    }

    /// [`numbers_of`](Self::numbers_of), where a pattern must match something.
    fn project_item(&self, item: &str) -> Result<Vec<usize>> {
        let found = Some(self.numbers_of(item)?).filter(|numbers| !numbers.is_empty());
        found.ok_or_else(|| Error::new(format!("no variable matches {}", excerpt(item))))
    }

    fn numbers_of(&self, item: &str) -> Result<Vec<usize>> {
        if self.all.numbers.contains_key(item) || !item.contains(['*', '?']) {
            return Ok(vec![self.number_of(item)?]);
        }
        let (pattern, stated) = (WildMatch::new(item), self.stated().numbers);
        Ok(stated
            .into_iter()
            .filter(|&number| pattern.matches(self.name_of_number(number)))
            .collect())
    }

    /// The input's variables in a file that has a name or number on each line.
    pub fn project_from(&self, source: &Source) -> Result<Self> {
        let number = |(line, text): (usize, &str)| {
            source.check_intact(line, text)?;
            let quoted =
                split_names(text).ok().filter(|names| text.starts_with('"') && names.len() == 1);
            let found = self
                .number_of(text)
                .or_else(|error| quoted.map_or(Err(error), |q| self.number_of(&q[0])));
            found.map_err(|error| error.on_line(line))
        };
        source.read(|| Ok(self.choose(source.lines().map(number).collect::<Result<Vec<_>>>()?)))
    }

    /// This vocabulary without a list of names, numbers or patterns with `*` and `?`.
    pub fn exclude(&self, list: &str) -> Result<Self> {
        let mut excluded = VarSet::empty(self.all.unique.len() + 1);
        for item in self.split(list)? {
            excluded.extend(self.numbers_of(&item)?);
        }
        Ok(self.choose(self.numbers.iter().copied().filter(|&number| !excluded.contains(number))))
    }

    /// A list that is itself a name needs no quotes.
    fn split(&self, list: &str) -> Result<Vec<String>> {
        if self.all.numbers.contains_key(list) { Ok(vec![list.into()]) } else { split_names(list) }
    }
}
