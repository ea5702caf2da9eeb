//! A reason as an argument: from the premise, one statement at a time, to the conclusion.
//!
//! This is the procedure of Davis, Logemann and Loveland on the few statements of a reason, with
//! what it did not need left out. It propagates what the premise gives before what always holds, and
//! where nothing more follows it splits into the cases of a clause.
//!
//! Take (¬a ∨ b ∨ c)(¬b ∨ d)(¬c ∨ d) and the claim a → d.
//! From a, the first clause leaves the cases b and c.
//! In each, one more clause gives d.

mod trail;

use hornpac_core::{Cancel, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use trail::{End, Trail};

use crate::{Claim, Grouped};

/// An argument with more cases than this would help nobody.
const MOST_CASES: usize = 400;
/// The premise should be used within this many steps.
const OPENING: usize = 2;

/// What a step of an argument does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inference {
    /// One of several claims starts, with this premise.
    Suppose(Vec<i32>),
    /// The statement gives all these literals.
    Literals(Vec<i32>),
    /// The statement is broken, so what was supposed cannot be.
    Contradiction,
    /// One of these literals holds. Without a statement, they are a variable's two values.
    Cases(Vec<i32>),
    /// The deeper steps that follow suppose this literal. If there are none, it is the conclusion.
    Case(i32),
    /// The statement is needed, in an argument that has too many cases to show.
    Needed,
}

/// A line of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The number of cases and suppositions that it is within.
    pub depth: usize,
    /// The statement that it uses.
    pub statement: Option<usize>,
    /// The known literals that it uses.
    pub given: Vec<i32>,
    /// What it does.
    pub inference: Inference,
}

impl Step {
    fn bare(depth: usize, inference: Inference) -> Self {
        Self { depth, statement: None, given: Vec::new(), inference }
    }
}

/// Puts `statements`, which prove all `claims`, into the order of an argument.
pub fn argue(
    formula: Grouped<'_>,
    statements: &[usize],
    claims: &[Claim],
    cancel: &Cancel,
) -> Result<Vec<Step>> {
    let mut arguer =
        Arguer { trail: Trail::new(formula, statements), cases_left: MOST_CASES, cancel };
    let (mut steps, mut shown) = (Vec::new(), FxHashSet::default());
    let depth = usize::from(!claims.iter().map(|claim| &claim.premise).all_equal());
    for (premise, claims) in &claims.iter().chunk_by(|claim| &claim.premise) {
        if depth > 0 {
            steps.push(Step::bare(0, Inference::Suppose(premise.clone())));
        }
        shown.clear();
        for claim in claims {
            let is_visible =
                claim.violation().into_iter().all(|literal| formula.is_visible(literal));
            let Some(proof) = is_visible.then(|| arguer.claim(claim, depth)).transpose()?.flatten()
            else {
                return Ok(arguer.trail.outward(premise));
            };
            // What an earlier claim has drawn from the same premise is not said again.
            steps.extend(proof.into_iter().filter(|step| match &step.inference {
                Inference::Literals(literals) if step.depth == depth => {
                    shown.insert(literals.clone())
                }
                _ => true,
            }));
        }
    }
    steps.dedup_by(|second, first| join(first, second));
    Ok(steps)
}

/// Adds `second` to `first` if they are one use of one statement.
fn join(first: &mut Step, second: &Step) -> bool {
    if (first.depth, first.statement) != (second.depth, second.statement) {
        return false;
    }
    match (&mut first.inference, &second.inference) {
        (Inference::Literals(literals), Inference::Literals(more))
            if first.given == second.given =>
        {
            literals.extend(more);
        }
        (Inference::Literals(literals), Inference::Contradiction) => {
            let more = second
                .given
                .iter()
                .filter(|literal| !literals.contains(literal) && !first.given.contains(literal));
            first.given.extend(more.collect_vec());
            first.inference = Inference::Contradiction;
        }
        _ => return false,
    }
    true
}

/// Steps that reach the conclusion or a contradiction, and the earlier literals that they use.
#[derive(Default)]
struct Proof {
    steps: Vec<Step>,
    uses: FxHashSet<i32>,
}

struct Arguer<'a> {
    trail: Trail<'a>,
    cases_left: usize,
    cancel: &'a Cancel,
}

impl Arguer<'_> {
    /// `None` if it takes too many cases.
    fn claim(&mut self, claim: &Claim, depth: usize) -> Result<Option<Vec<Step>>> {
        let uses_premise =
            |step: &Step| step.given.iter().any(|literal| claim.premise.contains(literal));
        let Some(proof) = self.prove(&claim.premise, &claim.one_of, depth, true)? else {
            return Ok(None);
        };
        if proof.steps.iter().position(uses_premise).is_none_or(|place| place < OPENING) {
            return Ok(Some(proof.steps));
        }
        let by_cases = self.prove(&claim.premise, &claim.one_of, depth, false)?;
        Ok(Some(by_cases.unwrap_or(proof).steps))
    }

    /// Supposes `literals`. Without `facts`, what always holds is left to the cases.
    fn prove(
        &mut self,
        literals: &[i32],
        goals: &[i32],
        depth: usize,
        facts: bool,
    ) -> Result<Option<Proof>> {
        self.cancel.check()?;
        let mark = self.trail.len();
        let proof = match self.trail.extend(literals, goals, facts) {
            Some(End::Goal(goal)) => {
                Some(Proof { steps: Vec::new(), uses: [goal].into_iter().collect() })
            }
            Some(End::Broken(clause)) => {
                Some(self.start(Some(clause), depth, Inference::Contradiction))
            }
            Some(End::Absurd) => Some(Proof::default()),
            None => self.split(goals, depth)?,
        };
        let proof = proof.map(|proof| self.add_needed(proof, mark, depth));
        self.trail.truncate(mark);
        Ok(proof)
    }

    /// A proof whose first step uses the false literals of `clause`.
    fn start(&self, clause: Option<usize>, depth: usize, inference: Inference) -> Proof {
        let step = match clause {
            Some(clause) => self.trail.step(clause, depth, inference),
            None => Step::bare(depth, inference),
        };
        Proof { uses: step.given.iter().copied().collect(), steps: vec![step] }
    }

    fn split(&mut self, goals: &[i32], depth: usize) -> Result<Option<Proof>> {
        let Some((clause, cases)) = self.trail.cases() else { return Ok(None) };
        let mut whole = self.start(clause, depth, Inference::Cases(cases.clone()));
        for case in cases {
            let Some(left) = self.cases_left.checked_sub(1) else { return Ok(None) };
            self.cases_left = left;
            let Some(mut proof) = self.prove(&[case], goals, depth + 1, true)? else {
                return Ok(None);
            };
            if !proof.uses.remove(&case) {
                // The split was not needed.
                proof.steps.iter_mut().for_each(|step| step.depth -= 1);
                return Ok(Some(proof));
            }
            whole.steps.push(Step::bare(depth, Inference::Case(case)));
            whole.steps.extend(proof.steps);
            whole.uses.extend(proof.uses);
        }
        Ok(Some(whole))
    }

    /// Puts in front the steps since `mark` that `proof` rests on.
    fn add_needed(&self, Proof { steps, mut uses }: Proof, mark: usize, depth: usize) -> Proof {
        let mut earlier = Vec::new();
        for (literal, clause) in self.trail.derived_since(mark).rev() {
            if uses.remove(&literal) {
                let step = self.trail.step(clause, depth, Inference::Literals(vec![literal]));
                uses.extend(&step.given);
                earlier.push(step);
            }
        }
        Proof { steps: earlier.into_iter().rev().chain(steps).collect(), uses }
    }
}
