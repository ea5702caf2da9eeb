//! What stands between a learner and its oracle passes on every override, and asks in batches.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hornpac_core::measure::{Enumeration, Estimator};
use hornpac_core::oracle::{Factory, Prefix};
use hornpac_core::{
    Algorithm, Answer, Cancel, Counterexample, Distribution, EquivalenceOracle, Guarantee, Learner,
    Oracle, Promise, Result, Rule, Theory, VarSet,
};
use hornpac_testkit::Domain;
use hornpac_testkit::generate::domains;

/// Overrides everything, notes what is called, and obeys its signal.
struct Spy {
    domain: Domain,
    called: RefCell<BTreeSet<&'static str>>,
    cancel: Cancel,
}

impl Spy {
    fn new() -> Self {
        let models = vec![0b000111, 0b011011, 0b101101, 0b110110, 0b111000, 0b001001];
        Self { domain: Domain::new(6, models), called: RefCell::default(), cancel: Cancel::new() }
    }

    fn note(&self, method: &'static str) {
        self.called.borrow_mut().insert(method);
    }

    fn asked(&mut self, method: &'static str) -> Result<&mut Domain> {
        self.note(method);
        self.cancel.check().map(|()| &mut self.domain)
    }
}

impl Oracle for Spy {
    fn variables(&self) -> usize {
        self.domain.variables
    }
    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.asked("implies")?.implies(rule)
    }
    fn implies_each(&mut self, rules: &[Rule]) -> Result<Vec<Answer>> {
        self.asked("implies_each")?.implies_each(rules)
    }
    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        self.asked("is_member")?.is_member(set)
    }
    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        self.asked("close")?.close(set)
    }
    fn closure(&mut self, set: &VarSet) -> Result<Option<VarSet>> {
        self.asked("closure")?.closure(set)
    }
    fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        self.asked("conflicts")?.conflicts(set, among)
    }
    fn minimal_premise(&mut self, premise: &[usize], head: Option<usize>) -> Result<Vec<usize>> {
        self.asked("minimal_premise")?.minimal_premise(premise, head)
    }
    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        self.asked("compatible")?.compatible(candidates, most)
    }
    fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Vec<(usize, usize)>> {
        self.asked("implied_by_prefixes")?.implied_by_prefixes(chosen, prefixes)
    }
    fn prepare_pairs(&mut self, _: usize, _: &mut dyn FnMut(u64, u64)) -> Result<()> {
        self.asked("prepare_pairs").map(drop)
    }
    fn anticipate(&mut self, _: &[usize]) {
        self.note("anticipate");
    }
    fn has_negations(&self) -> bool {
        self.note("has_negations");
        false
    }
    fn knows_all_rules(&self) -> bool {
        self.note("knows_all_rules");
        false
    }
    fn known_rules(&self) -> Vec<Rule> {
        self.note("known_rules");
        Vec::new()
    }
    fn rows(&self) -> Option<Arc<[VarSet]>> {
        self.note("rows");
        Some(self.domain.model_sets().into())
    }
    fn is_costly(&self) -> bool {
        self.note("is_costly");
        false
    }
    fn factory(&self) -> Option<Factory> {
        self.note("factory");
        None
    }
    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }
}

impl EquivalenceOracle for Spy {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        self.asked("counterexample")?.counterexample(hypothesis)
    }
    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }
}

fn called_by(run: impl FnOnce(&mut Spy)) -> BTreeSet<&'static str> {
    let mut spy = Spy::new();
    run(&mut spy);
    spy.called.into_inner()
}

#[test]
fn every_override_is_reached() {
    let by = |learner: Learner| called_by(|spy| drop(learner.learn(spy).unwrap()));
    let explored = by(Learner::new().algorithm(Algorithm::Exploration));
    assert!(
        explored.contains("closure")
            && !explored.contains("close")
            && !explored.contains("implies")
    );
    for method in ["factory", "known_rules", "knows_all_rules", "has_negations"] {
        assert!(explored.contains(method), "{method}");
    }

    let frequent = Promise::default().distributions([
        Distribution::Frequent,
        Distribution::Scales,
        Distribution::Choices,
        Distribution::Clicks,
    ]);
    let closed = by(Learner::new().promise(frequent));
    for method in [
        "close",
        "conflicts",
        "minimal_premise",
        "is_costly",
        "rows",
        "compatible",
        "implied_by_prefixes",
        "anticipate",
        "prepare_pairs",
    ] {
        assert!(closed.contains(method), "{method}");
    }
    let weak = Promise::default().guarantee(Guarantee::Weak);
    let classic = by(Learner::new().algorithm(Algorithm::Horn1).promise(weak));
    assert!(classic.contains("is_member") && classic.contains("implies"));

    let theory = Theory::of(6, [Rule::new([0], [1])]);
    let measure =
        |spy: &mut Spy| drop(Estimator::new(9).errors(spy, &theory, &[Distribution::Scales]));
    assert!(called_by(measure).contains("implies_each"));
}

#[test]
fn an_oracle_works_after_any_timed_run() {
    let expired = Cancel::new().with_time_limit(Duration::ZERO);
    let (mut spy, mut equivalence, nothing) = (Spy::new(), Spy::new(), Theory::new(6));
    let works = |spy: &mut Spy| spy.closure(&VarSet::empty(6)).is_ok();
    Learner::new().cancel(expired.clone()).learn_exactly(&mut spy, &mut equivalence).unwrap();
    assert!(works(&mut spy) && works(&mut equivalence));
    let estimator = Estimator::new(9).cancel(expired.clone());
    assert!(
        estimator.errors(&mut spy, &nothing, &[Distribution::Scales]).is_err() && works(&mut spy)
    );
    assert!(Enumeration::new(&mut spy, &expired).is_err() && works(&mut spy));
}

/// Has only the implication query, single or in a batch.
struct Batched {
    domain: Domain,
    is_costly: bool,
    largest: usize,
}

impl Oracle for Batched {
    fn variables(&self) -> usize {
        self.domain.variables
    }
    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.domain.implies(rule)
    }
    fn implies_each(&mut self, rules: &[Rule]) -> Result<Vec<Answer>> {
        self.largest = self.largest.max(rules.len());
        self.domain.implies_each(rules)
    }
    fn is_costly(&self) -> bool {
        self.is_costly
    }
}

#[test]
fn derived_queries_come_in_batches_unless_answers_are_costly() {
    let largest = |is_costly| {
        let batch = |domain| {
            let mut oracle = Batched { domain, is_costly, largest: 0 };
            Learner::new().learn(&mut oracle).unwrap();
            oracle.largest
        };
        domains(20).chain([Domain::new(12, vec![0, 0xfff])]).map(batch).max()
    };
    assert!(largest(false) >= Some(4));
    assert_eq!(largest(true), Some(1));
}
