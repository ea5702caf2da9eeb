//! What follows from being divisible by what? The domain is the numbers up to 1,000.
//! Run it with `cargo run --example divisors`.

use hornpac::{Answer, Cancel, Form, Learner, Oracle, Promise, Sampler, VarSet, oracle};

const DIVISORS: [u32; 8] = [2, 3, 4, 5, 6, 10, 12, 15];

fn divisors_of(number: u32) -> VarSet {
    VarSet::of(DIVISORS.len(), (0..DIVISORS.len()).filter(|&v| number.is_multiple_of(DIVISORS[v])))
}

fn show(variables: impl IntoIterator<Item = usize>) -> Vec<u32> {
    variables.into_iter().map(|v| DIVISORS[v]).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The one query to write: is this rule valid, and if not, what refutes it?
    let mut numbers = oracle::from_fn(DIVISORS.len(), |rule| {
        let counterexample = (1..=1000).map(divisors_of).find(|set| rule.is_refuted_by(set));
        Ok(counterexample.map_or(Answer::Valid, Answer::Refuted))
    });

    // Membership and closure come with it.
    let three_and_four = VarSet::of(DIVISORS.len(), [1, 2]);
    assert!(!numbers.is_member(&three_and_four)?);
    assert_eq!(numbers.closure(&three_and_four)?, Some(divisors_of(12)));

    // So does learning.
    let promise = Promise::new(0.001, 0.01);
    let theory = Learner::new().promise(promise.clone()).learn(&mut numbers)?.theory;
    for rule in theory.to_form(Form::Minimal, &Cancel::new())? {
        println!("{:?} -> {:?}", show(rule.premise().to_vec()), show(rule.heads().flatten()));
    }

    // And so does testing any theory for equivalence, by sampling.
    assert_eq!(Sampler::new(promise, 1)?.counterexample(&mut numbers, &theory)?, None);
    Ok(())
}
