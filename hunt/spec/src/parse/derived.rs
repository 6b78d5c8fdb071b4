//! `sum`, `count`, `border` and `index`: each becomes a derived variable.

use super::{Cursor, Parsed, Parser, Token, indices::Axis, term::Term};
use crate::{
    error::Place,
    model::{
        Constraint, Expr, Guard, Item, Kind, Line, ListId, ListKind, Node, Notation, Op, Picked,
        ROOT, Relation, Test, Var, VarId,
    },
};

/// The `count`s of one variable add up to at most the length of its list. The constraint that says
/// so sums at most this many of them, which keeps it short.
const MAX_SUMMED_COUNTS: usize = 16;

impl Parser {
    /// Parses what follows `sum(`. Free indices in there are separate from those of the rule.
    pub(super) fn sum_over_rows(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let outer = std::mem::take(&mut self.indices);
        self.find_indices(&cursor.up_to_closing())?;
        let term = self.enclosed(cursor, ")")?;
        let inner = std::mem::replace(&mut self.indices, outer);
        if !inner.is_plain() {
            return cursor.since(start).refuse("`sum` adds up one term for every row of a list");
        }
        self.total(term, cursor.since(start))
    }

    fn total(&mut self, Term { expr: term, decimals }: Term, place: Place) -> Parsed<VarId> {
        let term_vars = term.vars();
        let list = self.deepest(&term_vars, place)?;
        if list == ROOT {
            return place.refuse("`sum` adds up a name that is in an array, a grid or a `repeat`");
        }
        let parent = self.model.lists[list].parent;
        let length = self.model.lists[list].length;
        let kind = Kind::Sum { list, term: term.clone() };
        let (sum, is_new) = self.find_or_add_derived(kind, parent, &[length], &term_vars, place)?;
        if !is_new {
            return Ok(sum);
        }
        if decimals > 0 {
            self.model.vars[sum].notation = Notation::Real { decimals, is_exact: false };
        }
        let own_guards = self.guards(&[sum]);
        let term_guards = self.guards(&term_vars);
        let is_optional = term_guards
            .iter()
            .any(|guard| !matches!(guard, Guard::HasRows(_)) && !own_guards.contains(guard));
        let vars = [&[sum, length], &term_vars[..]].concat();
        let constraint =
            |test, guards| Constraint { place, test, list: parent, vars: vars.clone(), guards };
        let total = Test::Total { sum, length, term: term.clone(), is_optional };
        self.add_constraint(constraint(total, own_guards))?;
        if !is_optional {
            self.add_constraint(constraint(Test::Term { sum, length, term }, term_guards))?;
        }
        Ok(sum)
    }

    /// `count(G, '#')`, `count(S, 'o')`, `count("pop")`, or `count(x)` for the rows that have an
    /// `x`.
    pub(super) fn occurrences(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<Expr> {
        let place = start.through(cursor.up_to_closing().rest());
        let place = Place { end: place.end + 1, ..place };
        let count = match cursor.peek(0).cloned() {
            Some(Token::Quoted(word)) => {
                let lines = self.lines_with(&word, cursor.place())?;
                cursor.take();
                self.count_lines(lines, place)?
            }
            Some(Token::Name(name))
                if self
                    .names
                    .get(&name)
                    .is_some_and(|&var| self.model.vars[var].kind == Kind::Text)
                    && !cursor.up_to_closing().outside_brackets(&[","]).is_empty() =>
            {
                self.count_in_string(cursor, place)?
            }
            _ => {
                let (of, list) = self.name_in_list(cursor)?;
                match (cursor.eat(","), self.model.vars[of].picked) {
                    (true, _) => {
                        let value = self.constant(of, cursor)?;
                        self.count_value(of, value, place)?
                    }
                    (false, Some(lines)) => self.count_lines(lines, place)?,
                    (false, None) => Expr::Var(self.model.lists[list].length),
                }
            }
        };
        cursor.expect(")")?;
        Ok(count)
    }

    /// The lines of a `one of` that have this word, or that call this method.
    fn lines_with(&self, word: &str, place: Place) -> Parsed<Picked> {
        let words: Vec<&str> = word.split_whitespace().collect();
        let has_words = |items: &Vec<Item>| {
            let is_them = |run: &[Item]| {
                run.iter()
                    .zip(&words)
                    .all(|(item, word)| matches!(item, Item::Word(own) if own == word))
            };
            items.windows(words.len().max(1)).any(is_them)
        };
        let mut found = Vec::new();
        for line in self.model.lists[1..].iter().flat_map(|list| &list.lines) {
            let (choice, hits): (VarId, Vec<bool>) = match line {
                Line::OneOf { choice, alternatives } => {
                    (*choice, alternatives.iter().map(has_words).collect())
                }
                Line::Calls { choice: Some(choice), calls } => {
                    (*choice, calls.iter().map(|call| call.name == word).collect())
                }
                _ => continue,
            };
            let mask = hits.iter().rev().fold(0, |mask, &hit| mask << 1 | u64::from(hit));
            if mask != 0 {
                found.push(Picked { choice, mask });
            }
        }
        match found[..] {
            [lines] => Ok(lines),
            [] => place.refuse(format!("no line of a repeated `one of` has \"{word}\"")),
            _ => place.refuse(format!("more than one `one of` has \"{word}\"")),
        }
    }

    fn count_lines(&mut self, lines: Picked, place: Place) -> Parsed<Expr> {
        let mut all = Expr::Const(0);
        for line in (0..64).filter(|line| lines.mask >> line & 1 == 1) {
            all = all.with(Op::Add, self.count_value(lines.choice, line, place)?);
        }
        Ok(all)
    }

    fn count_value(&mut self, of: VarId, value: i64, place: Place) -> Parsed<Expr> {
        let list = &self.model.lists[self.model.vars[of].list];
        let parent = list.parent;
        let length = list.length;
        let (count, is_new) =
            self.find_or_add_derived(Kind::Count { of, value }, parent, &[length], &[], place)?;
        if is_new {
            self.imply_between(0, count, Expr::Var(length), place)?;
            let peers =
                self.sum_of_kind(|kind| matches!(kind, Kind::Count { of: own, .. } if *own == of));
            self.imply(peers, Relation::AtMost, Expr::Var(length), place)?;
        }
        Ok(Expr::Var(count))
    }

    /// The sum of the variables whose kind passes `is_peer`, or of the last `MAX_SUMMED_COUNTS` of
    /// them.
    fn sum_of_kind(&self, is_peer: impl Fn(&Kind) -> bool) -> Expr {
        let vars = &self.model.vars;
        let peers =
            (0..vars.len()).rev().filter(|&var| is_peer(&vars[var].kind)).take(MAX_SUMMED_COUNTS);
        peers.fold(Expr::Const(0), |all, peer| all.with(Op::Add, Expr::Var(peer)))
    }

    /// Parses the `S, 'o'` of a `count`. It counts that character within each string. But if `S` is
    /// a list of words or of single characters, it counts the rows that equal the quoted text.
    fn count_in_string(&mut self, cursor: &mut Cursor, place: Place) -> Parsed<Expr> {
        let of = self.name(cursor)?;
        self.skip_free_indices(cursor)?;
        cursor.expect(",")?;
        let quoted_place = cursor.place();
        let (Some(Token::Quoted(quoted)), Some(pattern)) =
            (cursor.take(), &self.model.vars[of].pattern)
        else {
            return quoted_place.refuse("expected a character or a word in quotes");
        };
        let letters = pattern.letters();
        let is_listed = self.model.vars[of].list != ROOT;
        let is_word = matches!(pattern.root, Node::Class(_) | Node::Either(_));
        let letter = match quoted.parse::<char>() {
            Ok(letter) if !letters.contains(&letter) => {
                return quoted_place.refuse(format!("the pattern never gives '{letter}'"));
            }
            Ok(letter) if !(is_listed && is_word) => letter,
            _ if is_listed => {
                return self.count_word(of, quoted, place);
            }
            _ => return quoted_place.refuse("expected one character"),
        };
        let kind = Kind::Letters { of, letter };
        let (count, is_new) =
            self.find_or_add_derived(kind, self.model.vars[of].list, &[of], &[], place)?;
        if is_new {
            self.imply_between(0, count, Expr::Var(of), place)?;
            let peers = self
                .sum_of_kind(|kind| matches!(kind, Kind::Letters { of: own, .. } if *own == of));
            let is_all = peers.vars().len() == letters.len();
            self.imply(
                peers,
                if is_all { Relation::Equal } else { Relation::AtMost },
                Expr::Var(of),
                place,
            )?;
        }
        Ok(Expr::Var(count))
    }

    fn count_word(&mut self, of: VarId, word: String, place: Place) -> Parsed<Expr> {
        let kind = Kind::IsWord { of, word };
        let (is_word, is_new) =
            self.find_or_add_derived(kind, self.model.vars[of].list, &[of], &[], place)?;
        if is_new {
            self.imply_between(0, is_word, Expr::Const(1), place)?;
        }
        self.total(self.term_of(is_word), place).map(Expr::Var)
    }

    pub(super) fn border(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let (of, list) = self.name_in_list(cursor)?;
        cursor.expect(")")?;
        let place = cursor.since(start);
        if !matches!(self.model.lists[list].kind, ListKind::Grid { .. }) {
            return place.refuse("only a grid has a border");
        }
        let (border, is_new) =
            self.find_or_add_derived(Kind::Border { of }, list, &[of], &[], place)?;
        if is_new {
            self.model.vars[border].notation = self.model.vars[of].notation;
            self.imply_within(border, of, place)?;
        }
        Ok(border)
    }

    pub(super) fn index(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let (_, list) = self.name_in_list(cursor)?;
        cursor.expect(")")?;
        self.row_number(list, cursor.since(start))
    }

    pub(super) fn row_number(&mut self, list: ListId, place: Place) -> Parsed<VarId> {
        let (index, is_new) = self.find_or_add_derived(Kind::Index, list, &[], &[], place)?;
        if is_new {
            self.model.lists[list].index = Some(index);
            self.imply_between(1, index, Expr::Var(self.model.lists[list].length), place)?;
        }
        Ok(index)
    }

    /// A row's position along an axis, from 1.
    pub(super) fn position_on(&mut self, axis: Axis, place: Place) -> Parsed<VarId> {
        let ListKind::Grid { .. } = self.model.lists[axis.list].kind else {
            let is_new = self.model.lists[axis.list].index.is_none();
            let index = self.row_number(axis.list, place)?;
            if is_new {
                self.model.vars[index].name = "the position".to_owned();
            }
            return Ok(index);
        };
        let (position, is_new) =
            self.find_or_add_derived(Kind::Coordinate(axis.nth), axis.list, &[], &[], place)?;
        if is_new {
            self.model.vars[position].name = ["the row", "the column"][axis.nth].to_owned();
            self.imply_between(1, position, self.side_of(axis), place)?;
        }
        Ok(position)
    }

    /// Parses a name that must be in a list, and returns its variable and that list.
    pub(super) fn name_in_list(&self, cursor: &mut Cursor) -> Parsed<(VarId, ListId)> {
        let place = cursor.place();
        let var = self.name(cursor)?;
        self.skip_free_indices(cursor)?;
        match &self.model.vars[var] {
            Var { list: ROOT, name, .. } => place.refuse(format!(
                "`{name}` is a single value; this needs a name in an array, a grid or a `repeat`"
            )),
            Var { list, .. } => Ok((var, *list)),
        }
    }
}
