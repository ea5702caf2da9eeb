//! The promise holds for a run that is stopped and resumed again and again.

mod written;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::{Answer, Bound, Cancel, Distribution, Oracle, Rule, Status, VarSet, oracle};
use hornpac_formats::{Format, Source, Vocabulary};
use hornpac_tasks::{
    Context, Domain, Event, Findings, Input, LearnOptions, Learned, PromiseOptions, Strategy, learn,
};
use written::as_json;

const VARIABLES: usize = 12;
const MOST: usize = 5;
const EPSILON: f64 = 0.3;
const DELTA: f64 = 0.2;

/// Its envelope has a conflict for each set of six, so one counterexample says little of the next.
struct AtMostFive(Vocabulary);

impl Domain for AtMostFive {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }

    fn oracle(&self) -> hornpac_core::Result<Box<dyn Oracle>> {
        Ok(Box::new(oracle::from_fn(VARIABLES, |rule: &Rule| {
            let premise = VarSet::of(VARIABLES, rule.premise().iter().copied());
            let refutes = premise.len() <= MOST && rule.is_refuted_by(&premise);
            Ok(if refutes { Answer::Refuted(premise) } else { Answer::Valid })
        })))
    }
}

/// The share of all sets that are too large and that no rule excludes.
fn exact_error(rules: &[Rule]) -> f64 {
    let mask = |rule: &Rule| rule.premise().iter().map(|variable| 1 << variable).sum::<u32>();
    let conflicts: Vec<u32> = rules.iter().map(mask).collect();
    let is_missed = |set: &u32| {
        set.count_ones() as usize > MOST && conflicts.iter().all(|conflict| conflict & !set != 0)
    };
    (0..1 << VARIABLES).filter(is_missed).count() as f64 / f64::from(1 << VARIABLES)
}

/// A run from the `saved` text, which is stopped at the learner's report number `point`.
fn run(seed: u64, point: usize, saved: Option<&str>) -> Learned {
    let (cancel, reports) = (Cancel::new(), AtomicUsize::new(0));
    let mut context = Context::new().threads(1).cancel(cancel.clone()).observer(move |event| {
        if matches!(event, Event::Learning(_)) && reports.fetch_add(1, Relaxed) + 1 == point {
            cancel.request();
        }
    });
    let promise = PromiseOptions::new()
        .epsilon(EPSILON)
        .delta(DELTA)
        .bound([Bound::Tolerant, Bound::Classic][seed as usize % 2])
        .distributions(vec![Distribution::Uniform]);
    let mut options =
        LearnOptions::new().promise(promise).strategy(Strategy::new().complete(0)).seed(seed);
    if let Some(saved) = saved {
        context = context.give("saved", Source::new("saved", saved));
        options = options.resume(std::path::PathBuf::from("saved"));
    }
    let names = (0..VARIABLES).map(|variable| Some(format!("v{variable}")));
    learn(&Input::new("at most five", AtMostFive(Vocabulary::new(names))), &options, &context)
        .unwrap()
}

fn written(learned: &Learned, format: Format) -> String {
    let mut text = Vec::new();
    learned.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Resumes until the promise is given. A run that finds nothing gets one report more, so from 1 this
/// stops at every point.
fn finished(seed: u64, mut point: usize) -> Learned {
    let format = [Format::Text, Format::Json, Format::Dimacs][seed as usize % 3];
    let mut learned = run(seed, point, None);
    while learned.document.status == Status::Stopped {
        let next = run(seed, point, Some(&written(&learned, format)));
        point += usize::from(next.document.rules.len() == learned.document.rules.len());
        learned = next;
    }
    learned
}

#[test]
fn stopping_and_resuming_at_every_point_keeps_the_promise() {
    const SEEDS: u64 = 20;
    for first_point in [1, 3] {
        let is_over =
            |&seed: &u64| exact_error(&finished(seed, first_point).document.rules) > EPSILON;
        let over = (0..SEEDS).filter(is_over).count();
        assert!(over as f64 <= DELTA * SEEDS as f64, "from point {first_point}: {over} of {SEEDS}");
    }
}

#[test]
fn each_format_carries_on_the_count_of_tests() {
    for format in [Format::Text, Format::Json, Format::Dimacs] {
        let is_after_a_test = |learned: &Learned| {
            learned.document.status == Status::Stopped
                && learned.document.counts.equivalence_queries > 0
        };
        let mut runs = (0..20).flat_map(|seed| (1..60).map(move |point| run(seed, point, None)));
        let stopped = runs.find(is_after_a_test).unwrap();
        let begun = as_json(&stopped)["tests_begun"].as_u64().unwrap();
        assert!(begun >= stopped.document.counts.equivalence_queries);

        let resumed = run(1, usize::MAX, Some(&written(&stopped, format))).document;
        let Status::Pac(acceptance) = resumed.status else { panic!("it was not stopped") };
        assert_eq!(acceptance.call, begun + resumed.counts.equivalence_queries);
        assert_eq!(acceptance.samples, acceptance.promise.samples(acceptance.call));
    }
}
