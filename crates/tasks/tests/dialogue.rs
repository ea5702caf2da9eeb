//! Dialogues with mistakes, new variables and crashes end where a clean one does.

use hornpac_core::{Cancel, Error, Form, Result, Status};
use hornpac_tasks::{Context, ExploreOptions, Respondent, Terminal, View, explore};
use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

const VARIABLES: usize = 6;

/// Someone who knows some objects, and at times mistypes one.
struct Person<R> {
    rng: R,
    objects: Vec<u32>,
    /// The variables so far.
    known: usize,
    is_careful: bool,
    question: String,
    /// Each example that is still wrong, and the object that was meant.
    wrong: Vec<(String, u32)>,
    last: Option<(String, u32)>,
    names: usize,
    accepted: Vec<String>,
    corrections: usize,
}

impl<R: Rng> Person<R> {
    fn list(&self, object: u32) -> String {
        (0..self.known).filter(|v| object >> v & 1 == 1).map(|v| format!("v{v}")).join(", ")
    }

    /// The next mistake to mend or variable to add.
    fn revision(&mut self) -> Option<String> {
        if let Some((name, object)) = self.wrong.pop() {
            self.corrections += 1;
            return Some(if self.rng.random() {
                format!("forget {name}")
            } else {
                format!("fix {name}: {}", self.list(object))
            });
        }
        (self.known < VARIABLES).then(|| {
            self.known += 1;
            format!("add v{}", self.known - 1)
        })
    }

    fn answer(&mut self) -> String {
        let mask = |side: &str| {
            side.split(',')
                .filter_map(|it| it.trim().strip_prefix('v'))
                .map(|it| 1 << it.parse::<u32>().unwrap())
                .sum::<u32>()
        };
        let (premise, conclusion) = self.question.split_once("->").unwrap();
        let (premise, heads) =
            (mask(premise), if conclusion.contains("false") { u32::MAX } else { mask(conclusion) });
        let refuting = self
            .objects
            .iter()
            .filter(|&it| it & premise == premise && it & heads != heads)
            .collect_vec();
        let Some(&&object) = refuting.choose(&mut self.rng) else {
            assert!(!self.accepted.contains(&self.question), "{} is asked again", self.question);
            self.accepted.push(self.question.clone());
            return "y".into();
        };
        self.names += 1;
        let (name, slip) =
            (format!("e{}", self.names), !self.is_careful && self.rng.random_bool(0.3));
        self.last = slip.then(|| (name.clone(), object));
        let typo = u32::from(slip) << self.rng.random_range(0..self.known);
        format!("n {name}: {}", self.list(object ^ typo))
    }
}

impl<R: Rng> Terminal for Person<R> {
    fn tell(&mut self, line: &str) {
        if line.ends_with("to start from.") {
            self.question = "-> false".into();
        } else if line.contains("Noted: e") {
            self.wrong.extend(self.last.take());
        } else if line.contains("->") && !line.contains("But") {
            self.question = line.into();
        }
    }

    fn prompt(&mut self, prompt: &str, _: &Cancel) -> Result<String> {
        self.last = None;
        if prompt.contains("(or help)?") || prompt.contains("Enter describes") {
            return Ok("back".into());
        } else if prompt.starts_with("No question") {
            return Ok(self.revision().unwrap_or_default());
        } else if !self.is_careful && self.rng.random_bool(0.05) {
            return Err(Error::Cancelled);
        }
        let revision = self.rng.random_bool(0.15).then(|| self.revision()).flatten();
        Ok(revision.unwrap_or_else(|| self.answer()))
    }

    fn is_interactive(&self) -> bool {
        true
    }
}

#[test]
fn a_corrected_exploration_equals_a_clean_one() {
    let (mut corrections, mut crashes) = (0, 0);
    for seed in 0..40 {
        let objects =
            (0..7).map(|it| rng(100 * seed + it).random_range(0..1 << VARIABLES)).collect_vec();
        let [clean, messy] = [(VARIABLES, true), (3, false)].map(|(known, is_careful)| {
            let (question, wrong, last, names, accepted) = Default::default();
            let mut person = Person {
                rng: rng(seed),
                objects: objects.clone(),
                known,
                is_careful,
                question,
                wrong,
                last,
                names,
                accepted,
                corrections: 0,
            };
            let folder = tempfile::tempdir().unwrap();
            let variables = (0..known).map(|v| format!("v{v}")).join(",");
            let (journal, options) = (
                folder.path().join("j"),
                ExploreOptions::new().variables(variables).view(View::new().form(Form::Canonical)),
            );
            loop {
                let found =
                    explore(&journal, Respondent::Person(&mut person), &options, &Context::new())
                        .unwrap();
                assert!(found.failure.is_none(), "{:?}", found.failure);
                if found.document.status == Status::Exact {
                    corrections += person.corrections;
                    break found.document.rules;
                }
                // A crash can leave half a line.
                std::fs::write(
                    &journal,
                    std::fs::read_to_string(&journal).unwrap() + "{\"entry\":\"corr",
                )
                .unwrap();
                crashes += 1;
            }
        });
        assert_eq!(messy, clean, "seed {seed}");
    }
    assert!(corrections > 30 && crashes > 30, "{corrections} {crashes}");
}
