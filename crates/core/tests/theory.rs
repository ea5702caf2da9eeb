//! Sets, closures and forms against their definitions.

use std::collections::BTreeSet;

use hornpac_core::{Cancel, Form, Rule, Theory, VarSet};
use hornpac_testkit::generate::{rng, rules};
use hornpac_testkit::{Domain, chain, set_of};
use itertools::Itertools;
use rand::Rng;

fn theories() -> impl Iterator<Item = (Vec<Rule>, Domain)> {
    (0..600).map(|seed| {
        let mut rng = rng(seed);
        let n = rng.random_range(0..=8);
        let count = rng.random_range(0..14);
        let rules = rules(&mut rng, n, count);
        let models = (0..1 << n).filter(|&set| chain(&rules, set) == Some(set)).collect();
        (rules, Domain::new(n, models))
    })
}

#[test]
fn sets_behave_like_ordered_sets_around_word_boundaries() {
    let mut rng = rng(0);
    for n in [0, 1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513] {
        let [a, b] =
            [0.3, 0.7].map(|p| (0..n).filter(|_| rng.random_bool(p)).collect::<BTreeSet<usize>>());
        let [x, y] = [&a, &b].map(|set| VarSet::of(n, set.iter().copied()));
        let after = |operation: fn(&mut VarSet, &VarSet)| {
            let mut set = x.clone();
            operation(&mut set, &y);
            set.iter().collect::<BTreeSet<_>>()
        };
        assert_eq!(after(VarSet::union_with), &a | &b);
        assert_eq!(after(VarSet::intersect_with), &a & &b);
        assert_eq!(after(VarSet::subtract), &a - &b);
        assert_eq!(x.difference(&y).collect::<BTreeSet<_>>(), &a - &b);
        assert_eq!((x.is_subset(&y), x.intersects(&y)), (a.is_subset(&b), !a.is_disjoint(&b)));
        assert_eq!((x.complement().len(), VarSet::full(n).len()), (n - a.len(), n));
    }
}

#[test]
fn closures_equal_naive_chaining() {
    for (rules, domain) in theories() {
        let n = domain.variables;
        let theory = Theory::of(n, rules.clone());
        for set in domain.sets() {
            assert_eq!(
                theory.closure(&set_of(n, set)),
                chain(&rules, set).map(|c| set_of(n, c)),
                "{rules:?}"
            );
        }
    }
}

#[test]
fn the_canonical_form_has_the_pseudo_closed_premises() {
    for (rules, domain) in theories() {
        let basis = Theory::of(domain.variables, rules).to_form(Form::Canonical, &Cancel::new());
        assert_eq!(basis.unwrap(), domain.canonical_basis());
    }
}

#[test]
fn the_minimal_form_is_equivalent_and_has_nothing_to_spare() {
    for (rules, domain) in theories() {
        let minimal =
            Theory::of(domain.variables, rules).to_form(Form::Minimal, &Cancel::new()).unwrap();
        let equivalent =
            |rules: &[Rule]| domain.sets().all(|set| chain(rules, set) == domain.closure_of(set));
        assert!(equivalent(&minimal));
        assert!(minimal.iter().map(Rule::premise).all_unique());
        for (place, rule) in minimal.iter().enumerate() {
            let without =
                |side: &[usize], v: usize| side.iter().copied().filter(|&u| u != v).collect_vec();
            let shorter = rule.variables().map(|v| {
                Rule::with_conclusion(
                    without(rule.premise(), v),
                    rule.conclusion().map(|c| without(c, v)),
                )
            });
            for replacement in shorter.chain([Rule::new([], [])]) {
                let mut changed = minimal.clone();
                changed[place] = replacement;
                assert!(!equivalent(&changed), "{rule:?} in {minimal:?}");
            }
        }
    }
}

/// Thousands of rules that repeat a few, with one group of many alternatives.
#[test]
fn large_and_repetitive_theories_get_their_minimal_form() {
    let n = 150;
    for seed in 0..4 {
        let mut rng = rng(seed);
        let mut rules =
            (100..n).tuple_combinations().map(|(a, b)| Rule::conflict([a, b])).collect_vec();
        while rules.len() < 5000 {
            let (a, b) = (rng.random_range(1..n), rng.random_range(1..100));
            let head = rng.random_range(0..a.min(100));
            rules.push(match rng.random_range(0..400) {
                0 => Rule::new([a, b], [rng.random_range(100..n)]),
                1..200 if head % 5 == a % 5 => Rule::new([a], [head]),
                _ if head % 5 == a % 5 => Rule::new([a, b], [head]),
                _ => continue,
            });
        }
        let theory = Theory::of(n, rules.clone());
        let minimal = theory.to_form(Form::Minimal, &Cancel::new()).unwrap();
        let mut contradictions = 0;
        for size in 0..200 {
            let set = (0..size % 4).map(|_| rng.random_range(0..n)).collect_vec();
            let expected = close_plainly(&rules, &set);
            let closure = theory.closure(&VarSet::of(n, set.iter().copied()));
            assert_eq!(closure.map(|it| it.iter().collect()), expected);
            assert_eq!(close_plainly(&minimal, &set), expected);
            contradictions += usize::from(expected.is_none());
        }
        assert!((10..190).contains(&contradictions));
        let follows = |rules: &[Rule], premise: &[usize], head: Option<usize>| {
            close_plainly(rules, premise)
                .is_none_or(|closure| head.is_some_and(|it| closure.contains(&it)))
        };
        for rule in rules.iter().step_by(7) {
            assert!(rule.heads().all(|head| follows(&minimal, rule.premise(), head)));
        }
        for (place, rule) in minimal.iter().enumerate().filter(|(_, it)| it.conclusion().is_some())
        {
            for head in rule.heads() {
                let mut others = minimal.clone();
                others[place] = Rule::new(
                    rule.premise().iter().copied(),
                    rule.heads().filter(|&it| it != head).flatten(),
                );
                assert!(!follows(&others, rule.premise(), head), "{rule:?}");
            }
        }
    }
}

fn close_plainly(rules: &[Rule], set: &[usize]) -> Option<BTreeSet<usize>> {
    let mut closure: BTreeSet<usize> = set.iter().copied().collect();
    loop {
        let size = closure.len();
        for rule in rules {
            if rule.premise().iter().all(|variable| closure.contains(variable)) {
                closure.extend(rule.conclusion()?);
            }
        }
        if closure.len() == size {
            return Some(closure);
        }
    }
}
