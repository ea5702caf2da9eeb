//! From the reduced "requires" and "excludes" graphs to the full ones.

use super::{Chainer, Theory};
use crate::{Rule, VarSet};

impl Theory {
    /// All that follows in at most two literals from the rules of at most two literals, sorted:
    /// what is always true, each variable that is never true, all that each of the others requires,
    /// and each pair of them that conflicts.
    pub fn all_pairs(&self) -> Vec<Rule> {
        let n = self.variables();

        let short = Theory::of(n, self.rules().filter(|rule| rule.literals() <= 2).cloned());
        if short.contradictory {
            return vec![Rule::conflict([])];
        }
        let (mut chainer, mut rules) = (Chainer::new(n), vec![Rule::new([], short.facts.iter())]);
        let (mut required, mut required_by) = (vec![Vec::new(); n], vec![Vec::new(); n]);
        for variable in short.facts.complement().iter() {
            if !chainer.close_list(&short, [variable]) {
                rules.push(Rule::conflict([variable]));
                continue;
            }
            required[variable] = chainer.trail().to_vec();
            chainer.trail().iter().for_each(|&weaker| required_by[weaker].push(variable));
            rules.push(Rule::new([variable], chainer.trail().iter().copied()));
        }

        let mut rivals = vec![Vec::new(); n];
        for rule in short.rules() {
            if let (&[a, b], None) = (rule.premise(), rule.conclusion()) {
                rivals[a].push(b);
                rivals[b].push(a);
            }
        }
        let mut excluded = VarSet::empty(n);
        for (a, required) in required.iter().enumerate() {
            excluded.clear();
            for &rival in required.iter().flat_map(|&weaker| &rivals[weaker]) {
                if !excluded.contains(rival) {
                    excluded.extend(required_by[rival].iter().copied());
                }
            }
            rules.extend(excluded.iter().filter(|&b| a < b).map(|b| Rule::conflict([a, b])));
        }
        rules.retain(|rule| rule.heads().next().is_some());
        rules.sort_unstable();
        rules
    }
}
