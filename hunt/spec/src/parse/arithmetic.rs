//! Expressions.

use super::{Cursor, MAX_OPERANDS, Parsed, Parser, Token};
use crate::{
    error::Place,
    model::{Expr, Kind, ListId, Op, Picked},
};

impl Parser {
    /// One side of a comparison. It may be a cell of a grid of characters.
    pub(super) fn side(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = cursor.place();
        self.operands_left = MAX_OPERANDS;
        let expr = self.sum(cursor)?;
        if matches!(expr, Expr::Var(_)) {
            Ok(expr)
        } else {
            self.as_number(expr, cursor.since(start))
        }
    }

    /// An expression that is known by the time that a row of `list` is read.
    pub(super) fn count(
        &mut self,
        cursor: &mut Cursor,
        list: ListId,
        picked: Option<Picked>,
    ) -> Parsed<Expr> {
        let start = cursor.place();
        self.operands_left = MAX_OPERANDS;
        let expr = self.number(cursor)?;
        let place = cursor.since(start);
        for var in expr.vars().into_iter().map(|var| &self.model.vars[var]) {
            let name = &var.name;
            if !var.is_stored() {
                return place.refuse(format!("`{name}` can stand in a rule, but not in a count"));
            }
            if !self.model.encloses(var.list, list) {
                return place
                    .refuse(format!("`{name}` has many values here, since it is in a list"));
            }
            let covers = |own: Picked| {
                picked.is_some_and(|here| here.choice == own.choice && here.mask & !own.mask == 0)
            };
            if !var.picked.is_none_or(covers) {
                return place.refuse(format!(
                    "`{name}` is only on some lines of its `one of`, so it may be missing here"
                ));
            }
        }
        Ok(expr)
    }

    /// A numeric expression within another.
    pub(super) fn number(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = cursor.place();
        let expr = self.sum(cursor)?;
        self.as_number(expr, cursor.since(start))
    }

    fn as_number(&self, expr: Expr, place: Place) -> Parsed<Expr> {
        match expr.vars().into_iter().find(|&var| !self.model.letters(var).is_empty()) {
            Some(var) => place
                .refuse(format!("`{}` is a character, not a number", self.model.vars[var].name)),
            None => Ok(expr),
        }
    }

    fn sum(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let mut expr = self.product(cursor)?;
        while let Some(op) = operator(cursor, &[("+", Op::Add), ("-", Op::Sub)]) {
            expr = expr.with(op, self.product(cursor)?);
        }
        Ok(expr)
    }

    fn product(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let mut expr = self.power(cursor)?;
        loop {
            let place = cursor.place();
            // As in `2N` and `N(N-1)`.
            let is_implicit = cursor.is_joined(0)
                && matches!(cursor.peek(0), Some(Token::Name(_) | Token::Symbol("(")));
            let written = operator(cursor, &[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)]);
            let Some(op) = written.or(is_implicit.then_some(Op::Mul)) else { return Ok(expr) };
            let right = self.power(cursor)?;
            if op != Op::Mul && right == Expr::Const(0) {
                return cursor.since(place).refuse("this divides by zero");
            }
            expr = expr.with(op, right);
        }
    }

    fn power(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let Some(left) = self.operands_left.checked_sub(1) else {
            return cursor
                .place()
                .refuse(format!("an expression has at most {MAX_OPERANDS} parts"));
        };
        self.operands_left = left;
        if cursor.eat("-") {
            return Ok(Expr::Const(0).with(Op::Sub, self.power(cursor)?));
        }
        let base = self.operand(cursor)?;
        if !cursor.eat("^") {
            return Ok(base);
        }
        let start = cursor.place();
        let exponent =
            if cursor.eat("{") { self.enclosed(cursor, "}")? } else { self.power(cursor)? };
        if matches!(exponent, Expr::Const(..0)) {
            return cursor
                .since(start)
                .refuse("values are integers, so an exponent cannot be negative");
        }
        Ok(base.with(Op::Pow, exponent))
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = cursor.place();
        match cursor.peek(0).cloned() {
            Some(Token::Number(value)) => {
                cursor.take();
                Ok(Expr::Const(value))
            }
            _ if cursor.eat("(") => self.enclosed(cursor, ")"),
            _ if cursor.eat("|") => match cursor.peek(0) {
                Some(Token::Name(name)) if self.strings.contains(name) => self.length(cursor, "|"),
                _ => Ok(Expr::Abs(self.enclosed(cursor, "|")?.into())),
            },
            Some(Token::Name(name)) if cursor.has(1, "(") && FUNCTIONS.contains(&name.as_str()) => {
                cursor.take();
                cursor.take();
                self.call(&name, cursor, start)
            }
            Some(Token::Name(name)) if cursor.has(1, "(") && !self.names.contains_key(&name) => {
                start.refuse(format!(
                    "there is no function `{name}`; there are {}",
                    FUNCTIONS.join(", ")
                ))
            }
            Some(Token::Name(name)) => {
                let var = self.name(cursor)?;
                if self.model.vars[var].kind == Kind::Text {
                    return start.refuse(format!(
                        "`{name}` is a string, since it has a pattern; its length is `len({name})`"
                    ));
                }
                Ok(Expr::Var(if cursor.has(0, "[") { self.cell(var, cursor, start)? } else { var }))
            }
            _ => start.refuse("expected a number or a name"),
        }
    }

    pub(super) fn enclosed(&mut self, cursor: &mut Cursor, close: &str) -> Parsed<Expr> {
        let expr = self.number(cursor)?;
        cursor.expect(close)?;
        Ok(expr)
    }

    fn length(&mut self, cursor: &mut Cursor, close: &str) -> Parsed<Expr> {
        let place = cursor.place();
        let var = self.name(cursor)?;
        if self.model.vars[var].kind != Kind::Text {
            let name = &self.model.vars[var].name;
            return place.refuse(format!(
                "`{name}` is not a string; give it a pattern, such as `{name} in [a-z]+`"
            ));
        }
        cursor.expect(close)?;
        Ok(Expr::Var(var))
    }

    /// What follows a function's name and its `(`.
    fn call(&mut self, function: &str, cursor: &mut Cursor, start: Place) -> Parsed<Expr> {
        match function {
            "len" => self.length(cursor, ")"),
            "abs" => Ok(Expr::Abs(self.enclosed(cursor, ")")?.into())),
            "min" | "max" => {
                let mut expr = self.number(cursor)?;
                if !cursor.has(0, ",") {
                    return cursor.place().refuse(format!(
                        "`{function}` takes two or more values; \
                 a rule on a list already holds for each of its values"
                    ));
                }
                while cursor.eat(",") {
                    expr = expr.with(
                        if function == "min" { Op::Min } else { Op::Max },
                        self.number(cursor)?,
                    );
                }
                cursor.expect(")")?;
                Ok(expr)
            }
            _ if self.in_layout => {
                start.refuse(format!("`{function}` can stand in a rule, but not in a count"))
            }
            "sum" => self.total(cursor, start).map(Expr::Var),
            "count" => self.occurrences(cursor, start),
            "border" => self.border(cursor, start).map(Expr::Var),
            _ => self.index(cursor, start).map(Expr::Var),
        }
    }
}

const FUNCTIONS: [&str; 8] = ["len", "sum", "count", "border", "index", "min", "max", "abs"];

fn operator(cursor: &mut Cursor, operators: &[(&str, Op)]) -> Option<Op> {
    let &(_, op) = operators.iter().find(|(symbol, _)| cursor.has(0, symbol))?;
    cursor.take();
    Some(op)
}
