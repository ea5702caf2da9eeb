//! Background knowledge, symmetries and exceptions: their options, and what they do to a result.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use hornpac::expert::{Background, Knowledge, Symmetries};
use hornpac::formats::{Document, Source, Vocabulary, excerpt, split_names};
use hornpac::{Cancel, Error, Oracle, Rule, Status};
use itertools::Itertools;

use crate::console::{self, part_of};
use crate::examples;
use crate::input::Input;
use crate::presentation::with_grace;

#[derive(Args)]
#[command(next_help_heading = "Prior knowledge")]
pub struct ExtensionOptions {
    /// Rules or a DIMACS formula that are known to hold; the result leaves out what they say
    #[arg(long, value_name = "FILE", conflicts_with = "all_pairs")]
    background: Vec<PathBuf>,
    /// A permutation of the variables that maps the domain onto itself, such as '(a,b)(c,d)';
    /// repeat it for each generator
    #[arg(long, value_name = "CYCLES")]
    symmetry: Vec<String>,
    /// List one rule for each orbit of the symmetries
    #[arg(long, conflicts_with = "all_pairs")]
    orbits: bool,
    /// Names of rows that refute nothing, and are listed with the rules that they break
    #[arg(long, alias = "exception", value_name = "NAMES", allow_hyphen_values = true)]
    pub exceptions: Vec<String>,
}

impl ExtensionOptions {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.background.iter().map(PathBuf::as_path)
    }

    /// `None` if no file is given.
    pub fn background(&self, vocabulary: &Vocabulary) -> Result<Option<Background>> {
        let mut background = Background::new(vocabulary.len());
        for path in &self.background {
            for warning in background.read(&Source::open(path)?, vocabulary)? {
                console::warn(format!("{}: {warning}", path.display()));
            }
        }
        Ok((!self.background.is_empty()).then_some(background))
    }

    pub fn symmetries(&self, vocabulary: &Vocabulary) -> Result<Symmetries> {
        let mut symmetries = Symmetries::default();
        for text in &self.symmetry {
            symmetries.push_text(text, vocabulary).context("--symmetry")?;
        }
        Ok(symmetries)
    }

    /// The names that the user means, of those that `exist`. A number stands for `row N`.
    pub fn exceptions(&self, exists: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for list in &self.exceptions {
            let items = if exists(list) { vec![list.clone()] } else { split_names(list)? };
            for item in items {
                let found = [item.clone(), format!("row {item}")].into_iter().find(|it| exists(it));
                let missing = || anyhow!("--exceptions: no row is called {}", excerpt(&item));
                names.push(found.ok_or_else(missing)?);
            }
        }
        Ok(names)
    }

    /// The background and the symmetries.
    pub fn knowledge(&self, vocabulary: &Vocabulary) -> Result<Knowledge> {
        let background = self.background(vocabulary)?;
        let background = background.unwrap_or_else(|| Background::new(vocabulary.len()));
        let knowledge =
            Knowledge::given(vocabulary.clone(), background, self.symmetries(vocabulary)?)?;
        self.check(&knowledge).map(|()| knowledge)
    }

    pub fn check(&self, knowledge: &Knowledge) -> Result<()> {
        ensure!(!self.orbits || !knowledge.symmetries().is_empty(), "--orbits needs --symmetry");
        Ok(())
    }

    /// Takes the exceptions out of `input`, and makes sure that the background holds in the rest.
    pub fn apply(&self, mut input: Input, cancel: &Cancel) -> Result<(Input, Knowledge)> {
        let vocabulary = input.vocabulary.clone();
        let mut knowledge = self.knowledge(&vocabulary)?;
        if !self.exceptions.is_empty() {
            let rows = examples::of_table(&input, &vocabulary).context("--exceptions")?;
            let names = self.exceptions(|name| rows.iter().any(|row| row.name() == Some(name)))?;
            let is_exception = |place: usize| names.iter().any(|it| rows[place].name() == Some(it));
            for place in (0..rows.len()).filter(|&place| is_exception(place)) {
                knowledge.add_exception(rows[place].clone())?;
            }
            input = input.without_rows(is_exception)?;
        }
        check_background(knowledge.background(), &input, cancel)
            .with_context(|| input.source.name().to_owned())?;
        Ok((input, knowledge))
    }

    /// Adds the remarks, and leaves out the rules that the background and the symmetries give.
    pub fn refine(
        &self,
        document: &mut Document,
        known: &mut Knowledge,
        cancel: &Cancel,
    ) -> Result<()> {
        let cancel = &with_grace(&document.status, cancel);
        known.set_cancel(cancel);
        match self.try_to_refine(document, known, cancel) {
            Err(Error::Cancelled) => {
                document.status = Status::Stopped;
                document
                    .warnings
                    .push("there was no time left to apply the prior knowledge".into());
                Ok(())
            }
            other => Ok(other?),
        }
    }

    fn try_to_refine(
        &self,
        document: &mut Document,
        known: &mut Knowledge,
        cancel: &Cancel,
    ) -> hornpac::Result<()> {
        document.remarks = known.remarks(&document.rules)?;
        let Document { rules, filters, form, vocabulary, .. } = document;
        if !known.background().is_empty() {
            let all = rules.len();
            *rules = known.background().reduce(rules, form.unwrap_or_default(), cancel)?;
            let kept = part_of(rules.len(), all, "rule");
            filters.push(format!("the {kept} that go beyond the background"));
        }
        if self.orbits {
            let all = rules.len();
            *rules = known.symmetries().representatives(rules, vocabulary.len())?;
            filters.push(format!("one rule for each orbit, {}", part_of(rules.len(), all, "rule")));
        }
        Ok(())
    }
}

fn check_background(background: &Background, input: &Input, cancel: &Cancel) -> Result<()> {
    let vocabulary = &input.vocabulary;
    if background.is_empty() {
        return Ok(());
    }
    let Some(formula) = input.formula() else {
        let mut known =
            Knowledge::given(vocabulary.clone(), background.clone(), Symmetries::default())?;
        return Ok(examples::of_table(input, vocabulary)?
            .iter()
            .try_for_each(|row| known.add_example(row))?);
    };
    let Some(clause) = background.clause_outside(&formula.cnf, vocabulary.numbers(), cancel)?
    else {
        return Ok(());
    };
    let number = |literal: &i32| vocabulary.numbers()[literal.unsigned_abs() as usize - 1] as i32;
    let clause = clause.iter().map(|literal| number(literal) * literal.signum()).collect_vec();
    bail!("the background's {} does not follow from it", vocabulary.show_clause(&clause))
}

/// Makes sure that the symmetries map those of `rules` that are valid to valid rules.
pub fn check_symmetries(rules: &[Rule], known: &Knowledge, oracle: &mut dyn Oracle) -> Result<()> {
    for rule in rules {
        let orbit = known.symmetries().orbit(rule)?;
        let answers = oracle.implies_each(&orbit)?;
        if let Some(place @ 1..) = answers.iter().position(|answer| !answer.is_valid()) {
            let [rule, image] = [rule, &orbit[place]].map(|rule| known.vocabulary().show(rule));
            bail!(
                "--symmetry does not fit the input: {rule} holds, and its image {image} does not"
            );
        }
    }
    Ok(())
}
