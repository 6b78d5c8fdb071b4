//! A name in a rule, with its indices: the row's own value, one cell, or a lookup.

use super::{Cursor, Parsed, Parser, Token, indices::Axis};
use crate::{
    error::Place,
    model::{Expr, Kind, ListId, Lookup, Op, Part, ROOT, Relation, VarId},
};

impl Parser {
    /// Parses the indices that follow the name of `of`, and returns the variable for that value.
    /// `whole` is the part of the value that is meant, unless an index picks a character.
    pub(super) fn reference(
        &mut self,
        of: VarId,
        whole: Part,
        cursor: &mut Cursor,
        start: Place,
    ) -> Parsed<VarId> {
        let mut indices = cursor.take_indices();
        let place = cursor.since(start);
        let name = self.model.vars[of].name.clone();
        if self.in_layout && !indices.is_empty() {
            return start.refuse("one value of a list can stand in a rule, but not in a count");
        }
        let axes = self.axes(&name, indices.len());
        let mut part = whole;
        if part == Part::Text && indices.len() == axes.len() + 1 {
            part = Part::Letter(self.position(ROOT, &mut indices[axes.len()])?);
            indices.pop();
        }
        if !indices.is_empty() {
            self.require_one_value(of, &axes, indices.len(), place)?;
        }
        let mut path: Vec<(ListId, Vec<Expr>)> = Vec::new();
        if !self.is_anchor(&axes, &indices) {
            for (axis, index) in axes.iter().zip(&indices) {
                let position = self.position(axis.list, &mut index.clone())?;
                self.refuse_last_from_zero(*axis, index, &position)?;
                match path.last_mut() {
                    Some((_, positions)) if axis.nth > 0 => positions.push(position),
                    _ => path.push((axis.list, vec![position])),
                }
            }
        }
        match &path[..] {
            [] if part == Part::Number => Ok(of),
            [(list, at)] if part == Part::Number && self.must_exist(at, &indices) => {
                self.cell(of, *list, at, &axes, place)
            }
            [_] if part == Part::Text
                && self.model.lists[self.model.vars[of].list].lines.len() > 1 =>
            {
                place.refuse(format!(
                    "this could be one of the strings or a character of each; \
                     for a character, write `{name}[t][i]`"
                ))
            }
            _ => self.lookup(Lookup { of, path, part, is_one_to_one: false }, place),
        }
    }

    fn require_one_value(&self, of: VarId, axes: &[Axis], count: usize, at: Place) -> Parsed<()> {
        let var = &self.model.vars[of];
        let name = &var.name;
        if var.list == ROOT && var.kind != Kind::Text {
            return at.refuse(format!("`{name}` is a single value, so it takes no index"));
        }
        let innermost = self.axes(name, usize::MAX).last().copied();
        if axes.len() == count && axes[0].nth == 0 && axes.last().copied() == innermost {
            return Ok(());
        }
        let is_table = innermost.is_some_and(|axis| axis.nth > 0)
            || self.list_names.get(name).is_some_and(|lists| lists.len() > 1);
        let form = if is_table { "[ROW][COLUMN]" } else { "[INDEX]" };
        at.refuse(format!("one value of `{name}` is written `{name}{form}`"))
    }

    /// Refuses `nums[n-1]` in a spec of calls. Statements of functions count from 0 and mean the
    /// last value by it, but a spec counts from 1.
    fn refuse_last_from_zero(&self, axis: Axis, index: &Cursor, position: &Expr) -> Parsed<()> {
        let before_last = self.side_of(axis).with(Op::Sub, Expr::Const(1));
        if self.has_calls
            && index.len() > 2
            && index.tokens().last() == Some(&Token::Number(1))
            && *position == before_last
        {
            return index.rest().refuse(
                "this could be the last value or the one before; indices count from 1, \
                 so write `n` for the last, or `n+1-2` for the one before",
            );
        }
        Ok(())
    }

    /// The position, from 1, that an index names in `list`.
    pub(super) fn position(&mut self, list: ListId, index: &mut Cursor) -> Parsed<Expr> {
        let place = index.rest();
        let position = self.integer(index)?.with(Op::Sub, self.shift_of(list));
        index.expect_end()?;
        if matches!(position, Expr::Const(..1)) {
            return place.refuse("rows, columns and indices count from 1");
        }
        Ok(position)
    }

    /// Whether the rule requires these positions to exist, as `G[r][c] = 0` does. A rule with a
    /// free index or an `or` applies only to the positions that exist.
    fn must_exist(&self, at: &[Expr], written: &[Cursor]) -> bool {
        let is_constant = at.iter().all(|position| position.vars().is_empty());
        let is_free = |name: &str| self.indices.is_bound(name);
        let is_looked_up = |var: &VarId| matches!(self.model.vars[*var].kind, Kind::Lookup(_));
        (is_constant || !self.indices.has_options)
            && !written.iter().flat_map(Cursor::names).any(is_free)
            && !at.iter().flat_map(Expr::vars).any(|var| is_looked_up(&var))
    }

    fn cell(
        &mut self,
        of: VarId,
        list: ListId,
        at: &[Expr],
        axes: &[Axis],
        place: Place,
    ) -> Parsed<VarId> {
        let length = self.model.lists[list].length;
        let mut vars = vec![length];
        for position in at {
            position.collect_vars(&mut vars);
        }
        let home = self.deepest(&vars, place)?;
        let (cell, is_new) = self.find_or_add_derived(
            Kind::Cell { of, at: at.to_vec() },
            home,
            &vars,
            &vars,
            place,
        )?;
        if is_new {
            self.model.vars[cell].notation = self.model.vars[of].notation;
            for (position, &axis) in at.iter().zip(axes) {
                let side = if at.len() == 1 { Expr::Var(length) } else { self.side_of(axis) };
                self.require(Expr::Const(1), Relation::AtMost, position.clone(), place)?;
                self.require(position.clone(), Relation::AtMost, side, place)?;
            }
            self.imply_within(cell, of, place)?;
        }
        Ok(cell)
    }

    fn lookup(&mut self, mut lookup: Lookup, place: Place) -> Parsed<VarId> {
        let of = lookup.of;
        let mut vars =
            vec![lookup.path.first().map_or(of, |(list, _)| self.model.lists[*list].length)];
        for position in lookup.path.iter().flat_map(|(_, positions)| positions) {
            position.collect_vars(&mut vars);
        }
        if let Part::Letter(position) = &lookup.part {
            position.collect_vars(&mut vars);
        }
        let home = self.deepest(&vars, place)?;
        lookup.is_one_to_one = self.is_one_to_one(&lookup, home);
        let is_one_to_one = lookup.is_one_to_one;
        // `vars[0]`, the list's length, is left out of the inputs: a row may look into a table that
        // is still being generated.
        let (var, is_new) =
            self.find_or_add_derived(Kind::Lookup(lookup), home, &[], &vars[1..], place)?;
        self.model.vars[var].notation = self.model.vars[of].notation;
        if is_new && is_one_to_one {
            self.imply_within(var, of, place)?;
            self.imply_within(of, var, place)?;
        }
        Ok(var)
    }

    fn is_one_to_one(&self, lookup: &Lookup, home: ListId) -> bool {
        let model = &self.model;
        let [(list, positions)] = &lookup.path[..] else { return false };
        let theirs = &model.lists[*list];
        let own = &model.lists[home];
        let is_own_position = |(nth, position): (usize, &Expr)| {
            let kind = if positions.len() == 1 { Kind::Index } else { Kind::Coordinate(nth) };
            matches!(*position, Expr::Var(var) if model.vars[var].list == home && model.vars[var].kind == kind)
                && self.side_of(Axis { list: *list, nth }) == self.side_of(Axis { list: home, nth })
        };
        lookup.part == Part::Number
            && *list != home
            && model.vars[lookup.of].picked.is_none()
            && (theirs.parent, theirs.picked) == (own.parent, own.picked)
            && positions.iter().enumerate().all(is_own_position)
    }

    /// Parses what follows `len(` or `|`: the length of a string, or of a list among the arguments.
    pub(super) fn length(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = cursor.place();
        let mut after = cursor.clone();
        if let Some(Token::Name(name)) = after.take()
            && let Some(lists) = self.list_names.get(&name)
        {
            let indices = after.take_indices();
            let axes = self.axes(&name, indices.len() + 1);
            // For `words[n]`, a rule on `len(words)` is about each word, like any rule on a list.
            // For `words[]` it is about the list, whose count has no other name.
            let has_named_count = self.model.lists[lists[0]]
                .count
                .vars()
                .iter()
                .all(|&size| self.model.vars[size].name != format!("len({name})"));
            let is_of_strings = indices.is_empty() && has_named_count && self.types.is_text(&name);
            if !is_of_strings && let Some(&axis) = axes.get(indices.len()) {
                *cursor = after;
                let side = self.side_of(axis);
                let is_shared =
                    side.vars().iter().all(|&size| self.model.vars[size].list < lists[0]);
                if !is_shared && !self.is_anchor(&axes, &indices) {
                    return cursor.since(start).refuse(format!(
                        "write `len({name}[i])`, which stands for each row's length"
                    ));
                }
                return Ok(side);
            }
        }
        let var = self.name(cursor)?;
        if self.model.vars[var].kind != Kind::Text {
            let name = &self.model.vars[var].name;
            return start.refuse(format!(
                "`{name}` is not a string; give it a pattern, such as `{name} in [a-z]+`"
            ));
        }
        self.reference(var, Part::Number, cursor, start).map(Expr::Var)
    }
}
