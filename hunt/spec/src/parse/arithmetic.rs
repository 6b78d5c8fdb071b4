//! Parses arithmetic expressions, by recursive descent.

use super::{Cursor, MAX_OPERANDS, Parsed, Parser, Scope, Token, pasted, term::Term};
use crate::{
    error::Place,
    model::{Expr, Kind, Op, Part, Picked, VarId},
};

pub const FUNCTIONS: [&str; 8] = ["len", "sum", "count", "border", "index", "min", "max", "abs"];

impl Parser {
    /// One side of a comparison. It may be a string or a character.
    pub(super) fn side(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let start = cursor.place();
        self.operands_left = MAX_OPERANDS;
        let term = self.sum(cursor)?;
        if !matches!(term.expr, Expr::Var(_)) {
            self.require_number(&term, cursor.since(start))?;
        }
        Ok(term)
    }

    /// Parses an integer expression whose variables are all read before the values of `scope`.
    pub(super) fn count(&mut self, cursor: &mut Cursor, scope: Scope) -> Parsed<Expr> {
        let start = cursor.place();
        let term = self.known_number(cursor, scope)?;
        whole(term, cursor.since(start))
    }

    pub(super) fn known_number(&mut self, cursor: &mut Cursor, scope: Scope) -> Parsed<Term> {
        let start = cursor.place();
        self.operands_left = MAX_OPERANDS;
        let term = self.number(cursor)?;
        let place = cursor.since(start);
        for var in term.expr.vars().into_iter().map(|var| &self.model.vars[var]) {
            let name = &var.name;
            if !var.is_stored()
                && !self
                    .counters
                    .iter()
                    .any(|counter| counter.list == var.list && var.kind == Kind::Index)
            {
                return place.refuse(format!("`{name}` can stand in a rule, but not in a count"));
            }
            if !self.model.encloses(var.list, scope.list) {
                return place
                    .refuse(format!("`{name}` has many values here, since it is in a list"));
            }
            let covers = |own: Picked| {
                scope
                    .picked
                    .is_some_and(|here| here.choice == own.choice && here.mask & !own.mask == 0)
            };
            if !var.picked.is_none_or(covers) {
                return place.refuse(format!(
                    "`{name}` is only on some lines of its `one of`, so it may be missing here"
                ));
            }
        }
        Ok(term)
    }

    pub(super) fn integer(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = cursor.place();
        let term = self.number(cursor)?;
        whole(term, cursor.since(start))
    }

    /// A numeric expression within another.
    pub(super) fn number(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let start = cursor.place();
        let term = self.sum(cursor)?;
        self.require_number(&term, cursor.since(start))?;
        Ok(term)
    }

    pub(super) fn require_number(&self, term: &Term, place: Place) -> Parsed<()> {
        for var in term.expr.vars() {
            let name = &self.model.vars[var].name;
            match self.part(var) {
                Part::Text => {
                    return place.refuse(format!(
                        "`{name}` is a string, since it has a pattern; its length is `len({name})`"
                    ));
                }
                Part::Number if self.model.letters(var).is_empty() => {}
                _ => return place.refuse(format!("`{name}` is a character, not a number")),
            }
        }
        Ok(())
    }

    /// Whether a variable stands for a number, a string or a character of one.
    pub(super) fn part(&self, var: VarId) -> &Part {
        match &self.model.vars[var].kind {
            Kind::Lookup(lookup) => &lookup.part,
            _ => &Part::Number,
        }
    }

    fn sum(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let mut term = self.product(cursor)?;
        loop {
            let start = cursor.place();
            let Some(op) = operator(cursor, &[("+", Op::Add), ("-", Op::Sub)]) else {
                return Ok(term);
            };
            term = combined(term, op, self.product(cursor)?, cursor.since(start))?;
        }
    }

    fn product(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let mut term = self.power(cursor)?;
        loop {
            let start = cursor.place();
            // As in `2N` and `N(N-1)`.
            let is_implicit = cursor.is_joined(0)
                && matches!(cursor.peek(0), Some(Token::Name(_) | Token::Symbol("(")));
            let written = operator(cursor, &[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)]);
            let Some(op) = written.or(is_implicit.then_some(Op::Mul)) else { return Ok(term) };
            term = combined(term, op, self.power(cursor)?, cursor.since(start))?;
        }
    }

    /// Bounds the size of an expression, and with it the depth of the parser's recursion.
    pub(super) fn spend_operand(&mut self, cursor: &Cursor) -> Parsed<()> {
        let cause =
            || cursor.place().mistake(format!("an expression has at most {MAX_OPERANDS} parts"));
        self.operands_left = self.operands_left.checked_sub(1).ok_or_else(cause)?;
        Ok(())
    }

    fn power(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        self.spend_operand(cursor)?;
        let start = cursor.place();
        if cursor.eat("-") {
            return combined(Expr::Const(0).into(), Op::Sub, self.power(cursor)?, start);
        }
        let base = self.operand(cursor)?;
        if !cursor.eat("^") {
            return Ok(base);
        }
        let start = cursor.place();
        let exponent = self.power(cursor)?;
        combined(base, Op::Pow, exponent, cursor.since(start))
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let start = cursor.place();
        match cursor.take() {
            Some(Token::Number(value)) => {
                if !self.is_in_set {
                    pasted::refuse_flattened_power(value, start.text(&self.model.source), start)?;
                }
                Ok(Expr::Const(value).into())
            }
            Some(Token::Real { digits, decimals }) => {
                Ok(Term { expr: Expr::Const(digits), decimals })
            }
            Some(Token::Symbol("(")) => self.enclosed(cursor, ")"),
            Some(Token::Symbol("{")) => self.enclosed(cursor, "}"),
            Some(Token::Symbol("|")) => self.between_bars(cursor, start),
            Some(Token::Name(name)) if name == "\\frac" => {
                let above = self.braced(cursor)?;
                combined(above, Op::Div, self.braced(cursor)?, cursor.since(start))
            }
            Some(Token::Name(name)) if FUNCTIONS.contains(&name.as_str()) && cursor.eat("(") => {
                self.function(&name, cursor, start)
            }
            Some(Token::Name(name)) => self.named_operand(&name, cursor, start),
            _ => start.refuse("expected a number or a name"),
        }
    }

    fn named_operand(&mut self, name: &str, cursor: &mut Cursor, start: Place) -> Parsed<Term> {
        if !self.names.contains_key(name) {
            if let Some(index) = self.free_index(name, start)? {
                return Ok(index.into());
            }
            if let Some(counter) = self.counter(name, start)? {
                return Ok(counter.into());
            }
            if let Ok(truth) = name.parse::<bool>() {
                return Ok(Expr::Const(truth.into()).into());
            }
            if cursor.has(0, "(") {
                let functions = FUNCTIONS.join(", ");
                return start
                    .refuse(format!("there is no function `{name}`; there are {functions}"));
            }
        }
        let var = self.named(name, start)?;
        let whole = if self.model.vars[var].kind == Kind::Text { Part::Text } else { Part::Number };
        let var = self.reference(var, whole, cursor, start)?;
        Ok(self.term_of(var))
    }

    pub(super) fn term_of(&self, var: VarId) -> Term {
        Term { expr: Expr::Var(var), decimals: self.model.vars[var].notation.decimals() }
    }

    fn braced(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        cursor.expect("{")?;
        self.enclosed(cursor, "}")
    }

    pub(super) fn enclosed(&mut self, cursor: &mut Cursor, close: &str) -> Parsed<Term> {
        let term = self.number(cursor)?;
        cursor.expect(close)?;
        Ok(term)
    }

    fn absolute(&mut self, cursor: &mut Cursor, close: &str) -> Parsed<Term> {
        let Term { expr, decimals } = self.enclosed(cursor, close)?;
        Ok(Term { expr: Expr::Abs(expr.into()), decimals })
    }

    /// The length of a string, or the absolute value of a number.
    fn between_bars(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<Term> {
        let Some(Token::Name(name)) = cursor.peek(0).cloned() else {
            return self.absolute(cursor, "|");
        };
        if self.types.is_text(&name) {
            let length = self.length(cursor)?;
            cursor.expect("|")?;
            return Ok(length.into());
        }
        let is_bounded_below = ["<", "<=", "="].iter().any(|sign| cursor.had(2, sign))
            && cursor.behind(3) != Some(&Token::Number(0));
        let term = self.absolute(cursor, "|")?;
        // Statements rarely give an absolute value a positive lower bound, or name a number `S` or
        // `T`. In those cases `|x|` probably means the length of a string that lacks its pattern.
        let reads_as_length = is_bounded_below
            || ["=", ">", ">="].iter().any(|sign| cursor.has(0, sign))
            || ["S", "s", "T", "t"].contains(&name.as_str());
        if reads_as_length && !self.used_as_numbers.contains(&name) {
            return cursor.since(start).refuse(format!(
                "this could be a length or an absolute value; give a string a pattern, such as \
                 `{name} in [a-z]+`, or write `abs({name})` for a number"
            ));
        }
        Ok(term)
    }

    /// Parses what follows a function's name and its `(`.
    fn function(&mut self, function: &str, cursor: &mut Cursor, start: Place) -> Parsed<Term> {
        let var = match function {
            "len" => {
                let length = self.length(cursor)?;
                cursor.expect(")")?;
                return Ok(length.into());
            }
            "abs" => return self.absolute(cursor, ")"),
            "min" => return self.extreme(function, Op::Min, cursor),
            "max" => return self.extreme(function, Op::Max, cursor),
            _ if self.in_layout => {
                return start
                    .refuse(format!("`{function}` can stand in a rule, but not in a count"));
            }
            "count" => return self.occurrences(cursor, start).map(Term::from),
            "sum" => self.sum_over_rows(cursor, start)?,
            "border" => self.border(cursor, start)?,
            _ => self.index(cursor, start)?,
        };
        Ok(self.term_of(var))
    }

    fn extreme(&mut self, function: &str, op: Op, cursor: &mut Cursor) -> Parsed<Term> {
        let mut term = self.number(cursor)?;
        if !cursor.has(0, ",") {
            return cursor.place().refuse(format!(
                "`{function}` takes two or more values; \
                 a rule on a list already holds for each of its values"
            ));
        }
        while cursor.eat(",") {
            term = combined(term, op, self.number(cursor)?, cursor.place())?;
        }
        cursor.expect(")")?;
        Ok(term)
    }
}

fn whole(term: Term, place: Place) -> Parsed<Expr> {
    if term.decimals > 0 {
        place.refuse("expected an integer, and this is a real number")
    } else {
        Ok(term.expr)
    }
}

fn combined(left: Term, op: Op, right: Term, place: Place) -> Parsed<Term> {
    left.with(op, right).map_err(|cause| place.mistake(cause))
}

fn operator(cursor: &mut Cursor, operators: &[(&str, Op)]) -> Option<Op> {
    operators.iter().find(|(symbol, _)| cursor.eat(symbol)).map(|&(_, op)| op)
}
