//! An analysis as text and as JSON.

use std::io::{self, Write};

use hornpac_formats::printable;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Analysis, Finding, FindingKind};
use crate::commands::reason::Line;
use crate::runtime::{Arguments, mark_partial, thousands, write_partial, write_warnings};

pub(super) const STOPPED: &str = "not known, since the run was stopped";
pub(super) const NO_REASON: &str = "the run was stopped before its reason was found";
/// What a redundant statement without a reason is.
pub(super) const TAUTOLOGY: &str = "it holds whatever is selected";

impl Analysis {
    pub(super) fn label(&self, kind: FindingKind) -> &'static str {
        match kind {
            FindingKind::Void => "void",
            FindingKind::Core => "core",
            FindingKind::Dead => "dead",
            FindingKind::FalseOptional => "false-optional",
            FindingKind::AtomicSet => "atomic sets",
            FindingKind::Redundant if self.wanted.contains(&FindingKind::FalseOptional) => {
                "redundant constraints"
            }
            FindingKind::Redundant => "redundant clauses",
        }
    }

    /// What a finding is about.
    pub(super) fn subject(&self, finding: &Finding) -> String {
        match finding.statement.zip(self.wording()) {
            Some((statement, wording)) => printable(&wording.quote(statement)).into(),
            None => self.all.show_list(finding.features.iter().copied()),
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_partial(out, &self.input.left_out)?;
        write_warnings(out, self.input.warnings())?;
        writeln!(out, "features: {}", thousands(self.input.vocabulary().len()))?;
        let unexamined = self.unexamined();
        if !unexamined.is_empty() {
            let (number, names) = (thousands(unexamined.len()), self.all.show_list(unexamined));
            writeln!(out, "left out, and not examined ({number}): {names}")?;
        }
        for &kind in &self.wanted {
            let label = self.label(kind);
            let is_listed = matches!(kind, FindingKind::AtomicSet | FindingKind::Redundant)
                || self.options.explain;
            match self.of(kind).as_deref() {
                None => writeln!(out, "{label}: {STOPPED}")?,
                Some([]) if kind == FindingKind::Void => writeln!(out, "{label}: no")?,
                Some([]) => writeln!(out, "{label}: none")?,
                Some([void]) if kind == FindingKind::Void => {
                    writeln!(out, "{label}: yes, the model has no product")?;
                    return self.write_reasons(void, "  ", out);
                }
                Some(findings) if is_listed => {
                    writeln!(out, "{label} ({}):", thousands(findings.len()))?;
                    for finding in findings {
                        writeln!(out, "  {}", self.subject(finding))?;
                        self.write_reasons(finding, "    ", out)?;
                    }
                }
                Some(findings) => {
                    let names = findings.iter().map(|finding| self.subject(finding)).format(", ");
                    writeln!(out, "{label} ({}): {names}", thousands(findings.len()))?;
                }
            }
        }
        match self.hidden.as_ref().map(Vec::len) {
            None if self.is_stopped => writeln!(out, "hidden dependencies: {STOPPED}"),
            None if self.has_huge_groups() => {
                writeln!(out, "hidden dependencies: not counted, since the groups are too large")
            }
            None => Ok(()),
            Some(0) => writeln!(out, "hidden dependencies: none"),
            Some(some) => writeln!(
                out,
                "hidden dependencies: {}, which `learn --max-literals 2 --all-pairs --hidden` lists",
                thousands(some)
            ),
        }
    }

    pub(super) fn json(&self) -> Value {
        let names = |finding: &Finding| {
            finding.features.iter().map(|&feature| self.all.name(feature)).collect::<Value>()
        };
        let statement = |finding: &Finding| {
            finding.statement.zip(self.wording()).map(|(id, wording)| wording.json(id))
        };
        let list = |kind| {
            let item = |finding: &Finding| match kind {
                FindingKind::AtomicSet => names(finding),
                _ => statement(finding).unwrap_or_else(|| names(finding)[0].take()),
            };
            self.of(kind).map(|findings| findings.into_iter().map(item).collect_vec())
        };
        let mut object = json!({
            "format_version": 1,
            "features": self.input.vocabulary().len(),
            "void": self.count(FindingKind::Void).map(|found| found > 0),
            "core": list(FindingKind::Core),
            "dead": list(FindingKind::Dead),
            "false_optional": list(FindingKind::FalseOptional),
            "atomic_sets": list(FindingKind::AtomicSet),
            "redundant": list(FindingKind::Redundant),
            "hidden_dependencies": self.hidden.as_ref().map(Vec::len),
            "stopped": self.is_stopped,
            "warnings": self.input.warnings(),
            "origin": self.input.origin(self.arguments()).json(),
        });
        mark_partial(&mut object, &self.input.left_out);
        let unexamined = self.unexamined();
        if !unexamined.is_empty() {
            object["left_out"]["features"] = unexamined.len().into();
            object["unexamined"] =
                unexamined.into_iter().map(|feature| self.all.name(feature)).collect();
        }
        if self.options.explain {
            let mut reasons = Vec::new();
            for finding in &self.findings {
                for (claim, reason) in &finding.reasons {
                    let mut entry = json!({"kind": finding.kind.to_string(), "claim": claim});
                    match statement(finding) {
                        Some(statement) => entry["constraint"] = statement,
                        None if finding.kind == FindingKind::AtomicSet => {}
                        None => entry["feature"] = names(finding).get(0).cloned().into(),
                    }
                    reason.add_to(&mut entry);
                    reasons.push(entry);
                }
            }
            object["reasons"] = reasons.into();
            if self.findings.iter().any(|finding| self.lacks_reasons(finding)) {
                object["reasons_stopped"] = true.into();
            }
        }
        object
    }

    fn arguments(&self) -> Arguments {
        Arguments::default()
            .flag("--explain", self.options.explain)
            .each("--fail-on", &self.options.fail_on)
    }

    fn write_reasons(
        &self,
        finding: &Finding,
        indent: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.lacks_reasons(finding) {
            return writeln!(out, "{indent}{NO_REASON}");
        }
        explanation(finding).iter().try_for_each(|line| writeln!(out, "{indent}{}", line.text))
    }
}

/// The lines that explain a finding.
pub(super) fn explanation(finding: &Finding) -> Vec<Line> {
    let mut lines = Vec::new();
    for (claim, reason) in &finding.reasons {
        if matches!(finding.kind, FindingKind::AtomicSet | FindingKind::FalseOptional) {
            lines.push(format!("because {claim}").into());
            lines.extend(
                reason
                    .lines
                    .iter()
                    .map(|line| Line { text: format!("  {}", line.text), ..line.clone() }),
            );
        } else if reason.is_empty() {
            lines.push(TAUTOLOGY.to_owned().into());
        } else {
            lines.extend(reason.lines.iter().cloned());
        }
    }
    lines
}
