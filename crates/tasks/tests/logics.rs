//! The three logics take one path: `learn`, a stop, a resumed run, each format, and `check`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::{Cancel, Form, Status};
use hornpac_formats::{Format, Source};
use hornpac_tasks::{
    CheckOptions, Context, Ending, Event, Findings, GraphOptions, Input, LearnOptions, Learned,
    Method, OntologyOptions, ReadOptions, Strategy, View, check, learn, read, read_graph,
    read_ontology,
};
use itertools::Itertools;
use strum::VariantNames;

struct Logic {
    file: &'static str,
    read: fn(&str, &Context) -> Input,
    formats: &'static [Format],
    /// A further line of the file, which breaks some rule.
    addition: &'static str,
}

const LOGICS: [Logic; 3] = [
    Logic {
        file: "digraphs.csv",
        read: |file, context| read(file, &ReadOptions::new(), context).unwrap(),
        formats: Format::RULES,
        addition: "odd,1,1,1,1,1,1,1",
    },
    Logic {
        file: "family.tsv",
        read: |file, context| read_graph(file, &GraphOptions::new(), context).unwrap(),
        formats: Format::LISTS,
        addition: "zoe\tfather\tyan",
    },
    Logic {
        file: "pond.ttl",
        read: |file, context| read_ontology(file, &OntologyOptions::new(), context).unwrap(),
        formats: Format::AXIOMS,
        addition: ":stone a :Predator .",
    },
];

fn giving(name: &str, text: &str) -> Context {
    Context::new().threads(1).give(name, Source::new(name, text))
}

fn written(learned: &Learned, format: Format) -> Option<String> {
    let mut text = Vec::new();
    learned.write(format, &mut text).ok()?;
    Some(String::from_utf8(text).unwrap())
}

/// A run that learns each rule from a sample, and is stopped at its report number `point`.
fn stopped_at(input: &Input, point: usize) -> Learned {
    let (cancel, reports) = (Cancel::new(), AtomicUsize::new(1));
    let context = Context::new().threads(1).cancel(cancel.clone()).observer(move |event| {
        if matches!(event, Event::Learning(_)) && reports.fetch_add(1, Relaxed) == point {
            cancel.request();
        }
    });
    let strategy = Strategy::new().complete(0).initial_rules(false);
    learn(input, &LearnOptions::new().strategy(strategy), &context).unwrap()
}

#[test]
fn each_logic_is_learned_stopped_resumed_written_and_checked() {
    for Logic { file, read, formats, addition } in LOGICS {
        let data = std::fs::read_to_string(format!("../../data/{file}")).unwrap();
        let input = read(file, &giving(file, &data));
        let changed = read(file, &giving(file, &format!("{data}{addition}\n")));
        let verdict = |input: &Input, rules: &str| {
            check(input, "rules", &CheckOptions::new(), &giving("rules", rules)).unwrap().ending()
        };

        let exact = LearnOptions::new().strategy(Method::Exact);
        let whole = learn(&input, &exact, &Context::new()).unwrap();
        assert_eq!(whole.document.status, Status::Exact, "{file}");
        let all = Format::VARIANTS.iter().map(|name| name.parse().unwrap());
        let possible = all.filter(|&format| written(&whole, format).is_some()).collect_vec();
        assert!(
            possible.len() == formats.len()
                && formats.iter().all(|format| possible.contains(format))
        );

        let mut runs = (1..200).map(|point| stopped_at(&input, point));
        let stopped = runs.find(|run| !run.document.rules.is_empty()).unwrap();
        assert_eq!(
            (stopped.document.status.clone(), stopped.ending()),
            (Status::Stopped, Ending::CutShort)
        );
        assert_ne!(stopped.document.rules, whole.document.rules, "{file}");

        for &format in Format::BASIC {
            let part = written(&stopped, format).unwrap();
            assert_eq!(verdict(&input, &part), Ending::Done, "{part}");
            let options = exact.clone().resume(PathBuf::from("rules"));
            let resumed = learn(&input, &options, &giving("rules", &part)).unwrap();
            assert_eq!(resumed.warnings(), whole.warnings(), "{part}");
            assert_eq!(resumed.document.rules, whole.document.rules, "{part}");

            let rules = written(&resumed, format).unwrap();
            assert_eq!(verdict(&input, &rules), Ending::Done, "{rules}");
            assert_eq!(verdict(&changed, &rules), Ending::No, "{rules}");
        }
    }
}

/// There are more rules here than a stopped run has the time to reduce.
#[test]
fn a_resumed_run_that_is_stopped_has_each_rule_once() {
    let classes = 0..400;
    let data = classes.clone().map(|class| format!("i{class}\trdf:type\tc{class}\n")).join("");
    let pairs = || classes.clone().tuple_combinations();
    let constraints = pairs().map(|(a, b)| format!(":- c{a}(X), c{b}(X).\n")).join("");
    let axioms = pairs().map(|(a, b)| format!("c{a} and c{b} SubClassOf Nothing\n")).join("");
    for (logic, rules) in LOGICS[1..].iter().zip([constraints, axioms]) {
        let input = (logic.read)("classes.tsv", &giving("classes.tsv", &data));
        let cancel = Cancel::new();
        let context = giving("rules", &rules).cancel(cancel.clone()).observer(move |event| {
            if matches!(event, Event::Learning(_)) {
                cancel.request();
            }
        });
        let options = LearnOptions::new()
            .resume(PathBuf::from("rules"))
            .view(View::new().form(Form::Canonical));
        let resumed = learn(&input, &options, &context).unwrap();
        assert_eq!(resumed.document.status, Status::Stopped);
        assert!(resumed.document.rules.iter().all_unique(), "{:?}", resumed.warnings());
    }
}
