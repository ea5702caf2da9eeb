//! How two versions differ, and how that is written.

use std::io::{self, Write};

use hornpac_core::{Rule, Status, VarSet};
use hornpac_formats::{Format, LeftOut, Origin, Vocabulary};
use itertools::Itertools;
use serde_json::{Value, json};

use super::products::Edit;
use crate::commands::reason::Reason;
use crate::runtime::{
    Ending, Findings, count, lacks, mark_partial, write_json, write_partial, write_warnings,
};

/// What only one version has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changes {
    /// The names that count in both, in this version's order.
    pub shared: Vocabulary,
    /// The names that the other lacks.
    pub variables: Vec<String>,
    /// Rules over the shared names that are valid here and refuted there.
    pub rules: Vec<Rule>,
    /// If examples were asked for: for each rule, a product of the other version that breaks it.
    pub counterexamples: Vec<VarSet>,
    /// If examples were asked for: the names in a product that the other version lacks, if any.
    pub product: Option<Vec<String>>,
    /// If reasons were asked for: why each rule holds here, and why the other version lacks the product.
    pub(super) reasons: Vec<Reason>,
    pub(super) objection: Option<Objection>,
}

/// Why a version does not have a product.
#[derive(Clone, Debug)]
pub(super) enum Objection {
    /// It has no such features, or only abstract ones.
    Lacks(Vec<String>),
    Forbids(Reason),
}

/// How two versions differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// What was removed and lost.
    pub old: Changes,
    /// What was added and gained.
    pub new: Changes,
    /// How complete the lists of rules are.
    pub status: Status,
    /// What happened to the products, if they were compared to the end.
    pub edit: Option<Edit>,
    pub(super) compares_products: bool,
    pub(super) gives_examples: bool,
    /// Whether it was stopped before all reasons were found.
    pub(super) lacks_reasons: bool,
    /// Whether the user has chosen the variables.
    pub(super) is_projected: bool,
    pub(super) left_out: LeftOut,
    pub(super) origin: Origin,
    pub(super) meaning: String,
    /// The warnings about the two files.
    pub(super) about_inputs: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl Changes {
    /// The variables that a product has. Any negations are left out.
    fn members(&self, product: &VarSet) -> Vec<usize> {
        product.iter().filter(|&variable| self.shared.literal(variable) > 0).collect()
    }

    fn show(&self, product: &VarSet) -> String {
        format!("{{{}}}", self.shared.show_list(self.members(product)))
    }

    fn names(&self, product: &VarSet) -> Value {
        self.members(product).into_iter().map(|variable| self.shared.name(variable)).collect()
    }

    fn json_rules(&self) -> Vec<Value> {
        let mut rules = self.rules.iter().map(|rule| self.shared.json(rule)).collect_vec();
        for (rule, product) in rules.iter_mut().zip(&self.counterexamples) {
            rule["counterexample"] = self.names(product);
        }
        for (rule, reason) in rules.iter_mut().zip(&self.reasons) {
            reason.add_to(rule);
        }
        rules
    }

    fn json_objection(&self) -> Option<Value> {
        let (lacking, reason) = match self.objection.as_ref()? {
            Objection::Lacks(names) => (&names[..], &Reason::default()),
            Objection::Forbids(reason) => (&[][..], reason),
        };
        let mut object = json!({"lacking": lacking});
        reason.add_to(&mut object);
        Some(object)
    }
}

fn write_reason(reason: &Reason, version: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "  because in the {version} version:")?;
    reason.lines.iter().try_for_each(|line| writeln!(out, "    {}", line.text))
}

impl Findings for Difference {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(out, &self.json()),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        let is_empty = |side: &Changes| side.variables.is_empty() && side.rules.is_empty();
        match self.edit {
            Some(Edit::Refactoring) => Ending::Done,
            Some(_) => Ending::No,
            None if self.status == Status::Stopped => Ending::CutShort,
            None if !is_empty(&self.old) || !is_empty(&self.new) => Ending::No,
            // Samples that show no difference do not prove that there is none.
            None if matches!(self.status, Status::Pac(_)) => Ending::CutShort,
            None => Ending::Done,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Difference {
    fn status_word(&self) -> String {
        if self.status.given_up().is_empty() { self.status.to_string() } else { "partial".into() }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Self { old, new, meaning, .. }, status) = (self, self.status_word());
        write_partial(out, &self.left_out)?;
        writeln!(out, "# {status}, over {}: {meaning}", count(old.shared.len(), "shared name"))?;
        write_warnings(out, &self.about_inputs)?;
        let scope = if self.is_projected { "over the chosen variables, " } else { "" };
        match self.edit {
            Some(edit) => writeln!(out, "edit: {edit}; {scope}{}", edit.meaning())?,
            None if self.compares_products => {
                writeln!(out, "edit: not known, since the run was stopped")?;
            }
            None => {}
        }
        let sides = [(old, "lost", "old", "new"), (new, "gained", "new", "old")];
        for (side, change, _, other) in sides {
            let all = side.shared.whole();
            let list =
                |names: &[String]| all.show_list(names.iter().filter_map(|name| all.get(name)));
            if let Some(product) = &side.product {
                writeln!(out, "{change} product: {{{}}}", list(product))?;
            }
            match &side.objection {
                Some(Objection::Lacks(names)) => {
                    writeln!(out, "  because the {other} version has no {}", list(names))?;
                }
                Some(Objection::Forbids(reason)) => write_reason(reason, other, out)?,
                None => {}
            }
        }
        for (side, change) in [(old, "removed"), (new, "added")] {
            let all = side.shared.whole();
            for name in &side.variables {
                writeln!(out, "{change}: {}", all.show_list(all.get(name)))?;
            }
        }
        for (side, change, own, other) in sides {
            for (place, rule) in side.rules.iter().enumerate() {
                writeln!(out, "{change}: {}", side.shared.show(rule))?;
                if let Some(product) = side.counterexamples.get(place) {
                    writeln!(out, "  broken by the {other} product {}", side.show(product))?;
                }
                if let Some(reason) = side.reasons.get(place) {
                    write_reason(reason, own, out)?;
                }
            }
        }
        if self.lacks_reasons {
            writeln!(out, "stopped before all reasons were found")?;
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let mut object = json!({
            "format_version": 1,
            "status": self.status_word(),
            "completeness": self.meaning,
            "shared": self.old.shared.len(),
            "removed": self.old.variables,
            "added": self.new.variables,
            "lost": self.old.json_rules(),
            "gained": self.new.json_rules(),
            "warnings": self.about_inputs,
            "origin": self.origin.json(),
        });
        if self.compares_products {
            object["edit"] = json!(self.edit.map(|edit| edit.to_string()));
        }
        if self.gives_examples {
            object["lost_product"] = json!(self.old.product);
            object["gained_product"] = json!(self.new.product);
        }
        for (side, key) in
            [(&self.old, "lost_product_reason"), (&self.new, "gained_product_reason")]
        {
            if let Some(objection) = side.json_objection() {
                object[key] = objection;
            }
        }
        if self.lacks_reasons {
            object["reasons_stopped"] = true.into();
        }
        mark_partial(&mut object, &self.left_out);
        if let Some(measured) = self.status.worst_given_up() {
            object["status_of_rest"] = json!(self.status.to_string());
            object["measured"] = json!(measured);
            object["left_out"]["distributions"] =
                self.status.given_up().iter().map(|(own, _)| own.to_string()).collect();
        }
        object
    }
}
