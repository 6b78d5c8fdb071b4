//! The rules under `where` that speak of single values: comparisons, sets and patterns.

use super::{Cursor, Parsed, Parser, Token};
use crate::{
    error::Place,
    model::{Constraint, Expr, Kind, Node, Pattern, Relation, Test, VarId},
};

/// Each symbol, its relation, and whether the sides swap.
const RELATIONS: [(&str, Relation, bool); 6] = [
    ("<", Relation::Less, false),
    ("<=", Relation::AtMost, false),
    ("=", Relation::Equal, false),
    ("!=", Relation::Differs, false),
    (">=", Relation::AtMost, true),
    (">", Relation::Less, true),
];

#[derive(Clone)]
enum Side {
    Value(Expr),
    Quoted(String),
}

/// The names that this rule makes strings: `S, T in [a-z]+`, or `S in {"yes", "no"}`.
pub fn string_names(cursor: &Cursor) -> Vec<String> {
    let (mut cursor, mut names) = (cursor.clone(), Vec::new());
    while let Some(Token::Name(name)) = cursor.take() {
        names.push(name);
        if cursor.eat("in") {
            let is_set_of_words =
                cursor.has(0, "{") && matches!(cursor.peek(1), Some(Token::Quoted(_)));
            return if is_set_of_words || matches!(cursor.peek(0), Some(Token::Pattern(_))) {
                names
            } else {
                Vec::new()
            };
        }
        if !cursor.eat(",") {
            break;
        }
    }
    Vec::new()
}

impl Parser {
    pub(super) fn rule(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let place = cursor.rest();
        if !string_names(cursor).is_empty() {
            self.string_rule(cursor, place)?;
        } else if !self.structure(cursor, place)? {
            let first = self.group(cursor)?;
            if cursor.eat("in") {
                self.membership(&first, cursor, place)?
            } else {
                self.chain(first, cursor, place)?
            }
        }
        cursor.expect_end()
    }

    /// Sides with commas between them, as in the middle of `1 <= N, M <= 50`.
    fn group(&mut self, cursor: &mut Cursor) -> Parsed<Vec<(Side, Place)>> {
        let mut sides = Vec::new();
        loop {
            let start = cursor.place();
            let side = match cursor.peek(0).cloned() {
                Some(Token::Quoted(text)) => {
                    cursor.take();
                    Side::Quoted(text)
                }
                _ => Side::Value(self.side(cursor)?),
            };
            sides.push((side, cursor.since(start)));
            if !cursor.eat(",") {
                return Ok(sides);
            }
        }
    }

    fn chain(
        &mut self,
        mut left: Vec<(Side, Place)>,
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<()> {
        let next_relation =
            |cursor: &Cursor| RELATIONS.into_iter().find(|(symbol, ..)| cursor.has(0, symbol));
        if next_relation(cursor).is_none() {
            return cursor.place().refuse("expected `<`, `<=`, `=`, `!=`, `>=`, `>` or `in`");
        }
        while let Some((_, relation, is_swapped)) = next_relation(cursor) {
            cursor.take();
            let mut right = self.group(cursor)?;
            // In `1 <= N <= 100, 1 <= M <= 50` the comma starts another rule.
            let is_constant = |(side, _): &(Side, Place)| match side {
                Side::Value(expr) => expr.vars().is_empty(),
                Side::Quoted(_) => true,
            };
            let is_two_rules = right.len() > 1
                && next_relation(cursor).is_some_and(|(_, next, _)| {
                    right.iter().any(is_constant)
                        || matches!(next, Relation::Equal | Relation::Differs)
                });
            let next_left = if is_two_rules { right.split_off(1) } else { right.clone() };
            for a in &left {
                for b in &right {
                    let (a, b) = if is_swapped { (b, a) } else { (a, b) };
                    self.compare(a, relation, b, place)?;
                }
            }
            left = next_left;
        }
        Ok(())
    }

    fn compare(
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
        let start = cursor.place();
        let side = match cursor.peek(0).cloned() {
            Some(Token::Quoted(text)) => {
                cursor.take();
                Side::Quoted(text)
            }
            _ => Side::Value(self.number(cursor)?),
        };
        let place = cursor.since(start);
        match self.typed(&(side, place), &Side::Value(Expr::Var(var)))? {
            Expr::Const(value) if value.abs() <= i64::MAX.into() => Ok(value as i64),
            _ => place.refuse("expected a constant of at most 64 bits"),
        }
    }

    /// `x in {0, 2, 4}` or `x in 1..N`, from after `in`.
    fn membership(
        &mut self,
        group: &[(Side, Place)],
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<()> {
        let start = cursor.clone();
        for member in group {
            *cursor = start.clone();
            if let Some(Token::Pattern(_)) = cursor.peek(0) {
                return member.1.refuse("only a name can have a pattern");
            }
            if !cursor.eat("{") {
                let lo = (Side::Value(self.side(cursor)?), start.place());
                cursor.expect("..")?;
                let hi = (Side::Value(self.side(cursor)?), start.place());
                self.compare(&lo, Relation::AtMost, member, place)?;
                self.compare(member, Relation::AtMost, &hi, place)?;
                continue;
            }
            let Side::Value(Expr::Var(var)) = member.0 else {
                return member.1.refuse("expected a name before `in`");
            };
            let mut set = Vec::new();
            while set.is_empty() || cursor.eat(",") {
                self.operands_left = super::MAX_OPERANDS;
                set.push(self.constant(var, cursor)?);
            }
            cursor.expect("}")?;
            set.sort_unstable();
            set.dedup();
            let (list, guards) = (self.model.vars[var].list, self.guards(&[var]));
            self.model.lists[list].checks.push(self.model.constraints.len());
            self.add_constraint(Constraint {
                place,
                test: Test::Among(var, set),
                list,
                vars: vec![var],
                guards,
            })?;
        }
        Ok(())
    }

    fn string_rule(&mut self, cursor: &mut Cursor, place: Place) -> Parsed<()> {
        let mut vars = vec![self.name(cursor)?];
        while cursor.eat(",") {
            vars.push(self.name(cursor)?);
        }
        cursor.expect("in")?;
        let start = cursor.place();
        let written = cursor.take();
        let words = if written == Some(Token::Symbol("{")) { words(cursor)? } else { Vec::new() };
        for var in vars {
            let root = match &written {
                Some(Token::Pattern(text)) => self.pattern(text, start, Some(var))?.root,
                _ => Node::Either(words.clone()),
            };
            if self.model.vars[var].pattern.is_some() || self.model.vars[var].kind != Kind::Text {
                return place
                    .refuse(format!("`{}` already has a pattern", self.model.vars[var].name));
            }
            let (least, most) = root.lengths();
            self.imply(Expr::Const(0), Relation::AtMost, Expr::Var(var), place)?;
            self.imply(least, Relation::AtMost, Expr::Var(var), place)?;
            self.imply(Expr::Var(var), Relation::AtMost, most, place)?;
            self.model.vars[var].pattern = Some(Pattern::new(place, root));
        }
        Ok(())
    }
}

/// The rest of `{"yes", "no"}`, each word as a pattern.
fn words(cursor: &mut Cursor) -> Parsed<Vec<Node>> {
    let mut words = Vec::new();
    while words.is_empty() || cursor.eat(",") {
        let place = cursor.place();
        let Some(Token::Quoted(word)) = cursor.take() else {
            return place.refuse("expected a word in quotes");
        };
        words.push(Node::Sequence(word.chars().map(|c| Node::Class(vec![c])).collect()));
    }
    cursor.expect("}")?;
    Ok(words)
}
