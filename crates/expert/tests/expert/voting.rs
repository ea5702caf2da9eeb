use hornpac_core::{Algorithm, Answer, Learner, Oracle, Promise, Rule, Status, VarSet};
use hornpac_expert::{Example, Expert, Interview, Reply, Voting, from_fn};
use hornpac_testkit::generate::{domains, rng};
use hornpac_testkit::{Domain, mask_of};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{basis, example, nothing};

/// Errs one time in ten. A `varied` expert gives any of its counterexamples.
fn unreliable(domain: &Domain, seed: u64, varied: bool) -> impl Expert + use<> {
    let (mut domain, mut rng) = (domain.clone(), rng(seed));
    from_fn(move |question| {
        let answer = domain.implies(question)?;
        if rng.random_bool(0.1) {
            let invented = VarSet::of(domain.variables, question.premise().to_vec());
            let denies = answer.is_valid() || rng.random_bool(0.5);
            return Ok(if denies { Reply::No(Example::new(invented)) } else { Reply::Yes });
        }
        let mut models = domain.model_sets();
        models.retain(|model| varied && question.is_refuted_by(model));
        Ok(models.choose(&mut rng).cloned().map_or(answer, Answer::Refuted).into())
    })
}

#[test]
fn with_a_tenth_of_the_answers_wrong_the_result_is_right() {
    let (mut right, mut right_without) = (0, 0);
    for (seed, domain) in (0..200).zip(domains(400).filter(|it| (3..8).contains(&it.variables))) {
        let (n, mut expert) = (domain.variables, unreliable(&domain, seed, seed % 2 == 0));
        let plain = Interview::new(&mut expert, nothing(n)).explore();
        right_without += usize::from(plain.is_ok_and(|it| basis(&it) == domain.canonical_basis()));

        let mut voting = Voting::new(&mut expert, 0.1, 0.05).unwrap();
        let mut interview = Interview::new(&mut voting, nothing(n));
        let Ok(outcome) = interview.explore() else { continue };
        let Status::Pac(acceptance) = &outcome.status else { panic!("{:?}", outcome.status) };
        assert_eq!(
            (acceptance.promise.epsilon, acceptance.promise.delta, outcome.all_valid),
            (0.0, 0.05, false)
        );
        let is_real = |it: &Example| {
            it.unknown().count() > 0 || domain.models.contains(&mask_of(it.present().iter()))
        };
        right += usize::from(
            basis(&outcome) == domain.canonical_basis()
                && interview.knowledge().examples().all(is_real),
        );
    }
    assert!(right >= 190 && right_without < 100, "{right} {right_without}");
}

#[test]
fn the_risk_of_the_votes_is_added_to_the_promise() {
    let domain = Domain::new(3, vec![0b001, 0b011, 0b110]);
    let mut expert = unreliable(&domain, 1, false);
    let mut voting = Voting::new(&mut expert, 0.1, 0.125).unwrap();
    let mut interview = Interview::new(&mut voting, nothing(3));
    let outcome = Learner::new().promise(Promise::new(0.01, 0.125)).learn(&mut interview).unwrap();
    let outcome = interview.complete(outcome, Algorithm::Closure);
    assert!(matches!(&outcome.status, Status::Pac(it) if it.promise.delta == 0.25));
    assert_eq!(basis(&outcome), domain.canonical_basis());
}

#[test]
fn the_lead_grows_with_the_number_of_the_question() {
    let (mut expert, mut known) = (from_fn(|_| Ok(Reply::Yes)), nothing(2));
    let mut voting = Voting::new(&mut expert, 0.1, 0.025).unwrap();
    // 9² ≥ 1·2/0.025, and 9⁴ ≥ 5·6/0.025 > 9³.
    voting.ask(&Rule::new([0], [1]), &known).unwrap();
    assert_eq!(voting.asked(), 2);
    for _ in 0..4 {
        known.record(&Rule::new([1], [0]), &Reply::Yes).unwrap();
    }
    voting.ask(&Rule::new([0], [1]), &known).unwrap();
    assert_eq!(voting.asked(), 2 + 4);
}

#[test]
fn an_expert_without_a_majority_is_an_error() {
    let mut replies = [Reply::Yes, Reply::No(example(1, &[]))].into_iter().cycle();
    let mut expert = from_fn(|_| Ok(replies.next().unwrap()));
    let failed = Voting::new(&mut expert, 0.1, 0.01).unwrap().ask(&Rule::conflict([]), &nothing(1));
    assert!(failed.unwrap_err().to_string().contains("no clear majority"));
}
