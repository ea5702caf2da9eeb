//! Reading a formula: DIMACS, a feature model, or a file of rules.

use std::sync::Arc;

use hornpac_formats::{
    Dimacs, Heading, InputFormat, LeftOut, ModelFile, RuleFile, Source, UvlStyle, Vocabulary,
    has_dimacs_ending,
};

use super::ReadOptions;
use crate::context::Context;
use crate::domain::{Formula, Statements};
use crate::error::{Result, invalid, require};
use crate::files::Role;
use crate::input::Input;

const STANDARD_INPUT: [&str; 2] = ["standard input", "/dev/stdin"];

/// A formula whose vocabulary is yet to be chosen.
pub(super) struct FormulaFile {
    pub(super) statements: Statements,
    pub(super) vocabulary: Vocabulary,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
    imports: Vec<Source>,
    is_open_ended: bool,
    declares_vocabulary: bool,
    left_out: LeftOut,
    uvl: UvlStyle,
}

impl FormulaFile {
    fn new(statements: Statements, vocabulary: Vocabulary, warnings: Vec<String>) -> Self {
        let (notes, imports, left_out, uvl) = Default::default();
        Self {
            statements,
            vocabulary,
            notes,
            warnings,
            imports,
            is_open_ended: false,
            declares_vocabulary: false,
            left_out,
            uvl,
        }
    }

    pub(super) fn into_input(
        self,
        (format, source): (InputFormat, Source),
        chosen: Vocabulary,
        options: &ReadOptions,
    ) -> Result<Input> {
        let Self { statements, imports, is_open_ended, left_out, uvl, .. } = self;
        let is_listed = self.declares_vocabulary || options.project.is_some();
        let chosen = if options.negated { chosen.with_negations() } else { chosen };
        let domain = Formula::new(statements.into(), chosen, options.solver)?;
        let file = Some((format, [source].into_iter().chain(imports).collect()));
        Ok(Input { file, is_open_ended, is_listed, left_out, uvl, ..Input::new("", domain) })
    }
}

impl ReadOptions {
    pub(super) fn read_formula(
        &self,
        format: InputFormat,
        source: &Source,
        context: &Context,
    ) -> Result<FormulaFile> {
        match format {
            InputFormat::Rules => self.read_rules(source),
            _ if format.is_feature_model() => self.read_model(format, source, context),
            _ => self.read_dimacs(source),
        }
    }

    fn read_model(
        &self,
        format: InputFormat,
        source: &Source,
        context: &Context,
    ) -> Result<FormulaFile> {
        let model = ModelFile::read(source, format, self.boolean_part)?;
        let Dimacs { cnf, lines, .. } = model.formula();
        let statements = Statements { cnf, lines, encoding: Some(Arc::new(model.encoding)) };
        let mut file = FormulaFile::new(statements, model.vocabulary, model.warnings);
        for (path, source) in model.imports {
            context.files.enter(&path, Role::Input)?;
            file.imports.push(source);
        }
        Ok(FormulaFile { left_out: model.left_out, uvl: model.style, ..file })
    }

    fn read_rules(&self, source: &Source) -> Result<FormulaFile> {
        let (mut rules, mut notes) = (RuleFile::read(source)?, Vec::new());
        if rules.heading.is_addition {
            let remark = "these rules are only what `compile` has added to a formula; `compile --format dimacs` writes the whole";
            require!(self.only_describes, "{}: {remark}", source.name());
            notes.push(remark.into());
        }
        if self.negated {
            rules = rules.with_negations();
        } else if rules.has_apparent_negations() {
            notes.push(
                "`not a` is a variable of its own here; with --negated it is the negation of `a`"
                    .into(),
            );
        }
        let statements = Statements::of_rules(&rules)?;
        let file =
            FormulaFile::new(statements, rules.vocabulary.without_negations(), rules.warnings);
        Ok(FormulaFile {
            notes,
            is_open_ended: !rules.declares_vocabulary,
            left_out: rules.heading.left_out,
            ..file
        })
    }

    fn read_dimacs(&self, source: &Source) -> Result<FormulaFile> {
        let (dimacs, name) = (Dimacs::read(source)?, source.name());
        let is_said =
            self.format.is_some() || has_dimacs_ending(source) || STANDARD_INPUT.contains(&name);
        require!(
            dimacs.has_header || is_said,
            "{name}:{}: without a `p cnf` header, these numbers may be clauses or a table; choose with --input-format",
            dimacs.lines.first().unwrap_or(&1)
        );
        let mut notes = Vec::new();
        if let (Some(projection), None) = (dimacs.projection, &self.project) {
            if dimacs.vocabulary.is_empty() && !self.only_describes {
                let line = dimacs.projection_line.unwrap_or(1);
                return Err(invalid!(
                    "{name}:{line}: the file's projection leaves no variable; --project all takes them all"
                ));
            }
            notes.push(format!("{projection}; --project all takes them all"));
        }
        let statements = Statements { cnf: dimacs.cnf, lines: dimacs.lines, encoding: None };
        Ok(FormulaFile {
            notes,
            declares_vocabulary: dimacs.declares_vocabulary,
            left_out: Heading::of_dimacs(source)?.left_out,
            ..FormulaFile::new(statements, dimacs.vocabulary, dimacs.warnings)
        })
    }
}
