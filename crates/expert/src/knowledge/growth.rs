//! Adding variables to the vocabulary.

use hornpac_core::{Error, Result, Theory};
use hornpac_formats::{Vocabulary, excerpt, limits};
use itertools::Itertools;

use super::{ExampleIndex, Knowledge};

impl Knowledge {
    /// Puts `names` after the other variables. No rule has them, so no example can be filled in.
    pub(crate) fn add_variables(&mut self, names: Vec<String>) -> Result<()> {
        // A swap of a and b stops being a symmetry if a new variable follows from a alone.
        if !self.symmetries.is_empty() {
            let reason = "variables cannot be added under symmetries, which need not hold for them";
            return Err(Error::Invalid(reason.into()));
        }
        let all = self.vocabulary.names().map(str::to_owned).chain(names).collect_vec();
        if let Some(name) = all.iter().duplicates().next() {
            return Err(Error::Invalid(format!("there is a variable {} already", excerpt(name))));
        }
        let variables = all.len();
        if variables > limits::VARIABLES {
            let limit = limits::VARIABLES;
            return Err(Error::Invalid(format!(
                "{variables} variables are past the limit of {limit}"
            )));
        }
        self.vocabulary = Vocabulary::new(all.into_iter().map(Some));
        self.background = self.background.widened(variables);
        self.clauses = self.clauses.as_ref().map(|clauses| clauses.widened(variables));
        self.rules = Theory::of(variables, self.rules.rules().cloned());
        self.solver = None;
        let narrow = std::mem::replace(&mut self.witnesses, ExampleIndex::new(variables));
        for (place, witness) in narrow.all().iter().enumerate() {
            self.witnesses.set(place, witness.rename(variables, Some));
        }
        for example in &mut self.exceptions {
            *example = example.rename(variables, Some);
        }
        Ok(())
    }
}
