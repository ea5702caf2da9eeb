//! `compile`, against unit propagation and models by brute force.

use hornpac_core::Status;
use hornpac_formats::{Dimacs, Format, Source};
use hornpac_tasks::{
    CheckOptions, CompileOptions, Context, Ending, Findings, Method, ReadOptions, check, compile,
    read,
};
use hornpac_testkit::generate::{Formula, clauses, formulas, rng};
use itertools::Itertools;

/// A set of literals as a mask for each sign, with a bit for each DIMACS number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Literals {
    on: u32,
    off: u32,
}

fn literals(clause: &[i32]) -> Literals {
    let side = |sign| {
        clause.iter().filter(|it| it.signum() == sign).fold(0, |mask, it| mask | 1 << it.abs())
    };
    Literals { on: side(1), off: side(-1) }
}

fn propagate(clauses: &[Literals], mut set: Literals) -> Option<Literals> {
    loop {
        let before = set;
        for clause in clauses {
            let (on, off) = (clause.on & !set.off, clause.off & !set.on);
            match on.count_ones() + off.count_ones() {
                0 => return None,
                1 => set = Literals { on: set.on | on, off: set.off | off },
                _ => {}
            }
        }
        if set == before {
            return Some(set);
        }
    }
}

fn models(clauses: &[Literals], variables: usize) -> Vec<u32> {
    let holds = |model: &u32| clauses.iter().all(|it| it.on & model != 0 || it.off & !model != 0);
    (0..1u32 << variables).map(|model| model << 1).filter(holds).collect()
}

/// Tries every way to set `open` variables on top of `set`, whose `models` are given.
fn assert_complete(
    clauses: &[Literals],
    visible: u32,
    open: &[usize],
    set: Literals,
    models: &[u32],
) {
    let cut = |all: Literals| Literals { on: all.on & visible, off: all.off & visible };
    let forced = models.iter().map(|&model| Literals { on: model, off: !model });
    let forced = forced.reduce(|a, b| Literals { on: a.on & b.on, off: a.off & b.off });
    assert_eq!(propagate(clauses, set).map(cut), forced.map(cut), "from {set:?}");
    // A conflict stays one.
    for (place, &number) in open.iter().enumerate().filter(|_| !models.is_empty()) {
        let bit = 1 << number;
        for (on, off) in [(bit, 0), (0, bit)] {
            let fitting = models.iter().copied().filter(|model| model & bit == on).collect_vec();
            let larger = Literals { on: set.on | on, off: set.off | off };
            assert_complete(clauses, visible, &open[place + 1..], larger, &fitting);
        }
    }
}

fn compiled(formula: &Formula, options: &CompileOptions) -> (String, Vec<Literals>) {
    let (folder, context, mut text) =
        (tempfile::tempdir().unwrap(), Context::new().threads(1), Vec::new());
    let (input, output) = (folder.path().join("in.cnf"), folder.path().join("out.cnf"));
    std::fs::write(&input, formula.dimacs()).unwrap();
    let input = read(&input, &ReadOptions::new().negated(true), &context).unwrap();
    let result = compile(&input, options, &context).unwrap();
    result.write(Format::Dimacs, &mut text).unwrap();
    std::fs::write(&output, &text).unwrap();
    if formula.vocabulary.len() <= 6 {
        let checked = check(&input, &output, &CheckOptions::new(), &context).unwrap();
        assert_eq!(checked.ending(), Ending::Done);
        let worst = checked
            .measurement
            .unwrap()
            .errors
            .iter()
            .map(|it| it.strong.value)
            .fold(0.0, f64::max);
        assert!(if result.document.status == Status::Exact { worst == 0.0 } else { worst < 0.1 });
    }
    let text = String::from_utf8(text).unwrap();
    let file = Dimacs::read(&Source::new("out.cnf", &text)).unwrap();
    assert_eq!((file.vocabulary.numbers(), file.warnings.len()), (&formula.vocabulary[..], 0));
    (text, file.cnf.clauses().map(literals).collect())
}

fn cases() -> impl Iterator<Item = Formula> {
    let largest = Formula::new(12, clauses(&mut rng(3), 12, 26, &[3]));
    formulas(200).filter(|formula| (1..=9).contains(&formula.vocabulary.len())).chain([largest])
}

#[test]
fn an_exact_result_propagates_completely_and_keeps_the_models() {
    let mut added = 0;
    for (formula, replace) in cases().cartesian_product([false, true]) {
        let input = formula.clauses.iter().map(|clause| literals(clause)).collect_vec();
        let (text, output) =
            compiled(&formula, &CompileOptions::new().strategy(Method::Exact).replace(replace));
        let visible = formula.vocabulary.iter().fold(0, |mask, number| mask | 1 << number);
        let (before, after) =
            (models(&input, formula.variables), models(&output, formula.variables));
        assert_complete(&output, visible, &formula.vocabulary, Literals::default(), &before);
        let cut = |models: &[u32]| {
            models.iter().map(|model| model & visible).sorted().dedup().collect_vec()
        };
        assert_eq!(cut(&before), cut(&after), "{text}");
        let kept = if replace { 0 } else { input.len() };
        assert!(replace || (output.starts_with(&input) && before == after), "{text}");
        for place in kept..output.len() {
            let (clause, others) =
                (output[place], [&output[..place], &output[place + 1..]].concat());
            let gives = |bit: u32| {
                let rest = Literals { on: clause.off & !bit, off: clause.on & !bit };
                propagate(&others, rest)
                    .is_none_or(|it| (it.on & clause.on | it.off & clause.off) & bit != 0)
            };
            let mut bits =
                (0..32).map(|at| 1 << at).filter(|bit| (clause.on | clause.off) & bit != 0);
            let is_absorbed = clause != Literals::default() && bits.all(gives);
            assert!((clause.on | clause.off) & !visible == 0 && !is_absorbed, "{text}");
        }
        added += output.len() - kept;
    }
    assert!(added > 500, "{added}");
}

#[test]
fn an_approximate_result_has_the_input_and_only_what_follows() {
    for formula in cases() {
        let input = formula.clauses.iter().map(|clause| literals(clause)).collect_vec();
        let (text, output) = compiled(&formula, &CompileOptions::new());
        assert!(output.starts_with(&input), "{text}");
        assert_eq!(models(&input, formula.variables), models(&output, formula.variables));
    }
}
