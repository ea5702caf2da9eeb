//! Reading a formula: DIMACS, a feature model, or a file of rules.

use std::sync::Arc;

use hornpac_formats::{Dimacs, Heading, InputFormat, ModelFile, RuleFile, Source, Vocabulary};

use super::{Input, ReadOptions};
use crate::domain::{Formula, Statements};
use crate::runtime::{Context, Result, Role, require};

const STANDARD_INPUT: [&str; 2] = ["standard input", "/dev/stdin"];

impl ReadOptions {
    pub(super) fn read_formula(
        &self,
        format: Option<InputFormat>,
        source: Source,
        context: &Context,
    ) -> Result<Input> {
        let mut input = match format {
            Some(InputFormat::Rules) => self.read_rules(source)?,
            Some(model) if model.is_feature_model() => self.read_model(model, source, context)?,
            _ => self.read_dimacs(source, format.is_some())?,
        };
        input.is_listed |= self.project.is_some();
        input.warnings.extend(self.unused_without_table(true));
        Ok(input)
    }

    fn formula(&self, statements: Statements, vocabulary: Vocabulary) -> Formula {
        Formula::new(statements.into(), vocabulary, self.solver)
    }

    fn read_model(&self, format: InputFormat, source: Source, context: &Context) -> Result<Input> {
        let model = ModelFile::read(&source, format, self.boolean_part)?;
        let Dimacs { cnf, lines, .. } = model.formula();
        let ModelFile { encoding, vocabulary, imports, style, left_out, warnings, .. } = model;
        let statements = Statements { cnf, lines, encoding: Some(Arc::new(encoding)) };
        let input = Input::new(source.name(), self.formula(statements, vocabulary));
        let mut sources = vec![source];
        for (path, import) in imports {
            context.files.enter(&path, Role::Input)?;
            sources.push(import);
        }
        Ok(Input { file: Some((format, sources.into())), warnings, left_out, uvl: style, ..input })
    }

    fn read_rules(&self, source: Source) -> Result<Input> {
        let (mut rules, mut notes) = (RuleFile::read(&source)?, Vec::new());
        if rules.heading.is_addition {
            let remark = "these rules are only what `compile` has added to a formula; `compile --format dimacs` writes the whole";
            require!(self.only_describes, "{}: {remark}", source.name());
            notes.push(remark.into());
        }
        if self.negated {
            rules = rules.with_negations();
        } else if rules.has_apparent_negations() {
            let remark =
                "`not a` is a variable of its own here; with --negated it is the negation of `a`";
            notes.push(remark.into());
        }
        let domain =
            self.formula(Statements::of_rules(&rules)?, rules.vocabulary.without_negations());
        Ok(Input {
            notes,
            warnings: rules.warnings,
            is_open_ended: !rules.declares_vocabulary,
            left_out: rules.heading.left_out,
            ..Input::of_file(InputFormat::Rules, source, domain)
        })
    }

    /// `is_said` tells whether an option, the ending or a header says that it is DIMACS.
    fn read_dimacs(&self, source: Source, is_said: bool) -> Result<Input> {
        let (dimacs, name) = (Dimacs::read(&source)?, source.name());
        require!(
            dimacs.has_header || is_said || STANDARD_INPUT.contains(&name),
            "{name}:{}: without a `p cnf` header, these numbers may be clauses or a table; choose with --input-format",
            dimacs.lines.first().unwrap_or(&1)
        );
        let mut notes = Vec::new();
        if let (Some(projection), None) = (dimacs.projection, &self.project) {
            require!(
                !dimacs.vocabulary.is_empty() || self.only_describes,
                "{name}:{}: the file's projection leaves no variable; --project all takes them all",
                dimacs.projection_line.unwrap_or(1)
            );
            notes.push(format!("{projection}; --project all takes them all"));
        }
        let statements = Statements { cnf: dimacs.cnf, lines: dimacs.lines, encoding: None };
        Ok(Input {
            notes,
            warnings: dimacs.warnings,
            is_listed: dimacs.declares_vocabulary,
            left_out: Heading::of_dimacs(&source)?.left_out,
            ..Input::of_file(
                InputFormat::Dimacs,
                source,
                self.formula(statements, dimacs.vocabulary),
            )
        })
    }
}
