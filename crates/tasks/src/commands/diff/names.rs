//! Which variables of two versions are compared, and which of them are the same.

use std::collections::HashSet;

use hornpac_formats::{Vocabulary, excerpt};
use itertools::Itertools;

use super::Changes;
use crate::domain::{Formula, Solver, Statements};
use crate::input::Input;
use crate::runtime::{Context, Event, Result, count, invalid, require};

/// The two versions over the variables that count in each, with the names that only it has.
pub(super) fn compared(
    old: &Input,
    new: &Input,
    context: &Context,
) -> Result<[(Input, Vec<String>); 2]> {
    let [old, new] = without_unnamed([old, new], context)?;
    refuse_repeated_names(&old, &new)?;
    refuse_repeated_names(&new, &old)?;
    check_names(&old, &new, context)?;
    let (old, new) = (with_free_variables(&old, &new)?, with_free_variables(&new, &old)?);
    let concrete = [without_abstract(&old, &new)?, without_abstract(&new, &old)?];
    require!(
        concrete.iter().any(|version| !version.vocabulary().is_empty()),
        "there is no variable to compare: abstract features do not count, nor those outside --project"
    );
    let [first, second] = concrete;
    let (removed, added) =
        (own_names([&old, &first], [&new, &second]), own_names([&new, &second], [&old, &first]));
    Ok([(first, removed), (second, added)])
}

/// The names that the other version lacks, or has only as those of abstract features.
fn own_names([all, concrete]: [&Input; 2], [other, other_concrete]: [&Input; 2]) -> Vec<String> {
    let has = |version: &Input, name: &str| version.vocabulary().get(name).is_some();
    let is_own =
        |name: &&str| !has(other, name) || (has(concrete, name) && !has(other_concrete, name));
    all.vocabulary().names().filter(is_own).map(str::to_owned).collect()
}

/// `input` cut down to the names that `other` has too, and a list of its changes that has no rule yet.
pub(super) fn shared(
    input: &Input,
    other: &Input,
    variables: Vec<String>,
) -> Result<(Input, Changes)> {
    let shared = keeping(input, |name| other.vocabulary().get(name).is_some())?;
    let (rules, counterexamples, product, reasons, objection) = Default::default();
    let changes = Changes {
        shared: shared.vocabulary().clone(),
        variables,
        rules,
        counterexamples,
        product,
        reasons,
        objection,
    };
    Ok((shared, changes))
}

/// `input` over the variables whose names are `wanted`. A negation goes with its variable.
fn keeping(input: &Input, wanted: impl Fn(&str) -> bool) -> Result<Input> {
    let own = input.vocabulary();
    let is_kept = |&variable: &usize| {
        wanted(own.name_of_number(own.literal(variable).unsigned_abs() as usize))
    };
    input
        .project(own.choose((0..own.len()).filter(is_kept).map(|variable| own.numbers()[variable])))
}

/// A formula cannot say what is abstract, so it takes the word of a model that it is compared with.
fn without_abstract(input: &Input, other: &Input) -> Result<Input> {
    let abstract_names = |version: &Input| {
        let features = version.domain.statements()?.model()?.features();
        let all = version.vocabulary().whole();
        let places = features.iter().positions(|feature| feature.is_abstract);
        Some(places.map(|place| all.name(place).to_owned()).collect::<HashSet<_>>())
    };
    let names = abstract_names(input).or_else(|| abstract_names(other)).unwrap_or_default();
    keeping(input, |name| !names.contains(name))
}

/// Rules as text do not list a variable that none of them mentions. It is free there, and not off.
fn with_free_variables(input: &Input, other: &Input) -> Result<Input> {
    let (own, theirs) =
        (input.vocabulary().without_negations(), other.vocabulary().without_negations());
    let all = own.whole();
    let further = theirs.names().filter(|name| all.get(name).is_none()).collect_vec();
    let Some(statements) =
        input.domain.statements().filter(|_| input.is_open_ended && !further.is_empty())
    else {
        return Ok(input.clone());
    };
    let larger = Vocabulary::new(all.names().chain(further).map(|name| Some(name.into())));
    let chosen = larger.choose(own.numbers().iter().copied().chain(all.len() + 1..=larger.len()));
    let chosen = if input.vocabulary().has_negations() { chosen.with_negations() } else { chosen };
    let mut statements = Statements::clone(statements);
    statements.cnf.declare(larger.len());
    let domain = Formula::new(statements.into(), chosen, Solver::Auto);
    Ok(Input { domain: std::sync::Arc::new(domain), ..input.clone() })
}

/// Variables that share a name can be told apart only by their numbers, so those must have stayed.
fn refuse_repeated_names(input: &Input, other: &Input) -> Result<()> {
    let own = input.vocabulary();
    let is_repeated = |&variable: &usize| own.is_named(variable) && own.goes_by_number(variable);
    let is_unmatched = |name: &&str| other.vocabulary().get(name).is_none();
    match (0..own.len()).filter(is_repeated).map(|variable| own.name(variable)).find(is_unmatched) {
        Some(name) if !other.is_open_ended => Err(invalid!(
            "{}: {} shares its name with another variable, and cannot be matched; give each its own name, or leave them out with --exclude '*@*'",
            input.name,
            excerpt(name)
        )),
        _ => Ok(()),
    }
}

/// Leaves out the variables that have no name in a version that has names. They are auxiliary, unless
/// someone has listed them.
fn without_unnamed(versions: [&Input; 2], context: &Context) -> Result<[Input; 2]> {
    let mut unnamed = HashSet::new();
    for vocabulary in versions.into_iter().filter(|input| !input.is_listed).map(Input::vocabulary) {
        let all = 0..vocabulary.len();
        if all.clone().any(|variable| vocabulary.is_named(variable)) {
            let numbered = all.filter(|&variable| !vocabulary.is_named(variable));
            unnamed.extend(numbered.map(|variable| vocabulary.name(variable)));
        }
    }
    let [old, new] = versions.map(|input| -> Result<Input> {
        let mut kept = keeping(input, |name| !unnamed.contains(name))?;
        if let left @ 1.. = input.vocabulary().len() - kept.vocabulary().len() {
            let variables = count(left, "variable");
            let warning = format!(
                "only names can be matched, which leaves out {variables} with no name; --project all matches them by number"
            );
            context.tell(Event::Warning(&format!("{}: {warning}", input.name)));
            kept.warnings.push(warning);
        }
        Ok(kept)
    });
    Ok([old?, new?])
}

/// Gives advice if the two share few names, and fails if they share none.
fn check_names(old: &Input, new: &Input, context: &Context) -> Result<()> {
    let (old, new) = (old.vocabulary(), new.vocabulary());
    let shared = old.names().filter(|name| new.get(name).is_some()).count();
    if 2 * shared >= old.len().min(new.len()) {
        return Ok(());
    }
    let prefix = |[long, short]: [&Vocabulary; 2]| {
        let start = |name: &str| {
            let cut = name
                .char_indices()
                .map(|(at, _)| at)
                .skip(1)
                .find(|&at| short.get(&name[at..]).is_some());
            cut.map(|at| name[..at].to_owned())
        };
        let counts = long.names().filter_map(start).counts().into_iter();
        counts
            .filter(|&(_, count)| 2 * count > short.len())
            .sorted()
            .max_by_key(|&(_, count)| count)
    };
    let advice = match prefix([old, new]).or_else(|| prefix([new, old])) {
        Some((prefix, count)) => {
            format!("with --strip-prefix {} they share {}", excerpt(&prefix), count + shared)
        }
        None => "--strip-prefix or --rename can make them match".into(),
    };
    if shared > 0 {
        context.warn(format!(
            "the two share only {}, and all others count as added or removed; {advice}",
            count(shared, "name")
        ));
        return Ok(());
    }
    let [first, second] = [old, new].map(|version| excerpt(version.name(0)));
    Err(invalid!(
        "the two share no name: the old has names such as {first}, and the new {second}; {advice}"
    ))
}
