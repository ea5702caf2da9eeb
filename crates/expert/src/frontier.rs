//! Where questions are left. Examples can settle exponentially many closed sets in a row, so
//! exploration asks a solver whether a branch is worth walking.

use hornpac_core::{Oracle, Result, Rule, VarSet};
use hornpac_sat::{Cnf, CnfOracle};
use itertools::Itertools;

use crate::Knowledge;

/// A formula whose models are a model of the known rules and a head that no example refutes for it.
/// The oracle's variable `v` puts `v` into the set, and `n + v` keeps it out.
pub(crate) struct Frontier(CnfOracle);

impl Frontier {
    pub(crate) fn of(knowledge: &Knowledge) -> Result<Self> {
        let n = knowledge.vocabulary().len();
        let [inside, outside, head] = [0, n, 2 * n].map(|first| move |v| (first + v + 1) as i32);
        let falsum = head(n);
        let mut cnf = Cnf::new(3 * n + 1);
        knowledge.rules.rules().for_each(|rule| cnf.push_rule(rule));
        cnf.push(&(0..=n).map(head).collect_vec());
        for variable in 0..n {
            cnf.push(&[-outside(variable), -inside(variable)]);
            cnf.push(&[-head(variable), -inside(variable)]);
        }
        for (witness, escapes) in knowledge.witnesses.iter().zip(falsum + 1..) {
            let lacking = witness.present.complement();
            cnf.push(&lacking.iter().map(inside).chain([-escapes]).collect_vec());
            for refuted in witness.possible.complement().iter().map(head).chain([falsum]) {
                cnf.push(&[-refuted, escapes]);
            }
        }
        let mut oracle = CnfOracle::projected(&cnf, &(1..=2 * n).collect_vec())?;
        oracle.set_cancel(&knowledge.cancel);
        Ok(Self(oracle))
    }

    /// Whether all is settled about the sets that agree with `set` on the first `prefix` variables.
    pub(crate) fn is_settled(&mut self, set: &VarSet, prefix: usize) -> Result<bool> {
        let fixed = (0..prefix).map(|v| if set.contains(v) { v } else { set.variables() + v });
        Ok(self.0.implies(&Rule::conflict(fixed))?.is_valid())
    }
}
