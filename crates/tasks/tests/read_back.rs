//! A saved result means to every task what it meant in memory.

mod written;

use std::collections::BTreeSet;

use hornpac_core::{Cancel, Distribution, Form, Rule, Theory, VarSet};
use hornpac_formats::{Document, Format, Source, Vocabulary};
use hornpac_tasks::{
    CheckOptions, CompileOptions, Context, DiffOptions, Edit, Ending, Findings, Input,
    LearnOptions, Method, PromiseOptions, Queries, QueryOptions, ReadOptions, Strategy, View,
    check, compile, diff, learn, read,
};
use hornpac_testkit::generate::{clauses, rng};
use itertools::Itertools;
use rand::seq::SliceRandom;
use written::as_json;

const VARIABLES: usize = 5;
/// Most of these look like a negation, or like some other piece of syntax.
const NAMES: [&str; 11] =
    ["a", "not a", "not not b", "b", "¬b", "c, d", "not e", "true", "=f", "g h", "i"];
const FORMATS: [Format; 4] = [Format::Text, Format::Json, Format::Dimacs, Format::Csv];

/// A set of true variables, by their names.
type Product = BTreeSet<String>;

fn holding(name: &str, text: &str) -> Context {
    Context::new().threads(1).give(name, Source::new(name, text))
}

struct Case {
    dimacs: String,
    reading: ReadOptions,
    document: Document,
}

impl Case {
    /// Each kind of result in turn, for a random formula.
    fn new(seed: u64) -> Self {
        let (mut rng, mut names) = (rng(seed), NAMES);
        names.shuffle(&mut rng);
        let clauses =
            clauses(&mut rng, VARIABLES, 2 + seed as usize % 5, &[1, 2, 2, 2, 3, 3, 3, 3]);
        let mut dimacs = String::new();
        if !seed.is_multiple_of(11) {
            dimacs = (1..=VARIABLES)
                .zip(names)
                .map(|(number, name)| format!("c {number} {name}\n"))
                .join("");
        }
        dimacs += &format!("p cnf {VARIABLES} {}\n", clauses.len());
        dimacs.extend(clauses.iter().map(|clause| format!("{} 0\n", clause.iter().join(" "))));

        let is_projected = seed.is_multiple_of(3);
        let reading = ReadOptions::new().project(is_projected.then(|| "1,2,4,5".into()));
        let context = holding("input.cnf", &dimacs);
        let input = read("input.cnf", &reading.clone().negated(seed % 2 == 1), &context).unwrap();
        let hasty = PromiseOptions::new().epsilon(0.9).delta(0.9);
        let (options, exact) =
            (LearnOptions::new().promise(hasty), LearnOptions::new().strategy(Method::Exact));
        let options = match seed % 7 {
            0 => options.strategy(Strategy::new().complete(0).initial_rules(false)),
            1 => options.strategy(Method::Bounded(2)).view(View::new().groups(true)),
            2 => exact.view(View::new().top(2)),
            3 => exact.view(View::new().form(Form::Canonical)),
            _ => exact,
        };
        let document = match seed % 7 {
            4 => {
                compile(&input, &CompileOptions::new().strategy(Method::Exact), &context)
                    .unwrap()
                    .document
            }
            _ => learn(&input, &options, &context).unwrap().document,
        };
        Self { dimacs, reading, document }
    }

    fn saved(&self, format: Format) -> (String, Context) {
        let (name, mut text) = (format!("saved.{}", format.ending()), Vec::new());
        self.document.write(format, &mut text).unwrap();
        let context = holding(&name, &String::from_utf8(text).unwrap());
        (name, context.give("input.cnf", Source::new("input.cnf", &self.dimacs)))
    }

    fn variables(&self) -> Vocabulary {
        self.document.vocabulary.without_negations()
    }

    /// The models of the rules in memory, by brute force.
    fn products(&self) -> Vec<Product> {
        let (variables, literals) = (self.variables(), &self.document.vocabulary);
        let is_model = |on: &Vec<usize>| {
            let is_true = |&literal: &usize| {
                on.contains(&(literal % variables.len())) == (literal < variables.len())
            };
            let set = VarSet::of(literals.len(), (0..literals.len()).filter(is_true));
            self.document.rules.iter().all(|rule| !rule.is_refuted_by(&set))
        };
        let models = (0..variables.len()).powerset().filter(is_model);
        models
            .map(|on| on.into_iter().map(|variable| variables.name(variable).into()).collect())
            .collect()
    }

    /// The same products as a formula that owes nothing to a writer of rules.
    fn reference(&self) -> Input {
        let (variables, products) = (self.variables(), self.products());
        let names = variables.names().map(str::to_owned).collect_vec();
        let others = names
            .iter()
            .cloned()
            .powerset()
            .map(Product::from_iter)
            .filter(|set| !products.contains(set));
        let denial = |set: Product| {
            (1..)
                .zip(&names)
                .map(|(number, name)| if set.contains(name) { -number } else { number })
                .collect()
        };
        let source =
            Source::of_clauses("memory", &others.map(denial).collect_vec(), names.len(), &names)
                .unwrap();
        read("memory", &ReadOptions::new(), &Context::new().give("memory", source)).unwrap()
    }
}

/// What all `products` with `premise` have, among the `variables`.
fn closure(products: &[Product], premise: &Product, variables: &Vocabulary) -> Option<Product> {
    let common = products
        .iter()
        .filter(|product| product.is_superset(premise))
        .cloned()
        .reduce(|a, b| &a & &b)?;
    Some(common.into_iter().filter(|name| variables.get(name).is_some()).collect())
}

fn assert_same_queries(saved: &Input, products: &[Product], context: &Context) {
    let variables = saved.vocabulary();
    let mut queries = Queries::new(saved, &QueryOptions::new(), context).unwrap();
    let exact = learn(saved, &LearnOptions::new().strategy(Method::Exact), context).unwrap();
    let envelope = Theory::of(variables.len(), exact.document.rules);
    let names = |set: VarSet| {
        set.iter().map(|variable| variables.name(variable).to_owned()).collect::<Product>()
    };
    for premise in (0..variables.len()).powerset().skip(1) {
        let set = VarSet::of(variables.len(), premise.iter().copied());
        let expected = closure(products, &names(set.clone()), variables);
        let reply = queries.answer(&variables.show_list(premise)).unwrap();
        assert_eq!(
            serde_json::from_value::<Option<Product>>(reply.json()["closure"].clone()).unwrap(),
            expected
        );
        assert_eq!(envelope.closure(&set).map(names), expected);
    }
}

#[test]
fn as_an_input_it_answers_query_learn_and_diff() {
    let mut compared = 0;
    for (seed, format) in (0..231).cartesian_product(FORMATS) {
        println!("seed {seed} as {format}");
        let case = Case::new(seed);
        let (name, context) = case.saved(format);
        let saved = read(&name, &ReadOptions::new(), &context);
        if case.document.input_clauses.is_some() {
            // `compile` has no CSV, and its DIMACS is the whole formula.
            if format == Format::Dimacs {
                let input = read("input.cnf", &case.reading, &context).unwrap();
                let found = diff(&input, &saved.unwrap(), &DiffOptions::new(), &context).unwrap();
                assert_eq!(found.edit, Some(Edit::Refactoring));
            } else if format != Format::Csv {
                assert!(saved.unwrap_err().to_string().contains("only what `compile` has added"));
            }
            continue;
        }
        let saved = saved.unwrap();
        assert_same_queries(&saved, &case.products(), &context);
        let found = diff(&case.reference(), &saved, &DiffOptions::new(), &context).unwrap();
        assert_eq!((found.edit, found.ending()), (Some(Edit::Refactoring), Ending::Done));
        compared += 1;
    }
    assert!(compared > 700);
}

fn theory(document: &Document) -> Theory {
    let size = document.vocabulary.len();
    let mut theory = if document.vocabulary.has_negations() {
        Theory::of_literals(size / 2)
    } else {
        Theory::new(size)
    };
    theory.extend(document.rules.iter().cloned());
    theory
}

/// The share of all sets to which the rules in memory and the input give different closures.
fn error_in_memory(case: &Case, input: &Input) -> f64 {
    let (theory, size) = (theory(&case.document), case.document.vocabulary.len());
    let mut oracle = input.domain().oracle().unwrap();
    let sets = (0..size).powerset().map(|members| VarSet::of(size, members));
    sets.filter(|set| theory.closure(set) != oracle.closure(set).unwrap()).count() as f64
        / f64::from(1 << size)
}

#[test]
fn beside_its_input_it_is_measured_and_resumed() {
    let mut imperfect = 0;
    for (seed, format) in (0..231).cartesian_product(FORMATS) {
        println!("seed {seed} as {format}");
        let case = Case::new(seed);
        let (has_negations, is_compiled) =
            (case.document.vocabulary.has_negations(), case.document.input_clauses.is_some());
        if is_compiled && format == Format::Csv {
            continue;
        }
        let (name, context) = case.saved(format);
        let as_learned =
            read("input.cnf", &case.reading.clone().negated(has_negations), &context).unwrap();
        // CSV has no notes, so it needs the options again.
        let input = if format == Format::Csv {
            as_learned.clone()
        } else {
            read("input.cnf", &ReadOptions::new(), &context).unwrap()
        };
        let options = CheckOptions::new().distributions(vec![Distribution::Uniform]);
        let checked = check(&input, &name, &options, &context).unwrap();
        assert_eq!(checked.ending(), Ending::Done);
        let error = if is_compiled { 0.0 } else { error_in_memory(&case, &as_learned) };
        assert!(
            (as_json(&checked)["errors"]["uniform"]["strong"]["value"].as_f64().unwrap() - error)
                .abs()
                < 1e-9
        );
        imperfect += usize::from(error > 0.0);

        let exact =
            LearnOptions::new().strategy(Method::Exact).view(View::new().form(Form::Canonical));
        let resumed =
            learn(&input, &exact.clone().resume(std::path::PathBuf::from(name)), &context).unwrap();
        assert_eq!(resumed.warnings(), [""; 0]);
        assert_eq!(
            basis(&resumed.document),
            basis(&learn(&as_learned, &exact, &context).unwrap().document)
        );
    }
    assert!(imperfect > 50);
}

fn basis(document: &Document) -> Vec<Rule> {
    theory(document).to_form(Form::Canonical, &Cancel::new()).unwrap()
}
