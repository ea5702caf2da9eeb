//! `query`: whether a rule holds and why, or what a set forces and excludes.

mod models;
mod set;

use std::fmt;
use std::io::{self, Write};

use derive_setters::Setters;
use hornpac_core::{Cancel, VarSet};
use hornpac_features::{Claim, Switches};
use hornpac_formats::{Format, Question, Vocabulary, printable};
use itertools::Itertools;
use models::{Forced, Models, RowTest};
use serde_json::{Value, json};

use crate::commands::reason::Reason;
use crate::input::{Input, Witness};
use crate::runtime::{
    Context, Ending, Error, Findings, Result, ResultExt, count, impl_new, invalid, lacks,
    mark_partial, partial,
};

/// The options of [`query`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct QueryOptions {
    /// Give a reason for each thing that a set forces or excludes. A contradiction always has one.
    #[cfg_attr(feature = "cli", arg(long))]
    explain: bool,
    /// Complete a set to a whole product, from which no other feature can be dropped.
    #[cfg_attr(feature = "cli", arg(long))]
    product: bool,
}

impl_new!(QueryOptions);

/// The answer to one query.
#[derive(Clone, Debug)]
pub struct Reply {
    ending: Ending,
    text: String,
    json: Value,
}

impl Reply {
    /// What stands in a list of answers for a query that could not be read.
    pub fn failed(query: &str, cause: &str) -> Self {
        let text = format!("error: {}", printable(query));
        Self { ending: Ending::Failed, text, json: json!({"error": cause}) }
    }

    /// The answer as the object that [`Format::Json`] writes.
    pub fn json(&self) -> &Value {
        &self.json
    }
}

impl Findings for Reply {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => writeln!(out, "{}", self.text),
            Format::Json => writeln!(out, "{}", printable(&self.json.to_string())),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        self.ending
    }

    fn warnings(&self) -> &[String] {
        &[]
    }
}

/// Answers one query: a rule such as `a, not b -> c | d`, or a set such as `a, not b`.
pub fn query(
    input: &Input,
    query: &str,
    options: &QueryOptions,
    context: &Context,
) -> Result<Reply> {
    Queries::new(input, options, context)?.answer(query)
}

/// Answers many queries about one input. Later ones profit from earlier ones.
pub struct Queries {
    input: Input,
    options: QueryOptions,
    /// The vocabulary without negations.
    variables: Vocabulary,
    /// The vocabulary with them, which names each literal in JSON.
    literals: Vocabulary,
    models: Box<dyn Models>,
    /// They are built for the first reason.
    switches: Option<Switches>,
    /// What holds without any choice. It is found for the first set.
    fixed: Option<Option<Forced>>,
    cancel: Cancel,
}

impl Queries {
    /// Ready for the first query.
    pub fn new(input: &Input, options: &QueryOptions, context: &Context) -> Result<Self> {
        Ok(Self {
            input: input.clone(),
            options: options.clone(),
            variables: input.vocabulary().without_negations(),
            literals: input.vocabulary().with_negations(),
            models: models::for_input(input, &context.cancel)?,
            switches: None,
            fixed: None,
            cancel: context.cancel.clone(),
        })
    }

    /// Sets the options and the signal of the queries to come.
    pub fn set(&mut self, options: &QueryOptions, cancel: &Cancel) {
        (self.options, self.cancel) = (options.clone(), cancel.clone());
        self.models.set_cancel(cancel);
        if let Some(switches) = &mut self.switches {
            switches.set_cancel(cancel);
        }
    }

    /// See [`query`].
    pub fn answer(&mut self, query: &str) -> Result<Reply> {
        let parsed = self.input.vocabulary().parse_question(query)?;
        let reply = self.cancel.check().map_err(Error::from).and_then(|()| match parsed {
            Question::Set(choices) => self.consequences(&choices),
            Question::All(premise, heads) => self.rule(&premise, heads),
            Question::Any(premise, heads) => self.clause(&premise, &heads),
            _ => Err(invalid!("this kind of query is not supported")),
        });
        let mut reply = reply.unless_cancelled()?.unwrap_or_else(|| Reply {
            ending: Ending::CutShort,
            text: format!("stopped: {}", printable(query)),
            json: json!({"stopped": query}),
        });
        if reply.ending != Ending::CutShort && !self.input.left_out.is_empty() {
            mark_partial(&mut reply.json, &self.input.left_out);
            reply.text += &format!("\n  # {}", partial(&self.input.left_out));
        }
        Ok(reply)
    }

    fn rule(&mut self, premise: &[i32], mut heads: Vec<i32>) -> Result<Reply> {
        heads.retain(|head| !premise.contains(head));
        let model = self.models.refute(premise, Some(&heads))?;
        let refutation = model.map(|model| self.witness(model, premise, &heads, true));
        let json = json!({"premise": self.names(premise), "conclusion": self.names(&heads)});
        let claims = heads.iter().map(|&head| Claim::new(premise.into(), vec![head])).collect_vec();
        self.verdict(premise, &self.show_all(&heads), &claims, refutation, json)
    }

    fn clause(&mut self, premise: &[i32], heads: &[i32]) -> Result<Reply> {
        let model = self.models.refute_clause(premise, heads)?;
        let refutation = model.map(|model| self.witness(model, premise, heads, false));
        let mut json = json!({"premise": self.names(premise)});
        let conclusion = if heads.is_empty() {
            json["conclusion"] = Value::Null;
            "false".into()
        } else {
            json["one_of"] = self.names(heads);
            heads.iter().map(|&head| self.variables.show_literal(head)).join(" | ")
        };
        self.verdict(
            premise,
            &conclusion,
            &[Claim::new(premise.into(), heads.into())],
            refutation,
            json,
        )
    }

    fn witness(&self, model: VarSet, premise: &[i32], heads: &[i32], needs_all: bool) -> Witness {
        let test = RowTest::new(&self.variables, premise, heads, needs_all);
        self.input.witness(model, |row| test.judge(row))
    }

    fn verdict(
        &mut self,
        premise: &[i32],
        conclusion: &str,
        claims: &[Claim],
        refutation: Option<Witness>,
        mut json: Value,
    ) -> Result<Reply> {
        let (shown, support) =
            (self.show_rule(premise, conclusion), self.support(premise, &mut json));
        let (ending, lines) = match refutation {
            None => {
                let mut lines = vec![format!("yes: {shown}")];
                lines.extend(self.argue(claims, &mut json)?);
                lines.extend(support.map(|rows| {
                    format!("the premise is in {}, and none refutes it", count(rows, "row"))
                }));
                json["holds"] = true.into();
                (Ending::Done, lines)
            }
            Some(witness) => {
                json["holds"] = false.into();
                witness.add_to(&mut json, &self.variables);
                let example = format!("counterexample: {}", witness.show(&self.variables));
                (Ending::No, vec![format!("no: {shown}"), example])
            }
        };
        Ok(Reply { ending, text: lines.join("\n  "), json })
    }

    /// The objects that have the premise, if they are listed. The JSON gets their number too.
    fn support(&self, premise: &[i32], json: &mut Value) -> Option<usize> {
        let support = self.input.data().and_then(|_| self.models.support(premise))?;
        json["support"] = support.into();
        Some(support)
    }

    /// The argument for valid `claims`, if the domain has clauses. The JSON gets it too.
    fn argue(&mut self, claims: &[Claim], json: &mut Value) -> Result<Vec<String>> {
        let Some(statements) = self.input.domain.statements() else { return Ok(Vec::new()) };
        let formula = statements.grouped();
        let switches = self.switches.get_or_insert_with(|| Switches::new(formula, &self.cancel));
        let reason = Reason::find(switches, statements, &self.variables, claims, &[])?;
        reason.add_to(json);
        Ok(reason.lines.into_iter().map(|line| line.text).collect())
    }

    /// Literals as a JSON list.
    fn names(&self, literals: &[i32]) -> Value {
        let name = |&literal: &i32| {
            let shift = if literal > 0 { 0 } else { self.variables.len() };
            self.literals.name(shift + models::position(&self.variables, literal))
        };
        literals.iter().map(name).collect()
    }

    fn show_all(&self, literals: &[i32]) -> String {
        if literals.is_empty() {
            return "true".into();
        }
        literals.iter().map(|&literal| self.variables.show_literal(literal)).join(", ")
    }

    fn show_rule(&self, premise: &[i32], conclusion: &str) -> String {
        match premise {
            [] => format!("-> {conclusion}"),
            _ => format!("{} -> {conclusion}", self.show_all(premise)),
        }
    }
}

impl fmt::Debug for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("input", &self.input).finish_non_exhaustive()
    }
}
