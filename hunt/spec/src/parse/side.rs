//! The sides of a comparison: expressions, strings, characters and tuples.

use super::{Cursor, Parsed, Parser, Token, term::Term};
use crate::{
    error::Place,
    model::{Condition, Expr, Kind, Node, Part, Relation, VarId, fingerprint},
};

#[derive(Clone)]
pub enum Side {
    Value(Term),
    Quoted(String),
    Tuple(Group),
}

/// Sides with commas between them, as in the middle of `1 <= N, M <= 50`.
pub type Group = Vec<(Side, Place)>;

/// The type of a side, which decides what it can be compared with.
#[derive(Clone, Copy, PartialEq)]
enum SideType<'a> {
    Number,
    /// A cell of a grid with these characters.
    Cell(&'a [char]),
    Text,
    Letter,
}

impl Side {
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Value(term) => term.expr.vars(),
            Self::Quoted(_) => Vec::new(),
            Self::Tuple(places) => places.iter().flat_map(|(side, _)| side.vars()).collect(),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.vars().is_empty()
    }

    /// The variable, if the side is just one.
    pub fn var(&self) -> Option<VarId> {
        match self {
            Self::Value(Term { expr: Expr::Var(var), .. }) => Some(*var),
            _ => None,
        }
    }
}

impl Parser {
    pub(super) fn group(&mut self, cursor: &mut Cursor) -> Parsed<Group> {
        let mut sides = Vec::new();
        while sides.is_empty() || cursor.eat(",") {
            let start = cursor.place();
            let inside = cursor.peek_parenthesised();
            if inside.is_none_or(|inside| inside.outside_brackets(&[","]).is_empty()) {
                sides.push(self.single_side(cursor)?);
                continue;
            }
            let mut places = Vec::new();
            while cursor.eat(if places.is_empty() { "(" } else { "," }) {
                places.push(self.single_side(cursor)?);
            }
            cursor.expect(")")?;
            sides.push((Side::Tuple(places), cursor.since(start)));
        }
        Ok(sides)
    }

    fn single_side(&mut self, cursor: &mut Cursor) -> Parsed<(Side, Place)> {
        let start = cursor.place();
        let side = match cursor.peek(0).cloned() {
            Some(Token::Quoted(text)) => {
                cursor.take();
                Side::Quoted(text)
            }
            _ => Side::Value(self.side(cursor)?),
        };
        Ok((side, cursor.since(start)))
    }

    pub(super) fn compare(
        &self,
        a: &(Side, Place),
        relation: Relation,
        b: &(Side, Place),
        place: Place,
    ) -> Parsed<Condition> {
        if let (Side::Tuple(left), Side::Tuple(right)) = (&a.0, &b.0) {
            return self.compare_tuples(left, relation, right, place);
        }
        let left = self.typed(a, &b.0)?;
        let right = self.typed(b, &a.0)?;
        let is_unordered =
            |side: &Side| matches!(self.side_type(side), SideType::Cell(_) | SideType::Text);
        if matches!(relation, Relation::Less | Relation::AtMost)
            && (is_unordered(&a.0) || is_unordered(&b.0))
        {
            return place
                .refuse("characters of a grid, and strings, are compared with `=` and `!=` only");
        }
        for (own, (other, place)) in [(&left, (&right, b.1)), (&right, (&left, a.1))] {
            let is_other_a_real_constant =
                matches!(other.expr, Expr::Const(_)) && other.decimals > 0;
            if let Expr::Var(var) = &own.expr
                && own.decimals == 0
                && is_other_a_real_constant
            {
                let name = &self.model.vars[*var].name;
                return place.refuse(format!(
                    "`{name}` is an integer; for a real number, add a rule such as `decimals({name}) = 3`"
                ));
            }
        }
        let decimals = left.decimals.max(right.decimals);
        Ok(Condition::Compare(left.scaled(decimals), relation, right.scaled(decimals)))
    }

    /// Tuples are ordered by the first place in which they differ.
    fn compare_tuples(
        &self,
        left: &[(Side, Place)],
        relation: Relation,
        right: &[(Side, Place)],
        place: Place,
    ) -> Parsed<Condition> {
        if left.len() != right.len() {
            return place
                .refuse("these tuples differ in length; within one, put a space after each comma");
        }
        let first = |relation| self.compare(&left[0], relation, &right[0], place);
        if left.len() == 1 {
            return first(relation);
        }
        let rest = self.compare_tuples(&left[1..], relation, &right[1..], place)?;
        Ok(match relation {
            Relation::Equal => Condition::all([first(relation)?, rest]),
            Relation::Differs => Condition::any([first(relation)?, rest]),
            Relation::Less | Relation::AtMost => Condition::any([
                first(Relation::Less)?,
                Condition::all([first(Relation::Equal)?, rest]),
            ]),
        })
    }

    fn side_type(&self, side: &Side) -> SideType<'_> {
        let Some(var) = side.var() else { return SideType::Number };
        match (self.part(var), self.model.letters(var)) {
            (Part::Text, _) => SideType::Text,
            (Part::Letter(_), _) => SideType::Letter,
            (Part::Number, []) => SideType::Number,
            (Part::Number, letters) => SideType::Cell(letters),
        }
    }

    /// Converts a side to a numeric term, if it can be compared with `other`. Quoted text can be
    /// compared only with a string, a character or a cell.
    fn typed(&self, (side, place): &(Side, Place), other: &Side) -> Parsed<Term> {
        let text = match (side, self.side_type(other)) {
            (Side::Tuple(_), _) => return place.refuse("a tuple is compared with a tuple"),
            (Side::Quoted(text), _) => text,
            (Side::Value(term), side_type)
                if side_type == self.side_type(side) || matches!(other, Side::Quoted(_)) =>
            {
                return Ok(term.clone());
            }
            (Side::Value(_), SideType::Cell(letters)) => {
                return place.refuse(format!(
                    "expected a character of the grid, in quotes, such as '{}'",
                    letters[0]
                ));
            }
            (Side::Value(term), SideType::Number) => {
                // For a cell, converting the other side gives the better message.
                if !matches!(self.side_type(side), SideType::Cell(_)) {
                    self.require_number(term, *place)?;
                }
                return Ok(term.clone());
            }
            (Side::Value(term), _) if self.side_type(side) == SideType::Number => {
                return Ok(term.clone());
            }
            (Side::Value(_), _) => {
                return place.refuse(
                    "a string, a character of one and a cell are not compared with each other",
                );
            }
        };
        let value = match (self.side_type(other), text.parse::<char>()) {
            (SideType::Number, _) => {
                return place.refuse(
                    "a character is compared with a number; only a grid `of \"...\"` and a name \
                     with a pattern hold characters",
                );
            }
            (SideType::Cell(letters), letter) => {
                let index = letters.iter().position(|own| Ok(own) == letter.as_ref());
                let letters = String::from_iter(letters);
                let cause = format!("'{text}' is not among the grid's characters, \"{letters}\"");
                index.ok_or_else(|| place.mistake(cause))? as i128
            }
            (SideType::Letter, Ok(letter)) => u32::from(letter).into(),
            (SideType::Letter, Err(_)) => return place.refuse("expected one character"),
            (SideType::Text, Ok(_)) if let Some(name) = self.long_string_with_index(other) => {
                return place.refuse(format!(
                    "`{name}` with one index is a whole string; for a character, write `{name}[t][i]`"
                ));
            }
            (SideType::Text, _) => fingerprint(text),
        };
        Ok(Expr::Const(value).into())
    }

    /// The name of a string that is written with an index, and is neither a character nor a word.
    fn long_string_with_index(&self, side: &Side) -> Option<&str> {
        let written = &self.model.vars[side.var()?];
        let Kind::Lookup(lookup) = &written.kind else { return None };
        let string = &self.model.vars[lookup.of];
        let is_long = !matches!(string.pattern.as_ref()?.root, Node::Class(_) | Node::Either(_));
        (is_long && written.name != string.name).then_some(&string.name)
    }

    /// Parses a constant that `var` can be compared with, and returns it as `var` would store it.
    pub(super) fn constant(&mut self, var: VarId, cursor: &mut Cursor) -> Parsed<i64> {
        let operands_left = self.operands_left;
        let constant = self.single_side(cursor)?;
        self.operands_left = operands_left;
        let own = (Side::Value(self.term_of(var)), constant.1);
        match self.compare(&own, Relation::Equal, &constant, constant.1)? {
            Condition::Compare(Expr::Var(_), _, Expr::Const(value))
                if value.abs() <= i64::MAX.into() =>
            {
                Ok(value as i64)
            }
            _ => constant.1.refuse("expected a constant of at most 64 bits"),
        }
    }
}
