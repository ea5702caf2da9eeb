//! The public items of `hornpac-formats` 0.1.0.

mod cell_items {
    fn escape(text: &str) -> std::borrow::Cow<'_, str> {
        hornpac::formats::cell::escape(text)
    }
    const _: fn(&str) -> &str = hornpac::formats::cell::unescape;
    fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
        hornpac::formats::cell::row(cells)
    }
}

mod limits_items {
    const _: usize = hornpac::formats::limits::VARIABLES;
    const _: usize = hornpac::formats::limits::LITERALS;
    const _: u64 = hornpac::formats::limits::CELLS;
    const _: u64 = hornpac::formats::limits::BYTES;
    const _: usize = hornpac::formats::limits::GROUP;
}

mod dimacs {
    use crate::is;

    fn fields(it: hornpac::formats::Dimacs) {
        let hornpac::formats::Dimacs { cnf, lines, vocabulary, projection, warnings, .. } = it;
        is::<hornpac::Cnf>(cnf);
        is::<Vec<usize>>(lines);
        is::<hornpac::formats::Vocabulary>(vocabulary);
        is::<Option<String>>(projection);
        is::<Vec<String>>(warnings);
    }
    const _: fn(&hornpac::formats::Source) -> hornpac::formats::Result<hornpac::formats::Dimacs> =
        hornpac::formats::Dimacs::read;
    fn traits() {
        implements!(hornpac::formats::Dimacs: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod error {
    use crate::is;

    fn fields(it: hornpac::formats::Error) {
        let hornpac::formats::Error { file, line, cause, .. } = it;
        is::<Option<String>>(file);
        is::<Option<usize>>(line);
        is::<String>(cause);
    }
    fn new(cause: impl std::fmt::Display) -> hornpac::formats::Error {
        hornpac::formats::Error::new(cause)
    }
    const _: fn(hornpac::formats::Error, usize) -> hornpac::formats::Error =
        hornpac::formats::Error::on_line;
    const _: fn(hornpac::formats::Error, &str) -> hornpac::formats::Error =
        hornpac::formats::Error::in_file;
    fn traits() {
        implements!(hornpac::formats::Error: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq, std::error::Error, std::fmt::Display);
    }
}

mod formats_items {
    fn result<T, E>(it: hornpac::formats::Result<T, E>) -> Result<T, E> {
        it
    }
    const _: fn(&str) -> String = hornpac::formats::excerpt;
    fn printable(text: &str) -> std::borrow::Cow<'_, str> {
        hornpac::formats::printable(text)
    }
    const _: fn(&str) -> hornpac::formats::Result<Vec<String>> = hornpac::formats::split_names;
    fn write_json_rules<'a>(
        out: &mut dyn std::io::Write,
        fields: impl IntoIterator<Item = (&'a str, serde_json::Value)>,
        rules: impl Iterator<Item = serde_json::Value>,
    ) -> std::io::Result<()> {
        hornpac::formats::write_json_rules(out, fields, rules)
    }
}

mod query {
    use crate::is;

    fn variants(it: hornpac::formats::Query) {
        match it {
            hornpac::formats::Query::Rule(field0) => {
                is::<hornpac::Rule>(field0);
            }
            hornpac::formats::Query::Closure(field0) => {
                is::<hornpac::VarSet>(field0);
            }
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::formats::Query: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
}

mod record {
    use crate::is;

    fn fields(it: hornpac::formats::Record) {
        let hornpac::formats::Record { line, cells, .. } = it;
        is::<usize>(line);
        is::<csv::StringRecord>(cells);
    }
    fn traits() {
        implements!(hornpac::formats::Record: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod rule_file {
    use crate::is;

    fn fields(it: hornpac::formats::RuleFile) {
        let hornpac::formats::RuleFile { vocabulary, rules, lines, warnings, .. } = it;
        is::<hornpac::formats::Vocabulary>(vocabulary);
        is::<Vec<hornpac::Rule>>(rules);
        is::<Vec<usize>>(lines);
        is::<Vec<String>>(warnings);
    }
    const _: fn(&hornpac::formats::Source) -> hornpac::formats::Result<hornpac::formats::RuleFile> =
        hornpac::formats::RuleFile::read;
    const _: fn(&hornpac::formats::Source) -> bool = hornpac::formats::RuleFile::is_in;
    const _: fn(
        &hornpac::formats::RuleFile,
        &hornpac::formats::Vocabulary,
    ) -> Option<hornpac::formats::Vocabulary> = hornpac::formats::RuleFile::declared_in;
    const _: fn(
        &hornpac::formats::RuleFile,
        &hornpac::formats::Vocabulary,
    ) -> hornpac::formats::Result<Vec<hornpac::Rule>> = hornpac::formats::RuleFile::over;
    fn traits() {
        implements!(hornpac::formats::RuleFile: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod source {
    const _: fn(
        &hornpac::formats::Source,
    ) -> hornpac::formats::Result<Vec<hornpac::formats::Record>> =
        hornpac::formats::Source::records;
    const _: fn(&std::path::Path) -> hornpac::formats::Result<hornpac::formats::Source> =
        hornpac::formats::Source::open;
    const _: fn(&str, &str) -> hornpac::formats::Source = hornpac::formats::Source::new;
    const _: fn(&hornpac::formats::Source) -> &str = hornpac::formats::Source::name;
    const _: fn(&hornpac::formats::Source) -> &str = hornpac::formats::Source::ending;
    const _: fn(&hornpac::formats::Source) -> &str = hornpac::formats::Source::text;
    fn traits() {
        implements!(hornpac::formats::Source: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod row {
    use crate::is;

    fn fields(it: hornpac::formats::Row) {
        let hornpac::formats::Row { name, line, present, unknown, .. } = it;
        is::<Option<String>>(name);
        is::<usize>(line);
        is::<hornpac::VarSet>(present);
        is::<Vec<usize>>(unknown);
    }
    const _: fn(Option<String>, hornpac::VarSet, Vec<usize>) -> hornpac::formats::Row =
        hornpac::formats::Row::new;
    fn traits() {
        implements!(hornpac::formats::Row: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
}

mod scale {
    use crate::is;

    fn variants(it: hornpac::formats::Scale) {
        match it {
            hornpac::formats::Scale::Nominal => {}
            hornpac::formats::Scale::Ordinal => {}
            hornpac::formats::Scale::Bins(field0) => {
                is::<std::num::NonZero<usize>>(field0);
            }
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::formats::Scale: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq, Eq, std::str::FromStr<Err = hornpac::formats::Error>, std::fmt::Display);
    }
}

mod table_file {
    use crate::is;

    fn fields(it: hornpac::formats::TableFile) {
        let hornpac::formats::TableFile { vocabulary, rows, notes, warnings, .. } = it;
        is::<hornpac::formats::Vocabulary>(vocabulary);
        is::<Vec<hornpac::formats::Row>>(rows);
        is::<Vec<String>>(notes);
        is::<Vec<String>>(warnings);
    }
    const _: fn(
        hornpac::formats::Vocabulary,
        Vec<hornpac::formats::Row>,
    ) -> hornpac::formats::TableFile = hornpac::formats::TableFile::new;
    const _: fn(&hornpac::formats::TableFile, &mut dyn std::io::Write) -> std::io::Result<()> =
        hornpac::formats::TableFile::write_csv;
    const _: fn(&hornpac::formats::TableFile, &mut dyn std::io::Write) -> std::io::Result<()> =
        hornpac::formats::TableFile::write_burmeister;
    fn traits() {
        implements!(hornpac::formats::TableFile: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod table_format {
    fn variants(it: hornpac::formats::TableFormat) {
        match it {
            hornpac::formats::TableFormat::Burmeister => {}
            hornpac::formats::TableFormat::Csv => {}
            hornpac::formats::TableFormat::Pairs => {}
            hornpac::formats::TableFormat::Fimi => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::formats::TableFormat: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq, Eq);
    }
}

mod table_reader {
    use crate::is;

    fn fields(it: hornpac::formats::TableReader) {
        let hornpac::formats::TableReader {
            format,
            header,
            row_names,
            columns,
            ignore,
            scales,
            unknown,
            negated,
            ..
        } = it;
        is::<hornpac::formats::TableFormat>(format);
        is::<Option<bool>>(header);
        is::<Option<bool>>(row_names);
        is::<Option<String>>(columns);
        is::<Vec<String>>(ignore);
        is::<Vec<(String, hornpac::formats::Scale)>>(scales);
        is::<Option<hornpac::formats::Unknown>>(unknown);
        is::<bool>(negated);
    }
    const _: fn(hornpac::formats::TableFormat) -> hornpac::formats::TableReader =
        hornpac::formats::TableReader::new;
    const _: fn(
        &hornpac::formats::TableReader,
        &hornpac::formats::Source,
    ) -> hornpac::formats::Result<hornpac::formats::TableFile> =
        hornpac::formats::TableReader::read;
    fn traits() {
        implements!(hornpac::formats::TableReader: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod unknown {
    fn variants(it: hornpac::formats::Unknown) {
        match it {
            hornpac::formats::Unknown::Value => {}
            hornpac::formats::Unknown::False => {}
            hornpac::formats::Unknown::Drop => {}
            hornpac::formats::Unknown::Open => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::formats::Unknown: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, PartialEq, Eq, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod vocabulary {
    const _: fn(
        &hornpac::formats::Vocabulary,
        &str,
    ) -> hornpac::formats::Result<hornpac::formats::Query> =
        hornpac::formats::Vocabulary::parse_query;
    const _: fn(&hornpac::formats::Vocabulary, &[i32]) -> String =
        hornpac::formats::Vocabulary::show_clause;
    fn new(names: impl IntoIterator<Item = Option<String>>) -> hornpac::formats::Vocabulary {
        hornpac::formats::Vocabulary::new(names)
    }
    const _: fn(&str) -> hornpac::formats::Result<hornpac::formats::Vocabulary> =
        hornpac::formats::Vocabulary::parse;
    const _: fn(
        &hornpac::formats::Source,
    ) -> hornpac::formats::Result<hornpac::formats::Vocabulary> =
        hornpac::formats::Vocabulary::read;
    const _: fn(&hornpac::formats::Vocabulary) -> usize = hornpac::formats::Vocabulary::len;
    const _: fn(&hornpac::formats::Vocabulary) -> bool = hornpac::formats::Vocabulary::is_empty;
    const _: fn(&hornpac::formats::Vocabulary) -> &[usize] = hornpac::formats::Vocabulary::numbers;
    const _: fn(&hornpac::formats::Vocabulary, usize) -> &str = hornpac::formats::Vocabulary::name;
    fn names(this: &hornpac::formats::Vocabulary) -> impl Iterator<Item = &str> {
        hornpac::formats::Vocabulary::names(this)
    }
    const _: fn(&hornpac::formats::Vocabulary, usize) -> bool =
        hornpac::formats::Vocabulary::is_named;
    const _: fn(&hornpac::formats::Vocabulary, usize) -> bool =
        hornpac::formats::Vocabulary::goes_by_number;
    const _: fn(&hornpac::formats::Vocabulary) -> hornpac::formats::Vocabulary =
        hornpac::formats::Vocabulary::whole;
    const _: fn(&hornpac::formats::Vocabulary, &hornpac::VarSet) -> hornpac::VarSet =
        hornpac::formats::Vocabulary::cut;
    const _: fn(&hornpac::formats::Vocabulary, &str) -> Option<usize> =
        hornpac::formats::Vocabulary::get;
    const _: fn(&hornpac::formats::Vocabulary, &str) -> hornpac::formats::Result<usize> =
        hornpac::formats::Vocabulary::named;
    const _: fn(&hornpac::formats::Vocabulary, &str) -> hornpac::formats::Result<usize> =
        hornpac::formats::Vocabulary::find;
    const _: fn(
        &hornpac::formats::Vocabulary,
        &str,
    ) -> hornpac::formats::Result<hornpac::formats::Vocabulary> =
        hornpac::formats::Vocabulary::project;
    const _: fn(
        &hornpac::formats::Vocabulary,
        &hornpac::formats::Source,
    ) -> hornpac::formats::Result<hornpac::formats::Vocabulary> =
        hornpac::formats::Vocabulary::project_from;
    const _: fn(
        &hornpac::formats::Vocabulary,
        &str,
    ) -> hornpac::formats::Result<hornpac::formats::Vocabulary> =
        hornpac::formats::Vocabulary::exclude;
    fn show_list(
        this: &hornpac::formats::Vocabulary,
        variables: impl IntoIterator<Item = usize>,
    ) -> String {
        hornpac::formats::Vocabulary::show_list(this, variables)
    }
    const _: fn(&hornpac::formats::Vocabulary, &hornpac::Rule) -> String =
        hornpac::formats::Vocabulary::show;
    const _: fn(&hornpac::formats::Vocabulary, &hornpac::Rule) -> serde_json::Value =
        hornpac::formats::Vocabulary::json;
    const _: fn(&hornpac::formats::Vocabulary, &hornpac::Rule) -> [String; 2] =
        hornpac::formats::Vocabulary::cells;
    fn choose(
        this: &hornpac::formats::Vocabulary,
        numbers: impl IntoIterator<Item = usize>,
    ) -> hornpac::formats::Vocabulary {
        hornpac::formats::Vocabulary::choose(this, numbers)
    }
    fn traits() {
        implements!(hornpac::formats::Vocabulary: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod document {
    use crate::is;

    fn fields(it: hornpac::formats::Document) {
        let hornpac::formats::Document {
            vocabulary,
            rules,
            supports,
            min_support,
            status,
            all_valid,
            form,
            seed,
            counts,
            filters,
            remarks,
            warnings,
            groups,
            ..
        } = it;
        is::<hornpac::formats::Vocabulary>(vocabulary);
        is::<Vec<hornpac::Rule>>(rules);
        is::<Option<Vec<usize>>>(supports);
        is::<usize>(min_support);
        is::<hornpac::Status>(status);
        is::<bool>(all_valid);
        is::<Option<hornpac::Form>>(form);
        is::<u64>(seed);
        is::<hornpac::Counts>(counts);
        is::<Vec<String>>(filters);
        is::<Vec<hornpac::formats::Remark>>(remarks);
        is::<Vec<String>>(warnings);
        is::<bool>(groups);
    }
    const _: fn(
        hornpac::formats::Vocabulary,
        Vec<hornpac::Rule>,
        hornpac::Status,
    ) -> hornpac::formats::Document = hornpac::formats::Document::new;
    const _: fn(
        &hornpac::formats::Document,
        hornpac::formats::Format,
        &mut dyn std::io::Write,
    ) -> std::io::Result<()> = hornpac::formats::Document::write;
    fn traits() {
        implements!(hornpac::formats::Document: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod format {
    fn variants(it: hornpac::formats::Format) {
        match it {
            hornpac::formats::Format::Text => {}
            hornpac::formats::Format::Json => {}
            hornpac::formats::Format::Dimacs => {}
            hornpac::formats::Format::Csv => {}
            hornpac::formats::Format::Dot => {}
            _ => {}
        }
    }
    const _: fn(hornpac::formats::Format) -> String = hornpac::formats::Format::ending;
    const _: fn(&str) -> Option<hornpac::formats::Format> = hornpac::formats::Format::of_ending;
    fn traits() {
        implements!(hornpac::formats::Format: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, Copy, std::fmt::Debug, Default, PartialEq, Eq, std::hash::Hash, std::fmt::Display, std::str::FromStr<Err = strum::ParseError>, TryFrom<&'static str, Error = strum::ParseError>, strum::VariantNames);
    }
}

mod remark {
    use crate::is;

    fn variants(it: hornpac::formats::Remark) {
        match it {
            hornpac::formats::Remark::Open(field0) => {
                is::<hornpac::Rule>(field0);
            }
            hornpac::formats::Remark::Exception { name, breaks } => {
                is::<String>(name);
                is::<Vec<hornpac::Rule>>(breaks);
            }
            hornpac::formats::Remark::Disagreement { rule, accepted_by, refuted_by } => {
                is::<hornpac::Rule>(rule);
                is::<Vec<String>>(accepted_by);
                is::<Vec<(String, String)>>(refuted_by);
            }
            _ => {}
        }
    }
    const _: fn(&hornpac::formats::Remark, &hornpac::formats::Vocabulary) -> Vec<String> =
        hornpac::formats::Remark::lines;
    fn traits() {
        implements!(hornpac::formats::Remark: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
}
