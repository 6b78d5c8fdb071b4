//! Builds a table row by row. A proposed row that meets the rules stays, and any other is drawn
//! from the ranges that the solver leaves.

use super::{
    Builder, Built, budget::MAX_VALUES, catalogue::Sizes, spare::SpareKeys, style::Style,
    sums::RunningSum,
};
use crate::{
    MAX_INPUT_BYTES,
    error::Place,
    model::{ConstraintId, Form, Kind, ListId, ListKind, NoValue, ROOT, Range, VarId},
    row::Row,
    table::Table,
};
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

/// How often a row is drawn before its attempt is given up.
const ROW_TRIES: usize = 12;
/// A row that must be new gets 20 more tries for each row of its list, up to this many.
const NEW_ROW_TRIES: usize = 4000;

/// A table under construction, and the rules that its next row must meet.
struct Draft<'a, 'r> {
    id: ListId,
    table: Table,
    outer: Option<&'r Row<'r>>,
    styles: Vec<Style>,
    /// The checks that a proposed row might fail.
    checks: Vec<ConstraintId>,
    sums: Vec<RunningSum<'a>>,
    distinct: Vec<SeenKeys<'a>>,
    /// Keys for the first `distinct` rule, made when a proposed row is first refused.
    spare_keys: Option<SpareKeys>,
    /// Whether early rows may take more than their share of a sum, or of the budget of values.
    is_greedy: bool,
}

/// The keys that the rows so far have, for one `distinct` rule.
struct SeenKeys<'a> {
    key: &'a [VarId],
    place: Place,
    seen: FxHashSet<u64>,
}

impl Draft<'_, '_> {
    fn row(&self, at: usize) -> Row<'_> {
        Row { list: self.id, table: &self.table, at, outer: self.outer }
    }
}

impl<'a> Builder<'a> {
    /// A list's table, of at most `budget` values if the rules allow.
    pub(super) fn table(&mut self, id: ListId, outer: Option<&Row>, budget: usize) -> Built<Table> {
        let model = self.model;
        let list = &self.model.lists[id];
        let mut table = Table::new(model, id);
        if list.picked.is_some_and(|picked| !picked.holds(&self.values)) {
            return Ok(table);
        }
        table.len = list.count.count(&self.values).ok_or(list.place)?;
        if let ListKind::Grid { rows, cols, .. } = &list.kind {
            table.height = rows.count(&self.values).ok_or(list.place)?;
            table.width = cols.count(&self.values).ok_or(list.place)?;
        }
        let len = table.len;
        self.spend(len.max(table.height).saturating_mul(list.stored.len().max(1)), list.place)?;
        self.bytes = self.bytes.saturating_add(len.saturating_mul(self.generator.row_bytes[id]));
        if self.bytes > MAX_INPUT_BYTES {
            return Err(list.place);
        }
        if len == 0 {
            return Ok(table);
        }
        let styles = self.styles(id);
        let is_distinct = self.propose(id, &mut table, &styles)?;
        let checks = list
            .checks
            .iter()
            .copied()
            .filter(|&check| id != ROOT && !self.is_certain(check))
            .collect();
        let sums = RunningSum::all(model, id, len, &self.solver.ranges);
        let is_greedy = len > 1 && self.random.one_in(4);
        let mut draft = Draft {
            id,
            table,
            outer,
            styles,
            checks,
            sums,
            distinct: Vec::new(),
            spare_keys: None,
            is_greedy,
        };
        let is_proposed = list.is_flat && id != ROOT;
        let is_legal = is_proposed && draft.checks.is_empty() && draft.sums.is_empty();
        for structure in &list.structures {
            if let Form::Distinct(key) = &structure.form
                && !(is_legal && is_distinct)
            {
                draft.distinct.push(SeenKeys {
                    key,
                    place: structure.place,
                    seen: FxHashSet::default(),
                });
            }
        }
        if !(is_legal && draft.distinct.is_empty()) {
            let around = std::mem::replace(&mut self.solver.list, id);
            self.rows(&mut draft, is_proposed, budget)?;
            self.solver.list = around;
        }
        self.insert_members(id, &mut draft.table, outer);
        self.sort(id, &mut draft.table);
        Ok(draft.table)
    }

    /// Counts `values` more values as made, and fails with `rule` if the attempt has made far too
    /// many.
    pub(super) fn spend(&mut self, values: usize, rule: Place) -> Built<()> {
        self.made = self.made.saturating_add(values).min(3 * MAX_VALUES);
        if self.made > 2 * self.generator.most_values { Err(rule) } else { Ok(()) }
    }

    /// Whether a check holds for whatever is proposed. A check on a cell or a sum never counts:
    /// the solver's range for those says what is wanted, not what the columns hold.
    fn is_certain(&self, check: ConstraintId) -> bool {
        let mut vars = self.model.constraints[check].vars.iter().map(|&var| &self.model.vars[var]);
        vars.all(|var| var.is_stored() || matches!(var.kind, Kind::Border { .. }))
            && self.solver.is_certain(check)
    }

    fn rows(&mut self, draft: &mut Draft<'a, '_>, is_proposed: bool, budget: usize) -> Built<()> {
        let len = draft.table.len;
        let least = self.least_values(draft.id);
        let mut spare = budget.saturating_sub(len.saturating_mul(least));
        let last_step = self.solver.work + 100_000 + 100 * len;
        // Either all rows are peaks, whose sizes equal their aims, or just one is. If a sum limits
        // the rows, that one is the first, because later rows may find no room left.
        let is_within_peak = self.is_peak;
        let are_all_peaks = len > 1 && !is_proposed && self.random.one_in(4);
        let peak = if draft.sums.is_empty() && len > 1 { self.random.below(len) } else { 0 };
        for at in 0..len {
            self.is_peak = is_within_peak && (are_all_peaks || at == peak);
            let is_done = is_proposed
                && (self.accepts(draft, at) || self.accepts_spare_key(draft, at, last_step));
            if !is_done {
                let made = self.made;
                let mark = self.solver.mark();
                let budget =
                    least.saturating_add(if draft.is_greedy { spare } else { spare / (len - at) });
                self.row(draft, at, budget, last_step)?;
                self.solver.undo(mark);
                let used = self.made - made + draft.table.columns.len();
                spare = spare.saturating_sub(used.saturating_sub(least));
            }
            for sum in &mut draft.sums {
                sum.add_row(&self.values);
            }
            for distinct in &mut draft.distinct {
                if let Some(key) = key_hash(self, distinct.key, &draft.table, at) {
                    distinct.seen.insert(key);
                }
            }
        }
        self.is_peak = is_within_peak;
        Ok(())
    }

    /// Whether the row that was proposed at `at` meets the rules as it is.
    fn accepts(&mut self, draft: &Draft, at: usize) -> bool {
        let row = draft.row(at);
        let to_go = draft.table.len - at;
        row.load(self.model, &mut self.values);
        row.derive_all(self.model, &mut self.values);
        let fits = |sum: &RunningSum| {
            let range = if draft.is_greedy { sum.allowed(to_go) } else { sum.fair(to_go) };
            sum.term.value(&self.values).is_ok_and(|term| range.contains(term))
        };
        draft
            .checks
            .iter()
            .all(|&check| self.model.constraints[check].holds(&self.values) == Ok(true))
            && draft.sums.iter().all(fits)
            && self.require_new(draft, at).is_ok()
    }

    /// Tries each spare key in a proposed row that was refused. If none makes it legal, the keys
    /// are dropped, so that later rows do not try them again.
    fn accepts_spare_key(&mut self, draft: &mut Draft, at: usize, last_step: usize) -> bool {
        let Some(rule) = draft.distinct.first() else { return false };
        if self.model.lists[draft.id].graphs().next().is_some() {
            return false;
        }
        let mut keys = match draft.spare_keys.replace(SpareKeys::default()) {
            Some(keys) => keys,
            None => self.spare_keys(rule.key, draft.table.len),
        };
        for _ in 0..keys.len().min(last_step.saturating_sub(self.solver.work)) {
            self.solver.work += 1;
            keys.write_next(&mut draft.table, at);
            if self.accepts(draft, at) {
                draft.spare_keys = Some(keys);
                return true;
            }
        }
        false
    }

    /// Fails if the row repeats the key of an earlier row under a `distinct` rule.
    fn require_new(&self, draft: &Draft, at: usize) -> Built<()> {
        let is_repeat = |rule: &&SeenKeys| {
            key_hash(self, rule.key, &draft.table, at).is_some_and(|key| rule.seen.contains(&key))
        };
        draft.distinct.iter().find(is_repeat).map_or(Ok(()), |rule| Err(rule.place))
    }

    /// Draws a row and its lists. Tries beyond `ROW_TRIES` stop once the solver's work passes
    /// `last_step`.
    fn row(&mut self, draft: &mut Draft, at: usize, budget: usize, last_step: usize) -> Built<()> {
        let model = self.model;
        let list = &self.model.lists[draft.id];
        let most_tries = ROW_TRIES
            + if draft.distinct.is_empty() { 0 } else { NEW_ROW_TRIES.min(20 * draft.table.len) };
        let mark = self.solver.mark();
        let made = self.made;
        let mut tries = 0;
        while let Err(rule) = self.own_values(draft, at, budget, tries) {
            self.solver.undo(mark);
            self.solver.work += 1 + self.made - made;
            self.made = made;
            tries += 1;
            if tries == most_tries || (tries > ROW_TRIES && self.solver.work > last_step) {
                return Err(rule);
            }
        }
        if list.children.is_empty() {
            return Ok(());
        }
        let can_grow = |builder: &Self, child: ListId| {
            builder.most_values(child) > builder.least_values(child)
        };
        let growing = list.children.iter().filter(|&&child| can_grow(self, child)).count();
        let share = budget.saturating_sub(self.least_values(draft.id)) / growing.max(1);
        for &child in &list.build_order {
            let rows = model.lists[child].count.count(&self.values).unwrap_or(0);
            let budget = rows.saturating_mul(self.least_values(child)).saturating_add(share);
            let table = self.table(child, Some(&draft.row(at)), budget)?;
            draft.table.children[model.lists[child].slot].push(table);
            self.assign_derived(&draft.row(at))?;
        }
        Ok(())
    }

    /// Draws the values of a row, but not its lists.
    fn own_values(
        &mut self,
        draft: &mut Draft,
        at: usize,
        budget: usize,
        tries: usize,
    ) -> Built<()> {
        let model = self.model;
        let list = &self.model.lists[draft.id];
        let to_go = draft.table.len - at;
        self.values.clear(&list.derived);
        for &var in &list.derived {
            if matches!(model.vars[var].kind, Kind::Index) {
                self.solver.assign(var, at as i128 + 1)?;
            }
        }
        if list.looks_back {
            self.values.clear(&list.stored);
        }
        // After a failure a row may take more than its share of a sum. Under `distinct` most
        // failures are only repeated keys, so the share stays in force for longer.
        let fair_tries = if draft.distinct.is_empty() { 1 } else { 5 * ROW_TRIES };
        let is_fair = !draft.is_greedy && tries < fair_tries;
        let barred = self.confine_terms(&draft.sums, to_go, is_fair)?;
        let is_balanced = self.plan.sizes == Sizes::Limits && self.plan.is_balanced;
        if is_balanced && tries == 0 && draft.id != ROOT {
            self.balance(draft.id, draft.id, budget);
        }
        for &id in &list.draw_order {
            if list.looks_back {
                self.assign_derived(&draft.row(at))?;
            }
            let var = &model.vars[id];
            let style = if tries < 3 { draft.styles[var.slot] } else { Style::UNIFORM };
            let column = &mut draft.table.columns[var.slot];
            let proposed = column.get(at);
            // Redrawing the end of an edge would spoil the graph's shape, and redrawing the choice
            // of a line would spoil a `count` of lines. So those proposals are kept for more tries.
            let is_planned =
                || var.kind == Kind::Choice || list.graphs().any(|graph| graph.ends.contains(&id));
            let is_kept = tries == 0 || (tries < 6 && is_planned());
            if !var.is_present(&self.values) {
                column.clear(at);
            } else if self.pick_member(id, draft.outer, column, at)? {
                // `pick_member` has written the value.
            } else if matches!(var.kind, Kind::Text) {
                let text = self.text(id, style, budget, tries)?;
                column.set_text(at, self.with_counted_letters(id, text)?);
            } else if var.is_size {
                column.set(at, self.size(id, budget, tries)?);
            } else if barred.iter().any(|lines| lines.choice == id) {
                let is_open = |line: &i64| {
                    barred.iter().all(|lines| lines.choice != id || lines.mask >> line & 1 == 0)
                };
                let open: Vec<i64> = (0..=model.bounds[id].hi as i64).filter(is_open).collect();
                let line = open.get(self.random.below(open.len())).ok_or(var.place)?;
                let wanted = proposed.filter(is_open).unwrap_or(*line);
                column.set(at, self.assign_near(id, wanted)?);
            } else if !(is_kept
                && proposed.is_some_and(|value| self.solver.assign(id, value.into()).is_ok()))
            {
                // A value that jumped ahead of a trend would leave the later rows no room.
                let is_in_trend = list.trends.iter().any(|trend| trend.columns.contains(&id));
                let wanted = match proposed {
                    Some(value) if is_in_trend && tries == 0 => value,
                    _ => style.one(self.capped(id), self.random),
                };
                column.set(at, self.assign_near(id, wanted)?);
            }
            self.values.set_stored(id, column.get(at));
            if list.looks_back {
                self.repair_letters(id, &mut draft.table, at, draft.outer);
            }
        }
        self.assign_derived(&draft.row(at))?;
        self.require_new(draft, at)
    }

    /// Gives `var` the value `wanted`, or else the next one above or below that the rules leave,
    /// or else its greatest.
    pub(super) fn assign_near(&mut self, var: VarId, wanted: i64) -> Built<i64> {
        let Err(rule) = self.solver.assign(var, wanted.into()) else { return Ok(wanted) };
        let wanted = i128::from(wanted);
        let top = Range::only(self.capped(var).hi);
        for side in [Range::at_least(wanted + 1), Range::at_most(wanted - 1), top] {
            if let Some(value) =
                self.solver.suppose(var, side, |solver| solver.ranges[var].nearest(wanted))
                && self.solver.assign(var, value).is_ok()
            {
                return Ok(value as i64);
            }
        }
        Err(rule)
    }

    /// Tells the solver the derived values that can be computed by now.
    fn assign_derived(&mut self, row: &Row) -> Built<()> {
        let model = self.model;
        for &id in &model.lists[row.list].derived {
            let var = &model.vars[id];
            let is_ready = var.inputs.iter().all(|&input| {
                !self.values.is_absent(input) || !model.encloses(model.vars[input].list, row.list)
            });
            if !self.values.is_absent(id) || !is_ready || row.looks_ahead(model, id, &self.values) {
                continue;
            }
            row.derive(model, id, &mut self.values);
            match self.values.get(id) {
                Err(NoValue::Absent) => {}
                Err(NoValue::Undefined) => return Err(var.place),
                Ok(value) => self.solver.assign(id, value)?,
            }
        }
        Ok(())
    }

    fn sort(&self, id: ListId, table: &mut Table) {
        for structure in &self.model.lists[id].structures {
            if let Form::Sorted(var) = structure.form {
                let column = table.column(self.model, var);
                let key = |row: usize| (column.texts.get(row), column.get(row));
                if !(0..table.len).is_sorted_by_key(key) {
                    let mut rows: Vec<usize> = (0..table.len).collect();
                    rows.sort_by_key(|&row| key(row));
                    table.select(&rows);
                }
            }
        }
    }
}

/// A hash of a row's key, unless a part of it is missing. Two keys that share a hash only cost a
/// redraw.
fn key_hash(builder: &Builder, key: &[VarId], table: &Table, at: usize) -> Option<u64> {
    let mut hasher = FxHasher::default();
    for &var in key {
        let column = table.column(builder.model, var);
        (column.get(at)?, column.texts.get(at)).hash(&mut hasher);
    }
    Some(hasher.finish())
}
