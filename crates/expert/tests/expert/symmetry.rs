use hornpac_core::{Outcome, Rule, Status, Theory};
use hornpac_expert::{Background, Knowledge, Symmetries};
use hornpac_formats::Vocabulary;
use hornpac_testkit::generate::{domains, rng};
use hornpac_testkit::{Domain, Mask, mask_of, set_of};
use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::{basis, explore, honest, letters, nothing};

fn turn(cycle: &[usize], variable: usize) -> usize {
    let place = cycle.iter().position(|&it| it == variable);
    place.map_or(variable, |place| cycle[(place + 1) % cycle.len()])
}

#[test]
fn an_answer_settles_its_orbit() {
    let (mut with, mut without) = (0, 0);
    for (seed, domain) in (0..).zip(domains(200).filter(|domain| domain.variables > 2)) {
        let (n, mut rng, mut symmetries) = (domain.variables, rng(seed), Symmetries::default());
        let cycles = [2, 3].map(|length| {
            let mut all = (0..n).collect_vec();
            all.shuffle(&mut rng);
            all[..length].to_vec()
        });
        let mut models: Vec<Mask> = domain.models;
        for cycle in cycles.iter().cycle().take(30) {
            let image = |&model: &Mask| mask_of(set_of(n, model).iter().map(|v| turn(cycle, v)));
            models = models.iter().map(image).chain(models.clone()).unique().collect();
        }
        let domain = Domain::new(n, models);
        for cycle in cycles.iter() {
            symmetries.push(vec![cycle.clone()]).unwrap();
        }

        let known = Knowledge::given(
            letters(n),
            Background::new(n),
            symmetries.clone(),
            &hornpac_core::Cancel::new(),
        )
        .unwrap();
        let explored = explore(&mut honest(&domain), known);
        let truth = domain.canonical_basis();
        assert_eq!(basis(&explored.outcome), truth);
        let shown = symmetries.representatives(&truth, n, &hornpac_core::Cancel::new()).unwrap();
        let orbits = shown.iter().flat_map(|rule| symmetries.orbit(rule).unwrap());
        assert_eq!(orbits.sorted().collect_vec(), truth);
        assert_eq!(explored.knowledge.accepted().len(), shown.len());
        with += explored.questions.len();
        without += explore(&mut honest(&domain), nothing(n)).questions.len();
    }
    assert!(2 * with < without, "{with} {without}");
}

#[test]
fn background_rules_have_orbits_too() {
    let (mut background, mut symmetries) = (Background::new(4), Symmetries::default());
    background.push_rule(&Rule::new([0], [1]));
    symmetries.push_text("(a c) (b,d)", &letters(4)).unwrap();
    let theory = Theory::of(4, [Rule::new([0], [1]), Rule::new([2], [3])]);
    let domain = Domain::new(4, (0..16).filter(|&it| theory.is_model(&set_of(4, it))).collect());
    let known =
        Knowledge::given(letters(4), background, symmetries, &hornpac_core::Cancel::new()).unwrap();
    let explored = explore(&mut honest(&domain), known);
    assert!(explored.knowledge.accepted().is_empty());
    assert_eq!(basis(&explored.outcome), basis(&Outcome::new(theory, Status::Exact)));
}

#[test]
fn cycles_are_read_or_refused() {
    let names = Vocabulary::parse(r#"f(x), "a)(b", c, d"#).unwrap();
    let mut symmetries = Symmetries::default();
    symmetries.push_text(r#"(f(x), "a)(b")(3,4)"#, &names).unwrap();
    assert_eq!(symmetries.orbit(&Rule::new([0], [2])).unwrap()[1], Rule::new([1], [3]));
    for (text, cause) in
        [("c,d", "expected cycles"), ("(c,d)(c)", "twice"), ("(c,e)", "called `e`")]
    {
        assert!(symmetries.push_text(text, &names).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_huge_orbit_is_refused() {
    let mut all = Symmetries::default();
    all.push(vec![vec![0, 1]]).and_then(|()| all.push(vec![(0..40).collect()])).unwrap();
    assert!(all.orbit(&Rule::conflict(0..20)).unwrap_err().to_string().contains("limit"));
}
