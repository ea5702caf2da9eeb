//! What is known before a run: background knowledge, symmetries and exceptions.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_expert::{Background, Knowledge, Symmetries};
use hornpac_formats::{Vocabulary, excerpt, split_names};
use itertools::Itertools;

use crate::domain::Objects;
use crate::input::Input;
use crate::runtime::{Arguments, Context, Result, ResultExt, Role, impl_new, invalid, require};

/// What is known before a run.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Prior knowledge"))]
#[must_use]
pub struct Prior {
    /// Rules or a DIMACS formula that are known to hold; the result leaves out what they say.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with = "all_pairs"))]
    background: Vec<PathBuf>,
    /// A permutation of the variables that maps the domain onto itself, such as '(a,b)(c,d)'; give
    /// one for each generator.
    #[cfg_attr(feature = "cli", arg(long = "symmetry", value_name = "CYCLES"))]
    symmetries: Vec<String>,
    /// List one rule for each orbit of the symmetries.
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "all_pairs"))]
    pub(crate) orbits: bool,
    /// Names of rows that refute nothing, and are listed with the rules that they break.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    exceptions: Vec<String>,
}

impl_new!(Prior);

impl Prior {
    /// Whether it takes rules out of a result.
    pub(crate) fn filters(&self) -> bool {
        self.orbits || !self.background.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.background.is_empty()
            && self.symmetries.is_empty()
            && self.exceptions.is_empty()
            && !self.orbits
    }

    pub(crate) fn arguments(&self) -> Arguments {
        Arguments::default()
            .files("--background", &self.background)
            .each("--symmetry", &self.symmetries)
            .flag("--orbits", self.orbits)
            .each("--exceptions", &self.exceptions)
    }

    pub(crate) fn has_symmetries(&self) -> bool {
        !self.symmetries.is_empty()
    }

    /// `None` if no file is given.
    pub(crate) fn read_background(
        &self,
        vocabulary: &Vocabulary,
        context: &Context,
    ) -> Result<Option<Background>> {
        let mut background = Background::new(vocabulary.len());
        for path in &self.background {
            let vocabulary = vocabulary.clone();
            let read = move |source| Ok((background.read(&source, &vocabulary)?, background));
            let (warnings, grown) = context.read(path, Role::Input, read)?;
            background = grown;
            for warning in warnings {
                context.warn(format!("{}: {warning}", path.display()));
            }
        }
        Ok((!self.background.is_empty()).then_some(background))
    }

    pub(crate) fn read_symmetries(&self, vocabulary: &Vocabulary) -> Result<Symmetries> {
        let mut symmetries = Symmetries::default();
        for text in &self.symmetries {
            symmetries.push_text(text, vocabulary).about("--symmetry")?;
        }
        Ok(symmetries)
    }

    /// The names that the user means, of those that `exist`. A number stands for `row N`.
    pub(crate) fn exception_names(&self, exists: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for list in &self.exceptions {
            let items = if exists(list) { vec![list.clone()] } else { split_names(list)? };
            for item in items {
                let found =
                    [item.clone(), format!("row {item}")].into_iter().find(|name| exists(name));
                let missing = || invalid!("--exceptions: no row is called {}", excerpt(&item));
                names.push(found.ok_or_else(missing)?);
            }
        }
        Ok(names)
    }

    pub(crate) fn check_orbits(&self, knowledge: &Knowledge) -> Result<()> {
        require!(!self.orbits || !knowledge.symmetries().is_empty(), "--orbits needs --symmetry");
        Ok(())
    }

    /// Takes the exceptions out of `input`, and makes sure that the background holds in the rest.
    pub(crate) fn apply(&self, input: &Input, context: &Context) -> Result<(Input, Knowledge)> {
        let vocabulary = input.vocabulary().clone();
        require!(
            !vocabulary.has_negations()
                || (self.background.is_empty() && self.symmetries.is_empty()),
            "for a formula, --negated goes with neither --background nor --symmetry"
        );
        let background = self.read_background(&vocabulary, context)?;
        let background = background.unwrap_or_else(|| Background::new(vocabulary.len()));
        let symmetries = self.read_symmetries(&vocabulary)?;
        let mut knowledge = Knowledge::given(vocabulary, background, symmetries, &context.grace())?;
        self.check_orbits(&knowledge)?;
        let input = self.without_exceptions(input, &mut knowledge)?;
        check_background(knowledge.background(), &input, context).about(&input.name)?;
        Ok((input, knowledge))
    }

    fn without_exceptions(&self, input: &Input, knowledge: &mut Knowledge) -> Result<Input> {
        if self.exceptions.is_empty() {
            return Ok(input.clone());
        }
        let needs_table = || invalid!("--exceptions needs a table, or `explore`");
        let objects = input.domain.objects().ok_or_else(needs_table)?;
        let examples = input.examples(input.vocabulary())?;
        let names = self
            .exception_names(|name| examples.iter().any(|example| example.name() == Some(name)))?;
        let mut kept = Vec::new();
        for (row, example) in objects.rows.iter().zip(examples) {
            if names.iter().any(|name| example.name() == Some(name)) {
                knowledge.add_exception(example)?;
            } else {
                kept.push(row.clone());
            }
        }
        let domain = input.domain.with_objects(Objects::new(kept.into(), input.vocabulary())?);
        Ok(Input { domain: domain.ok_or_else(needs_table)?, ..input.clone() })
    }
}

/// An expert is taken at their word, so only what lists its clauses or objects is checked.
fn check_background(background: &Background, input: &Input, context: &Context) -> Result<()> {
    let (vocabulary, cancel) = (input.vocabulary(), &context.cancel);
    if background.is_empty() {
        return Ok(());
    }
    if let Some(statements) = input.domain.statements()
        && let Some(clause) =
            background.clause_outside(&statements.cnf, vocabulary.numbers(), cancel)?
    {
        let number =
            |literal: &i32| vocabulary.numbers()[literal.unsigned_abs() as usize - 1] as i32;
        let clause = clause.iter().map(|literal| number(literal) * literal.signum()).collect_vec();
        let clause = vocabulary.show_clause(&clause);
        return Err(invalid!("the background's {clause} does not follow from it"));
    }
    if input.domain.objects().is_some() {
        let (cancel, none) = (context.grace(), Symmetries::default());
        let mut known = Knowledge::given(vocabulary.clone(), background.clone(), none, &cancel)?;
        known.set_cancel(&cancel);
        for example in input.examples(vocabulary)? {
            cancel.check()?;
            known.add_example(&example)?;
        }
    }
    Ok(())
}
