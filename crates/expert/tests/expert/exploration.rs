use hornpac_core::{Outcome, Rule, Status, Theory, VarSet};
use hornpac_expert::{Example, Interview, Objection, Reply, from_fn};
use hornpac_formats::Remark;
use hornpac_testkit::assert_conforms;
use hornpac_testkit::assert_learners_work;
use hornpac_testkit::generate::{domains, rng, rules};
use itertools::Itertools;
use rand::Rng;

use crate::{Witness, basis, example, explore, honest, nothing};

#[test]
fn it_ends_with_the_canonical_basis_and_accepts_one_question_for_each_rule() {
    for domain in domains(300) {
        let explored = explore(&mut honest(&domain), nothing(domain.variables));
        assert_eq!(explored.outcome.status, Status::Exact);
        let accepted = explored.knowledge.accepted().iter().cloned().sorted().collect_vec();
        assert_eq!(accepted, domain.canonical_basis());
    }
}

#[test]
fn an_interview_conforms_and_asks_nothing_that_is_settled() {
    for domain in domains(100) {
        let mut witness = Witness { expert: &mut honest(&domain), questions: Vec::new() };
        assert_conforms(&mut Interview::new(&mut witness, nothing(domain.variables)), &domain);
        witness.questions.clear();
        assert_learners_work(&mut Interview::new(&mut witness, nothing(domain.variables)), &domain);
    }
}

/// The models are those of a few rules, and counterexamples are as large as can be.
fn generous(theory: &Theory, question: &Rule) -> Reply {
    let n = theory.variables();
    let refuting = |set: VarSet| theory.closure(&set).filter(|it| question.is_refuted_by(it));
    let Some(least) = refuting(VarSet::of(n, question.premise().to_vec())) else {
        return Reply::Yes;
    };
    let grow = |model: VarSet, v| refuting(VarSet::of(n, model.iter().chain([v]))).unwrap_or(model);
    Reply::No(Example::new((0..n).fold(least, grow)))
}

#[test]
fn closed_sets_without_a_question_are_skipped() {
    for (seed, n) in (0..).zip([12, 13, 14, 15, 16, 50, 50, 70]) {
        let given = rules(&mut rng(seed), n, 30).into_iter().filter(|it| it.premise().len() > 1);
        let theory = Theory::of(n, given.take(6));
        let explored = explore(&mut from_fn(|it| Ok(generous(&theory, it))), nothing(n));
        let accepted = explored.knowledge.accepted().iter().cloned().sorted().collect_vec();
        assert_eq!(accepted, basis(&Outcome::new(theory, Status::Exact)));
    }
}

#[test]
fn what_does_not_fit_is_refused_with_its_reason() {
    let mut known = nothing(3);
    known.record(&Rule::new([2], [1]), &Reply::Yes).unwrap();
    known.record(&Rule::new([0], [1]), &Reply::Yes).unwrap();
    let mut say_no = |question, has: &[usize]| known.record(&question, &Reply::No(example(3, has)));
    let objection = say_no(Rule::new([1], [2]), &[]).unwrap_err();
    assert_eq!(objection.to_string(), "{} does not refute b -> c: it would need to have b");
    let objection = say_no(Rule::new([1], [2]), &[1, 2]).unwrap_err();
    assert_eq!(objection.to_string(), "{b, c} does not refute b -> c: it would need to lack c");
    let objection = say_no(Rule::new([], [2]), &[0]).unwrap_err();
    assert!(matches!(objection, Objection::BreaksRule { rule, .. } if rule == Rule::new([0], [1])));
    say_no(Rule::new([1], [2]), &[1]).unwrap();
    assert!(known.record(&Rule::conflict([1]), &Reply::Yes).is_err());
    assert_eq!((known.examples().len(), known.accepted().len(), known.replies()), (1, 2, 3));
}

#[test]
fn exceptions_refute_nothing_and_are_listed_with_what_they_break() {
    let mut broken = 0;
    for (seed, domain) in (0..).zip(domains(100)) {
        let (n, mut rng) = (domain.variables, rng(seed));
        let odd = VarSet::of(n, (0..n).filter(|_| rng.random_bool(0.5)));
        let mut known = nothing(n);
        known.add_exception(Example::new(odd.clone()).named("odd".to_owned())).unwrap();
        let mut explored = explore(&mut honest(&domain), known);
        let mut breaks = domain.canonical_basis();
        assert_eq!(basis(&explored.outcome), breaks);
        let remarks = explored.knowledge.remarks(&breaks).unwrap();
        breaks.retain(|rule| rule.is_refuted_by(&odd));
        broken += breaks.len();
        assert_eq!(remarks, [Remark::Exception { name: "odd".into(), breaks }]);
    }
    assert!(broken > 30);
}
