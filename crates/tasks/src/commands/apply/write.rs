//! What rules say about a table, as text, JSON and CSV. Each rule is put into words only once.

use std::io::{self, Write};

use hornpac_formats::{cell, printable};
use itertools::Itertools;
use serde_json::json;

use super::Applied;
use super::block::{Counts, Tally};
use super::spool::Breach;
use crate::runtime::{count, floor, write_warnings};

impl Tally {
    /// Of the rows that have the premise and decide the rule, the share that keeps it.
    fn confidence(self) -> Option<f64> {
        let decided = self.support - self.undecided;
        (decided > 0).then(|| (decided - self.broken) as f64 / decided as f64)
    }
}

impl Breach {
    fn unseen_cells(&self) -> impl Iterator<Item = String> {
        self.unseen.iter().map(|cell| format!("unseen: {}", printable(cell)))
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
            writeln!(out, "# stopped: only the first {} were read", count(self.counts.all, "row"))?;
        }
        self.headlines().iter().try_for_each(|line| writeln!(out, "# {line}"))?;
        write_warnings(out, &self.warnings)?;
        self.listed.for_each(|breach| {
            let name = breach.name.as_ref().map(|name| format!("{}, ", printable(name)));
            writeln!(out, "row {} ({}line {})", breach.row, name.unwrap_or_default(), breach.line)?;
            breach.unseen_cells().try_for_each(|cell| writeln!(out, "  {cell}"))?;
            breach.rules.iter().try_for_each(|&rule| writeln!(out, "  breaks: {}", rules[rule]))?;
            if breach.is_contradictory {
                writeln!(out, "  contradictory: no further attribute would mend it")?;
            } else if !breach.implied.is_empty() {
                let implied = breach.implied.iter().map(|&attribute| &names[attribute]);
                writeln!(out, "  implied: {}", implied.format(", "))?;
            }
            Ok(())
        })?;
        writeln!(out, "rules:")?;
        for (place, (rule, tally)) in rules.iter().zip(&self.tallies).enumerate() {
            write!(out, "  {rule}  # support {}", tally.support)?;
            if tally.undecided > 0 {
                write!(out, ", undecided {}", tally.undecided)?;
            }
            if let Some(confidence) = tally.confidence() {
                write!(out, ", confidence {}", floor(confidence))?;
            }
            if let Some(&saved) = self.saved.get(&place) {
                write!(out, " (saved confidence {})", floor(saved))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, names) = self.shown();
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(["row", "line", "name", "breaks", "implied"])?;
        self.listed.for_each(|breach| {
            let cells = [
                breach.row.to_string(),
                breach.line.to_string(),
                printable(breach.name.as_deref().unwrap_or_default()).into_owned(),
                breach
                    .unseen_cells()
                    .chain(breach.rules.iter().map(|&rule| rules[rule].clone()))
                    .join("; "),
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
        let Counts { all, breaking, unseen, undecided, .. } = self.counts;
        writeln!(out, "  \"total_rows\": {all},\n  \"breaking_rows\": {breaking},")?;
        writeln!(out, "  \"unseen_rows\": {unseen},\n  \"undecided\": {undecided},")?;
        write!(out, "  \"warnings\": {},\n  \"rules\": [", text(json!(self.warnings)))?;
        for (place, (rule, tally)) in self.rules.iter().zip(&self.tallies).enumerate() {
            let mut object = self.vocabulary.json(rule);
            (object["support"], object["confidence"], object["broken"]) =
                (json!(tally.support), json!(tally.confidence()), json!(tally.broken));
            object["undecided"] = tally.undecided.into();
            if let Some(&saved) = self.saved.get(&place) {
                object["saved_confidence"] = saved.into();
            }
            write!(out, "{}\n    {}", if place == 0 { "" } else { "," }, text(object))?;
        }
        write!(out, "\n  ],\n  \"rows\": [")?;
        let mut comma = "";
        self.listed.for_each(|breach| {
            writeln!(out, "{}", std::mem::replace(&mut comma, ","))?;
            write!(out, r#"    {{"row":{},"line":{},"name":{},"breaks":[{}],"unseen":{},"implied":[{}],"contradictory":{}}}"#,
                breach.row,
                breach.line,
                text(breach.name.into()),
                breach.rules.iter().map(|&rule| &rules[rule]).format(","),
                text(breach.unseen.into()),
                breach.implied.iter().map(|&attribute| &names[attribute]).format(","),
                breach.is_contradictory,
            )
        })?;
        writeln!(out, "\n  ]\n}}")
    }
}
