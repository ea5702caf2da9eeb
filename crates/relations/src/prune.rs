//! Removing what follows by substitution.

use hornpac_core::{Cancel, Result, Rule, VarSet};
use itertools::Itertools;

use crate::atoms::Atoms;

/// Rules with one head and a minimal body that say what the valid `rules` say, and of which none
/// follows from the instances of the others. `holds` tells whether a rule is valid. Those that end
/// in false are kept only `with_constraints`; they never help to derive one of the others.
pub fn irredundant(
    atoms: &Atoms,
    rules: &[Rule],
    mut holds: impl FnMut(&Rule) -> bool,
    with_constraints: bool,
    cancel: &Cancel,
) -> Result<Vec<Rule>> {
    let mut clauses = Vec::new();
    for rule in rules {
        let conflict = Rule::conflict(rule.premise().iter().copied());
        let heads = if holds(&conflict) { vec![None] } else { rule.heads().collect() };
        for head in heads.into_iter().filter(|head| with_constraints || head.is_some()) {
            cancel.check()?;
            let mut body = rule.premise().to_vec();
            for place in (0..body.len()).rev() {
                let atom = body.remove(place);
                if !holds(&Rule::clause(body.iter().copied(), head)) {
                    body.insert(place, atom);
                }
            }
            clauses.push(atoms.standardized(&Rule::clause(body, head)));
        }
    }
    // Short and general rules first, so that they are the ones that stay.
    let order = |rule: &Rule| {
        (
            rule.conclusion().is_none(),
            rule.premise().len(),
            usize::MAX - atoms.variables_in(rule).len(),
            rule.clone(),
        )
    };
    let mut program = Program { uses: vec![Vec::new(); atoms.len()], ..Program::default() };
    for rule in clauses.into_iter().unique().sorted_by_cached_key(order) {
        cancel.check()?;
        if !program.derives(&rule) {
            program.add(atoms.instances(&rule), rule);
        }
    }
    for place in (0..program.rules.len()).rev() {
        cancel.check()?;
        program.is_active[place] = false;
        program.is_active[place] = !program.derives(&program.rules[place]);
    }
    let kept = program
        .rules
        .into_iter()
        .zip(program.is_active)
        .filter_map(|(rule, is_kept)| is_kept.then_some(rule));
    Ok(kept.collect())
}

/// Forward chaining in which a rule and all its instances can be switched off.
#[derive(Default)]
struct Program {
    rules: Vec<Rule>,
    is_active: Vec<bool>,
    /// For each instance, its rule and its head.
    instances: Vec<(usize, Option<usize>)>,
    body_sizes: Vec<u16>,
    /// For each atom, the instances that have it in their body.
    uses: Vec<Vec<usize>>,
}

impl Program {
    fn add(&mut self, instances: Vec<Rule>, rule: Rule) {
        for instance in instances {
            for &atom in instance.premise() {
                self.uses[atom].push(self.instances.len());
            }
            self.instances.push((self.rules.len(), instance.heads().next().flatten()));
            self.body_sizes.push(instance.premise().len() as u16);
        }
        self.rules.push(rule);
        self.is_active.push(true);
    }

    fn derives(&self, rule: &Rule) -> bool {
        let (goal, mut missing) = (rule.heads().next().flatten(), self.body_sizes.clone());
        let mut pending = rule.premise().to_vec();
        let mut derived = VarSet::of(self.uses.len(), pending.iter().copied());
        while let Some(atom) = pending.pop() {
            for &instance in &self.uses[atom] {
                missing[instance] -= 1;
                let (owner, head) = self.instances[instance];
                if missing[instance] == 0 && self.is_active[owner] {
                    match head {
                        Some(head) if Some(head) != goal => {
                            if derived.insert(head) {
                                pending.push(head);
                            }
                        }
                        _ => return true,
                    }
                }
            }
        }
        false
    }
}
