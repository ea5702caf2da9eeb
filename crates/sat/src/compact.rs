//! A formula with one variable for each class of equivalent literals, and one for all that is forced.
//!
//! Merging classes lets clauses subsume and shorten others, which shows further classes. With the
//! clause (¬a ∨ b), the gate g = a ∧ b has (¬a ∨ g) in place of (¬a ∨ ¬b ∨ g), and so g is a.

use hornpac_core::{Cancel, Result};
use itertools::Itertools;

use crate::backbone::Simplified;
use crate::classes::Classes;
use crate::eliminate::eliminate_hidden;
use crate::literal::{Clause, Lit, normalize};
use crate::solver::{Problem, Projection};

/// Another round is made if it takes away one in so many variables.
const WORTHWHILE: usize = 16;

/// A formula, a model, and the literal of each position.
struct Compact {
    visible: usize,
    clauses: Vec<Clause>,
    base: Vec<Lit>,
    positions: Vec<Lit>,
}

/// The same domain as `formula`. Its first variable is true, and is the only visible one that is forced.
pub(crate) fn compact(formula: &Simplified, cancel: &Cancel) -> Result<Simplified> {
    let Problem { variables, visible, clauses, search } = &*formula.problem;
    let mut compact = Compact {
        visible: *visible,
        clauses: clauses.clone(),
        base: (0..*variables).map(|v| Lit::new(v, search.in_base(Lit::positive(v)))).collect(),
        positions: formula.projection.literals().to_vec(),
    };
    compact.merge(formula.classes(), search.fixed(), cancel)?;
    while let variables = compact.base.len()
        && let classes = Classes::new(variables, &compact.clauses)
        && let merged = (0..variables).map(Lit::positive).filter(|&lit| classes.of(lit) != lit)
        && merged.count() > variables / WORTHWHILE
    {
        compact.merge(&classes, &[Lit::positive(0)], cancel)?;
    }
    let Compact { visible, clauses, base, positions } = compact;
    let mut problem = Problem { visible, ..Problem::new(base.len(), clauses) };
    problem.search.prefer_light_repairs(&problem.clauses);
    let mut projection = Projection::default();
    for lit in positions {
        projection.push(lit);
    }
    // A session must find the classes in one place, and here that is the projection.
    Ok(Simplified::of(problem, &base, projection.into()).without_classes())
}

impl Compact {
    /// Gives each of the `classes` one variable, and the first to all that is `fixed`.
    fn merge(&mut self, classes: &Classes, fixed: &[Lit], cancel: &Cancel) -> Result<()> {
        let truth = Lit::positive(0);
        let (mut images, mut base, mut visible) = (vec![None; 2 * self.base.len()], vec![truth], 1);
        for &lit in fixed {
            (images[lit.index()], images[(!lit).index()]) = (Some(truth), Some(!truth));
        }
        for &lit in &self.base {
            // A class is named after its first variable, so the visible ones still come first.
            let image = images[classes.of(lit).index()].unwrap_or_else(|| {
                base.push(Lit::new(base.len(), lit.is_positive()));
                base[base.len() - 1]
            });
            (images[lit.index()], images[(!lit).index()]) = (Some(image), Some(!image));
            if lit.variable() < self.visible {
                visible = base.len();
            }
        }
        let image = |lit: &Lit| images[lit.index()].expect("the base has each variable");
        let renamed = self.clauses.iter().filter_map(|clause| normalize(clause.iter().map(image)));
        let clauses = renamed.chain([vec![truth]]).sorted_unstable().dedup().collect_vec();
        let (_, clauses) = eliminate_hidden(base.len(), &clauses, base.len(), cancel)?;
        *self =
            Self { visible, clauses, base, positions: self.positions.iter().map(image).collect() };
        Ok(())
    }
}
