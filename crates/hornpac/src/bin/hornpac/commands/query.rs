//! `hornpac query`

use std::io::{self, BufRead};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hornpac::formats::{self, Vocabulary, printable};
use hornpac::{Answer, Cancel, Error, Explainer, Explanation, Oracle, Rule, VarSet};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::console::{self, count};
use crate::input::{Formula, Input, InputOptions};
use crate::options::{FindingsOptions, Style, seconds};
use crate::output::Output;
use crate::{Exit, stop};

#[derive(Args)]
pub struct Query {
    /// The formula, table or file of rules
    input: PathBuf,
    /// 'a, b -> c', 'a, b -> false', or 'a, b' for all that these imply [default: one on each line
    /// of standard input]
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Stop after this long; the answers so far are written
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

struct Desk<'a> {
    input: &'a Input,
    oracle: Box<dyn Oracle>,
    explainer: Option<(Explainer, &'a Formula)>,
}

struct Reply {
    exit: Exit,
    text: String,
    json: Value,
}

impl Query {
    pub fn run(self) -> Result<Exit> {
        let query = self.query.as_deref().filter(|&query| query != "-");
        ensure!(
            query.is_some() || self.input.as_os_str() != "-",
            "standard input cannot hold both the input and the queries"
        );
        let cancel = stop::within(&Cancel::new(), self.time_limit);
        let input = self.reading.load(&self.input)?;
        let output = Output::prepare(self.output.output.as_deref(), &[&self.input])?;
        let explain =
            |formula: &Formula| Explainer::new(&formula.cnf, input.vocabulary.numbers(), &cancel);
        let explainer = input.formula().map(explain).transpose()?.zip(input.formula());
        let mut desk = Desk { input: &input, oracle: input.oracle()?, explainer };
        desk.oracle.set_cancel(&cancel);
        let show = |reply: &Reply| match self.output.style() {
            Style::Text => reply.text.clone(),
            Style::Json => printable(&reply.json.to_string()).into(),
        };
        if let Some(query) = query {
            let reply = desk.answer(query)?;
            return output.write(|out| writeln!(out, "{}", show(&reply))).map(|()| reply.exit);
        }

        let mut worst = Exit::Done;
        output.write(|out| {
            for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
                let line = line?;
                let line = String::from_utf8_lossy(&line);
                let query = line.trim_start_matches('\u{feff}').trim();
                if query.is_empty() || query.starts_with('#') {
                    continue;
                }
                // One bad line gets its place among the answers, and does not cost the others.
                let reply = desk
                    .answer(query)
                    .with_context(|| format!("standard input:{number}"))
                    .unwrap_or_else(|error| {
                        let message = format!("{error:#}");
                        console::error(&message);
                        Reply {
                            exit: Exit::Failed,
                            text: format!("error: {}", printable(query)),
                            json: json!({"error": message}),
                        }
                    });
                worst = worst.max(reply.exit);
                writeln!(out, "{}", show(&reply))?;
                out.flush()?;
                if worst == Exit::TimeLimit {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(worst)
    }
}

impl Desk<'_> {
    fn answer(&mut self, query: &str) -> Result<Reply> {
        let reply = match self.input.vocabulary.parse_query(query)? {
            formats::Query::Rule(rule) => self.implication(&rule),
            formats::Query::Closure(set) => self.closure(&set),
            _ => bail!("this kind of query is not supported"),
        };
        match reply {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Cancelled)) => Ok(Reply {
                exit: Exit::TimeLimit,
                text: format!("stopped: {}", printable(query)),
                json: json!({"stopped": query}),
            }),
            reply => reply,
        }
    }

    fn closure(&mut self, set: &VarSet) -> Result<Reply> {
        let (closure, vocabulary) = (self.oracle.closure(set)?, &self.input.vocabulary);
        let rule = Rule::with_conclusion(set.iter(), closure.as_ref().map(VarSet::iter));
        let mut json = vocabulary.json(&rule);
        json["closure"] =
            json!(closure.map(|set| set.iter().map(|v| vocabulary.name(v)).collect_vec()));
        let mut text = vocabulary.show(&rule);
        if let Some(support) = self.support(&rule, &mut json) {
            text += &format!("  # support {support}");
        }
        Ok(Reply { exit: Exit::Done, text, json })
    }

    fn implication(&mut self, rule: &Rule) -> Result<Reply> {
        let vocabulary = &self.input.vocabulary;
        let (shown, mut json) = (vocabulary.show(rule), vocabulary.json(rule));
        let support = self.support(rule, &mut json);
        let (counterexample, reasons) = match &mut self.explainer {
            Some((explainer, formula)) => match explainer.explain(rule)? {
                Explanation::Counterexample(model) => (Some(model), Vec::new()),
                Explanation::Proof(proof) => {
                    (None, quote_clauses(formula, &proof, vocabulary, &mut json))
                }
            },
            None => match self.oracle.implies(rule)? {
                Answer::Refuted(model) => (Some(model), Vec::new()),
                Answer::Valid => (
                    None,
                    support
                        .map(|rows| {
                            format!("the premise is in {}, and none refutes it", count(rows, "row"))
                        })
                        .into_iter()
                        .collect(),
                ),
            },
        };
        json["holds"] = json!(counterexample.is_none());
        let Some(model) = counterexample else {
            let text = [format!("yes: {shown}")].into_iter().chain(reasons).join("\n  ");
            return Ok(Reply { exit: Exit::Done, text, json });
        };
        self.input.add_model(&mut json, &model);
        let text = format!("no: {shown}\n  counterexample: {}", self.input.show_model(&model));
        Ok(Reply { exit: Exit::No, text, json })
    }

    /// The rows that have the premise, if the input is a table. The JSON gets their number too.
    fn support(&self, rule: &Rule, json: &mut Value) -> Option<usize> {
        let support = self.input.table()?.support(rule.premise());
        json["support"] = support.into();
        Some(support)
    }
}

/// A line for each clause of a proof. The JSON gets them too.
fn quote_clauses(
    formula: &Formula,
    proof: &[usize],
    vocabulary: &Vocabulary,
    json: &mut Value,
) -> Vec<String> {
    let quote = |&index: &usize| {
        let (line, literals) = (formula.lines[index], formula.cnf.clause(index));
        let clause = vocabulary.show_clause(literals);
        (
            format!("line {line}: {clause}"),
            json!({"line": line, "literals": literals, "text": clause}),
        )
    };
    let (lines, objects): (Vec<String>, Vec<Value>) = proof.iter().map(quote).unzip();
    json["clauses"] = objects.into();
    lines
}
