//! The free indices of a rule, such as the `i` of `v[i] != v[i+1]`.
//!
//! One of the rule's indexed values is its *anchor*: the one that is read last. The rule holds in
//! each row of the anchor's list, and that row's position gives the anchor's indices their values.
//! Any other free index is *swept*: the rule is checked for each of its values.

use super::{Cursor, Parsed, Parser, Token};
use crate::{
    error::Place,
    model::{Condition, Expr, Kind, ListId, ListKind, Op, ROOT, Relation, VarId},
};
use std::collections::BTreeMap;

/// One direction in which a list is indexed. A grid has two.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub list: ListId,
    /// 1 for the columns of a grid, and otherwise 0.
    pub nth: usize,
}

/// What a free index runs along.
#[derive(Clone, Copy)]
enum Track {
    Rows(Axis),
    Letters(VarId),
}

/// What a free index stands for. The position on the track is the index plus `offset`.
#[derive(Clone, Copy)]
struct Binding {
    track: Track,
    offset: i128,
    is_anchored: bool,
}

#[derive(Default)]
pub struct Indices {
    bindings: BTreeMap<String, Binding>,
    /// The anchor's indices as they are written.
    anchor: Vec<(Axis, Cursor)>,
    /// The anchor's indices that bind no free index, such as the second of `G[i][i]`.
    unbound: Vec<(Axis, Cursor)>,
    /// The variable of each swept index that has been used.
    swept: BTreeMap<String, VarId>,
    /// Whether the rule has an `if` or an `or`, so that an index may be out of range.
    pub has_options: bool,
}

impl Indices {
    pub fn is_bound(&self, name: &str) -> bool {
        self.bindings.contains_key(name)
    }

    /// Whether the indices pick every row of the anchor's list, once each.
    pub fn is_plain(&self) -> bool {
        self.unbound.is_empty() && self.swept.is_empty()
    }
}

/// A name with its indices, as it stands in a rule.
type Reference = Vec<(Track, Cursor)>;

impl Parser {
    /// Finds the free indices of `rule`, and its anchor.
    pub(super) fn find_indices(&mut self, rule: &Cursor) -> Parsed<()> {
        let has_options = rule.contains("if") || rule.contains("or");
        self.indices = Indices { has_options, ..Indices::default() };
        let references = self.references(rule);
        let on_rows = |reference: &Reference| -> Vec<(Axis, Cursor)> {
            let axis = |(track, index): &(Track, Cursor)| match track {
                Track::Rows(axis) => Some((*axis, index.clone())),
                Track::Letters(_) => None,
            };
            reference.iter().filter_map(axis).collect()
        };
        let reading_order = |indices: &Vec<(Axis, Cursor)>| {
            let shifts = indices.iter().filter_map(|(_, index)| self.shifted_index(index));
            let offsets: Vec<i128> = shifts.map(|(_, offset)| offset).collect();
            (!offsets.is_empty())
                .then(|| (indices.last().map(|(axis, _)| axis.list), offsets.len(), offsets))
        };
        let anchor = references
            .iter()
            .rev()
            .map(on_rows)
            .filter(|it| reading_order(it).is_some())
            .max_by_key(reading_order);
        for (axis, index) in anchor.iter().flatten() {
            match self.shifted_index(index) {
                Some((name, offset)) if !self.indices.bindings.contains_key(&name) => {
                    let binding = Binding { track: Track::Rows(*axis), offset, is_anchored: true };
                    self.bind(name, binding, index.rest())?;
                }
                _ => self.indices.unbound.push((*axis, index.clone())),
            }
        }
        self.indices.anchor = anchor.unwrap_or_default();
        let all = || references.iter().flatten();
        let shifted = all()
            .filter_map(|(track, index)| Some((self.shifted_index(index)?, *track, index.rest())));
        let within_formulas = all().flat_map(|(track, index)| {
            let names = index.names().filter(|name| self.is_free(name));
            names.map(|name| ((name.to_owned(), 0), *track, index.rest()))
        });
        for ((name, offset), track, place) in shifted.chain(within_formulas).collect::<Vec<_>>() {
            self.bind(name, Binding { track, offset, is_anchored: false }, place)?;
        }
        Ok(())
    }

    /// Binds a free index, unless it is bound already.
    fn bind(&mut self, name: String, binding: Binding, place: Place) -> Parsed<()> {
        // If the spec has an `N`, then `a[n]` is a typo and not a rule on all of `a`. `named`
        // reports it.
        let is_typo = !["i", "j", "k"].contains(&name.as_str())
            && self.names.keys().any(|known| known.eq_ignore_ascii_case(&name));
        if is_typo {
            self.named(&name, place)?;
        }
        self.indices.bindings.entry(name).or_insert(binding);
        Ok(())
    }

    fn references(&self, rule: &Cursor) -> Vec<Reference> {
        let mut references = Vec::new();
        let mut rule = rule.clone();
        while let Some(token) = rule.take() {
            let Token::Name(name) = token else { continue };
            // These functions apply to a whole list, so indices within them are not the rule's.
            if ["sum", "count", "border", "index"].contains(&name.as_str()) && rule.has(0, "(") {
                rule.take_bracketed();
                continue;
            }
            let indices = rule.clone().take_indices();
            let axes = self.axes(&name, indices.len()).into_iter().map(Track::Rows);
            let string =
                self.names.get(&name).filter(|&&var| self.model.vars[var].kind == Kind::Text);
            references
                .push(axes.chain(string.map(|&var| Track::Letters(var))).zip(indices).collect());
        }
        references
    }

    fn is_free(&self, name: &str) -> bool {
        !self.names.contains_key(name)
            && !self.list_names.contains_key(name)
            && !super::arithmetic::FUNCTIONS.contains(&name)
    }

    /// The name and the offset of `i`, `i+1` or `i-1`.
    fn shifted_index(&self, index: &Cursor) -> Option<(String, i128)> {
        let Some(Token::Name(name)) = index.peek(0) else { return None };
        let offset = match (index.len(), index.peek(2)) {
            (1, _) => 0,
            (3, Some(&Token::Number(offset))) if index.has(1, "+") => offset,
            (3, Some(&Token::Number(offset))) if index.has(1, "-") => -offset,
            _ => return None,
        };
        self.is_free(name).then(|| (name.clone(), offset))
    }

    /// Skips indices that stand for every value, as in `distinct a[i]`, and says how many there
    /// were.
    pub(super) fn skip_free_indices(&self, cursor: &mut Cursor) -> Parsed<usize> {
        let indices = cursor.take_indices();
        let mut seen = Vec::new();
        for index in &indices {
            match self.shifted_index(index) {
                Some((name, 0)) if !seen.contains(&name) => seen.push(name),
                _ => {
                    return index
                        .rest()
                        .refuse("this rule holds for each value, so it takes no such index");
                }
            }
        }
        Ok(indices.len())
    }

    /// The axes that `count` indices after `name` refer to. For an argument of a call, they are
    /// counted from its outermost list inwards. For any other name, the last index is for its
    /// innermost list.
    pub(super) fn axes(&self, name: &str, count: usize) -> Vec<Axis> {
        if let Some(lists) = self.list_names.get(name) {
            return lists.iter().flat_map(|&list| self.axes_of(list)).take(count).collect();
        }
        let Some(&var) = self.names.get(name) else { return Vec::new() };
        let mut axes = Vec::new();
        let mut list = self.model.vars[var].list;
        while list != ROOT {
            axes.splice(..0, self.axes_of(list));
            list = self.model.lists[list].parent;
        }
        let most =
            if self.model.vars[var].kind == Kind::Text { self.depth_of_string(var) } else { count };
        axes.split_off(axes.len().saturating_sub(count.min(most)))
    }

    fn axes_of(&self, list: ListId) -> impl Iterator<Item = Axis> + use<> {
        let is_grid = matches!(self.model.lists[list].kind, ListKind::Grid { .. });
        (0..=usize::from(is_grid)).map(move |nth| Axis { list, nth })
    }

    /// How many indices pick one of a name's strings. One more picks a character.
    pub(super) fn depth_of_string(&self, var: VarId) -> usize {
        let var = &self.model.vars[var];
        let is_of_calls = self.has_calls && !self.model.lists[var.list].lines.is_empty();
        match self.list_names.get(&var.name) {
            Some(lists) => lists.len(),
            None => usize::from(var.list != ROOT && !is_of_calls),
        }
    }

    /// How many rows there are along an axis.
    pub(super) fn side_of(&self, axis: Axis) -> Expr {
        match &self.model.lists[axis.list].kind {
            ListKind::Grid { rows, cols, .. } => [rows, cols][axis.nth].clone(),
            _ => self.model.lists[axis.list].count.clone(),
        }
    }

    /// How far the indices of a list's rows are above their positions, as with `repeat i in 2..N`.
    pub(super) fn shift_of(&self, list: ListId) -> Expr {
        self.model.lists[list].first_index.clone().with(Op::Sub, Expr::Const(1))
    }

    /// Whether these indices pick the rule's own row.
    pub(super) fn is_anchor(&self, axes: &[Axis], indices: &[Cursor]) -> bool {
        axes.iter().zip(indices).all(|(axis, index)| {
            self.indices
                .anchor
                .iter()
                .any(|(own, written)| own == axis && written.has_same_tokens(index))
        })
    }

    /// The value of a free index, if `name` is one.
    pub(super) fn free_index(&mut self, name: &str, place: Place) -> Parsed<Option<Expr>> {
        let Some(&Binding { track, offset, is_anchored }) = self.indices.bindings.get(name) else {
            return Ok(None);
        };
        if let Some(&var) = self.indices.swept.get(name) {
            return Ok(Some(Expr::Var(var)));
        }
        let (side, shift) = match track {
            Track::Rows(axis) => (self.side_of(axis), self.shift_of(axis.list)),
            Track::Letters(string) => (Expr::Var(string), Expr::Const(0)),
        };
        let index_at = |position: Expr| {
            position.with(Op::Add, shift.clone()).with(Op::Sub, Expr::Const(offset))
        };
        if is_anchored && let Track::Rows(axis) = track {
            return Ok(Some(index_at(Expr::Var(self.position_on(axis, place)?))));
        }
        let first = index_at(Expr::Const(1));
        let last = index_at(side);
        let list = self.deepest(&last.vars(), place)?;
        let anchor_list = self.indices.anchor.last().map_or(ROOT, |(axis, _)| axis.list);
        let list = if self.model.encloses(list, anchor_list) { anchor_list } else { list };
        let var = self.add_derived(Kind::Swept { first, last }, list, &[], &[], place)?;
        self.indices.swept.insert(name.to_owned(), var);
        Ok(Some(Expr::Var(var)))
    }

    /// The conditions under which a row is not one that the anchor names, as with `G[i][i]`.
    pub(super) fn other_cells(&mut self) -> Parsed<Vec<Condition>> {
        let mut conditions = Vec::new();
        for (axis, mut index) in self.indices.unbound.clone() {
            let position = Expr::Var(self.position_on(axis, index.rest())?);
            self.operands_left = super::MAX_OPERANDS;
            let named = self.position(axis.list, &mut index)?;
            conditions.push(Condition::Compare(position, Relation::Differs, named));
        }
        Ok(conditions)
    }

    /// Whether `option` says that an index is out of its range, which is never true. Such an option
    /// comes from negating a premise like the `(1 <= i <= N)` behind a limit.
    pub(super) fn is_out_of_range(&self, option: &Condition) -> bool {
        let Condition::Compare(below, Relation::Less, above) = option else { return false };
        let ends = |index: &Expr| {
            let &Expr::Var(var) = index else { return None };
            let list = self.model.vars[var].list;
            match &self.model.vars[var].kind {
                Kind::Index => Some((Expr::Const(1), self.side_of(Axis { list, nth: 0 }))),
                &Kind::Coordinate(nth) => Some((Expr::Const(1), self.side_of(Axis { list, nth }))),
                Kind::Swept { first, last } => Some((first.clone(), last.clone())),
                _ => None,
            }
        };
        ends(below).is_some_and(|(first, _)| first == *above)
            || ends(above).is_some_and(|(_, last)| last == *below)
    }
}
