//! The public items of `hornpac-testkit` 0.1.0.

mod generate_items {
    const _: fn(u64) -> rand_chacha::ChaCha8Rng = hornpac_testkit::generate::rng;
    fn clauses(
        rng: &mut impl rand::Rng,
        variables: usize,
        count: usize,
        lengths: &[usize],
    ) -> Vec<Vec<i32>> {
        hornpac_testkit::generate::clauses(rng, variables, count, lengths)
    }
    fn formulas(count: u64) -> impl Iterator<Item = hornpac_testkit::generate::Formula> {
        hornpac_testkit::generate::formulas(count)
    }
    fn domains(count: u64) -> impl Iterator<Item = hornpac_testkit::Domain> {
        hornpac_testkit::generate::domains(count)
    }
    fn rules(rng: &mut impl rand::Rng, variables: usize, count: usize) -> Vec<hornpac::Rule> {
        hornpac_testkit::generate::rules(rng, variables, count)
    }
    const _: fn(usize, bool, u64) -> (hornpac_testkit::generate::Formula, hornpac::Rule) =
        hornpac_testkit::generate::many_premises;
    const _: fn(i32) -> hornpac_testkit::generate::Formula = hornpac_testkit::generate::pigeonhole;
    const _: fn(usize, u64) -> hornpac_testkit::generate::Formula =
        hornpac_testkit::generate::product_family;
}

mod formula {
    use crate::is;

    fn fields(it: hornpac_testkit::generate::Formula) {
        let hornpac_testkit::generate::Formula { variables, clauses, vocabulary } = it;
        is::<usize>(variables);
        is::<Vec<Vec<i32>>>(clauses);
        is::<Vec<usize>>(vocabulary);
    }
    const _: fn(usize, Vec<Vec<i32>>) -> hornpac_testkit::generate::Formula =
        hornpac_testkit::generate::Formula::new;
    const _: fn(&hornpac_testkit::generate::Formula) -> hornpac_testkit::Domain =
        hornpac_testkit::generate::Formula::domain;
    const _: fn(&hornpac_testkit::generate::Formula) -> String =
        hornpac_testkit::generate::Formula::dimacs;
    fn traits() {
        implements!(hornpac_testkit::generate::Formula: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod domain {
    use crate::is;

    fn fields(it: hornpac_testkit::Domain) {
        let hornpac_testkit::Domain { variables, models, .. } = it;
        is::<usize>(variables);
        is::<Vec<hornpac_testkit::Mask>>(models);
    }
    const _: fn(usize, Vec<hornpac_testkit::Mask>) -> hornpac_testkit::Domain =
        hornpac_testkit::Domain::new;
    const _: fn(usize, &[Vec<i32>], &[usize]) -> hornpac_testkit::Domain =
        hornpac_testkit::Domain::of_clauses;
    const _: fn(&hornpac_testkit::Domain) -> std::ops::Range<hornpac_testkit::Mask> =
        hornpac_testkit::Domain::sets;
    const _: fn(&hornpac_testkit::Domain, hornpac_testkit::Mask) -> Option<hornpac_testkit::Mask> =
        hornpac_testkit::Domain::closure_of;
    const _: fn(&hornpac_testkit::Domain) -> Vec<hornpac::VarSet> =
        hornpac_testkit::Domain::model_sets;
    const _: fn(&hornpac_testkit::Domain, hornpac_testkit::Mask) -> usize =
        hornpac_testkit::Domain::support;
    const _: fn(&hornpac_testkit::Domain, &hornpac::Rule) -> bool =
        hornpac_testkit::Domain::is_valid;
    const _: fn(&hornpac_testkit::Domain) -> Vec<hornpac::Rule> =
        hornpac_testkit::Domain::canonical_basis;
    const _: fn(&hornpac_testkit::Domain, hornpac::Distribution, hornpac_testkit::Mask) -> f64 =
        hornpac_testkit::Domain::probability;
    const _: fn(
        &hornpac_testkit::Domain,
        &[hornpac::Rule],
        hornpac::Guarantee,
        hornpac::Distribution,
    ) -> f64 = hornpac_testkit::Domain::error;
    fn traits() {
        implements!(hornpac_testkit::Domain: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, hornpac::Oracle, hornpac::EquivalenceOracle);
    }
}

mod testkit_items {
    fn mask(it: hornpac_testkit::Mask) -> u32 {
        it
    }
    fn chain<'a>(
        rules: impl IntoIterator<Item = &'a hornpac::Rule> + Clone,
        set: hornpac_testkit::Mask,
    ) -> Option<hornpac_testkit::Mask> {
        hornpac_testkit::chain(rules, set)
    }
    fn mask_of(variables: impl IntoIterator<Item = usize>) -> hornpac_testkit::Mask {
        hornpac_testkit::mask_of(variables)
    }
    const _: fn(usize, hornpac_testkit::Mask) -> hornpac::VarSet = hornpac_testkit::set_of;
    const _: fn(&mut dyn hornpac::Oracle, &hornpac_testkit::Domain) =
        hornpac_testkit::assert_conforms;
    const _: fn(&mut dyn hornpac::Oracle, &hornpac_testkit::Domain) =
        hornpac_testkit::assert_learners_work;
}
