//! Implications between sets of variables.

use std::cmp::Ordering;

use crate::{Error, Result, VarSet};

/// An implication A → B or A → false. Both sides are sorted, and B shares nothing with A.
///
/// Rules are ordered as they are shown: short premises first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    premise: Box<[usize]>,
    conclusion: Option<Box<[usize]>>,
}

impl Rule {
    /// `premise` → `conclusion`.
    pub fn new(
        premise: impl IntoIterator<Item = usize>,
        conclusion: impl IntoIterator<Item = usize>,
    ) -> Self {
        let premise = sorted(premise);
        let conclusion = conclusion.into_iter().filter(|v| premise.binary_search(v).is_err());
        Self { conclusion: Some(sorted(conclusion)), premise }
    }

    /// `premise` → false.
    pub fn conflict(premise: impl IntoIterator<Item = usize>) -> Self {
        Self { premise: sorted(premise), conclusion: None }
    }

    /// `premise` → `conclusion`, where `None` is false. With one variable this is a Horn clause.
    pub fn with_conclusion(
        premise: impl IntoIterator<Item = usize>,
        conclusion: Option<impl IntoIterator<Item = usize>>,
    ) -> Self {
        match conclusion {
            Some(conclusion) => Self::new(premise, conclusion),
            None => Self::conflict(premise),
        }
    }

    /// The Horn clause `premise` → `head`, where `None` is false.
    pub fn clause(premise: impl IntoIterator<Item = usize>, head: Option<usize>) -> Self {
        Self::with_conclusion(premise, head.map(|head| [head]))
    }

    /// The variables on the left.
    #[inline]
    pub fn premise(&self) -> &[usize] {
        &self.premise
    }

    /// The variables on the right, or `None` for false.
    #[inline]
    pub fn conclusion(&self) -> Option<&[usize]> {
        self.conclusion.as_deref()
    }

    /// The head of each Horn clause that this rule stands for; `None` is false.
    pub fn heads(&self) -> impl Iterator<Item = Option<usize>> + '_ {
        let variables = self.conclusion().into_iter().flatten().copied().map(Some);
        variables.chain(self.conclusion.is_none().then_some(None))
    }

    /// The Horn clauses that this rule stands for.
    pub fn clauses(&self) -> impl Iterator<Item = Self> + '_ {
        self.heads().map(|head| Self::clause(self.premise.iter().copied(), head))
    }

    /// The variables on both sides.
    pub fn variables(&self) -> impl Iterator<Item = usize> + '_ {
        self.premise.iter().chain(self.conclusion().into_iter().flatten()).copied()
    }

    /// The length of each Horn clause that this rule stands for.
    pub fn literals(&self) -> usize {
        self.premise.len() + usize::from(self.conclusion.is_some())
    }

    /// Whether `set` contains the premise but not the conclusion.
    pub fn is_refuted_by(&self, set: &VarSet) -> bool {
        set.contains_all(&self.premise) && !self.conclusion().is_some_and(|c| set.contains_all(c))
    }

    /// Fails unless the rule lies within `0..variables`. For oracles to check their arguments.
    pub fn check_within(&self, variables: usize) -> Result<()> {
        match self.variables().find(|&variable| variable >= variables) {
            Some(variable) => {
                Err(Error::Invalid(format!("variable {variable} is outside 0..{variables}")))
            }
            None => Ok(()),
        }
    }

    /// The same rule over other variables.
    #[must_use]
    pub fn rename(&self, new: impl Fn(usize) -> usize) -> Self {
        let conclusion = self.conclusion().map(|side| side.iter().map(|&v| new(v)));
        Self::with_conclusion(self.premise.iter().map(|&v| new(v)), conclusion)
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        // What is never true goes right after what is always true.
        let rank =
            |rule: &Self| (rule.premise.len(), rule.premise.len() > 1 || rule.conclusion.is_some());
        (rank(self), &self.premise, &self.conclusion).cmp(&(
            rank(other),
            &other.premise,
            &other.conclusion,
        ))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn sorted(variables: impl IntoIterator<Item = usize>) -> Box<[usize]> {
    let mut variables: Vec<usize> = variables.into_iter().collect();
    variables.sort_unstable();
    variables.dedup();
    variables.into()
}
