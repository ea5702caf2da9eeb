//! `diff`: the rules and products that one version of an input has and another lacks.

mod difference;
mod products;

use std::collections::HashSet;

use derive_setters::Setters;
pub use difference::{Changes, Difference};
use hornpac_core::{Answer, Form, Rule, Status, VarSet};
use hornpac_formats::excerpt;
use itertools::Itertools;
pub use products::Edit;
use products::own_product;

use crate::context::{Context, Event};
use crate::error::{Result, ResultExt, invalid};
use crate::findings::{Ending, Findings};
use crate::input::Input;
use crate::promise::{PromiseOptions, default_for};
use crate::rules::Draft;
use crate::strategy::{Method, Plan, Strategy};
use crate::words::{count, percent};

/// The options of [`diff`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct DiffOptions {
    /// Sets which rules to compare. [`Method::Approximate`] is exact if that is cheap.
    #[setters(into)]
    strategy: Strategy,
    /// Sets how close an approximation must be.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets whether to compare the products too, exactly. They then decide the ending.
    products: bool,
}

impl DiffOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// Compares two versions of an input by name.
pub fn diff(
    old: &Input,
    new: &Input,
    options: &DiffOptions,
    context: &Context,
) -> Result<Difference> {
    let context = &context.begin(&[]);
    let promise = options.promise.resolve(default_for(old.domain()))?;
    let plan =
        Plan { seed: options.seed, ..Plan::new(options.strategy.clone(), promise, context)? };
    let [old, new] = without_numbered([old, new], context)?;
    let marked = |version, input: &Input| {
        input.warnings.iter().map(|text| format!("{version}: {text}")).collect_vec()
    };
    let about_inputs = [marked("old", &old), marked("new", &new)].concat();
    check_names(&old, &new, context)?;
    let ((old, mut removed), (new, mut added)) = (shared(&old, &new)?, shared(&new, &old)?);
    options.strategy.warn_of_size(old.vocabulary().len(), context);

    context.stage("comparing");
    let same_clauses = have_the_same_clauses(&old, &new, context).unless_cancelled()?.flatten();
    let mut compare_products = || -> Result<Edit> {
        if same_clauses != Some(true) {
            removed.product = own_product(&old, &new, &context.cancel)?;
            added.product = own_product(&new, &old, &context.cancel)?;
        }
        Ok(Edit::of(removed.product.is_some(), added.product.is_some()))
    };
    let edit = if options.products { compare_products().unless_cancelled()? } else { None };
    let status = match edit {
        None if options.products => Status::Stopped,
        _ if same_clauses == Some(true) || edit == Some(Edit::Refactoring) => Status::Exact,
        _ => {
            // A version whose products the other all has loses no rule to it.
            let compare = |versions, changes: &mut Changes, harmless| match edit == Some(harmless) {
                true => Ok(Status::Exact),
                false => own_rules(&plan, versions, changes, options.products, context),
            };
            let first = compare([&old, &new], &mut removed, Edit::Specialization)?;
            let second = compare([&new, &old], &mut added, Edit::Generalization)?;
            if first == Status::Exact || second == Status::Stopped { second } else { first }
        }
    };
    let difference = Difference {
        old: removed,
        new: added,
        meaning: meaning(&status, options.strategy.complete),
        status,
        edit,
        compares_products: options.products,
        warnings: [about_inputs.clone(), context.warnings()].concat(),
        about_inputs,
    };
    if !options.products && same_clauses == Some(false) && difference.ending() == Ending::Done {
        context.note("the clauses differ, but no Horn rule was found that tells them apart; --products sees every change");
    }
    Ok(difference)
}

/// Gives advice if the two share few names, and fails if they share none.
fn check_names(old: &Input, new: &Input, context: &Context) -> Result<()> {
    let (old, new) = (old.vocabulary(), new.vocabulary());
    let shared = old.names().filter(|name| new.get(name).is_some()).count();
    if 2 * shared >= old.len().min(new.len()) {
        return Ok(());
    }
    let prefix = |[long, short]: [&hornpac_formats::Vocabulary; 2]| {
        let start = |name: &str| {
            let cut = name
                .char_indices()
                .map(|(at, _)| at)
                .skip(1)
                .find(|&at| short.get(&name[at..]).is_some());
            cut.map(|at| name[..at].to_owned())
        };
        let counts = long.names().filter_map(start).counts().into_iter();
        counts.filter(|&(_, count)| 2 * count > short.len()).sorted().max_by_key(|it| it.1)
    };
    let advice = match prefix([old, new]).or_else(|| prefix([new, old])) {
        Some((prefix, count)) => {
            format!("with --strip-prefix {} they share {}", excerpt(&prefix), count + shared)
        }
        None => "--strip-prefix or --rename can make them match".into(),
    };
    if shared > 0 {
        context.warn(format!(
            "the two share only {}, and nothing else is compared; {advice}",
            count(shared, "name")
        ));
        return Ok(());
    }
    let [first, second] = [old, new].map(|version| excerpt(version.name(0)));
    Err(invalid!(
        "the two share no name: the old has names such as {first}, and the new {second}; {advice}"
    ))
}

/// Leaves out the variables that go by their number in a version that has names.
fn without_numbered(versions: [&Input; 2], context: &Context) -> Result<[Input; 2]> {
    let mut numbered = HashSet::new();
    for vocabulary in versions.map(Input::vocabulary) {
        let all = 0..vocabulary.len();
        if all.clone().any(|v| vocabulary.is_named(v)) {
            numbered
                .extend(all.filter(|&v| vocabulary.goes_by_number(v)).map(|v| vocabulary.name(v)));
        }
    }
    let [old, new] = versions.map(|input| -> Result<Input> {
        let own = input.vocabulary();
        let places = own.names().positions(|name| !numbered.contains(name));
        let mut kept = input.project(own.choose(places.map(|v| own.numbers()[v])))?;
        if let left @ 1.. = own.len() - kept.vocabulary().len() {
            let warning = format!(
                "only names can be matched, which leaves out {} with no name or a repeated one",
                count(left, "variable")
            );
            context.tell(Event::Warning(&format!("{}: {warning}", input.name)));
            kept.warnings.push(warning);
        }
        Ok(kept)
    });
    Ok([old?, new?])
}

/// `input` cut down to the names that `other` has too, and the names that this leaves out.
fn shared(input: &Input, other: &Input) -> Result<(Input, Changes)> {
    let own = input.vocabulary();
    let (both, rest): (Vec<_>, Vec<_>) =
        (0..own.len()).partition(|&v| other.vocabulary().get(own.name(v)).is_some());
    let variables = rest.into_iter().map(|v| own.name(v).to_owned()).collect();
    let shared = own.choose(both.into_iter().map(|v| own.numbers()[v]));
    Ok((
        input.project(shared.clone())?,
        Changes {
            shared,
            variables,
            rules: Vec::new(),
            counterexamples: Vec::new(),
            product: None,
        },
    ))
}

/// Whether the two differ only in order and numbering, if both list their clauses.
fn have_the_same_clauses(old: &Input, new: &Input, context: &Context) -> Result<Option<bool>> {
    let Some((first, second)) = old.domain.statements().zip(new.domain.statements()) else {
        return Ok(None);
    };
    let (old, new, cancel) = (old.vocabulary().whole(), new.vocabulary().whole(), context.grace());
    Ok(Some(first.by_name(&old, &cancel)? == second.by_name(&new, &cancel)?))
}

/// Adds to `found` the heads of one version's valid rules that the other refutes, and tells how
/// complete they are. With `counterexamples`, heads stay together only if one product refutes them.
fn own_rules(
    plan: &Plan,
    [input, other]: [&Input; 2],
    found: &mut Changes,
    counterexamples: bool,
    context: &Context,
) -> Result<Status> {
    let is_open = plan.method() == Method::Approximate;
    let outcome = match is_open.then(|| plan.exact_if_cheap(input.domain())).transpose()?.flatten()
    {
        Some(exact) => exact,
        None => plan.run(input.domain(), |_| ())?,
    };
    let rules =
        Draft::new(&outcome, input.vocabulary(), Some(Form::Minimal), context)?.document.rules;
    let there =
        input.vocabulary().names().filter_map(|name| other.vocabulary().get(name)).collect_vec();
    let (mut oracle, cancel) = (other.domain.oracle()?, context.grace());
    oracle.set_cancel(&cancel);
    for rule in &rules {
        let questions = rule.clauses().map(|clause| clause.rename(|v| there[v])).collect_vec();
        let answers = cancel.check().and_then(|()| oracle.implies_each(&questions));
        let Some(answers) = answers.unless_cancelled()? else { return Ok(Status::Stopped) };
        let mut refuted: Vec<(Option<VarSet>, Vec<Option<usize>>)> = Vec::new();
        for (head, answer) in rule.heads().zip(answers) {
            let Answer::Refuted(model) = answer else { continue };
            let lacks_head = |product: &VarSet| head.is_none_or(|head| !product.contains(head));
            match refuted.iter_mut().find(|(product, _)| product.as_ref().is_none_or(lacks_head)) {
                Some((_, heads)) => heads.push(head),
                None => {
                    let here =
                        || VarSet::of(there.len(), there.iter().positions(|&v| model.contains(v)));
                    refuted.push((counterexamples.then(here), vec![head]));
                }
            }
        }
        for (product, heads) in refuted {
            let conclusion: Option<Vec<_>> = heads.into_iter().collect();
            found.rules.push(Rule::with_conclusion(rule.premise().iter().copied(), conclusion));
            found.counterexamples.extend(product);
        }
    }
    Ok(outcome.status)
}

/// What a status means for the comparison.
fn meaning(status: &Status, complete: usize) -> String {
    let follows = "follows from these and the rules that both have";
    let short = |literals| {
        format!(
            "every difference in Horn clauses of at most {} {follows}",
            count(literals, "literal")
        )
    };
    let proved = match complete {
        0 => "differences".into(),
        literals => short(literals) + "; longer ones",
    };
    match status {
        Status::Exact => format!("every difference in Horn rules {follows}"),
        &Status::Bounded(literals) => short(literals),
        Status::Pac(acceptance) => format!(
            "{proved} can be missing, since a version's rules were learned with a {} error of at \
             most {}, with probability {}; --exact looks for all",
            acceptance.promise.guarantee,
            acceptance.promise.epsilon,
            percent(1.0 - acceptance.promise.delta)
        ),
        _ => "the comparison did not finish, so any difference may be missing".into(),
    }
}
