//! The public items of `hornpac-expert` 0.1.0.

mod background {
    const _: fn(
        &hornpac::expert::Background,
        &[hornpac::Rule],
        hornpac::Form,
        &hornpac::Cancel,
    ) -> hornpac::Result<Vec<hornpac::Rule>> = hornpac::expert::Background::reduce;
    const _: fn(usize) -> hornpac::expert::Background = hornpac::expert::Background::new;
    const _: fn(&mut hornpac::expert::Background, &hornpac::Rule) =
        hornpac::expert::Background::push_rule;
    const _: fn(&mut hornpac::expert::Background, &[i32]) =
        hornpac::expert::Background::push_clause;
    const _: fn(
        &mut hornpac::expert::Background,
        &hornpac::formats::Source,
        &hornpac::formats::Vocabulary,
    ) -> hornpac::formats::Result<Vec<String>> = hornpac::expert::Background::read;
    const _: fn(&hornpac::expert::Background) -> bool = hornpac::expert::Background::is_empty;
    const _: fn(&hornpac::expert::Background) -> Vec<hornpac::Rule> =
        hornpac::expert::Background::rules;
    fn clause_outside<'s>(
        this: &'s hornpac::expert::Background,
        formula: &hornpac::Cnf,
        vocabulary: &[usize],
        cancel: &hornpac::Cancel,
    ) -> hornpac::Result<Option<&'s [i32]>> {
        hornpac::expert::Background::clause_outside(this, formula, vocabulary, cancel)
    }
    fn traits() {
        implements!(hornpac::expert::Background: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq);
    }
}

mod example {
    const _: fn(hornpac::VarSet) -> hornpac::expert::Example = hornpac::expert::Example::new;
    fn named(
        this: hornpac::expert::Example,
        name: impl Into<Option<String>>,
    ) -> hornpac::expert::Example {
        hornpac::expert::Example::named(this, name)
    }
    fn with_unknown(
        this: hornpac::expert::Example,
        unknown: impl IntoIterator<Item = usize>,
    ) -> hornpac::expert::Example {
        hornpac::expert::Example::with_unknown(this, unknown)
    }
    const _: fn(&hornpac::expert::Example) -> Option<&str> = hornpac::expert::Example::name;
    const _: fn(&hornpac::expert::Example) -> &hornpac::VarSet = hornpac::expert::Example::present;
    fn unknown(this: &hornpac::expert::Example) -> impl Iterator<Item = usize> + '_ {
        hornpac::expert::Example::unknown(this)
    }
    const _: fn(&hornpac::expert::Example, &hornpac::Rule) -> bool =
        hornpac::expert::Example::refutes;
    const _: fn(&hornpac::expert::Example, &hornpac::formats::Vocabulary) -> String =
        hornpac::expert::Example::show;
    fn rename(
        this: &hornpac::expert::Example,
        variables: usize,
        new: impl Fn(usize) -> Option<usize>,
    ) -> hornpac::expert::Example {
        hornpac::expert::Example::rename(this, variables, new)
    }
    fn traits() {
        implements!(hornpac::expert::Example: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq, std::hash::Hash, From<&'static hornpac::formats::Row>);
    }
    fn traits1() {
        implements!(hornpac::formats::Row: From<&'static hornpac::expert::Example>);
    }
}

mod expert_items {
    fn exception<'a>(
        example: &hornpac::expert::Example,
        rules: impl IntoIterator<Item = &'a hornpac::Rule>,
        vocabulary: &hornpac::formats::Vocabulary,
    ) -> hornpac::formats::Remark {
        hornpac::expert::exception(example, rules, vocabulary)
    }
    fn from_fn(
        ask: impl FnMut(&hornpac::Rule) -> hornpac::Result<hornpac::expert::Reply>,
    ) -> impl hornpac::expert::Expert {
        hornpac::expert::from_fn(ask)
    }
    const _: fn(
        Vec<(String, hornpac::expert::Knowledge)>,
        &hornpac::Cancel,
    ) -> hornpac::Result<hornpac::expert::Merged> = hornpac::expert::merge;
}

mod expert {
    fn as_object(_: &dyn hornpac::expert::Expert) {}
    fn ask<S: hornpac::expert::Expert>(
        this: &mut S,
        question: &hornpac::Rule,
        known: &hornpac::expert::Knowledge,
    ) -> hornpac::Result<hornpac::expert::Reply> {
        hornpac::expert::Expert::ask(this, question, known)
    }
    fn risk<S: hornpac::expert::Expert>(this: &S) -> f64 {
        hornpac::expert::Expert::risk(this)
    }
    fn set_cancel<S: hornpac::expert::Expert>(this: &mut S, arg1: &hornpac::Cancel) {
        hornpac::expert::Expert::set_cancel(this, arg1);
    }
    enum Least {}
    impl hornpac::expert::Expert for Least {
        fn ask(
            &mut self,
            _: &hornpac::Rule,
            _: &hornpac::expert::Knowledge,
        ) -> hornpac::Result<hornpac::expert::Reply> {
            match *self {}
        }
    }
    enum Most {}
    impl hornpac::expert::Expert for Most {
        fn ask(
            &mut self,
            _: &hornpac::Rule,
            _: &hornpac::expert::Knowledge,
        ) -> hornpac::Result<hornpac::expert::Reply> {
            match *self {}
        }
        fn risk(&self) -> f64 {
            match *self {}
        }
        fn set_cancel(&mut self, _: &hornpac::Cancel) {
            match *self {}
        }
    }
}

mod reply {
    use crate::is;

    fn variants(it: hornpac::expert::Reply) {
        match it {
            hornpac::expert::Reply::Yes => {}
            hornpac::expert::Reply::No(field0) => {
                is::<hornpac::expert::Example>(field0);
            }
            hornpac::expert::Reply::Unknown => {}
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::expert::Reply: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, PartialEq, Eq, From<hornpac::Answer>);
    }
}

mod interview {
    fn new<'a>(
        expert: &'a mut dyn hornpac::expert::Expert,
        knowledge: hornpac::expert::Knowledge,
    ) -> hornpac::expert::Interview<'a> {
        hornpac::expert::Interview::new(expert, knowledge)
    }
    fn journal<'a>(
        this: hornpac::expert::Interview<'a>,
        journal: &'a mut hornpac::expert::Journal,
    ) -> hornpac::expert::Interview<'a> {
        hornpac::expert::Interview::journal(this, journal)
    }
    fn knowledge<'s, 'a>(
        this: &'s hornpac::expert::Interview<'a>,
    ) -> &'s hornpac::expert::Knowledge {
        hornpac::expert::Interview::knowledge(this)
    }
    fn into_knowledge<'a>(this: hornpac::expert::Interview<'a>) -> hornpac::expert::Knowledge {
        hornpac::expert::Interview::into_knowledge(this)
    }
    fn asked<'a>(this: &hornpac::expert::Interview<'a>) -> u64 {
        hornpac::expert::Interview::asked(this)
    }
    fn explore<'a>(
        this: &mut hornpac::expert::Interview<'a>,
    ) -> hornpac::Result<hornpac::Outcome, hornpac::Failure> {
        hornpac::expert::Interview::explore(this)
    }
    fn complete<'a>(
        this: &hornpac::expert::Interview<'a>,
        outcome: hornpac::Outcome,
        algorithm: hornpac::Algorithm,
    ) -> hornpac::Outcome {
        hornpac::expert::Interview::complete(this, outcome, algorithm)
    }
    fn traits<'a>() {
        implements!(hornpac::expert::Interview<'a>: Unpin);
    }
    fn traits1() {
        implements!(hornpac::expert::Interview<'_>: hornpac::Oracle);
    }
}

mod journal {
    const _: fn(
        &std::path::Path,
        Option<&hornpac::formats::Vocabulary>,
    ) -> hornpac::formats::Result<hornpac::expert::Journal> = hornpac::expert::Journal::open;
    const _: fn(&std::path::Path) -> hornpac::formats::Result<hornpac::expert::Journal> =
        hornpac::expert::Journal::read;
    const _: fn(&hornpac::expert::Journal) -> &hornpac::formats::Vocabulary =
        hornpac::expert::Journal::vocabulary;
    const _: fn(&hornpac::expert::Journal) -> bool = hornpac::expert::Journal::was_torn;
    const _: fn(&hornpac::expert::Journal) -> hornpac::formats::Result<hornpac::expert::Knowledge> =
        hornpac::expert::Journal::knowledge;
    const _: fn(&mut hornpac::expert::Journal, &hornpac::expert::Background) =
        hornpac::expert::Journal::set_background;
    const _: fn(&mut hornpac::expert::Journal, &hornpac::expert::Symmetries) =
        hornpac::expert::Journal::set_symmetries;
    const _: fn(&mut hornpac::expert::Journal, &str, &[hornpac::expert::Example]) -> usize =
        hornpac::expert::Journal::set_examples;
    const _: fn(&mut hornpac::expert::Journal, &hornpac::expert::Example) =
        hornpac::expert::Journal::add_exception;
    const _: fn(&hornpac::expert::Journal, &str) -> bool = hornpac::expert::Journal::has_example;
    const _: fn(&mut hornpac::expert::Journal, &str) -> hornpac::formats::Result<()> =
        hornpac::expert::Journal::mark_exception;
    const _: fn(&mut hornpac::expert::Journal) = hornpac::expert::Journal::reopen;
    const _: fn(
        &mut hornpac::expert::Journal,
    ) -> hornpac::formats::Result<hornpac::expert::Knowledge> = hornpac::expert::Journal::commit;
    const _: fn(
        &mut hornpac::expert::Journal,
        &hornpac::Rule,
        &hornpac::expert::Reply,
    ) -> hornpac::formats::Result<()> = hornpac::expert::Journal::answer;
    const _: fn(&mut hornpac::expert::Journal, &hornpac::Rule) -> hornpac::formats::Result<()> =
        hornpac::expert::Journal::skip;
    const _: fn(&hornpac::expert::Journal) -> usize = hornpac::expert::Journal::replies;
    const _: fn(&mut hornpac::expert::Journal, f64) -> hornpac::formats::Result<()> =
        hornpac::expert::Journal::set_error_rate;
    const _: fn(&mut hornpac::expert::Journal) -> hornpac::formats::Result<Option<String>> =
        hornpac::expert::Journal::undo;
    const _: fn(&mut hornpac::expert::Journal, &hornpac::Rule) -> hornpac::formats::Result<()> =
        hornpac::expert::Journal::take_back;
    fn traits() {
        implements!(hornpac::expert::Journal: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe);
    }
}

mod knowledge {
    const _: fn(hornpac::formats::Vocabulary) -> hornpac::expert::Knowledge =
        hornpac::expert::Knowledge::new;
    const _: fn(
        hornpac::formats::Vocabulary,
        hornpac::expert::Background,
        hornpac::expert::Symmetries,
    ) -> hornpac::Result<hornpac::expert::Knowledge> = hornpac::expert::Knowledge::given;
    const _: fn(&hornpac::expert::Knowledge) -> &hornpac::formats::Vocabulary =
        hornpac::expert::Knowledge::vocabulary;
    const _: fn(&hornpac::expert::Knowledge) -> &hornpac::expert::Background =
        hornpac::expert::Knowledge::background;
    const _: fn(&hornpac::expert::Knowledge) -> &hornpac::expert::Symmetries =
        hornpac::expert::Knowledge::symmetries;
    const _: fn(&hornpac::expert::Knowledge) -> &[hornpac::Rule] =
        hornpac::expert::Knowledge::accepted;
    fn examples(
        this: &hornpac::expert::Knowledge,
    ) -> impl ExactSizeIterator<Item = &hornpac::expert::Example> {
        hornpac::expert::Knowledge::examples(this)
    }
    const _: fn(&hornpac::expert::Knowledge) -> &[hornpac::expert::Example] =
        hornpac::expert::Knowledge::exceptions;
    const _: fn(&hornpac::expert::Knowledge) -> u64 = hornpac::expert::Knowledge::replies;
    const _: fn(&hornpac::expert::Knowledge) -> f64 = hornpac::expert::Knowledge::risk;
    fn counterexample<'s>(
        this: &'s hornpac::expert::Knowledge,
        rule: &hornpac::Rule,
    ) -> Option<&'s hornpac::expert::Example> {
        hornpac::expert::Knowledge::counterexample(this, rule)
    }
    const _: fn(&mut hornpac::expert::Knowledge, &hornpac::Rule) -> hornpac::Result<bool> =
        hornpac::expert::Knowledge::entails;
    const _: fn(&mut hornpac::expert::Knowledge) -> hornpac::Result<Vec<hornpac::Rule>> =
        hornpac::expert::Knowledge::open_questions;
    const _: fn(
        &mut hornpac::expert::Knowledge,
        &[hornpac::Rule],
    ) -> hornpac::Result<Vec<hornpac::formats::Remark>> = hornpac::expert::Knowledge::remarks;
    const _: fn(&mut hornpac::expert::Knowledge, &hornpac::Cancel) =
        hornpac::expert::Knowledge::set_cancel;
    const _: fn(&mut hornpac::expert::Knowledge, hornpac::expert::Example) -> hornpac::Result<()> =
        hornpac::expert::Knowledge::add_exception;
    const _: fn(
        &mut hornpac::expert::Knowledge,
        &hornpac::expert::Example,
    ) -> hornpac::Result<(), hornpac::expert::Objection> = hornpac::expert::Knowledge::add_example;
    const _: fn(
        &mut hornpac::expert::Knowledge,
        &hornpac::Rule,
        &hornpac::expert::Reply,
    ) -> hornpac::Result<(), hornpac::expert::Objection> = hornpac::expert::Knowledge::record;
    fn traits() {
        implements!(hornpac::expert::Knowledge: Unpin, Clone, std::fmt::Debug);
    }
}

mod merged {
    use crate::is;

    fn fields(it: hornpac::expert::Merged) {
        let hornpac::expert::Merged { vocabulary, outcome, examples, unfinished, .. } = it;
        is::<hornpac::formats::Vocabulary>(vocabulary);
        is::<hornpac::Outcome>(outcome);
        is::<Vec<hornpac::expert::Example>>(examples);
        is::<Vec<String>>(unfinished);
    }
    const _: fn(&hornpac::expert::Merged, &[hornpac::Rule]) -> Vec<hornpac::formats::Remark> =
        hornpac::expert::Merged::remarks;
    fn traits() {
        implements!(hornpac::expert::Merged: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug);
    }
}

mod objection {
    use crate::is;

    fn variants(it: hornpac::expert::Objection) {
        match it {
            hornpac::expert::Objection::BreaksRule { rule, reason, .. } => {
                is::<hornpac::Rule>(rule);
                is::<String>(reason);
            }
            hornpac::expert::Objection::BreaksBackground(field0) => {
                is::<String>(field0);
            }
            hornpac::expert::Objection::Unfounded(field0) => {
                is::<String>(field0);
            }
            hornpac::expert::Objection::Failed(field0) => {
                is::<hornpac::Error>(field0);
            }
            _ => {}
        }
    }
    fn traits() {
        implements!(hornpac::expert::Objection: Send, Sync, Unpin, std::fmt::Debug, std::error::Error, std::fmt::Display, From<hornpac::Error>);
    }
    fn traits1() {
        implements!(hornpac::Error: From<hornpac::expert::Objection>);
    }
}

mod program {
    const _: fn(
        &str,
        std::time::Duration,
        &hornpac::Cancel,
    ) -> hornpac::Result<hornpac::expert::Program> = hornpac::expert::Program::start;
    const _: fn(hornpac::expert::Program, bool) -> hornpac::expert::Program =
        hornpac::expert::Program::allow_unknown;
    const _: fn(&hornpac::expert::Program) -> &hornpac::formats::Vocabulary =
        hornpac::expert::Program::vocabulary;
    const _: fn(hornpac::expert::Program) -> hornpac::Result<()> = hornpac::expert::Program::finish;
    fn traits() {
        implements!(hornpac::expert::Program: Send, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, hornpac::expert::Expert);
    }
}

mod symmetries {
    const _: usize = hornpac::expert::Symmetries::MAX_ORBIT;
    const _: fn(&mut hornpac::expert::Symmetries, Vec<Vec<usize>>) -> hornpac::Result<()> =
        hornpac::expert::Symmetries::push;
    const _: fn(
        &mut hornpac::expert::Symmetries,
        &str,
        &hornpac::formats::Vocabulary,
    ) -> hornpac::Result<()> = hornpac::expert::Symmetries::push_text;
    const _: fn(&hornpac::expert::Symmetries) -> bool = hornpac::expert::Symmetries::is_empty;
    const _: fn(
        &hornpac::expert::Symmetries,
        &hornpac::Rule,
    ) -> hornpac::Result<Vec<hornpac::Rule>> = hornpac::expert::Symmetries::orbit;
    const _: fn(
        &hornpac::expert::Symmetries,
        &[hornpac::Rule],
        usize,
    ) -> hornpac::Result<Vec<hornpac::Rule>> = hornpac::expert::Symmetries::representatives;
    fn traits() {
        implements!(hornpac::expert::Symmetries: Send, Sync, Unpin, std::panic::UnwindSafe, std::panic::RefUnwindSafe, Clone, std::fmt::Debug, Default, PartialEq, Eq);
    }
}

mod voting {
    fn new<'a>(
        expert: &'a mut dyn hornpac::expert::Expert,
        error_rate: f64,
        risk: f64,
    ) -> hornpac::Result<hornpac::expert::Voting<'a>> {
        hornpac::expert::Voting::new(expert, error_rate, risk)
    }
    fn asked<'a>(this: &hornpac::expert::Voting<'a>) -> u64 {
        hornpac::expert::Voting::asked(this)
    }
    fn traits<'a>() {
        implements!(hornpac::expert::Voting<'a>: Unpin);
    }
    fn traits1() {
        implements!(hornpac::expert::Voting<'_>: hornpac::expert::Expert);
    }
}
