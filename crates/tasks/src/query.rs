//! `query`: whether a rule holds and why, or what a set implies.

use std::fmt;
use std::io::{self, Write};

use hornpac_core::{Answer, Cancel, Oracle, Rule, VarSet};
use hornpac_formats::{Format, Query, printable};
use hornpac_sat::{Explainer, Explanation};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::context::Context;
use crate::domain::Statements;
use crate::error::{Error, Result, ResultExt, invalid};
use crate::findings::{Ending, Findings, lacks};
use crate::input::Input;
use crate::words::count;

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

/// Answers one query: a rule such as `a, b -> c`, or a set such as `a, b`.
pub fn query(input: &Input, query: &str, context: &Context) -> Result<Reply> {
    Queries::new(input, context)?.answer(query)
}

/// Answers many queries about one input. Later ones profit from earlier ones.
pub struct Queries {
    input: Input,
    oracle: Box<dyn Oracle>,
    /// Built for the first rule.
    explainer: Option<Explainer>,
    cancel: Cancel,
}

impl Queries {
    /// Ready for the first query.
    pub fn new(input: &Input, context: &Context) -> Result<Self> {
        let (mut oracle, cancel) = (input.domain.oracle()?, context.cancel.clone());
        oracle.set_cancel(&cancel);
        Ok(Self { input: input.clone(), oracle, explainer: None, cancel })
    }

    /// See [`query`].
    pub fn answer(&mut self, query: &str) -> Result<Reply> {
        let parsed = self.input.vocabulary().parse_query(query)?;
        let reply = self.cancel.check().map_err(Error::from).and_then(|()| match parsed {
            Query::Rule(rule) => self.implication(&rule),
            Query::Closure(set) => self.closure(&set),
            _ => Err(invalid!("this kind of query is not supported")),
        });
        Ok(reply.unless_cancelled()?.unwrap_or_else(|| Reply {
            ending: Ending::CutShort,
            text: format!("stopped: {}", printable(query)),
            json: json!({"stopped": query}),
        }))
    }

    fn closure(&mut self, set: &VarSet) -> Result<Reply> {
        let (closure, vocabulary) = (self.oracle.closure(set)?, self.input.vocabulary());
        let rule = Rule::with_conclusion(set.iter(), closure.as_ref().map(VarSet::iter));
        let (mut text, mut json) = (vocabulary.show(&rule), vocabulary.json(&rule));
        json["closure"] =
            json!(closure.map(|set| set.iter().map(|v| vocabulary.name(v)).collect_vec()));
        if let Some(support) = self.support(&rule, &mut json) {
            text += &format!("  # support {support}");
        }
        Ok(Reply { ending: Ending::Done, text, json })
    }

    fn implication(&mut self, rule: &Rule) -> Result<Reply> {
        let input = self.input.clone();
        let vocabulary = input.vocabulary();
        let (shown, mut json) = (vocabulary.show(rule), vocabulary.json(rule));
        let support = self.support(rule, &mut json);
        let verdict = match input.domain.statements() {
            Some(statements) => match self.explain(rule, statements)? {
                Explanation::Counterexample(model) => Err(model),
                Explanation::Proof(proof) => Ok(self.quote(statements, &proof, &mut json)),
            },
            None => match self.oracle.implies(rule)? {
                Answer::Refuted(model) => Err(model),
                Answer::Valid => Ok(Vec::from_iter(support.map(|rows| {
                    format!("the premise is in {}, and none refutes it", count(rows, "row"))
                }))),
            },
        };
        json["holds"] = json!(verdict.is_ok());
        let (ending, text) = match verdict {
            Ok(reasons) => {
                (Ending::Done, [format!("yes: {shown}")].into_iter().chain(reasons).join("\n  "))
            }
            Err(model) => {
                let witness = input.witness(model);
                witness.add_to(&mut json, vocabulary);
                (Ending::No, format!("no: {shown}\n  counterexample: {}", witness.show(vocabulary)))
            }
        };
        Ok(Reply { ending, text, json })
    }

    fn explain(&mut self, rule: &Rule, statements: &Statements) -> Result<Explanation> {
        let numbers = self.input.vocabulary().numbers();
        let explainer = match &mut self.explainer {
            Some(explainer) => explainer,
            none => none.insert(Explainer::new(&statements.cnf, numbers, &self.cancel)?),
        };
        Ok(explainer.explain(rule)?)
    }

    /// The objects that have the premise, if they are listed. The JSON gets their number too.
    fn support(&self, rule: &Rule, json: &mut Value) -> Option<usize> {
        let support = self.input.domain.objects()?.table.support(rule.premise());
        json["support"] = support.into();
        Some(support)
    }

    /// A line for each clause of a proof. The JSON gets them too.
    fn quote(&self, statements: &Statements, proof: &[usize], json: &mut Value) -> Vec<String> {
        let quote = |&index: &usize| {
            let (line, literals) = (statements.lines[index], statements.cnf.clause(index));
            let clause = self.input.vocabulary().show_clause(literals);
            (
                format!("line {line}: {clause}"),
                json!({"line": line, "literals": literals, "text": clause}),
            )
        };
        let (lines, objects): (Vec<String>, Vec<Value>) = proof.iter().map(quote).unzip();
        json["clauses"] = objects.into();
        lines
    }
}

impl fmt::Debug for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("input", &self.input).finish_non_exhaustive()
    }
}
