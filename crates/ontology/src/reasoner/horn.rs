//! What an ontology entails about some attributes, as propositional Horn rules.

use hornpac_core::{Result, Rule, Theory};
use itertools::Itertools;

use super::{BOTTOM, Id, Reasoner, Shape, TOP};
use crate::concept::Concept;

impl Reasoner {
    /// Horn rules whose first variables are `attributes`, and which entail about those just what the
    /// ontology does. In EL nothing flows along a link to its end, so conjuncts interact only through
    /// R⊓⁺, R≠ and the loops of R↺.
    pub fn to_horn(&mut self, attributes: &[Concept]) -> Result<Theory> {
        let ids = attributes.iter().map(|attribute| self.id(attribute)).collect_vec();
        self.contradiction()?;
        let variable = |id: Id| attributes.len() + id;
        let mut rules = vec![Rule::new([], [variable(TOP)]), Rule::conflict([variable(BOTTOM)])];
        for (attribute, &id) in ids.iter().enumerate() {
            rules.extend([
                Rule::new([attribute], [variable(id)]),
                Rule::new([variable(id)], [attribute]),
            ]);
        }
        let stated = self.expressions.len();
        for id in 0..stated {
            let told =
                self.expressions[id].told.iter().filter(|&&(_, axiom)| self.is_active[axiom]);
            let mut heads = told.map(|&(superclass, _)| superclass).collect_vec();
            match self.expressions[id].shape {
                Shape::And(a, b) => {
                    heads.extend([a, b]);
                    rules.push(Rule::new([a, b].map(variable), [variable(id)]));
                }
                Shape::Exists(role, filler) => {
                    if self.roles.reflexive.contains(&role) {
                        rules.push(Rule::new([variable(filler)], [variable(id)]));
                    }
                    let root = self.root_of_question(vec![id]);
                    self.saturate()?;
                    heads.extend(self.state.contexts[root].subsumers());
                }
                _ => {}
            }
            heads.retain(|&head| head != id && head < stated);
            if !heads.is_empty() {
                rules.push(Rule::new([variable(id)], heads.into_iter().map(variable)));
            }
        }
        // A further variable says that one of the members before this one holds.
        let mut next = variable(stated);
        for group in &self.groups {
            for (place, &member) in group.iter().enumerate() {
                rules.push(Rule::new([variable(member)], [next]));
                if place > 0 {
                    rules.push(Rule::new([next - 1], [next]));
                    rules.push(Rule::conflict([variable(member), next - 1]));
                }
                next += 1;
            }
        }
        Ok(Theory::of(next, rules))
    }
}
