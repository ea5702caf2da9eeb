//! `query` against brute force, for each thing that a domain can offer.

use hornpac_core::Oracle;
use hornpac_formats::Vocabulary;
use hornpac_tasks::{Context, Domain, Input, Queries, QueryOptions, ReadOptions, read};
use hornpac_testkit::generate::{Formula, clauses, formulas, rng};
use itertools::{Itertools, chain};
use serde_json::{Value, json};

struct Plain(Vocabulary, hornpac_testkit::Domain);

impl Domain for Plain {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }
    fn oracle(&self) -> hornpac_core::Result<Box<dyn Oracle>> {
        Ok(Box::new(self.1.clone()))
    }
}

/// A formula whose variables are called by their numbers, and its models as lists of literals.
struct Truth {
    formula: Formula,
    models: Vec<Vec<i32>>,
}

impl Truth {
    fn new(mut formula: Formula) -> Self {
        formula.vocabulary.sort_unstable();
        let literals = |&model: &_| {
            let numbers = formula.vocabulary.iter().map(|&number| number as i32).enumerate();
            numbers.map(|(at, it)| if model >> at & 1 == 1u32 { it } else { -it }).collect()
        };
        Self { models: formula.domain().models.iter().map(literals).collect(), formula }
    }

    fn allows(&self, literals: &[i32]) -> bool {
        self.models.iter().any(|model| literals.iter().all(|it| model.contains(it)))
    }

    /// The variables that have the value `sign` in each model of `set`.
    fn forced(&self, set: &[i32], sign: i32) -> Vec<i32> {
        let numbers = self.formula.vocabulary.iter().map(|&number| number as i32);
        numbers.filter(|it| !self.allows(&[set, &[-sign * it]].concat())).collect()
    }

    /// The quoted clauses, if any, refute each of `violations`, and no fewer do.
    fn check_proof(&self, answer: &Value, violations: &[Vec<i32>]) {
        let Some(quoted) = answer["clauses"].as_array() else { return };
        let clause = |it: &Value| serde_json::from_value(it["literals"].clone()).unwrap();
        let proof: Vec<Vec<i32>> = quoted.iter().map(clause).collect();
        assert!(proof.iter().all(|clause| self.formula.clauses.contains(clause)));
        let proves = |clauses: Vec<Vec<i32>>| {
            let part = Self::new(Formula { clauses, ..self.formula.clone() });
            !violations.iter().any(|violation| part.allows(violation))
        };
        assert!(proves(proof.clone()), "{answer}");
        for left_out in 0..proof.len() {
            assert!(!proves([&proof[..left_out], &proof[left_out + 1..]].concat()), "{answer}");
        }
    }

    fn check_rule(&self, answer: &Value, violations: &[Vec<i32>]) {
        let holds = !violations.iter().any(|violation| self.allows(violation));
        assert_eq!(answer["holds"], holds, "{answer}");
        if holds {
            return self.check_proof(answer, violations);
        }
        let on = literals(&answer["counterexample"]);
        let is_meant = |model: &&Vec<i32>| model.iter().filter(|&&it| it > 0).eq(&on);
        let model = self.models.iter().find(is_meant).expect("it is a model");
        assert!(violations.iter().any(|all| all.iter().all(|it| model.contains(it))), "{answer}");
    }

    fn check_set(&self, answer: &Value, set: &[i32]) {
        let mut heads = vec![None];
        if self.allows(set) {
            let (on, off) = (self.forced(set, 1), self.forced(set, -1));
            let (always, never) = (self.forced(&[], 1), self.forced(&[], -1));
            let found = ["closure", "excluded", "always", "never"].map(|it| literals(&answer[it]));
            assert_eq!(found.each_ref(), [&on, &off, &always, &never], "{answer}");
            let on = on.into_iter().filter(|it| !always.contains(it));
            let off = off.into_iter().filter(|it| !never.contains(it)).map(|it| -it);
            heads = chain(on, off).filter(|it| !set.contains(it)).map(Some).collect();
        } else {
            assert_eq!([&answer["closure"], &answer["excluded"]], [&json!(null); 2]);
        }
        for (reason, head) in answer["reasons"].as_array().unwrap().iter().zip_eq(heads) {
            assert_eq!(literals(&reason["conclusion"]), Vec::from_iter(head));
            let needed = literals(&reason["premise"]);
            let violation = chain(needed.clone(), head.map(|it| -it)).collect_vec();
            assert!(needed.iter().all(|it| set.contains(it)) && !self.allows(&violation));
            for choice in &needed {
                let fewer = violation.iter().copied().filter(|it| it != choice).collect_vec();
                assert!(self.allows(&fewer), "{reason}");
            }
            self.check_proof(reason, &[violation]);
        }
    }

    /// Puts random questions to `input`, and returns how many it refuses.
    fn examine(&self, input: &Input, seed: u64) -> usize {
        let options = QueryOptions::new().explain(true);
        let mut queries = Queries::new(input, &options, &Context::new()).unwrap();
        let (vocabulary, mut refused) = (&self.formula.vocabulary, 0);
        let number = |it: &i32| it.signum() * vocabulary[it.unsigned_abs() as usize - 1] as i32;
        let lists = clauses(&mut rng(seed), vocabulary.len(), 12, &[1, 2, 3]);
        let lists = lists.iter().map(|list| list.iter().map(number).collect_vec());
        for (left, right) in lists.tuples() {
            let mut ask = |text: String| {
                let reply = queries.answer(&text).inspect_err(|error| {
                    assert!(error.to_string().contains("only answers questions about Horn rules"));
                    assert!(text.contains(['!', '|']), "{text}");
                    refused += 1;
                });
                reply.ok().map(|reply| reply.json().clone())
            };
            let premise = show(&left, ", ");
            let denying = |heads: &[i32]| chain(left.clone(), heads.iter().map(|it| -it)).collect();
            if let Some(answer) = ask(premise.clone()) {
                self.check_set(&answer, &left);
            }
            if let Some(answer) = ask(format!("{premise} -> {}", show(&right, " | "))) {
                self.check_rule(&answer, &[denying(&right)]);
            }
            if let Some(answer) = ask(format!("{premise} => {}", show(&right, ", "))) {
                self.check_rule(&answer, &right.chunks(1).map(denying).collect_vec());
            }
        }
        refused
    }
}

fn show(literals: &[i32], joint: &str) -> String {
    literals.iter().join(joint).replace('-', "!")
}

fn literals(names: &Value) -> Vec<i32> {
    let literal = |name: &Value| name.as_str().unwrap().replace("not ", "-").parse().unwrap();
    names.as_array().into_iter().flatten().map(literal).collect()
}

fn truths() -> impl Iterator<Item = (u64, Truth)> {
    (0..).zip(formulas(150).filter(|formula| !formula.vocabulary.is_empty()).map(Truth::new))
}

fn input(name: &str, text: &str, options: &ReadOptions) -> Input {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    read(folder.path().join(name), options, &Context::new()).unwrap()
}

#[test]
fn a_formula_answers_everything_with_minimal_reasons() {
    for (seed, truth) in truths() {
        let input = input("f.cnf", &truth.formula.dimacs(), &ReadOptions::new());
        assert_eq!(truth.examine(&input, seed), 0);
    }
}

/// Long lists of clicks, in which some come twice.
fn check_undo_and_product(truth: &Truth, input: &Input, seed: u64) -> [usize; 2] {
    let mut queries =
        Queries::new(input, &QueryOptions::new().product(true), &Context::new()).unwrap();
    let (vocabulary, mut counts) = (&truth.formula.vocabulary, [0; 2]);
    let number = |it: &i32| it.signum() * vocabulary[it.unsigned_abs() as usize - 1] as i32;
    for pair in clauses(&mut rng(seed), vocabulary.len(), 16, &[1, 2, 3, 4]).chunks(2) {
        let clicks = pair.concat().iter().map(number).collect_vec();
        let answer = queries.answer(&show(&clicks, ", ")).unwrap().json().clone();
        if truth.allows(&clicks) {
            let (product, fitting) = (
                literals(&answer["product"]),
                truth.models.iter().filter(|model| clicks.iter().all(|it| model.contains(it))),
            );
            let parts =
                fitting.map(|model| model.iter().copied().filter(|&it| it > 0).collect_vec());
            let within = parts.filter(|part| part.iter().all(|it| product.contains(it)));
            assert_eq!(within.collect_vec(), std::slice::from_ref(&product), "{answer}");
            counts[0] += 1;
            continue;
        }
        let undo = literals(&answer["undo"]);
        let kept = clicks.iter().copied().filter(|it| !undo.contains(it)).collect_vec();
        assert!(
            answer["product"].is_null() && truth.allows(&kept) != truth.models.is_empty(),
            "{answer}"
        );
        for click in &undo {
            // It does not even fit with the later ones, so what is kept cannot grow.
            let later = clicks
                .rsplit(|it| it == click)
                .next()
                .unwrap()
                .iter()
                .filter(|it| kept.contains(it));
            assert!(!truth.allows(&later.chain([click]).copied().collect_vec()), "{answer}");
        }
        counts[1] += usize::from(undo.len() > 1 && !kept.is_empty());
    }
    counts
}

#[test]
fn what_undo_keeps_fits_and_cannot_grow_and_a_product_is_a_minimal_model() {
    let mut counts = [0; 2];
    for (seed, truth) in truths() {
        let formula = input("f.cnf", &truth.formula.dimacs(), &ReadOptions::new());
        for input in chain([formula], (!truth.models.is_empty()).then(|| table(&truth))) {
            let [products, undos] = check_undo_and_product(&truth, &input, seed);
            counts = [counts[0] + products, counts[1] + undos];
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

fn table(truth: &Truth) -> Input {
    let (rows, names) = (&truth.models, &truth.formula.vocabulary);
    let row = |row: &Vec<i32>| row.iter().map(|&it| if it > 0 { 'X' } else { '.' }).join("");
    let lines = chain!(
        (0..rows.len()).map(|row| format!("row {row}")),
        names.iter().map(usize::to_string),
        rows.iter().map(row)
    );
    let text = format!("B\n\n{}\n{}\n\n{}\n", rows.len(), names.len(), { lines }.join("\n"));
    input("t.cxt", &text, &ReadOptions::new())
}

#[test]
fn a_table_answers_everything_from_its_rows() {
    for (seed, truth) in truths().filter(|(_, truth)| !truth.models.is_empty()) {
        assert_eq!(truth.examine(&table(&truth), seed), 0);
    }
}

#[test]
fn an_oracle_answers_rightly_or_says_that_it_cannot() {
    let mut refused = 0;
    for (seed, truth) in truths() {
        let names = truth.formula.vocabulary.iter().map(|number| Some(number.to_string()));
        let domain = Plain(Vocabulary::new(names), truth.formula.domain());
        refused += truth.examine(&Input::new("plain", domain), seed);
    }
    assert!(refused > 0);
}
