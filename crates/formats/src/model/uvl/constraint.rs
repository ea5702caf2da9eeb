//! UVL's constraints, by precedence climbing. From tight to loose: `!`, `&`, `|`, `=>`, `<=>`.

use hornpac_features::{Expression, Place};

use super::tokens::{Cursor, Token, show};
use crate::model::Builder;
use crate::{Error, Result, limits};

/// From loose to tight. Each groups to the left, as in UVL's grammar.
const OPERATORS: [&str; 4] = ["<=>", "=>", "|", "&"];
/// Numbers and text come into a constraint only through these.
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// Adds a constraint of a file whose features have `prefix` in front of their names.
pub(super) fn add(
    tokens: &[Token<'_>],
    file: usize,
    prefix: &str,
    builder: &mut Builder,
) -> Result<()> {
    let (text, cursor) = (show(tokens), Cursor::new(tokens));
    let place = Place { file, line: cursor.line() };
    if tokens.iter().any(|token| COMPARISONS.contains(&token.text)) {
        return builder.drop_constraint(&text, place);
    }
    let mut parser = Parser { cursor, prefix, builder };
    let (expression, _) = parser.expression(0)?;
    parser.cursor.end("`&`, `|`, `=>` or `<=>`")?;
    builder.model.add_constraint(expression, text, place);
    Ok(())
}

/// An expression and its depth.
type Parsed = (Expression, usize);

struct Parser<'p, 'a> {
    cursor: Cursor<'p, 'a>,
    prefix: &'p str,
    builder: &'p Builder,
}

impl Parser<'_, '_> {
    /// An expression whose operators have at least the rank `loosest`.
    fn expression(&mut self, loosest: usize) -> Result<Parsed> {
        let mut left = self.operand()?;
        while let Some(rank) =
            (loosest..OPERATORS.len()).find(|&rank| self.cursor.eat(OPERATORS[rank]))
        {
            let right = self.expression(rank + 1)?;
            left = self.limited(combine(left, OPERATORS[rank], right))?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Parsed> {
        let mut negations = 0;
        while self.cursor.eat("!") {
            negations += 1;
        }
        let mut operand = if self.cursor.eat("(") {
            let inner = self.expression(0)?;
            if !self.cursor.eat(")") {
                return Err(self.cursor.expected("`&`, `|`, `=>`, `<=>` or `)`"));
            }
            inner
        } else {
            (self.feature()?, 0)
        };
        for _ in 0..negations {
            operand = self.limited((Expression::Not(operand.0.into()), operand.1 + 1))?;
        }
        Ok(operand)
    }

    #[inline(never)] // It would enlarge each frame of the recursion.
    fn feature(&mut self) -> Result<Expression> {
        let line = self.cursor.line();
        let name = self.prefix.to_owned() + &self.cursor.name()?.join(".");
        self.builder.find(&name, line).map(Expression::Feature)
    }

    fn limited(&self, parsed: Parsed) -> Result<Parsed> {
        if parsed.1 > limits::NESTING {
            Err(Error::too_deep(self.cursor.line()))
        } else {
            Ok(parsed)
        }
    }
}

/// A run of `&` or of `|` is one level.
fn combine((mut left, depth): Parsed, operator: &str, (right, right_depth): Parsed) -> Parsed {
    if let (Expression::And(parts), "&") | (Expression::Or(parts), "|") = (&mut left, operator) {
        parts.push(right);
        return (left, depth.max(right_depth + 1));
    }
    let expression = match operator {
        "&" => Expression::And(vec![left, right]),
        "|" => Expression::Or(vec![left, right]),
        "=>" => Expression::Implies(Box::new([left, right])),
        _ => Expression::Equivalent(Box::new([left, right])),
    };
    (expression, depth.max(right_depth) + 1)
}
