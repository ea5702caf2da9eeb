//! `diff`: the rules and products that one version of an input has and another lacks.

mod difference;
mod names;
mod products;
mod reasons;

use derive_setters::Setters;
pub use difference::{Changes, Difference};
use hornpac_core::{Algorithm, Answer, Form, Rule, Status, VarSet};
use hornpac_formats::Origin;
use itertools::Itertools;
pub use products::Edit;
use products::own_product;

use crate::engine::{Method, Plan, PromiseOptions, Strategy, default_for};
use crate::input::Input;
use crate::rules::in_form;
use crate::runtime::{Arguments, Context, Result, ResultExt, count, impl_new, percent, require};

/// The options of [`diff`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct DiffOptions {
    /// Give examples: a product that was gained or lost, and one that breaks each rule.
    #[cfg_attr(feature = "cli", arg(long))]
    products: bool,
    /// Give the reason for each change, in the version that forbids it. That includes a product that was
    /// gained or lost.
    #[cfg_attr(feature = "cli", arg(long))]
    explain: bool,
    /// How close an approximation must be.
    #[cfg_attr(feature = "cli", command(flatten))]
    promise: PromiseOptions,
    /// Which rules to compare. [`Method::Approximate`] is exact if that is cheap.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    strategy: Strategy,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    seed: u64,
}

impl_new!(DiffOptions);

/// Compares two versions of an input by name. For formulas, the products decide the ending.
pub fn diff(
    old: &Input,
    new: &Input,
    options: &DiffOptions,
    context: &Context,
) -> Result<Difference> {
    let context = &context.begin(&[]);
    let default = default_for(old.domain(), Algorithm::Closure);
    let plan =
        Plan::new(options.strategy.clone(), options.promise.resolve(default.clone())?, context)?;
    let plan = Plan { seed: options.seed, ..plan };
    old.refuse_clicks_on_negated_rows(&plan.promise.distributions)?;
    let flags = plan.arguments(&default).flag("--products", options.products);
    let origin = origin(old, new, flags.flag("--explain", options.explain));
    let gives_examples = options.products || options.explain;
    let without_products = [old, new].into_iter().find(|input| input.domain.statements().is_none());
    if let Some(input) = without_products {
        require!(
            !gives_examples,
            "{}: --products and --explain need a feature model or a formula",
            input.name
        );
    }
    let [(whole_old, removed), (whole_new, added)] = names::compared(old, new, context)?;
    let (old, mut removed) = names::shared(&whole_old, &whole_new, removed)?;
    let (new, mut added) = names::shared(&whole_new, &whole_old, added)?;
    options.strategy.warn_of_size(old.vocabulary().len(), context);

    context.stage("comparing");
    let (mut edit, compares_products) = (None, without_products.is_none());
    if compares_products
        && let Some([lost, gained]) =
            own_products([&whole_old, &whole_new], context).unless_cancelled()?
    {
        edit = Some(Edit::of(lost.is_some(), gained.is_some()));
        if gives_examples {
            (removed.product, added.product) = (lost, gained);
        }
    }
    let status = match edit {
        None if compares_products => Status::Stopped,
        Some(Edit::Refactoring) => Status::Exact,
        _ => {
            // A version whose products the other all has loses no rule to it.
            let compare = |versions, changes: &mut Changes, harmless| {
                if edit == Some(harmless) {
                    Ok(Status::Exact)
                } else {
                    own_rules(&plan, versions, changes, options.products, context)
                }
            };
            let first = compare([&old, &new], &mut removed, Edit::Specialization)?;
            let second = compare([&new, &old], &mut added, Edit::Generalization)?;
            let weakness = |status: &Status| {
                (
                    *status == Status::Stopped,
                    !status.given_up().is_empty(),
                    *status != Status::Exact,
                )
            };
            if weakness(&second) > weakness(&first) { second } else { first }
        }
    };
    let mut lacks_reasons = false;
    if options.explain && edit != Some(Edit::Refactoring) {
        context.stage("explaining");
        let explained = context.step("find all reasons", |cancel| {
            reasons::explain(&whole_old, &mut removed, &mut added, cancel)?;
            reasons::explain(&whole_new, &mut added, &mut removed, cancel)
        })?;
        lacks_reasons = explained.is_none();
    }
    let marked = |version, input: &Input| {
        input.warnings.iter().map(|text| format!("{version}: {text}")).collect_vec()
    };
    let about_inputs = [marked("old", &old), marked("new", &new)].concat();
    let mut left_out = old.left_out.clone();
    left_out.extend(&new.left_out);
    Ok(Difference {
        old: removed,
        new: added,
        meaning: meaning(&status, options.strategy.complete),
        status,
        edit,
        compares_products,
        gives_examples,
        is_projected: old.is_chosen,
        left_out,
        origin,
        warnings: [about_inputs.clone(), context.warnings()].concat(),
        about_inputs,
        lacks_reasons,
    })
}

/// Its digest is that of both versions.
fn origin(old: &Input, new: &Input, options: Arguments) -> Origin {
    let sources = old.sources().zip(new.sources()).map(|(old, new)| [old, new].concat().into());
    Origin::new(sources, options.and(old.reading_options()).words())
}

/// For each version, a product that the other lacks.
fn own_products([old, new]: [&Input; 2], context: &Context) -> Result<[Option<Vec<String>>; 2]> {
    if have_the_same_clauses(old, new, context)? {
        return Ok([None, None]);
    }
    Ok([own_product(old, new, &context.cancel)?, own_product(new, old, &context.cancel)?])
}

/// Whether two formulas differ only in order and numbering.
fn have_the_same_clauses(old: &Input, new: &Input, context: &Context) -> Result<bool> {
    let Some((first, second)) = old.domain.statements().zip(new.domain.statements()) else {
        return Ok(false);
    };
    let (old, new, cancel) = (old.vocabulary(), new.vocabulary(), context.grace());
    let have_the_same_names =
        old.len() == new.len() && old.names().all(|name| new.get(name).is_some());
    Ok(have_the_same_names
        && first.by_name(&old.whole(), &cancel)? == second.by_name(&new.whole(), &cancel)?)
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
    let rules = in_form(&outcome, input.vocabulary().clone(), Some(Form::Minimal), context)?.rules;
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
    if found.rules.is_empty()
        && matches!(outcome.status, Status::Pac(_))
        && other.domain.objects().is_some()
    {
        let rule = rule_against_rows(input, other, &there, context).unless_cancelled()?;
        return Ok(match rule {
            None => Status::Stopped,
            Some(None) => Status::Exact,
            Some(Some(rule)) => {
                found.rules.push(rule);
                outcome.status
            }
        });
    }
    Ok(outcome.status)
}

/// A rule of `input` that a row of `other` breaks. Sampling can miss it, but there is none if every
/// row is closed. `there` has the place of each variable in `other`.
fn rule_against_rows(
    input: &Input,
    other: &Input,
    there: &[usize],
    context: &Context,
) -> Result<Option<Rule>> {
    let mut oracle = input.domain.oracle()?;
    oracle.set_cancel(&context.cancel);
    for row in other.domain.objects().iter().flat_map(|objects| objects.table.rows()) {
        context.cancel.check()?;
        let set = VarSet::of(there.len(), there.iter().positions(|&place| row.contains(place)));
        let closure = oracle.closure(&set)?;
        if closure.as_ref() != Some(&set) {
            return Ok(Some(Rule::with_conclusion(set.iter(), closure.as_ref().map(VarSet::iter))));
        }
    }
    Ok(None)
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
             most {}{}, with probability {}; --exact looks for all",
            acceptance.promise.guarantee,
            acceptance.promise.epsilon,
            acceptance
                .given_up
                .iter()
                .map(|(kind, bound)| format!(
                    " (under `{kind}` only measured, at most {})",
                    bound.error_high
                ))
                .join(""),
            percent(1.0 - acceptance.promise.delta)
        ),
        _ => "the comparison did not finish, so any difference may be missing".into(),
    }
}
