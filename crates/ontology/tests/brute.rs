//! Seeded random ontologies and data against a canonical model that is built by brute force.

use std::collections::BTreeSet;

use hornpac_core::{Cancel, Rule};
use hornpac_formats::{InputFormat, Source, TripleColumns};
use hornpac_ontology::{
    Attributes, Concept, Guard, Harm, Interpretation, Kind, Name, Naming, Ontology, OwlFile, Reach,
    Reasoner, Review, Signature, near_misses, prune,
};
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
        signature.name(kind, format!("urn:example:t#{name}"));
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
    if rng.random_bool(0.2) {
        ontology.disjoint.push((0..3).map(|_| concept(rng, 1)).collect());
    }
    ontology.reflexive.extend(ROLES.into_iter().filter(|_| rng.random_bool(0.08)));
    ontology.chains.extend(
        [(vec![3], 4), (vec![3, 3], 3), (vec![4, 4], 4), (vec![4, 3, 4], 4), (vec![4, 3], 4)]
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

    /// Adds what the axioms demand, once.
    fn repair(&mut self, ontology: &Ontology) {
        let (before, elements) = (self.clone(), 0..self.elements.len());
        for (element, (left, right)) in iproduct!(elements.clone(), &ontology.axioms) {
            if before.has(element, left) {
                self.make(element, right);
            }
        }
        for (element, group) in iproduct!(elements.clone(), &ontology.disjoint) {
            self.is_impossible |=
                group.iter().filter(|member| before.has(element, member)).count() > 1;
        }
        for (&(_, role, end), (own, range)) in iproduct!(&before.edges, &ontology.ranges) {
            if role == *own {
                self.make(end, range);
            }
        }
        for (&(start, role, end), &[a, b]) in iproduct!(&before.edges, &ontology.inverses) {
            self.edges.extend(
                [(a, b), (b, a)].iter().filter(|it| it.0 == role).map(|it| (end, it.1, start)),
            );
        }
        self.edges.extend(
            iproduct!(elements.clone(), &ontology.reflexive).map(|(it, &role)| (it, role, it)),
        );
        for (start, (chain, wider)) in iproduct!(elements, &ontology.chains) {
            let step = |ends: Vec<usize>, role: &Name| {
                let edges = before.edges.iter().filter(|it| it.1 == *role && ends.contains(&it.0));
                edges.map(|it| it.2).collect()
            };
            let ends = chain.iter().fold(vec![start], step);
            self.edges.extend(ends.into_iter().map(|end| (start, *wider, end)));
        }
    }

    fn saturated(mut self, ontology: &Ontology) -> Self {
        loop {
            let before = self.clone();
            self.repair(ontology);
            if self == before {
                return self;
            }
        }
    }

    fn entails(ontology: &Ontology, left: &Concept, right: &Concept) -> bool {
        let mut model = Self { elements: vec![Concept::THING], ..Self::default() };
        model.make(0, left);
        let model = model.saturated(ontology);
        model.is_impossible || model.has(0, right)
    }

    /// That of the four individuals from 5 up.
    fn of_data(data: &Ontology) -> Self {
        let mut model = Self { elements: vec![Concept::THING; 4], ..Self::default() };
        data.members.iter().for_each(|(name, concept)| model.make(name - 5, concept));
        model.edges.extend(data.edges.iter().map(|&[a, role, b]| (a - 5, role, b - 5)));
        model.saturated(data)
    }
}

/// Whether the reasoner claims to know all that `ontology` entails.
fn is_understood(ontology: &Ontology) -> bool {
    Reasoner::new(ontology, &Cancel::new()).unreached_ranges(ontology).unwrap().is_empty()
}

/// Gives four individuals some classes and edges. Each name is used, since only such names are attributes.
fn add_data(data: &mut Ontology, rng: &mut impl Rng) {
    data.members.push((8, Concept::THING));
    for (element, class) in iproduct!(0..4, 0..3).filter(|&(a, b)| a == b || rng.random_bool(0.3)) {
        data.members.push((5 + element, Concept::Class(class)));
    }
    for (a, role, b) in iproduct!(0..4, ROLES, 0..4) {
        if (a, b) == (role - 3, 3) || rng.random_bool(0.12) {
            data.edges.push([5 + a, role, 5 + b]);
        }
    }
}

fn interpretation(data: &Ontology) -> Option<Interpretation> {
    let mut reasoner = Reasoner::new(data, &Cancel::new());
    let is_consistent = reasoner.contradiction().unwrap().is_none();
    is_consistent.then(|| Interpretation::new(&mut reasoner, &signature()).unwrap())
}

#[test]
fn the_reasoner_and_its_horn_rules_agree_with_the_canonical_model() {
    let mut verdicts = [0, 0];
    for seed in 0..400 {
        let rng = &mut rng(seed);
        let mut ontology = ontology(rng);
        if !is_understood(&ontology) {
            continue;
        }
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
fn data_gets_what_its_ontology_entails_and_is_then_a_model() {
    let mut with_anonymous = 0;
    for seed in 0..2000 {
        let rng = &mut rng(seed);
        let mut data = ontology(rng);
        add_data(&mut data, rng);
        if !is_understood(&data) {
            continue;
        }
        let (model, found) = (Model::of_data(&data), interpretation(&data));
        assert_eq!(found.is_none(), model.is_impossible, "seed {seed}");
        let Some(mut found) = found else { continue };
        with_anonymous += usize::from(found.anonymous() > 0);
        assert!(data.axioms.iter().all(|(left, right)| found.holds(left, right)), "seed {seed}");
        for _ in 0..30 {
            let concept = concept(rng, 3);
            let extent = found.extent(&concept);
            assert!((0..4).all(|it| extent.contains(it) == model.has(it, &concept)), "seed {seed}");
        }
    }
    assert!(with_anonymous > 50, "{with_anonymous}");
}

#[test]
fn named_individuals_get_all_edges_of_inverses_chains_and_ranges() {
    for seed in 0..400 {
        let rng = &mut rng(seed);
        let mut data = ontology(rng);
        (data.axioms, data.disjoint) = (Vec::new(), Vec::new());
        data.ranges = vec![(ROLES[rng.random_range(0..2)], Concept::Class(0))];
        data.inverses.extend([[3, 4], [3, 3], [4, 4]].into_iter().filter(|_| rng.random_bool(0.3)));
        add_data(&mut data, rng);
        let (model, mut found) = (Model::of_data(&data), interpretation(&data).unwrap());
        for (a, role, b) in iproduct!(0..4, ROLES, 0..4) {
            let extent = found.extent(&Concept::exists(role, Concept::Individual(5 + b)));
            assert_eq!(extent.contains(a), model.edges.contains(&(a, role, b)), "seed {seed}");
        }
        let members = (0..4).filter(|&it| model.has(it, &Concept::Class(0)));
        assert!(found.extent(&Concept::Class(0)).iter().eq(members), "seed {seed}");
    }
}

#[test]
fn axioms_from_data_are_valid_complete_and_irredundant() {
    for (seed, depth, min_support) in iproduct!(0..30, [1, 2], [0, 1, 2, 3]) {
        let (rng, mut data, cancel) = (&mut rng(seed), Ontology::default(), Cancel::new());
        add_data(&mut data, rng);
        let model = Model::of_data(&data);
        let support = |left: &Concept| (0..4).filter(|&it| model.has(it, left)).count();
        let holds = |left: &Concept, right: &Concept| {
            (0..4).all(|it| !model.has(it, left) || model.has(it, right))
        };
        let mut data = interpretation(&data).unwrap();
        let parts = Attributes { classes: data.classes(), roles: data.roles(), depth };
        let attributes = parts.complete(&mut data, 1_000).unwrap();
        let table = Table::new(attributes.len(), data.rows(&attributes)).unwrap();
        let basis = ExactBasis::new().min_support(min_support).of(&table);
        let axioms = basis.theory.rules().map(|it| axiom_of(it, &attributes));
        let axioms =
            axioms.chain(parts.about_rare_fillers(&mut data, min_support, &cancel).unwrap());
        let mut found = Ontology::default();
        found.axioms =
            prune(
                axioms,
                Reasoner::new(&found, &cancel),
                |left, right| Ok(data.holds(left, right)),
            )
            .unwrap();
        for (place, (left, right)) in found.axioms.iter().enumerate() {
            let mut others = found.clone();
            others.axioms.remove(place);
            assert!(holds(left, right) && support(left) >= min_support, "seed {seed}");
            assert!(!Model::entails(&others, left, right), "seed {seed}");
        }
        let mut reasoner = Reasoner::new(&found, &cancel);
        for _ in 0..300 {
            let (left, right) = (concept(rng, depth), concept(rng, depth));
            if support(&left) >= min_support {
                assert_eq!(
                    reasoner.entails(&left, &right).unwrap(),
                    holds(&left, &right),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn every_near_miss_is_listed_or_follows() {
    let mut listed = 0;
    for seed in 0..60 {
        let (rng, mut data, cancel) = (&mut rng(seed), Ontology::default(), Cancel::new());
        add_data(&mut data, rng);
        let model = Model::of_data(&data);
        let is_near = |left: &Concept, right: &Concept| {
            let members = (0..4).filter(|&it| model.has(it, left)).collect_vec();
            let both = members.iter().filter(|&&it| model.has(it, right)).count();
            both < members.len() && 5 * both >= 3 * members.len()
        };
        let (mut data, mut found) = (interpretation(&data).unwrap(), Ontology::default());
        let attributes = Attributes { classes: data.classes(), roles: data.roles(), depth: 1 }
            .simple(100)
            .unwrap();
        let start = Ontology::default();
        let mut review = Review::new(&start, None, &cancel);
        review.offer(near_misses(&mut data, &attributes, (1, 0.6), &cancel).unwrap()).unwrap();
        found.axioms = review.adopted;
        assert!(found.axioms.iter().all(|(left, right)| is_near(left, right)), "seed {seed}");
        for (left, right) in iproduct!(&attributes, &attributes).filter(|(a, b)| is_near(a, b)) {
            assert!(Model::entails(&found, left, right), "seed {seed}");
        }
        listed += found.axioms.len();
    }
    assert!(listed > 100, "{listed}");
}

#[test]
fn the_guard_refuses_just_the_axioms_that_empty_a_class() {
    let mut verdicts = [0, 0];
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let mut ontology = ontology(rng);
        let empty = |ontology: &Ontology| {
            (0..3)
                .filter(|&class| {
                    Model::entails(ontology, &Concept::Class(class), &Concept::Nothing)
                })
                .collect_vec()
        };
        if !is_understood(&ontology) {
            continue;
        }
        let before = empty(&ontology);
        let mut guard = Guard::new(&ontology, &[0, 1, 2], false, &Cancel::new()).unwrap();
        for _ in 0..6 {
            let right = if rng.random_bool(0.3) { Concept::Nothing } else { concept(rng, 1) };
            ontology.axioms.push((concept(rng, 1), right));
            let (harm, after) =
                (guard.adopt(ontology.axioms.last().unwrap()).unwrap(), empty(&ontology));
            assert_eq!(harm.is_some(), after != before, "seed {seed}");
            verdicts[usize::from(harm.is_some())] += 1;
            if let Some(Harm::Unsatisfiable(class)) = harm {
                assert!(after.contains(&class) && !before.contains(&class), "seed {seed}");
                ontology.axioms.pop();
            }
        }
    }
    assert!(verdicts.iter().all(|&it| it > 200), "{verdicts:?}");
}

#[test]
fn what_is_written_is_read_back() {
    for seed in 0..50 {
        let (rng, mut signature) = (&mut rng(seed), signature());
        let (mut ontology, individual) = (ontology(rng), signature.individual_called("a b"));
        let denied = concept(rng, 1);
        ontology.non_members.push((individual, denied.clone()));
        let (mut functional, mut turtle, comment) =
            (Vec::new(), Vec::new(), |_| "a (note".to_owned());
        signature.write_functional(&ontology, &comment, &mut functional).unwrap();
        signature.write_turtle(&ontology, &comment, &mut turtle).unwrap();
        for text in [functional, turtle] {
            let source = Source::new("o", std::str::from_utf8(&text).unwrap());
            let file = OwlFile::read(
                &source,
                InputFormat::of(&source).unwrap(),
                &TripleColumns::default(),
                &[],
            );
            let mut read = OwlFile::translate(&[file.unwrap()], &mut signature, &Cancel::new())
                .unwrap()
                .remove(0);
            assert!(
                read.axioms.starts_with(&ontology.axioms)
                    && read.left_out(Reach::Everything).is_empty()
            );
            read.axioms.drain(..ontology.axioms.len());
            read.members.push((individual, denied.clone()));
            assert!(interpretation(&read).is_none(), "seed {seed}");
        }
        let concept = concept(rng, 3);
        assert_eq!(
            signature.parse_list(&signature.show(&concept, Naming::Label)).unwrap(),
            concept
        );
    }
}
