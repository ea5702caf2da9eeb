//! The public items of `hornpac-core` 0.1.0.

mod explorer {
    fn as_object(_: &dyn hornpac::exploration::Explorer) {}
    fn rules<S: hornpac::exploration::Explorer>(this: &S) -> &hornpac::Theory {
        hornpac::exploration::Explorer::rules(this)
    }
    fn visit<S: hornpac::exploration::Explorer>(
        this: &mut S,
        set: &hornpac::VarSet,
    ) -> hornpac::Result<()> {
        hornpac::exploration::Explorer::visit(this, set)
    }
    fn can_skip<S: hornpac::exploration::Explorer>(
        this: &mut S,
        arg1: &hornpac::VarSet,
        arg2: usize,
    ) -> hornpac::Result<bool> {
        hornpac::exploration::Explorer::can_skip(this, arg1, arg2)
    }
    enum Least {}
    impl hornpac::exploration::Explorer for Least {
        fn rules(&self) -> &hornpac::Theory {
            match *self {}
        }
        fn visit(&mut self, _: &hornpac::VarSet) -> hornpac::Result<()> {
            match *self {}
        }
    }
    enum Most {}
    impl hornpac::exploration::Explorer for Most {
        fn rules(&self) -> &hornpac::Theory {
            match *self {}
        }
        fn visit(&mut self, _: &hornpac::VarSet) -> hornpac::Result<()> {
            match *self {}
        }
        fn can_skip(&mut self, _: &hornpac::VarSet, _: usize) -> hornpac::Result<bool> {
            match *self {}
        }
    }
}

mod exploration_items {
    fn explore(explorer: &mut impl hornpac::exploration::Explorer) -> hornpac::Result<()> {
        hornpac::exploration::explore(explorer)
    }
}

mod enumeration {
    const _: usize = hornpac::measure::Enumeration::MAX_VARIABLES;
    const _: fn(
        &mut dyn hornpac::Oracle,
        &hornpac::Cancel,
    ) -> hornpac::Result<hornpac::measure::Enumeration> = hornpac::measure::Enumeration::new;
    const _: fn(&hornpac::measure::Enumeration) -> &[hornpac::Rule] =
        hornpac::measure::Enumeration::canonical_basis;
    const _: fn(
        &hornpac::measure::Enumeration,
        &hornpac::Theory,
        &[hornpac::Distribution],
    ) -> hornpac::Result<Vec<hornpac::measure::Errors>> = hornpac::measure::Enumeration::errors;
    fn traits() {
        implements!(hornpac::measure::Enumeration: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod estimator {
    const _: fn(u64) -> hornpac::measure::Estimator = hornpac::measure::Estimator::new;
    const _: fn(hornpac::measure::Estimator, f64) -> hornpac::measure::Estimator =
        hornpac::measure::Estimator::confidence;
    const _: fn(hornpac::measure::Estimator, u64) -> hornpac::measure::Estimator =
        hornpac::measure::Estimator::seed;
    const _: fn(hornpac::measure::Estimator, usize) -> hornpac::measure::Estimator =
        hornpac::measure::Estimator::threads;
    const _: fn(hornpac::measure::Estimator, hornpac::Cancel) -> hornpac::measure::Estimator =
        hornpac::measure::Estimator::cancel;
    const _: fn(
        &hornpac::measure::Estimator,
        &mut dyn hornpac::Oracle,
        &hornpac::Theory,
        &[hornpac::Distribution],
    ) -> hornpac::Result<Vec<hornpac::measure::Errors>> = hornpac::measure::Estimator::errors;
    fn traits() {
        implements!(hornpac::measure::Estimator: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod estimate {
    use crate::is;

    fn fields(it: hornpac::measure::Estimate) {
        let hornpac::measure::Estimate { value, low, high, .. } = it;
        is::<f64>(value);
        is::<f64>(low);
        is::<f64>(high);
    }
    fn traits() {
        implements!(hornpac::measure::Estimate: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, serde::Serialize);
    }
}

mod errors {
    use crate::is;

    fn fields(it: hornpac::measure::Errors) {
        let hornpac::measure::Errors { distribution, weak, strong, .. } = it;
        is::<hornpac::Distribution>(distribution);
        is::<hornpac::measure::Estimate>(weak);
        is::<hornpac::measure::Estimate>(strong);
    }
    const _: fn(&hornpac::measure::Errors, hornpac::Guarantee) -> hornpac::measure::Estimate =
        hornpac::measure::Errors::of;
    fn traits() {
        implements!(hornpac::measure::Errors: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq);
    }
}

mod measure_items {
    const _: fn(&hornpac::Theory, &[hornpac::Rule]) -> usize = hornpac::measure::recalled;
}

mod counts {
    use crate::is;

    fn fields(it: hornpac::oracle::Counts) {
        let hornpac::oracle::Counts {
            equivalence_queries,
            membership_queries,
            closure_queries,
            implication_queries,
            samples,
            ..
        } = it;
        is::<u64>(equivalence_queries);
        is::<u64>(membership_queries);
        is::<u64>(closure_queries);
        is::<u64>(implication_queries);
        is::<u64>(samples);
    }
    fn traits() {
        implements!(hornpac::Counts: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, serde::Serialize, std::ops::AddAssign);
    }
    use hornpac::Counts as _;
}

mod answer {
    use crate::is;

    fn variants(it: hornpac::oracle::Answer) {
        match it {
            hornpac::oracle::Answer::Valid => {}
            hornpac::oracle::Answer::Refuted(field0) => {
                is::<hornpac::VarSet>(field0);
            }
        }
    }
    const _: fn(&hornpac::Answer) -> bool = hornpac::oracle::Answer::is_valid;
    fn traits() {
        implements!(hornpac::Answer: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
    use hornpac::Answer as _;
}

mod oracle_items {
    fn factory(
        it: hornpac::oracle::Factory,
    ) -> std::sync::Arc<dyn Fn() -> Box<dyn hornpac::Oracle> + Send + Sync> {
        it
    }
    fn from_fn(
        variables: usize,
        implies: impl FnMut(&hornpac::Rule) -> hornpac::Result<hornpac::Answer>,
    ) -> impl hornpac::Oracle {
        hornpac::oracle::from_fn(variables, implies)
    }
}

mod oracle {
    fn as_object(_: &dyn hornpac::oracle::Oracle) {}
    fn variables<S: hornpac::oracle::Oracle>(this: &S) -> usize {
        hornpac::oracle::Oracle::variables(this)
    }
    fn implies<S: hornpac::oracle::Oracle>(
        this: &mut S,
        rule: &hornpac::Rule,
    ) -> hornpac::Result<hornpac::Answer> {
        hornpac::oracle::Oracle::implies(this, rule)
    }
    fn implies_each<S: hornpac::oracle::Oracle>(
        this: &mut S,
        rules: &[hornpac::Rule],
    ) -> hornpac::Result<Vec<hornpac::Answer>> {
        hornpac::oracle::Oracle::implies_each(this, rules)
    }
    fn is_member<S: hornpac::oracle::Oracle>(
        this: &mut S,
        set: &hornpac::VarSet,
    ) -> hornpac::Result<bool> {
        hornpac::oracle::Oracle::is_member(this, set)
    }
    fn close<S: hornpac::oracle::Oracle>(
        this: &mut S,
        set: &mut hornpac::VarSet,
    ) -> hornpac::Result<bool> {
        hornpac::oracle::Oracle::close(this, set)
    }
    fn closure<S: hornpac::oracle::Oracle>(
        this: &mut S,
        set: &hornpac::VarSet,
    ) -> hornpac::Result<Option<hornpac::VarSet>> {
        hornpac::oracle::Oracle::closure(this, set)
    }
    fn conflicts<S: hornpac::oracle::Oracle>(
        this: &mut S,
        set: &hornpac::VarSet,
        among: &hornpac::VarSet,
    ) -> hornpac::Result<hornpac::VarSet> {
        hornpac::oracle::Oracle::conflicts(this, set, among)
    }
    fn minimal_premise<S: hornpac::oracle::Oracle>(
        this: &mut S,
        premise: &[usize],
        head: Option<usize>,
    ) -> hornpac::Result<Vec<usize>> {
        hornpac::oracle::Oracle::minimal_premise(this, premise, head)
    }
    fn known_rules<S: hornpac::oracle::Oracle>(this: &S) -> Vec<hornpac::Rule> {
        hornpac::oracle::Oracle::known_rules(this)
    }
    fn rows<S: hornpac::oracle::Oracle>(this: &S) -> Option<std::sync::Arc<[hornpac::VarSet]>> {
        hornpac::oracle::Oracle::rows(this)
    }
    fn is_costly<S: hornpac::oracle::Oracle>(this: &S) -> bool {
        hornpac::oracle::Oracle::is_costly(this)
    }
    fn factory<S: hornpac::oracle::Oracle>(this: &S) -> Option<hornpac::oracle::Factory> {
        hornpac::oracle::Oracle::factory(this)
    }
    fn set_cancel<S: hornpac::oracle::Oracle>(this: &mut S, arg1: &hornpac::Cancel) {
        hornpac::oracle::Oracle::set_cancel(this, arg1);
    }
    enum Least {}
    impl hornpac::oracle::Oracle for Least {
        fn variables(&self) -> usize {
            match *self {}
        }
        fn implies(&mut self, _: &hornpac::Rule) -> hornpac::Result<hornpac::Answer> {
            match *self {}
        }
    }
    enum Most {}
    impl hornpac::oracle::Oracle for Most {
        fn variables(&self) -> usize {
            match *self {}
        }
        fn implies(&mut self, _: &hornpac::Rule) -> hornpac::Result<hornpac::Answer> {
            match *self {}
        }
        fn implies_each(&mut self, _: &[hornpac::Rule]) -> hornpac::Result<Vec<hornpac::Answer>> {
            match *self {}
        }
        fn is_member(&mut self, _: &hornpac::VarSet) -> hornpac::Result<bool> {
            match *self {}
        }
        fn close(&mut self, _: &mut hornpac::VarSet) -> hornpac::Result<bool> {
            match *self {}
        }
        fn closure(&mut self, _: &hornpac::VarSet) -> hornpac::Result<Option<hornpac::VarSet>> {
            match *self {}
        }
        fn conflicts(
            &mut self,
            _: &hornpac::VarSet,
            _: &hornpac::VarSet,
        ) -> hornpac::Result<hornpac::VarSet> {
            match *self {}
        }
        fn minimal_premise(
            &mut self,
            _: &[usize],
            _: Option<usize>,
        ) -> hornpac::Result<Vec<usize>> {
            match *self {}
        }
        fn known_rules(&self) -> Vec<hornpac::Rule> {
            match *self {}
        }
        fn rows(&self) -> Option<std::sync::Arc<[hornpac::VarSet]>> {
            match *self {}
        }
        fn is_costly(&self) -> bool {
            match *self {}
        }
        fn factory(&self) -> Option<hornpac::oracle::Factory> {
            match *self {}
        }
        fn set_cancel(&mut self, _: &hornpac::Cancel) {
            match *self {}
        }
    }
    use hornpac::Oracle as _;
}

mod counterexample {
    use crate::is;

    fn variants(it: hornpac::oracle::Counterexample) {
        match it {
            hornpac::oracle::Counterexample::Positive(field0) => {
                is::<hornpac::VarSet>(field0);
            }
            hornpac::oracle::Counterexample::Negative(field0) => {
                is::<hornpac::VarSet>(field0);
            }
        }
    }
    fn traits() {
        implements!(hornpac::Counterexample: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
    use hornpac::Counterexample as _;
}

mod equivalence_oracle {
    fn as_object(_: &dyn hornpac::oracle::EquivalenceOracle) {}
    fn counterexample<S: hornpac::oracle::EquivalenceOracle>(
        this: &mut S,
        hypothesis: &hornpac::Theory,
    ) -> hornpac::Result<Option<hornpac::Counterexample>> {
        hornpac::oracle::EquivalenceOracle::counterexample(this, hypothesis)
    }
    fn set_cancel<S: hornpac::oracle::EquivalenceOracle>(this: &mut S, arg1: &hornpac::Cancel) {
        hornpac::oracle::EquivalenceOracle::set_cancel(this, arg1);
    }
    enum Least {}
    impl hornpac::oracle::EquivalenceOracle for Least {
        fn counterexample(
            &mut self,
            _: &hornpac::Theory,
        ) -> hornpac::Result<Option<hornpac::Counterexample>> {
            match *self {}
        }
    }
    enum Most {}
    impl hornpac::oracle::EquivalenceOracle for Most {
        fn counterexample(
            &mut self,
            _: &hornpac::Theory,
        ) -> hornpac::Result<Option<hornpac::Counterexample>> {
            match *self {}
        }
        fn set_cancel(&mut self, _: &hornpac::Cancel) {
            match *self {}
        }
    }
    use hornpac::EquivalenceOracle as _;
}

mod cancel {
    const _: fn() -> hornpac::Cancel = hornpac::Cancel::new;
    const _: fn(&hornpac::Cancel, std::time::Duration) -> hornpac::Cancel =
        hornpac::Cancel::with_time_limit;
    const _: fn(&hornpac::Cancel) = hornpac::Cancel::request;
    const _: fn(&hornpac::Cancel) -> bool = hornpac::Cancel::is_requested;
    const _: fn(&hornpac::Cancel) -> hornpac::Result<()> = hornpac::Cancel::check;
    fn traits() {
        implements!(hornpac::Cancel: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Default);
    }
}

mod error {
    use crate::is;

    fn variants(it: hornpac::Error) {
        match it {
            hornpac::Error::Cancelled => {}
            hornpac::Error::Oracle(field0) => {
                is::<Box<dyn std::error::Error + Send + Sync>>(field0);
            }
            hornpac::Error::Invalid(field0) => {
                is::<String>(field0);
            }
            _ => {}
        }
    }
    fn oracle(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> hornpac::Error {
        hornpac::Error::oracle(cause)
    }
    fn traits() {
        implements!(hornpac::Error: Send, Sync, Unpin, std::fmt::Debug, std::error::Error, std::fmt::Display);
    }
    fn traits1() {
        implements!(hornpac::Failure: From<hornpac::Error>);
    }
}

mod hornpac_items {
    fn result<T, E>(it: hornpac::Result<T, E>) -> Result<T, E> {
        it
    }
}

mod algorithm {
    fn variants(it: hornpac::Algorithm) {
        match it {
            hornpac::Algorithm::Closure => {}
            hornpac::Algorithm::Horn1 => {}
            hornpac::Algorithm::Exploration => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Algorithm: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod event {
    use crate::is;

    fn variants<'a>(it: hornpac::Event<'a>) {
        match it {
            hornpac::Event::Progress { phase, rules, .. } => {
                is::<hornpac::Phase>(phase);
                is::<usize>(rules);
            }
            hornpac::Event::EquivalenceQuery {
                hypothesis,
                samples,
                counterexample,
                counts,
                ..
            } => {
                is::<&'a hornpac::Theory>(hypothesis);
                is::<u64>(samples);
                is::<Option<&'a hornpac::Counterexample>>(counterexample);
                is::<hornpac::Counts>(counts);
            }
            _ => {}
        }
    }
    fn traits<'a>() {
        implements!(hornpac::Event<'a>: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug);
    }
}

mod failure {
    use crate::is;

    fn fields(it: hornpac::Failure) {
        let hornpac::Failure { error, partial, .. } = it;
        is::<hornpac::Error>(error);
        is::<Option<Box<hornpac::Outcome>>>(partial);
    }
    const _: fn(hornpac::Outcome, hornpac::Error) -> hornpac::Failure = hornpac::Failure::after;
    fn traits() {
        implements!(hornpac::Failure: Send, Sync, Unpin, std::fmt::Debug, std::error::Error, std::fmt::Display, From<hornpac::Error>);
    }
}

mod learner {
    const _: fn() -> hornpac::Learner = hornpac::Learner::new;
    const _: fn(hornpac::Learner, hornpac::Algorithm) -> hornpac::Learner =
        hornpac::Learner::algorithm;
    const _: fn(hornpac::Learner, hornpac::Promise) -> hornpac::Learner = hornpac::Learner::promise;
    const _: fn(hornpac::Learner, u64) -> hornpac::Learner = hornpac::Learner::seed;
    const _: fn(hornpac::Learner, usize) -> hornpac::Learner = hornpac::Learner::threads;
    const _: fn(hornpac::Learner, usize) -> hornpac::Learner = hornpac::Learner::complete;
    const _: fn(hornpac::Learner, bool) -> hornpac::Learner = hornpac::Learner::initial_rules;
    const _: fn(hornpac::Learner, hornpac::Cancel) -> hornpac::Learner = hornpac::Learner::cancel;
    const _: fn(
        &hornpac::Learner,
        &mut dyn hornpac::Oracle,
    ) -> Result<hornpac::Outcome, hornpac::Failure> = hornpac::Learner::learn;
    const _: fn(
        &hornpac::Learner,
        &mut dyn hornpac::Oracle,
        &mut dyn hornpac::EquivalenceOracle,
    ) -> Result<hornpac::Outcome, hornpac::Failure> = hornpac::Learner::learn_exactly;
    const _: fn(
        &hornpac::Learner,
        &mut dyn hornpac::Oracle,
        usize,
    ) -> Result<hornpac::Outcome, hornpac::Failure> = hornpac::Learner::learn_bounded;
    fn observe<F: FnMut(hornpac::Event<'_>)>(
        this: &hornpac::Learner,
        observer: F,
    ) -> hornpac::Observed<'_, F> {
        hornpac::Learner::observe(this, observer)
    }
    fn traits() {
        implements!(hornpac::Learner: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Default);
    }
}

mod observed {
    fn learn<F: FnMut(hornpac::Event<'_>)>(
        this: hornpac::Observed<'_, F>,
        oracle: &mut dyn hornpac::Oracle,
    ) -> Result<hornpac::Outcome, hornpac::Failure> {
        hornpac::Observed::learn(this, oracle)
    }
    fn learn_exactly<F: FnMut(hornpac::Event<'_>)>(
        this: hornpac::Observed<'_, F>,
        oracle: &mut dyn hornpac::Oracle,
        equivalence: &mut dyn hornpac::EquivalenceOracle,
    ) -> Result<hornpac::Outcome, hornpac::Failure> {
        hornpac::Observed::learn_exactly(this, oracle, equivalence)
    }
    fn learn_bounded<F: FnMut(hornpac::Event<'_>)>(
        this: hornpac::Observed<'_, F>,
        oracle: &mut dyn hornpac::Oracle,
        literals: usize,
    ) -> Result<hornpac::Outcome, hornpac::Failure> {
        hornpac::Observed::learn_bounded(this, oracle, literals)
    }
    fn traits<'a, F>()
    where
        F: Send,
    {
        implements!(hornpac::Observed<'a, F>: Send);
    }
    fn traits1<'a, F>()
    where
        F: Sync,
    {
        implements!(hornpac::Observed<'a, F>: Sync);
    }
    fn traits2<'a, F>()
    where
        F: Unpin,
    {
        implements!(hornpac::Observed<'a, F>: Unpin);
    }
    fn traits3<'a, F>()
    where
        F: std::panic::UnwindSafe,
    {
        implements!(hornpac::Observed<'a, F>: std::panic::UnwindSafe);
    }
    fn traits4<'a, F>()
    where
        F: std::panic::RefUnwindSafe,
    {
        implements!(hornpac::Observed<'a, F>: std::panic::RefUnwindSafe);
    }
    fn traits5<'a, F: std::fmt::Debug>() {
        implements!(hornpac::Observed<'a, F>: std::fmt::Debug);
    }
}

mod outcome {
    use crate::is;

    fn fields(it: hornpac::Outcome) {
        let hornpac::Outcome { theory, status, all_valid, counts, form, .. } = it;
        is::<hornpac::Theory>(theory);
        is::<hornpac::Status>(status);
        is::<bool>(all_valid);
        is::<hornpac::Counts>(counts);
        is::<Option<hornpac::Form>>(form);
    }
    const _: fn(hornpac::Theory, hornpac::Status) -> hornpac::Outcome = hornpac::Outcome::new;
    const _: fn(hornpac::Outcome, f64) -> hornpac::Outcome = hornpac::Outcome::at_risk;
    const _: fn(
        &hornpac::Outcome,
        hornpac::Form,
        &hornpac::Cancel,
    ) -> hornpac::Result<Vec<hornpac::Rule>> = hornpac::Outcome::rules;
    fn traits() {
        implements!(hornpac::Outcome: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod phase {
    use crate::is;

    fn variants(it: hornpac::Phase) {
        match it {
            hornpac::Phase::Complete { done, total, .. } => {
                is::<u64>(done);
                is::<u64>(total);
            }
            hornpac::Phase::Practice { error, .. } => {
                is::<f64>(error);
            }
            hornpac::Phase::Test => {}
            hornpac::Phase::Explore => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Phase: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq);
    }
}

mod status {
    use crate::is;

    fn variants(it: hornpac::Status) {
        match it {
            hornpac::Status::Pac(field0) => {
                is::<hornpac::Acceptance>(field0);
            }
            hornpac::Status::Exact => {}
            hornpac::Status::Bounded(field0) => {
                is::<usize>(field0);
            }
            hornpac::Status::Open => {}
            hornpac::Status::Stopped => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Status: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, std::fmt::Display);
    }
}

mod rule {
    fn new(
        premise: impl IntoIterator<Item = usize>,
        conclusion: impl IntoIterator<Item = usize>,
    ) -> hornpac::Rule {
        hornpac::Rule::new(premise, conclusion)
    }
    fn conflict(premise: impl IntoIterator<Item = usize>) -> hornpac::Rule {
        hornpac::Rule::conflict(premise)
    }
    fn with_conclusion(
        premise: impl IntoIterator<Item = usize>,
        conclusion: Option<impl IntoIterator<Item = usize>>,
    ) -> hornpac::Rule {
        hornpac::Rule::with_conclusion(premise, conclusion)
    }
    fn clause(premise: impl IntoIterator<Item = usize>, head: Option<usize>) -> hornpac::Rule {
        hornpac::Rule::clause(premise, head)
    }
    const _: fn(&hornpac::Rule) -> &[usize] = hornpac::Rule::premise;
    const _: fn(&hornpac::Rule) -> Option<&[usize]> = hornpac::Rule::conclusion;
    fn heads(this: &hornpac::Rule) -> impl Iterator<Item = Option<usize>> + '_ {
        hornpac::Rule::heads(this)
    }
    fn variables(this: &hornpac::Rule) -> impl Iterator<Item = usize> + '_ {
        hornpac::Rule::variables(this)
    }
    const _: fn(&hornpac::Rule) -> usize = hornpac::Rule::literals;
    const _: fn(&hornpac::Rule, &hornpac::VarSet) -> bool = hornpac::Rule::is_refuted_by;
    const _: fn(&hornpac::Rule, usize) -> hornpac::Result<()> = hornpac::Rule::check_within;
    fn rename(this: &hornpac::Rule, new: impl Fn(usize) -> usize) -> hornpac::Rule {
        hornpac::Rule::rename(this, new)
    }
    fn traits() {
        implements!(hornpac::Rule: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq, std::hash::Hash, Ord, PartialOrd);
    }
    fn traits1() {
        implements!(hornpac::Theory: Extend<hornpac::Rule>);
    }
}

mod acceptance {
    use crate::is;

    fn fields(it: hornpac::Acceptance) {
        let hornpac::Acceptance { promise, call, samples, consistent, .. } = it;
        is::<hornpac::Promise>(promise);
        is::<u64>(call);
        is::<u64>(samples);
        is::<Vec<u64>>(consistent);
    }
    fn traits() {
        implements!(hornpac::Acceptance: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq);
    }
}

mod bound {
    fn variants(it: hornpac::Bound) {
        match it {
            hornpac::Bound::Classic => {}
            hornpac::Bound::Tight => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Bound: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod distribution {
    fn variants(it: hornpac::Distribution) {
        match it {
            hornpac::Distribution::Uniform => {}
            hornpac::Distribution::Scales => {}
            hornpac::Distribution::Frequent => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Distribution: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod guarantee {
    fn variants(it: hornpac::Guarantee) {
        match it {
            hornpac::Guarantee::Strong => {}
            hornpac::Guarantee::Weak => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Guarantee: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod promise {
    use crate::is;

    fn fields(it: hornpac::Promise) {
        let hornpac::Promise { epsilon, delta, guarantee, distributions, bound, .. } = it;
        is::<f64>(epsilon);
        is::<f64>(delta);
        is::<hornpac::Guarantee>(guarantee);
        is::<Vec<hornpac::Distribution>>(distributions);
        is::<hornpac::Bound>(bound);
    }
    const _: u64 = hornpac::Promise::MAX_SAMPLES;
    const _: fn(f64, f64) -> hornpac::Promise = hornpac::Promise::new;
    const _: fn(hornpac::Promise, hornpac::Guarantee) -> hornpac::Promise =
        hornpac::Promise::guarantee;
    fn distributions(
        this: hornpac::Promise,
        distributions: impl Into<Vec<hornpac::Distribution>>,
    ) -> hornpac::Promise {
        hornpac::Promise::distributions(this, distributions)
    }
    const _: fn(hornpac::Promise, hornpac::Bound) -> hornpac::Promise = hornpac::Promise::bound;
    const _: fn(&hornpac::Promise, u64) -> u64 = hornpac::Promise::samples;
    const _: fn(&hornpac::Promise) -> hornpac::Result<()> = hornpac::Promise::validate;
    fn traits() {
        implements!(hornpac::Promise: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Default);
    }
}

mod sampler {
    const _: fn(hornpac::Promise, u64) -> hornpac::Result<hornpac::Sampler> = hornpac::Sampler::new;
    const _: fn(hornpac::Sampler, usize) -> hornpac::Sampler = hornpac::Sampler::threads;
    const _: fn(
        &mut hornpac::Sampler,
        &mut dyn hornpac::Oracle,
        &hornpac::Theory,
    ) -> hornpac::Result<Option<hornpac::Counterexample>> = hornpac::Sampler::counterexample;
    const _: fn(&hornpac::Sampler) -> Option<&hornpac::Acceptance> = hornpac::Sampler::acceptance;
    fn traits() {
        implements!(hornpac::Sampler: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod var_set {
    const _: fn(usize) -> hornpac::VarSet = hornpac::VarSet::empty;
    const _: fn(usize) -> hornpac::VarSet = hornpac::VarSet::full;
    fn of(variables: usize, members: impl IntoIterator<Item = usize>) -> hornpac::VarSet {
        hornpac::VarSet::of(variables, members)
    }
    const _: fn(&hornpac::VarSet) -> usize = hornpac::VarSet::variables;
    const _: fn(&hornpac::VarSet, usize) -> hornpac::Result<()> = hornpac::VarSet::check_over;
    const _: fn(&hornpac::VarSet) -> usize = hornpac::VarSet::len;
    const _: fn(&hornpac::VarSet) -> bool = hornpac::VarSet::is_empty;
    const _: fn(&hornpac::VarSet, usize) -> bool = hornpac::VarSet::contains;
    const _: fn(&hornpac::VarSet, &[usize]) -> bool = hornpac::VarSet::contains_all;
    const _: fn(&mut hornpac::VarSet, usize) -> bool = hornpac::VarSet::insert;
    const _: fn(&mut hornpac::VarSet, usize) = hornpac::VarSet::remove;
    const _: fn(&mut hornpac::VarSet) = hornpac::VarSet::clear;
    const _: fn(&hornpac::VarSet, &hornpac::VarSet) -> bool = hornpac::VarSet::is_subset;
    const _: fn(&hornpac::VarSet, &hornpac::VarSet) -> bool = hornpac::VarSet::intersects;
    const _: fn(&mut hornpac::VarSet, &hornpac::VarSet) = hornpac::VarSet::union_with;
    const _: fn(&mut hornpac::VarSet, &hornpac::VarSet) = hornpac::VarSet::intersect_with;
    const _: fn(&mut hornpac::VarSet, &hornpac::VarSet) = hornpac::VarSet::subtract;
    const _: fn(&hornpac::VarSet) -> hornpac::VarSet = hornpac::VarSet::complement;
    fn iter(this: &hornpac::VarSet) -> impl Iterator<Item = usize> + '_ {
        hornpac::VarSet::iter(this)
    }
    fn difference<'a>(
        this: &'a hornpac::VarSet,
        other: &'a hornpac::VarSet,
    ) -> impl Iterator<Item = usize> + 'a {
        hornpac::VarSet::difference(this, other)
    }
    fn traits() {
        implements!(hornpac::VarSet: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, PartialEq, Eq, std::hash::Hash, Clone, Extend<usize>, std::fmt::Debug);
    }
}

mod form {
    fn variants(it: hornpac::Form) {
        match it {
            hornpac::Form::Minimal => {}
            hornpac::Form::Canonical => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::Form: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod theory {
    const _: fn(
        &hornpac::Theory,
        hornpac::Form,
        &hornpac::Cancel,
    ) -> hornpac::Result<Vec<hornpac::Rule>> = hornpac::Theory::to_form;
    const _: fn(&hornpac::Theory) -> Vec<hornpac::Rule> = hornpac::Theory::all_pairs;
    const _: fn(usize) -> hornpac::Theory = hornpac::Theory::new;
    fn of(variables: usize, rules: impl IntoIterator<Item = hornpac::Rule>) -> hornpac::Theory {
        hornpac::Theory::of(variables, rules)
    }
    const _: fn(&hornpac::Theory) -> usize = hornpac::Theory::variables;
    const _: fn(&hornpac::Theory) -> usize = hornpac::Theory::len;
    const _: fn(&hornpac::Theory) -> bool = hornpac::Theory::is_empty;
    fn rules(this: &hornpac::Theory) -> impl Iterator<Item = &hornpac::Rule> {
        hornpac::Theory::rules(this)
    }
    const _: fn(&mut hornpac::Theory, hornpac::Rule) = hornpac::Theory::push;
    const _: fn(&hornpac::Theory, &hornpac::VarSet) -> Option<hornpac::VarSet> =
        hornpac::Theory::closure;
    const _: fn(&hornpac::Theory, &hornpac::VarSet) -> bool = hornpac::Theory::is_model;
    const _: fn(&hornpac::Theory, &hornpac::Rule) -> bool = hornpac::Theory::entails;
    fn entailment(this: &hornpac::Theory) -> impl FnMut(&hornpac::Rule) -> bool + '_ {
        hornpac::Theory::entailment(this)
    }
    fn remainder(
        this: &hornpac::Theory,
    ) -> impl FnMut(&hornpac::Rule) -> Option<hornpac::Rule> + '_ {
        hornpac::Theory::remainder(this)
    }
    fn violation<'a>(
        this: &hornpac::Theory,
        rules: impl IntoIterator<Item = &'a hornpac::Rule>,
    ) -> Option<hornpac::VarSet> {
        hornpac::Theory::violation(this, rules)
    }
    fn traits() {
        implements!(hornpac::Theory: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Extend<hornpac::Rule>);
    }
}
