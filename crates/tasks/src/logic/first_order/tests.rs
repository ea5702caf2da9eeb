//! First-order exploration with an expert who has a seeded random structure in mind.

use std::sync::Arc;

use hornpac_core::{Cancel, Rule, Status, Theory};
use hornpac_expert::{Example, Exploration, Journal, Reply};
use hornpac_relations::{Atoms, Graph, rows};
use itertools::{Itertools, iproduct};
use rand::Rng;

use super::FirstOrder;
use crate::logic::Logic;

#[test]
fn a_simulated_expert_gives_the_theory_of_the_data() {
    for (seed, variables, is_distinct) in iproduct!(0..12, [2, 3], [false, true]) {
        let mut rng = hornpac_testkit::generate::rng(seed);
        let atoms = Atoms::parse("r/2,a/1", variables, is_distinct).unwrap();
        let facts = iproduct!(0..2, 0..4, 0..4)
            .filter(|&(p, a, b)| (p == 0 || a == b) && rng.random_bool(0.4))
            .map(|(p, a, b)| (p, [a, b]));
        let graph = Graph::new(vec![String::new(); 4], atoms.predicates().into(), facts);
        let text = graph
            .facts()
            .map(|(p, [a, b])| if p == 0 { format!("r({a},{b}), ") } else { format!("a({a}), ") })
            .join("")
            + "no others";
        let table = rows(&graph, &atoms, &Cancel::new()).unwrap();
        let holds = |rule: &Rule| !table.iter().any(|row| rule.is_refuted_by(row));

        let folder = tempfile::tempdir().unwrap();
        let logic = Arc::new(FirstOrder::new(atoms.clone()));
        let mut journal =
            Journal::open(&folder.path().join("journal"), logic.vocabulary().as_ref()).unwrap();
        logic.enter(&mut journal).unwrap();
        let mut exploration = Exploration::new(journal.knowledge().unwrap());
        let mut accepted = Theory::new(atoms.len());
        while let Some(question) = exploration.question().unwrap() {
            assert!(!accepted.entails(&question), "seed {seed}: an instance was asked");
            accepted
                .extend(holds(&question).then(|| atoms.instances(&question)).into_iter().flatten());
            exploration
                .answer(&if holds(&question) {
                    Reply::Yes
                } else {
                    Reply::No(Example::of_facts(&text, atoms.len()))
                })
                .unwrap();
        }
        assert_eq!(exploration.outcome().unwrap().status, Status::Exact);
        for (body, head) in
            iproduct!((0..atoms.len()).powerset(), (0..atoms.len()).map(Some).chain([None]))
        {
            let rule = Rule::clause(body, head);
            assert_eq!(accepted.entails(&rule), holds(&rule), "seed {seed}: {rule:?}");
        }
    }
}
