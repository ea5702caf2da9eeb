//! Seeded random ontologies and data against a canonical model that is built by brute force.

use std::collections::BTreeSet;

use hornpac_core::{Cancel, Rule};
use hornpac_formats::{InputFormat, Source};
use hornpac_ontology::{Concept, Interpretation, Kind, Name, Ontology, Reasoner, Signature, prune};
use hornpac_table::{ExactBasis, Table};
use hornpac_testkit::generate::rng;
use itertools::{Itertools, iproduct};
use rand::Rng;

const ROLES: [Name; 2] = [3, 4];

fn axiom_of(rule: &Rule, attributes: &[Concept]) -> (Concept, Concept) {
    let side = |side: &[usize]| Concept::and(side.iter().map(|&place| attributes[place].clone()));
    (side(rule.premise()), rule.conclusion().map_or(Concept::Nothing, side))
}

/// Classes 0 to 2, the roles, and individuals from 5 up.
fn signature() -> Signature {
    let mut signature = Signature::default();
    for (kind, name) in [
        (Kind::Class, "A"),
        (Kind::Class, "B"),
        (Kind::Class, "some"),
        (Kind::Role, "r"),
        (Kind::Role, "s"),
    ] {
        signature.name(kind, &format!("urn:example:t#{name}"));
    }
    signature
}

fn concept(rng: &mut impl Rng, depth: usize) -> Concept {
    let parts = [0, 1, 1, 1, 1, 1, 2, 2][rng.random_range(0..8)];
    Concept::and((0..parts).map(|_| {
        if depth > 0 && rng.random_bool(0.45) {
            Concept::exists(ROLES[rng.random_range(0..2)], concept(rng, depth - 1))
        } else {
            Concept::Class(rng.random_range(0..3))
        }
    }))
}

fn ontology(rng: &mut impl Rng) -> Ontology {
    let mut ontology = Ontology::default();
    for _ in 0..rng.random_range(1..6) {
        let right = if rng.random_bool(0.1) { Concept::Nothing } else { concept(rng, 2) };
        ontology.axioms.push((concept(rng, 2), right));
    }
    // None of these gives the end of a chain a range that its last role lacks.
    ontology.chains.extend(
        [(vec![3], 4), (vec![3, 3], 3), (vec![4, 3, 4], 4)]
            .into_iter()
            .filter(|_| rng.random_bool(0.3)),
    );
    for role in ROLES {
        ontology.ranges.extend(rng.random_bool(0.2).then(|| (role, concept(rng, 1))));
    }
    ontology
}

/// Repairs a model until every axiom holds. There is one element for each restriction.
#[derive(Default, Clone, PartialEq)]
struct Model {
    elements: Vec<Concept>,
    classes: BTreeSet<(usize, Name)>,
    edges: BTreeSet<(usize, Name, usize)>,
    is_impossible: bool,
}

impl Model {
    fn has(&self, element: usize, concept: &Concept) -> bool {
        match concept {
            Concept::Class(name) => self.classes.contains(&(element, *name)),
            Concept::Exists(role, filler) => self
                .edges
                .iter()
                .any(|it| (it.0, it.1) == (element, *role) && self.has(it.2, filler)),
            Concept::And(parts) => parts.iter().all(|it| self.has(element, it)),
            _ => false,
        }
    }

    fn make(&mut self, element: usize, concept: &Concept) {
        for part in concept.conjuncts() {
            match part {
                Concept::Class(name) => drop(self.classes.insert((element, *name))),
                Concept::Exists(role, filler) => {
                    self.elements.extend((!self.elements.contains(part)).then(|| part.clone()));
                    let successor = self.elements.iter().position(|it| it == part).unwrap();
                    self.edges.insert((element, *role, successor));
                    self.make(successor, filler);
                }
                _ => self.is_impossible = true,
            }
        }
    }

    fn entails(ontology: &Ontology, left: &Concept, right: &Concept) -> bool {
        let (mut model, mut before) =
            (Self { elements: vec![Concept::THING], ..Self::default() }, Self::default());
        model.make(0, left);
        while model != before {
            before = model.clone();
            for (element, (_, right)) in iproduct!(0..before.elements.len(), &ontology.axioms)
                .filter(|(it, axiom)| before.has(*it, &axiom.0))
            {
                model.make(element, right);
            }
            for (edge, (_, range)) in
                iproduct!(&before.edges, &ontology.ranges).filter(|(edge, range)| edge.1 == range.0)
            {
                model.make(edge.2, range);
            }
            for (start, (chain, wider)) in iproduct!(0..before.elements.len(), &ontology.chains) {
                let step = |ends: Vec<usize>, role: &Name| {
                    before
                        .edges
                        .iter()
                        .filter(|it| it.1 == *role && ends.contains(&it.0))
                        .map(|it| it.2)
                        .collect()
                };
                model.edges.extend(
                    chain
                        .iter()
                        .fold(vec![start], step)
                        .into_iter()
                        .map(|end| (start, *wider, end)),
                );
            }
        }
        model.is_impossible || model.has(0, right)
    }
}

#[test]
fn the_reasoner_and_its_horn_rules_agree_with_the_canonical_model() {
    let mut verdicts = [0, 0];
    for seed in 0..400 {
        let rng = &mut rng(seed);
        let mut ontology = ontology(rng);
        let mut reasoner = Reasoner::new(&ontology, &Cancel::new());
        for round in 0..12 {
            if round % 5 == 4 {
                ontology.axioms.push((concept(rng, 1), concept(rng, 1)));
                reasoner.add(ontology.axioms.last().unwrap());
            }
            let attributes = [concept(rng, 2), concept(rng, 1), concept(rng, 2)];
            let rule = Rule::new([0, 1], [2]);
            let (left, right) = axiom_of(&rule, &attributes);
            let expected = Model::entails(&ontology, &left, &right);
            assert_eq!(
                reasoner.clone().to_horn(&attributes).unwrap().entails(&rule),
                expected,
                "seed {seed}"
            );
            assert_eq!(reasoner.entails(&left, &right).unwrap(), expected, "seed {seed}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&it| it > 500), "{verdicts:?}");
}

#[test]
fn axioms_from_data_are_valid_complete_and_irredundant() {
    for (seed, depth) in iproduct!(0..30, [1, 2]) {
        let (rng, mut data, mut model) = (&mut rng(seed), Ontology::default(), Model::default());
        // Each name is used, since only such names are attributes.
        for (element, class) in
            iproduct!(0..4, 0..3).filter(|&(a, b)| a == b || rng.random_bool(0.4))
        {
            model.classes.insert((element, class));
            data.members.push((5 + element, Concept::Class(class)));
        }
        for (a, role, b) in iproduct!(0..4, ROLES, 0..4)
            .filter(|&(a, role, b)| (a, b) == (role - 3, 3) || rng.random_bool(0.15))
        {
            model.edges.insert((a, role, b));
            data.edges.push([5 + a, role, 5 + b]);
        }
        let holds = |left: &Concept, right: &Concept| {
            (0..4).all(|it| !model.has(it, left) || model.has(it, right))
        };
        let mut data = Interpretation::new(&data);
        let attributes = data.complete_attributes(depth, 1_000).unwrap();
        let basis =
            ExactBasis::new().of(&Table::new(attributes.len(), data.rows(&attributes)).unwrap());
        let axioms = basis.theory.rules().map(|it| axiom_of(it, &attributes)).collect_vec();
        let mut found = Ontology::default();
        found.axioms = prune(&axioms, Reasoner::new(&found, &Cancel::new()), |left, right| {
            Ok(data.extent(left).is_subset(&data.extent(right)))
        })
        .unwrap();
        for (place, (left, right)) in found.axioms.iter().enumerate() {
            let mut others = found.clone();
            others.axioms.remove(place);
            assert!(holds(left, right) && !Model::entails(&others, left, right), "seed {seed}");
        }
        let mut reasoner = Reasoner::new(&found, &Cancel::new());
        for _ in 0..300 {
            let (left, right) = (concept(rng, depth), concept(rng, depth));
            assert_eq!(
                reasoner.entails(&left, &right).unwrap(),
                holds(&left, &right),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn what_is_written_is_read_back() {
    for seed in 0..50 {
        let (rng, mut signature) = (&mut rng(seed), signature());
        let mut ontology = ontology(rng);
        ontology.non_members.push((signature.individual_called("a b"), concept(rng, 1)));
        let (mut functional, mut turtle) = (Vec::new(), Vec::new());
        signature.write_functional(&ontology, &mut functional).unwrap();
        signature.write_turtle(&ontology, &mut turtle).unwrap();
        for text in [functional, turtle] {
            let source = Source::new("o", std::str::from_utf8(&text).unwrap());
            let read =
                Ontology::read(&source, InputFormat::of(&source).unwrap(), &mut signature).unwrap();
            assert_eq!(
                (&read.axioms, &read.non_members, read.ignored),
                (&ontology.axioms, &ontology.non_members, 0)
            );
        }
        let concept = concept(rng, 3);
        assert_eq!(signature.parse_list(&signature.show(&concept)).unwrap(), concept);
    }
}
