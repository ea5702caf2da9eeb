//! Rules that hold in most rows: the canonical basis for those that hold in all, and Luxenburger's
//! basis (1991), a rule from each frequent closed set to each next larger one, for the others.
//! A part of a basis is no basis, so a bound on either side lists the minimal premises in its place.

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};

use crate::extent::Extent;
use crate::{Table, lincbo, premises};

/// The clock is read once in this many steps of a loop.
const POLL: usize = 256;

/// A rule, and how well a table bears it out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Association {
    /// The rule. Its conclusion is never false.
    pub rule: Rule,
    /// How many rows have both sides.
    pub support: usize,
    /// The share of the rows with the premise that have the conclusion.
    pub confidence: f64,
    /// The confidence, over the share of all rows that have the conclusion.
    pub lift: f64,
}

/// Finds a table's association rules.
#[derive(Clone, Debug)]
#[must_use]
pub struct Associations {
    min_support: usize,
    min_confidence: f64,
    cancel: Cancel,
    max_premise: Option<usize>,
    concluded: Option<VarSet>,
    mentioned: Option<VarSet>,
}

impl Associations {
    /// The rules that at least `min_support` rows, and at least one, bear out.
    pub fn new(min_support: usize, min_confidence: f64) -> Self {
        Self {
            min_support: min_support.max(1),
            min_confidence,
            cancel: Cancel::new(),
            max_premise: None,
            concluded: None,
            mentioned: None,
        }
    }

    /// Lists, in place of a basis, each rule for one attribute that has a minimal premise of at most
    /// so many. A premise is minimal if no part of it meets the thresholds.
    pub fn max_premise(self, max_premise: usize) -> Self {
        Self { max_premise: Some(max_premise), ..self }
    }

    /// Lists, in place of a basis, each rule for one of these attributes that has a minimal premise.
    pub fn concluding(self, attributes: VarSet) -> Self {
        Self { concluded: Some(attributes), ..self }
    }

    /// Keeps the rules that have one of these attributes on either side.
    pub fn mentioning(self, attributes: VarSet) -> Self {
        Self { mentioned: Some(attributes), ..self }
    }

    /// Sets the signal that ends the search with [`Error::Cancelled`].
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Hands each rule to `found`. There can be more than fit in memory, so an
    /// error from `found` ends the search.
    pub fn for_each(
        &self,
        table: &Table,
        mut found: impl FnMut(Association) -> Result<()>,
    ) -> Result<()> {
        if !(0.0..=1.0).contains(&self.min_confidence) {
            return Err(Error::Invalid("the confidence must be between 0 and 1".into()));
        }
        for set in self.concluded.iter().chain(&self.mentioned) {
            set.check_over(table.variables())?;
        }
        let mut report = |rule: Rule, support: usize, confidence: f64| {
            if self
                .mentioned
                .as_ref()
                .is_some_and(|wanted| !rule.variables().any(|v| wanted.contains(v)))
            {
                return Ok(());
            }
            let base = table.support(rule.conclusion().unwrap_or_default());
            let lift = confidence * table.rows.len() as f64 / base as f64;
            found(Association { rule, support, confidence, lift })
        };
        let is_frequent = |&attribute: &usize| table.support(&[attribute]) >= self.min_support;
        let frequent = VarSet::of(table.variables(), (0..table.variables()).filter(is_frequent));
        if self.concluded.is_some() || self.max_premise.is_some() {
            self.minimal_premises(table, &frequent, &mut report)
        } else {
            self.basis(table, &frequent, &mut report)
        }
    }

    fn minimal_premises(
        &self,
        table: &Table,
        frequent: &VarSet,
        report: &mut impl FnMut(Rule, usize, f64) -> Result<()>,
    ) -> Result<()> {
        let attributes: Vec<usize> = frequent.iter().collect();
        let wanted = self.concluded.as_ref().unwrap_or(frequent);
        for conclusion in wanted.iter().filter(|&attribute| frequent.contains(attribute)) {
            self.cancel.check()?;
            let search = premises::Search {
                table,
                conclusion,
                min_support: self.min_support,
                min_confidence: self.min_confidence,
                max_premise: self.max_premise.unwrap_or(usize::MAX),
                cancel: &self.cancel,
            };
            search.for_each(&attributes, &mut |premise, rows, support| {
                let rule = Rule::new(premise.iter().copied(), [conclusion]);
                report(rule, support, support as f64 / rows as f64)
            })?;
        }
        Ok(())
    }

    /// The exact rules come last.
    fn basis(
        &self,
        table: &Table,
        frequent: &VarSet,
        report: &mut impl FnMut(Rule, usize, f64) -> Result<()>,
    ) -> Result<()> {
        let (exact, ending) =
            lincbo::visit_all(table, self.min_support, &self.cancel, &mut |set| {
                self.cancel.check()?;
                let set = VarSet::of(table.variables(), set);
                let is_promising = self.can_mention_wanted(table, &set);
                if is_promising {
                    self.neighbours(table, &set, frequent, report)?;
                }
                Ok(is_promising)
            });
        for (step, rule) in exact.into_iter().enumerate() {
            self.poll(step)?;
            let support = table.support(rule.premise());
            report(rule, support, 1.0)?;
        }
        ending
    }

    /// Whether a premise that contains the closed `set` can have a wanted rule. If not, neither can
    /// any larger one, so no rule that is reported misses those of the part that is left out.
    fn can_mention_wanted(&self, table: &Table, set: &VarSet) -> bool {
        let is_frequent = |attribute| {
            table.support(&set.iter().chain([attribute]).collect::<Vec<_>>()) >= self.min_support
        };
        self.mentioned.as_ref().is_none_or(|wanted| wanted.iter().any(is_frequent))
    }

    /// A short loop ends even after the signal, so the few rules that were found are all reported.
    fn poll(&self, step: usize) -> Result<()> {
        if step % POLL == POLL - 1 { self.cancel.check() } else { Ok(()) }
    }

    /// Reports the rules from the closed `set` to the closed sets right above it.
    fn neighbours(
        &self,
        table: &Table,
        set: &VarSet,
        frequent: &VarSet,
        report: &mut impl FnMut(Rule, usize, f64) -> Result<()>,
    ) -> Result<()> {
        let (mut extent, mut narrower) = (Extent::default(), Extent::default());
        table.select(set.iter(), &mut extent);
        let rows = extent.len() as f64;
        let supports = frequent.difference(set).map(|v| (v, extent.count_in(&table.columns[v])));
        let strong: Vec<(usize, usize)> = supports
            .filter(|&(_, support)| {
                support >= self.min_support && support as f64 / rows >= self.min_confidence
            })
            .collect();
        for (step, &(attribute, support)) in strong.iter().enumerate() {
            self.poll(step)?;
            narrower.meet(&extent, &table.columns[attribute]);
            let added: Vec<_> = strong
                .iter()
                .filter(|&&(v, rows)| {
                    rows >= support && narrower.first_outside(&table.columns[v]).is_none()
                })
                .collect();
            // An attribute with more rows leads to a closed set in between.
            if added[0].0 == attribute && added.iter().all(|&&(_, rows)| rows == support) {
                report(
                    Rule::new(set.iter(), added.iter().map(|&&(v, _)| v)),
                    support,
                    support as f64 / rows,
                )?;
            }
        }
        Ok(())
    }
}
