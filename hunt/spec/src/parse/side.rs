//! The sides of a comparison: expressions, and the characters of a grid.

use super::{Cursor, Parsed, Parser, Token};
use crate::{
    error::Place,
    model::{Expr, Relation, VarId},
};

#[derive(Clone)]
pub enum Side {
    Value(Expr),
    Quoted(String),
}

/// Sides with commas between them, as in the middle of `1 <= N, M <= 50`.
pub type Group = Vec<(Side, Place)>;

impl Side {
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Value(expr) => expr.vars(),
            Self::Quoted(_) => Vec::new(),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.vars().is_empty()
    }
}

impl Parser {
    pub(super) fn group(&mut self, cursor: &mut Cursor) -> Parsed<Group> {
        let mut sides = Vec::new();
        while sides.is_empty() || cursor.eat(",") {
            sides.push(self.quoted_or(cursor, Self::side)?);
        }
        Ok(sides)
    }

    fn quoted_or(
        &mut self,
        cursor: &mut Cursor,
        expression: fn(&mut Self, &mut Cursor) -> Parsed<Expr>,
    ) -> Parsed<(Side, Place)> {
        let start = cursor.place();
        let side = match cursor.peek(0).cloned() {
            Some(Token::Quoted(text)) => {
                cursor.take();
                Side::Quoted(text)
            }
            _ => Side::Value(expression(self, cursor)?),
        };
        Ok((side, cursor.since(start)))
    }

    pub(super) fn compare(
        &mut self,
        a: &(Side, Place),
        relation: Relation,
        b: &(Side, Place),
        place: Place,
    ) -> Parsed<()> {
        let (left, right) = (self.typed(a, &b.0)?, self.typed(b, &a.0)?);
        let vars = [left.vars(), right.vars()].concat();
        let has_letters = vars.iter().any(|&var| !self.model.letters(var).is_empty());
        if has_letters && matches!(relation, Relation::Less | Relation::AtMost) {
            return place.refuse("characters are compared with `=` and `!=` only");
        }
        let guards = self.guards(&vars);
        if guards.iter().any(|own| guards.iter().any(|&other| own.excludes(other))) {
            return place.refuse("these names are never on the same line of their `one of`, so the rule would never apply");
        }
        self.require(left, relation, right, place)
    }

    /// A side as an expression. A character is one only beside the cell of a grid that has it.
    fn typed(&self, (side, place): &(Side, Place), other: &Side) -> Parsed<Expr> {
        let letters_of = |side: &Side| match side {
            Side::Value(Expr::Var(var)) => self.model.letters(*var),
            _ => &[],
        };
        let letters = letters_of(other);
        match side {
            Side::Value(expr) if letters.is_empty() || letters == letters_of(side) => {
                Ok(expr.clone())
            }
            Side::Value(_) => place.refuse(format!(
                "expected a character of the grid, in quotes, such as '{}'",
                letters[0]
            )),
            Side::Quoted(_) if letters.is_empty() => place.refuse(
                "a character is compared with a number; only a grid `of \"...\"` holds characters",
            ),
            Side::Quoted(text) => {
                match letters.iter().position(|letter| letter.to_string() == *text) {
                    Some(index) => Ok(Expr::Const(index as i128)),
                    None => place.refuse(format!(
                        "'{text}' is not among the grid's characters, \"{}\"",
                        String::from_iter(letters)
                    )),
                }
            }
        }
    }

    /// A constant that `var` could equal.
    pub(super) fn constant(&mut self, var: VarId, cursor: &mut Cursor) -> Parsed<i64> {
        let (side, place) = self.quoted_or(cursor, Self::number)?;
        match self.typed(&(side, place), &Side::Value(Expr::Var(var)))? {
            Expr::Const(value) if value.abs() <= i64::MAX.into() => Ok(value as i64),
            _ => place.refuse("expected a constant of at most 64 bits"),
        }
    }
}
