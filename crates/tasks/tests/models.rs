//! Analyses and edits of random UVL models, against brute force.

mod written;

use std::collections::BTreeSet;

use hornpac_tasks::{
    AnalyzeOptions, Context, DiffOptions, Edit, Ending, Event, Findings, Input, ReadOptions,
    analyze, diff, read,
};
use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;
use serde_json::json;
use written::as_json;

const FEATURES: usize = 8;
const GROUPS: [&str; 6] = ["mandatory", "optional", "optional", "or", "alternative", "[0..2]"];

/// Feature 0 is the root. All children of a feature are in one group.
#[derive(Clone)]
struct Model {
    parents: Vec<usize>,
    groups: Vec<&'static str>,
    /// `a => b | !c`
    constraints: Vec<[usize; 3]>,
    /// Each feature is `f` and this number.
    names: Vec<usize>,
    are_abstract: Vec<bool>,
}

impl Model {
    fn random(rng: &mut impl Rng) -> Self {
        Self {
            parents: (0..FEATURES)
                .map(|feature| rng.random_range(0..feature.clamp(1, 3)))
                .collect(),
            groups: (0..FEATURES).map(|_| GROUPS[rng.random_range(0..GROUPS.len())]).collect(),
            names: (0..FEATURES).collect(),
            are_abstract: vec![false; FEATURES],
            constraints: (0..3).map(|_| [(); 3].map(|()| rng.random_range(0..FEATURES))).collect(),
        }
    }

    fn children(&self, parent: usize) -> Vec<usize> {
        (1..FEATURES).filter(|&child| self.parents[child] == parent).collect()
    }

    fn tree(&self, feature: usize, indent: &str) -> String {
        let children =
            self.children(feature).iter().map(|&it| self.tree(it, &format!("{indent}  "))).join("");
        let group = if children.is_empty() {
            String::new()
        } else {
            format!("{indent} {}\n", self.groups[feature])
        };
        let attributes = if self.are_abstract[feature] { " {abstract}" } else { "" };
        format!("{indent}f{}{attributes}\n{group}{children}", self.names[feature])
    }

    fn input(&self) -> Input {
        let constraints = self
            .constraints
            .iter()
            .map(|it| format!(" {}\n", show(&it.map(|feature| self.names[feature]))))
            .join("");
        let file = tempfile::Builder::new().suffix(".uvl").tempfile().unwrap();
        std::fs::write(&file, format!("features\n{}constraints\n{constraints}", self.tree(0, " ")))
            .unwrap();
        read(&file, &ReadOptions::new(), &Context::new()).unwrap()
    }

    /// The products by the names of their concrete features.
    fn concrete_products(&self) -> BTreeSet<BTreeSet<String>> {
        let concrete = |product: u32| {
            let features = (0..FEATURES)
                .filter(|&feature| product >> feature & 1 == 1 && !self.are_abstract[feature]);
            features.map(|feature| format!("f{}", self.names[feature])).collect()
        };
        self.products().into_iter().map(concrete).collect()
    }

    fn without(&self, constraint: usize) -> Self {
        let mut rest = self.clone();
        rest.constraints.remove(constraint);
        rest
    }

    fn products(&self) -> BTreeSet<u32> {
        let is_product = |product: &u32| {
            let has = |feature: usize| product >> feature & 1 == 1;
            let keeps_group = |parent| {
                let children = self.children(parent);
                let count = children.iter().filter(|&&child| has(child)).count();
                match self.groups[parent] {
                    _ if !has(parent) || children.is_empty() => count == 0,
                    "mandatory" => count == children.len(),
                    "or" => count > 0,
                    "alternative" => count == 1,
                    kind => kind == "optional" || count <= 2,
                }
            };
            has(0)
                && (0..FEATURES).all(keeps_group)
                && self.constraints.iter().all(|&[a, b, c]| !has(a) || has(b) || !has(c))
        };
        (0..1 << FEATURES).filter(is_product).collect()
    }
}

fn show([a, b, c]: &[usize; 3]) -> String {
    format!("f{a} => f{b} | !f{c}")
}

#[test]
fn each_kind_of_finding_is_that_of_brute_force() {
    let mut seen = [0; 5];
    for seed in 0..400 {
        let model = Model::random(&mut rng(seed));
        let (products, options) = (model.products(), AnalyzeOptions::new().explain(true));
        let found = as_json(&analyze(&model.input(), &options, &Context::new()).unwrap());
        assert_eq!(found["void"], products.is_empty());
        if products.is_empty() {
            seen[0] += 1;
            continue;
        }
        let with =
            |feature: usize| products.iter().filter(|&&it| it >> feature & 1 == 1).collect_vec();
        let names = |test: &dyn Fn(usize) -> bool| {
            (0..FEATURES).filter(|&it| test(it)).map(|it| format!("f{it}")).collect_vec()
        };
        let listed = |list: &serde_json::Value| {
            list.as_array()
                .unwrap()
                .iter()
                .map(|it| it.as_str().unwrap().to_owned())
                .sorted()
                .collect_vec()
        };
        assert_eq!(listed(&found["core"]), names(&|it| with(it).len() == products.len()));
        assert_eq!(listed(&found["dead"]), names(&|it| with(it).is_empty()));
        let is_false_optional = |it: usize| {
            let parent = model.parents[it];
            it > 0
                && model.groups[parent] != "mandatory"
                && !(["or", "alternative"].contains(&model.groups[parent])
                    && model.children(parent).len() == 1)
                && !with(it).is_empty()
                && with(it) == with(parent)
        };
        assert_eq!(listed(&found["false_optional"]), names(&is_false_optional));
        let free = (0..FEATURES).filter(|&it| (1..products.len()).contains(&with(it).len()));
        let sets =
            free.map(|it| names(&|other| with(other) == with(it))).filter(|set| set.len() > 1);
        assert!(
            found["atomic_sets"]
                .as_array()
                .unwrap()
                .iter()
                .map(listed)
                .sorted()
                .eq(sets.sorted().dedup())
        );
        // From the last to the first, so that of two equal constraints the later goes.
        let (mut rest, mut redundant) = (model.clone(), Vec::new());
        for place in (0..model.constraints.len()).rev() {
            if rest.without(place).products() == products {
                redundant.insert(0, json!(show(&rest.constraints.remove(place))));
            }
        }
        let texts = found["redundant"].as_array().unwrap().iter().map(|it| it["text"].clone());
        assert_eq!(texts.collect_vec(), redundant);
        assert_eq!(rest.products(), products);
        let again = as_json(&analyze(&rest.input(), &options, &Context::new()).unwrap());
        assert_eq!(again["redundant"], json!([]));
        for (count, kind) in
            seen[1..].iter_mut().zip(["dead", "false_optional", "atomic_sets", "redundant"])
        {
            *count += usize::from(found[kind] != json!([]));
        }
    }
    assert!(
        seen.iter().all(|&count| count > 0) && seen[1..].iter().all(|&count| count > 20),
        "{seen:?}"
    );
}

#[test]
fn the_four_kinds_of_edit_are_those_of_brute_force() {
    let mut seen = Vec::new();
    for seed in 0..300 {
        let mut rng = rng(seed);
        let (old, other) = (Model::random(&mut rng), Model::random(&mut rng));
        let mut new = old.clone();
        (new.constraints[0], new.groups[seed as usize % 5]) =
            (other.constraints[0], other.groups[0]);
        let found =
            diff(&old.input(), &new.input(), &DiffOptions::new().products(true), &Context::new())
                .unwrap();
        let (lost, gained) = (&old.products() - &new.products(), &new.products() - &old.products());
        let edits =
            [[Edit::Arbitrary, Edit::Specialization], [Edit::Generalization, Edit::Refactoring]];
        assert_eq!(
            found.edit,
            Some(edits[usize::from(lost.is_empty())][usize::from(gained.is_empty())])
        );
        for (side, own, others) in [(&found.old, &lost, &gained), (&found.new, &gained, &lost)] {
            let mask = |set: &hornpac_core::VarSet| {
                set.iter().map(|v| 1 << side.shared.name(v)[1..].parse::<u32>().unwrap()).sum()
            };
            let of_names = |names: &Vec<String>| {
                names.iter().map(|name| 1 << name[1..].parse::<u32>().unwrap()).sum()
            };
            assert!(side.product.as_ref().is_none_or(|product| own.contains(&of_names(product))));
            for (rule, product) in side.rules.iter().zip_eq(&side.counterexamples) {
                assert!(others.contains(&mask(product)) && product.contains_all(rule.premise()));
                assert!(rule.heads().flatten().all(|head| !product.contains(head)));
            }
        }
        seen.extend(found.edit.map(|edit| edit.to_string()));
    }
    assert!(seen.iter().counts().values().filter(|&&count| count > 15).count() == 4);
}

#[test]
fn edits_with_added_removed_and_abstract_features_are_those_of_brute_force() {
    let mut seen = Vec::new();
    for seed in 0..1500 {
        let mut rng = rng(seed);
        let (mut old, other) = (Model::random(&mut rng), Model::random(&mut rng));
        old.are_abstract =
            (0..FEATURES).map(|feature| feature != 3 && rng.random_bool(0.3)).collect();
        let mut new = old.clone();
        for _ in 0..rng.random_range(1..=2) {
            let feature = rng.random_range(1..FEATURES);
            match rng.random_range(0..5) {
                // One feature is removed, and another added.
                0 | 1 => new.names[feature] += FEATURES,
                2 => new.are_abstract[feature] ^= true,
                3 => {
                    (new.parents[feature], new.groups[feature % 3]) =
                        (other.parents[feature], other.groups[0]);
                }
                _ => new.constraints[0] = other.constraints[0],
            }
        }
        let found =
            diff(&old.input(), &new.input(), &DiffOptions::new().products(true), &Context::new())
                .unwrap();
        let (before, after) = (old.concrete_products(), new.concrete_products());
        let edit = match (before.is_subset(&after), after.is_subset(&before)) {
            (true, true) => Edit::Refactoring,
            (true, false) => Edit::Generalization,
            (false, true) => Edit::Specialization,
            (false, false) => Edit::Arbitrary,
        };
        assert_eq!(found.edit, Some(edit), "seed {seed}");
        assert_eq!(found.ending() == Ending::Done, edit == Edit::Refactoring);
        for (side, own) in [(&found.old, &before - &after), (&found.new, &after - &before)] {
            assert!(
                side.product.iter().all(|names| own.contains(&names.iter().cloned().collect()))
            );
        }
        seen.push((edit.to_string(), old.names == new.names));
    }
    let counts = seen.into_iter().counts();
    assert!(counts.len() == 8 && counts.values().all(|&count| count > 3), "{counts:?}");
}

#[test]
fn an_analysis_that_is_stopped_says_that_reasons_are_missing() {
    let cancel = hornpac_core::Cancel::new();
    let context = Context::new().cancel(cancel.clone()).observer(move |event| {
        if matches!(event, Event::Stage("finding reasons")) {
            cancel.request();
        }
    });
    let input = read("../../data/scooter.uvl", &ReadOptions::new(), &context).unwrap();
    let analysis = analyze(&input, &AnalyzeOptions::new().explain(true), &context).unwrap();
    assert_eq!(analysis.ending(), Ending::CutShort);
    assert_eq!(as_json(&analysis)["reasons_stopped"], true);
    for format in [hornpac_formats::Format::Text, hornpac_formats::Format::Html] {
        let mut text = Vec::new();
        analysis.write(format, &mut text).unwrap();
        assert!(String::from_utf8(text).unwrap().contains("stopped before its reason was found"));
    }
}
