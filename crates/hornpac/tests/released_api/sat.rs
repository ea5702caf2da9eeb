//! The public items of `hornpac-sat` 0.1.0.

mod cnf {
    const _: fn(usize) -> hornpac::Cnf = hornpac::Cnf::new;
    fn of(variables: usize, clauses: impl IntoIterator<Item = impl AsRef<[i32]>>) -> hornpac::Cnf {
        hornpac::Cnf::of(variables, clauses)
    }
    const _: fn(&mut hornpac::Cnf, &[i32]) = hornpac::Cnf::push;
    const _: fn(&mut hornpac::Cnf, &hornpac::Rule) = hornpac::Cnf::push_rule;
    const _: fn(&mut hornpac::Cnf, usize) = hornpac::Cnf::declare;
    const _: fn(&hornpac::Cnf) -> usize = hornpac::Cnf::variables;
    fn clauses(this: &hornpac::Cnf) -> impl ExactSizeIterator<Item = &[i32]> {
        hornpac::Cnf::clauses(this)
    }
    const _: fn(&hornpac::Cnf, usize) -> &[i32] = hornpac::Cnf::clause;
    fn traits() {
        implements!(hornpac::Cnf: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Default, PartialEq, Eq);
    }
}

mod work {
    use crate::is;

    fn fields(it: hornpac::Work) {
        let hornpac::Work { local_searches, sat_calls, .. } = it;
        is::<u64>(local_searches);
        is::<u64>(sat_calls);
    }
    fn traits() {
        implements!(hornpac::Work: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq);
    }
}

mod cnf_equivalence {
    const _: fn(&hornpac::CnfOracle) -> hornpac::CnfEquivalence = hornpac::CnfEquivalence::new;
    const _: fn(hornpac::CnfEquivalence, u64) -> hornpac::CnfEquivalence =
        hornpac::CnfEquivalence::budget;
    const _: fn(
        &mut hornpac::CnfEquivalence,
        &hornpac::Theory,
    ) -> hornpac::Result<Option<hornpac::VarSet>> = hornpac::CnfEquivalence::superset;
    const _: fn(
        &mut hornpac::CnfEquivalence,
        &hornpac::Theory,
    ) -> hornpac::Result<Option<hornpac::VarSet>> = hornpac::CnfEquivalence::subset;
    fn traits() {
        implements!(hornpac::CnfEquivalence: Unpin, hornpac::EquivalenceOracle, std::fmt::Debug);
    }
}

mod explainer {
    const _: fn(&hornpac::Cnf, &[usize], &hornpac::Cancel) -> hornpac::Result<hornpac::Explainer> =
        hornpac::Explainer::new;
    const _: fn(&mut hornpac::Explainer, &hornpac::Rule) -> hornpac::Result<hornpac::Explanation> =
        hornpac::Explainer::explain;
    fn traits() {
        implements!(hornpac::Explainer: Unpin, std::fmt::Debug);
    }
}

mod explanation {
    use crate::is;

    fn variants(it: hornpac::Explanation) {
        match it {
            hornpac::Explanation::Proof(field0) => {
                is::<Vec<usize>>(field0);
            }
            hornpac::Explanation::Counterexample(field0) => {
                is::<hornpac::VarSet>(field0);
            }
        }
    }
    fn traits() {
        implements!(hornpac::Explanation: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
}

mod cnf_oracle {
    const _: fn(&hornpac::Cnf) -> hornpac::CnfOracle = hornpac::CnfOracle::new;
    const _: fn(&hornpac::Cnf, &[usize]) -> hornpac::Result<hornpac::CnfOracle> =
        hornpac::CnfOracle::projected;
    const _: fn(&hornpac::CnfOracle) -> hornpac::Work = hornpac::CnfOracle::work;
    fn traits() {
        implements!(hornpac::CnfOracle: Unpin, hornpac::Oracle, Clone, std::fmt::Debug);
    }
}
