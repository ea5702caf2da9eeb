//! Rules as CSV, which has no notes: a negation is `¬a`.

use itertools::Itertools;

use super::RuleFile;
use super::literals::Literal;
use super::parse::{assemble, named};
use crate::syntax::{self, NEGATION, Token};
use crate::{Dialect, Error, Heading, Result, Source, cell};

pub(super) fn read(source: &Source, is_known: &dyn Fn(&str) -> bool) -> Result<RuleFile> {
    if Dialect::datalog_column(source).is_some() {
        return Err(Error::new(Dialect::Datalog.refusal()));
    }
    let records = source.records().collect::<Result<Vec<_>>>()?;
    let columns = records.iter().enumerate().find_map(|(place, record)| {
        let column = |name| record.cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        let has_supports = column("support").is_some();
        Some((place, column("premise")?, column("conclusion")?, record.cells.len(), has_supports))
    });
    let (header, premise, conclusion, width, has_supports) =
        columns.ok_or_else(|| Error::new("expected the columns `premise` and `conclusion`"))?;
    let confidence =
        records[header].cells.iter().position(|cell| cell.eq_ignore_ascii_case("confidence"));
    // Rules with supports are a table's, all of whose attributes are names.
    let is_name = |name: &str| has_supports || (name != NEGATION && is_known(name));
    let rule = |cells: &csv::StringRecord| {
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(Error::new("more cells than columns; put quotes round a list of names"));
        }
        let side = |column| match cells.get(column).unwrap_or_default() {
            // Spreadsheets take these for truth values, and write them in capitals.
            "FALSE" => Ok(vec![Token::False]),
            "TRUE" => Ok(vec![Token::True]),
            text => syntax::tokens(cell::unescape(text)).map(|tokens| signed(tokens, &is_name)),
        };
        let figure =
            confidence.and_then(|column| cells.get(column)).map(|cell| cell.replace(',', "."));
        Ok(named(&side(premise)?, &side(conclusion)?)?.with_confidence(figure.as_deref()))
    };
    let rules = records[header + 1..].iter().map(|record| {
        Ok((record.line, rule(&record.cells).map_err(|error| error.on_line(record.line))?))
    });
    let file = assemble(source, Heading::default(), rules.collect::<Result<_>>()?);
    let literal =
        |signed: &str| Literal { name: signed[1..].into(), is_negated: signed.starts_with('-') };
    let literals = file.vocabulary.names().map(literal).collect_vec();
    if literals.iter().any(|literal| literal.is_negated) {
        return Ok(file.over_literals(&literals));
    }
    let names = literals.into_iter().map(|literal| Some(literal.name));
    Ok(RuleFile { vocabulary: crate::Vocabulary::new(names), ..file })
}

/// The tokens with `+` before each name, and `-` before each that is negated.
fn signed(tokens: Vec<Token>, is_name: &dyn Fn(&str) -> bool) -> Vec<Token> {
    let (mut tokens, mut signed) = (tokens.into_iter().peekable(), Vec::new());
    while let Some(token) = tokens.next() {
        let name = match (token, tokens.peek()) {
            (Token::Name(sign), Some(Token::Quoted(name))) if sign == NEGATION => {
                let negated = format!("-{name}");
                tokens.next();
                negated
            }
            (Token::Name(name), _) => match name.strip_prefix(NEGATION).map(str::trim_start) {
                Some(rest) if !rest.is_empty() && !is_name(&name) => format!("-{rest}"),
                _ => format!("+{name}"),
            },
            (Token::Quoted(name), _) => format!("+{name}"),
            (other, _) => {
                signed.push(other);
                continue;
            }
        };
        signed.push(Token::Quoted(name));
    }
    signed
}
