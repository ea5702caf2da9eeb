//! The oracles that the tasks build meet the conformance suite.

use hornpac_core::{Oracle, Rule};
use hornpac_expert::{Example, Reply, from_fn};
use hornpac_formats::{Source, Vocabulary};
use hornpac_tasks::{Context, Domain as _, ReadOptions, Testimony, read};
use hornpac_testkit::generate::{domains, rng, rules};
use hornpac_testkit::{Domain, assert_conforms, assert_learners_work, chain};
use itertools::Itertools;

const CLASSES: usize = 6;

fn conjunction(classes: &[usize]) -> String {
    let names = classes.iter().map(|class| format!(":c{class}")).join(" ");
    format!("ObjectIntersectionOf(owl:Thing owl:Thing {names})")
}

/// Axioms that entail a rule only by way of a successor.
fn axioms((number, rule): (usize, &Rule)) -> String {
    let left = conjunction(rule.premise());
    let right = rule.conclusion().map_or("owl:Nothing".into(), conjunction);
    format!(
        "SubClassOf({left} ObjectSomeValuesFrom(:r :x{number}))
        SubClassOf(:x{number} :y{number})
        SubClassOf(ObjectSomeValuesFrom(:r :y{number}) {right})\n"
    )
}

#[test]
fn an_ontology_conforms() {
    for seed in 0..40 {
        // A premise that is empty would hold for the successors too.
        let rules = rules(&mut rng(seed), CLASSES, 5).into_iter();
        let rules = rules.filter(|rule| !rule.premise().is_empty()).collect_vec();
        let models = (0..1 << CLASSES).filter(|&set| chain(&rules, set) == Some(set));
        let domain = Domain::new(CLASSES, models.collect());

        let classes = (0..CLASSES).map(|class| format!("Declaration(Class(:c{class}))\n"));
        let body = classes.chain(rules.iter().enumerate().map(axioms)).join("");
        let text = format!("Prefix(:=<urn:x:/>)\nOntology(\n{body})");
        let names = (0..CLASSES).map(|class| format!("c{class}\n")).join("");
        let context = Context::new()
            .give("o.ofn", Source::new("o.ofn", text))
            .give("names", Source::new("names", names));
        let input =
            read("o.ofn", &ReadOptions::new().attributes("@names".to_owned()), &context).unwrap();
        let mut oracle = input.domain().oracle().unwrap();
        assert_conforms(oracle.as_mut(), &domain);
        assert_learners_work(oracle.as_mut(), &domain);
    }
}

#[test]
fn testimony_and_a_function_conform() {
    for domain in domains(30) {
        let mut known = domain.clone();
        let mut function =
            hornpac_core::oracle::from_fn(domain.variables, |rule| known.implies(rule));
        assert_conforms(&mut function, &domain);

        let names = (0..domain.variables).map(|variable| Some(format!("v{variable}")));
        let models = domain.model_sets();
        let testimony = Testimony::of_expert(Vocabulary::new(names), move |_, _| {
            let models = models.clone();
            Ok(Box::new(from_fn(move |rule| {
                let refuting = models.iter().find(|model| rule.is_refuted_by(model));
                Ok(refuting.map_or(Reply::Yes, |model| Reply::No(Example::new(model.clone()))))
            })))
        });
        assert_conforms(testimony.oracle().unwrap().as_mut(), &domain);
    }
}
