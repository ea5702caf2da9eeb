//! Rules that hold in most rows: the canonical basis for those that hold in all, and Luxenburger's
//! basis (1991), a rule from each frequent closed set to each next larger one, for the others.

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};

use crate::extent::Extent;
use crate::{Table, lincbo};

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
    max_premise: usize,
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
            max_premise: usize::MAX,
            concluded: None,
            mentioned: None,
        }
    }

    /// Keeps the rules with at most so many attributes in the premise. Larger sets are not searched.
    pub fn max_premise(self, max_premise: usize) -> Self {
        Self { max_premise, ..self }
    }

    /// Keeps the rules that have one of these attributes in the conclusion.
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

    /// Hands each rule to `found`, the exact ones last. There can be more than fit in memory, so an
    /// error from `found` ends the search.
    pub fn for_each(
        &self,
        table: &Table,
        mut found: impl FnMut(Association) -> Result<()>,
    ) -> Result<()> {
        if !(0.0..=1.0).contains(&self.min_confidence) {
            return Err(Error::Invalid("the confidence must be between 0 and 1".into()));
        }
        let mut report = |rule: Rule, support: usize, confidence: f64| {
            let has = |wanted: &Option<VarSet>, sides: &[&[usize]]| {
                wanted
                    .as_ref()
                    .is_none_or(|set| sides.iter().copied().flatten().any(|&it| set.contains(it)))
            };
            let (premise, conclusion) = (rule.premise(), rule.conclusion().unwrap_or_default());
            if premise.len() > self.max_premise
                || !has(&self.concluded, &[conclusion])
                || !has(&self.mentioned, &[premise, conclusion])
            {
                return Ok(());
            }
            let base = table.support(rule.conclusion().unwrap_or_default());
            let lift = confidence * table.rows.len() as f64 / base as f64;
            found(Association { rule, support, confidence, lift })
        };
        for set in self.concluded.iter().chain(&self.mentioned) {
            set.check_over(table.variables())?;
        }
        let is_frequent = |&attribute: &usize| table.support(&[attribute]) >= self.min_support;
        let frequent = VarSet::of(table.variables(), (0..table.variables()).filter(is_frequent));
        let (exact, ending) =
            lincbo::visit_all(table, self.min_support, &self.cancel, &mut |set| {
                self.cancel.check()?;
                let set = VarSet::of(table.variables(), set);
                if set.len() > self.max_premise || !self.can_lead_to_wanted(table, &set) {
                    return Ok(false);
                }
                self.neighbours(table, &set, &frequent, &mut report)?;
                Ok(set.len() < self.max_premise)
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
    fn can_lead_to_wanted(&self, table: &Table, set: &VarSet) -> bool {
        let is_frequent = |attribute| {
            table.support(&set.iter().chain([attribute]).collect::<Vec<_>>()) >= self.min_support
        };
        self.concluded.as_ref().is_none_or(|wanted| wanted.difference(set).any(is_frequent))
            && self.mentioned.as_ref().is_none_or(|wanted| wanted.iter().any(is_frequent))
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
