//! The rules under `where` that speak of single values: comparisons, sets and patterns.

use super::{Cursor, Parsed, Parser, Token, side::Side};
use crate::{
    error::Place,
    model::{Constraint, Expr, Kind, Node, Pattern, Relation, Test},
};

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
