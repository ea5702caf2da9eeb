//! The public items of `hornpac-table` 0.1.0.

mod association {
    use crate::is;

    fn fields(it: hornpac::Association) {
        let hornpac::Association { rule, support, confidence, lift, .. } = it;
        is::<hornpac::Rule>(rule);
        is::<usize>(support);
        is::<f64>(confidence);
        is::<f64>(lift);
    }
    fn traits() {
        implements!(hornpac::Association: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq);
    }
}

mod associations {
    const _: fn(usize, f64) -> hornpac::Associations = hornpac::Associations::new;
    const _: fn(hornpac::Associations, hornpac::Cancel) -> hornpac::Associations =
        hornpac::Associations::cancel;
    fn for_each(
        this: &hornpac::Associations,
        table: &hornpac::Table,
        found: impl FnMut(hornpac::Association) -> hornpac::Result<()>,
    ) -> hornpac::Result<()> {
        hornpac::Associations::for_each(this, table, found)
    }
    fn traits() {
        implements!(hornpac::Associations: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod table_equivalence {
    const _: fn(&hornpac::Table) -> hornpac::TableEquivalence = hornpac::TableEquivalence::new;
    fn traits() {
        implements!(hornpac::TableEquivalence: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, hornpac::EquivalenceOracle);
    }
}

mod exact_basis {
    const _: fn() -> hornpac::ExactBasis = hornpac::ExactBasis::new;
    const _: fn(hornpac::ExactBasis, usize) -> hornpac::ExactBasis =
        hornpac::ExactBasis::min_support;
    const _: fn(hornpac::ExactBasis, u64) -> hornpac::ExactBasis = hornpac::ExactBasis::budget;
    const _: fn(hornpac::ExactBasis, hornpac::Cancel) -> hornpac::ExactBasis =
        hornpac::ExactBasis::cancel;
    const _: fn(&hornpac::ExactBasis, &hornpac::Table) -> hornpac::Outcome =
        hornpac::ExactBasis::of;
    fn traits() {
        implements!(hornpac::ExactBasis: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Default);
    }
}

mod table_oracle {
    const _: fn(&hornpac::Table) -> hornpac::TableOracle = hornpac::TableOracle::new;
    fn traits() {
        implements!(hornpac::TableOracle: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, hornpac::Oracle);
    }
}

mod table {
    fn new(
        variables: usize,
        rows: impl IntoIterator<Item = hornpac::VarSet>,
    ) -> hornpac::Result<hornpac::Table> {
        hornpac::Table::new(variables, rows)
    }
    const _: fn(&hornpac::Table) -> usize = hornpac::Table::variables;
    const _: fn(&hornpac::Table) -> &[hornpac::VarSet] = hornpac::Table::rows;
    const _: fn(&hornpac::Table, &[usize]) -> usize = hornpac::Table::support;
    const _: fn(&hornpac::Table, f64) -> usize = hornpac::Table::rows_in_share;
    const _: fn(&hornpac::Table, &hornpac::Rule) -> Option<usize> = hornpac::Table::refuting_row;
    fn traits() {
        implements!(hornpac::Table: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}
