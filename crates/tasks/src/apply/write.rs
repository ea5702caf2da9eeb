//! What rules say about a table, as text, JSON and CSV. Each rule is put into words only once.

use std::io::{self, Write};

use hornpac_formats::{cell, printable};
use itertools::Itertools;
use serde_json::json;

use super::Applied;
use super::block::Tally;
use crate::findings::write_warnings;
use crate::words::{count, floor};

impl Tally {
    /// The share of the rows with the premise that keep the rule, if there are any.
    fn confidence(self) -> Option<f64> {
        (self.support > 0).then(|| (self.support - self.broken) as f64 / self.support as f64)
    }
}

impl Applied {
    fn shown(&self) -> (Vec<String>, Vec<String>) {
        let names =
            (0..self.vocabulary.len()).map(|attribute| self.vocabulary.show_list([attribute]));
        (self.rules.iter().map(|rule| self.vocabulary.show(rule)).collect(), names.collect())
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, names) = self.shown();
        if self.is_stopped {
            writeln!(out, "# stopped: only the first {} were read", count(self.rows, "row"))?;
        }
        writeln!(out, "# {}", self.headline())?;
        write_warnings(out, &self.warnings)?;
        self.listed.for_each(|breach| {
            let name =
                breach.name.map(|name| format!("{}, ", printable(&name))).unwrap_or_default();
            writeln!(out, "row {} ({name}line {})", breach.row, breach.line)?;
            breach.rules.iter().try_for_each(|&rule| writeln!(out, "  breaks: {}", rules[rule]))?;
            let implied = breach.implied.iter().map(|&attribute| &*names[attribute]);
            match implied.chain(breach.is_contradictory.then_some("false")).join(", ") {
                nothing if nothing.is_empty() => Ok(()),
                implied => writeln!(out, "  implied: {implied}"),
            }
        })?;
        writeln!(out, "rules:")?;
        rules.iter().zip(&self.tallies).try_for_each(|(rule, tally)| {
            let confidence = tally
                .confidence()
                .map(|it| format!(", confidence {}", floor(it)))
                .unwrap_or_default();
            writeln!(out, "  {rule}  # support {}{confidence}", tally.support)
        })
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, names) = self.shown();
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(["row", "line", "name", "breaks", "implied"])?;
        self.listed.for_each(|breach| {
            let cells = [
                breach.row.to_string(),
                breach.line.to_string(),
                breach.name.unwrap_or_default(),
                breach.rules.iter().map(|&rule| &rules[rule]).join("; "),
                breach.implied.iter().map(|&attribute| &names[attribute]).join(", "),
            ];
            Ok(writer.write_record(cells.map(|text| cell::escape(&text).into_owned()))?)
        })?;
        writer.flush()
    }

    pub(super) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let text = |value: serde_json::Value| printable(&value.to_string()).into_owned();
        let rules = self.rules.iter().map(|rule| text(self.vocabulary.json(rule))).collect_vec();
        let names = self.vocabulary.names().map(|name| text(name.into())).collect_vec();
        writeln!(out, "{{\n  \"format_version\": 1,\n  \"stopped\": {},", self.is_stopped)?;
        writeln!(out, "  \"total_rows\": {},\n  \"breaking_rows\": {},", self.rows, self.breaking)?;
        write!(out, "  \"warnings\": {},\n  \"rules\": [", text(json!(self.warnings)))?;
        for (place, (rule, tally)) in self.rules.iter().zip(&self.tallies).enumerate() {
            let mut object = self.vocabulary.json(rule);
            (object["support"], object["confidence"], object["broken"]) =
                (json!(tally.support), json!(tally.confidence()), json!(tally.broken));
            write!(out, "{}\n    {}", if place == 0 { "" } else { "," }, text(object))?;
        }
        write!(out, "\n  ],\n  \"rows\": [")?;
        let mut comma = "";
        self.listed.for_each(|breach| {
            writeln!(out, "{}", std::mem::replace(&mut comma, ","))?;
            write!(out, r#"    {{"row":{},"line":{},"name":{},"breaks":[{}],"implied":[{}],"contradictory":{}}}"#,

                breach.row,
                breach.line,
                text(breach.name.into()),
                breach.rules.iter().map(|&rule| &rules[rule]).format(","),
                breach.implied.iter().map(|&attribute| &names[attribute]).format(","),
                breach.is_contradictory,
            )
        })?;
        writeln!(out, "\n  ]\n}}")
    }
}
