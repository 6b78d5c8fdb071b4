//! Gives each name its aim, before any value of the case is made. Rounded up, the aims are the
//! case's *scale*.
//!
//! The names are taken in this order: the one at its limit, the sizes, the numbers outside all
//! lists, and the numbers of lists. Each aim is put into the solver, so that later names draw from
//! what is left: a connected graph gets enough edges, and distinct values get enough room.

use super::{
    Builder,
    catalogue::{Reach, Sizes},
    plan::{SMALL_CASES, SMALL_SIDE, Tests},
};
use crate::{
    Name,
    error::Place,
    model::{Expr, Kind, ROOT, Range, VarId},
};

/// Scales up to this are not rounded, since one more may double the time of a brute force.
const EXACT_SCALES: u64 = 24;
/// Above this, the scale of a name that is not a size is rounded to a power of four instead of two.
const FINE_SCALES: u64 = 1 << 12;

/// What the names of one case have drawn so far.
#[derive(Default)]
struct Drawn {
    /// The size that is large while the others are not.
    leader: Option<VarId>,
    greatest_size: i128,
    greatest_number: i128,
    /// The distance that was drawn for each pair of bounds. Names with the same bounds can reuse
    /// it, so that they often have equal values.
    distances: Vec<(Range, i128)>,
}

impl Builder<'_> {
    /// Sets `aims`, and leaves the solver's ranges narrowed to them.
    pub(super) fn aim(&mut self) {
        let model = self.model;
        let names = &self.generator.names;
        self.aims.fill(i64::MAX);
        if self.plan.sizes == Sizes::Uniform {
            return;
        }
        let sizes = || names.iter().filter(|name| name.is_size);
        let mut drawn = Drawn { leader: self.plan.at_limit, ..Drawn::default() };
        if matches!(self.plan.sizes, Sizes::Lopsided | Sizes::Constant) {
            drawn.leader = sizes().nth(self.random.below(sizes().count())).map(|name| name.var);
        }
        if let Some(var) = self.plan.at_limit {
            self.put_at_limit(var);
        }
        let leader = drawn.leader;
        let first = sizes().filter(|name| Some(name.var) == leader);
        let mut balanced = None;
        for name in first.chain(sizes().filter(|name| Some(name.var) != leader)) {
            let var = &model.vars[name.var];
            let is_balanced = self.plan.sizes == Sizes::Limits && self.plan.is_balanced;
            if is_balanced && balanced.replace(var.list) != Some(var.list) {
                self.balance(var.list, ROOT, self.plan.values);
            }
            self.aim_size(name.var, &mut drawn);
        }
        drawn.greatest_number = drawn.greatest_size;
        for is_single in [true, false] {
            for name in names.iter().filter(|name| !name.is_size) {
                if is_single == (model.vars[name.var].list == ROOT) {
                    self.aim_value(name, &mut drawn);
                }
            }
        }
        // A later name may have narrowed an earlier one, as `r` does in `l <= r`.
        for name in names {
            let aim = &mut self.aims[name.var];
            *aim = self.solver.ranges[name.var].nearest((*aim).into()) as i64;
        }
    }

    /// The aim of each name, rounded up to one of a few levels.
    pub(super) fn scale(&self) -> Vec<u64> {
        let level = |name: &Name| {
            let aim = self.aims[name.var].unsigned_abs();
            let level = match aim.next_power_of_two() {
                _ if aim <= EXACT_SCALES => aim,
                64 if aim <= 48 => 48,
                power if name.is_size || power <= FINE_SCALES => power,
                power => power.saturating_mul(1 + u64::from(power.ilog2() % 2)),
            };
            level.min(name.most.max(-name.least) as u64)
        };
        self.generator.names.iter().map(level).collect()
    }

    fn put_at_limit(&mut self, var: VarId) {
        let limit = self.solver.ranges[var].farthest() as i64;
        // This fails if a rule on a whole list forbids that every row has the limit. The range then
        // stays as it was, which is fine.
        let _ = if self.model.vars[var].is_size {
            self.size_within(var, limit, ROOT, self.plan.values)
        } else {
            self.assign_near(var, limit)
        };
    }

    fn aim_size(&mut self, id: VarId, drawn: &mut Drawn) {
        let range = self.solver.ranges[id];
        let wanted = range.nearest(self.draw_size(id, range, drawn)) as i64;
        self.aims[id] = self.size_within(id, wanted, ROOT, self.plan.values).unwrap_or(wanted);
        drawn.greatest_size = drawn.greatest_size.max(self.aims[id].into());
    }

    fn draw_size(&mut self, id: VarId, range: Range, drawn: &Drawn) -> i128 {
        let var = &self.model.vars[id];
        let room = range.hi - range.lo;
        let is_leader = drawn.leader == Some(id);
        let is_small = !is_leader && var.is_outer_size && var.labels.is_empty();
        let constant = i128::from(self.plan.constant);
        let above_least = match self.plan.sizes {
            _ if self.plan.at_limit == Some(id) => room,
            Sizes::Limits => return self.size_at_limits(id, range),
            // Many tests of a middle size are slow, and show nothing that a few do not.
            Sizes::Middle | Sizes::Even | Sizes::Heavy
                if is_small && (var.is_unbounded || self.random.percent(70)) =>
            {
                self.small_size(id, room)
            }
            Sizes::Even | Sizes::Heavy if drawn.greatest_size > SMALL_SIDE as i128 => {
                return drawn.greatest_size;
            }
            Sizes::Middle | Sizes::Even | Sizes::Heavy => self.random.spread(room.min(8), room),
            Sizes::Lopsided if is_leader && self.random.one_in(8) => room,
            Sizes::Lopsided if is_leader => self.random.spread(room.min(8), room),
            Sizes::Dense if range.hi < self.model.bounds[id].hi => {
                room - self.random.scaled(room.min(self.plan.side as i128))
            }
            Sizes::Constant if constant <= range.hi + 1 && (is_leader || self.random.one_in(2)) => {
                // A degree or a depth of that many needs a few more nodes, or many more.
                let more = self.random.spread(1, constant.max(1));
                return constant + self.random.pick(&[-1, 0, 0, 1, 1, 2, more, more]);
            }
            _ => self.small_size(id, room),
        };
        range.lo + above_least
    }

    /// Draws how far a small size is above its lower bound. `room` is the most that it can be.
    fn small_size(&mut self, id: VarId, room: i128) -> i128 {
        let model = self.model;
        let var = &self.model.vars[id];
        let counts_operations = || {
            let mut choices = model.vars.iter().filter(|var| var.kind == Kind::Choice);
            choices.any(|choice| model.lists[choice.list].count.shifted_var() == Some(id))
        };
        // Small cases may have more tests or operations than other sizes: a brute force is seldom
        // exponential in those, and each one is another chance for the program to fail.
        let stretch = match self.plan.sizes {
            _ if self.plan.side <= 2 => 1,
            Sizes::Small if counts_operations() => 4,
            Sizes::Tiny | Sizes::Small if var.is_outer_size && var.labels.is_empty() => 2,
            _ => 1,
        };
        self.towards_top(room.min((stretch * self.plan.side) as i128))
    }

    fn size_at_limits(&mut self, id: VarId, range: Range) -> i128 {
        let var = &self.model.vars[id];
        if var.is_outer_size && var.is_unbounded {
            // No statement promises that a program can take any number of large tests.
            return 1;
        }
        if !var.is_outer_size || !self.rows_share_a_limit(id) {
            return range.hi;
        }
        match self.plan.tests {
            Tests::Fewest => self.fewest_rows(id, range),
            Tests::Most => range.hi,
            Tests::Any => range.lo + self.random.scaled(range.hi - range.lo),
        }
    }

    fn aim_value(&mut self, name: &Name, drawn: &mut Drawn) {
        let id = name.var;
        let range = self.solver.ranges[name.var];
        // The distance must include each value that a `count` names, since it may have to occur.
        let counted =
            self.counts(id).map(|(_, value)| (i128::from(value) - range.nearest(0)).abs());
        let unit = self.draw_unit(id);
        let distance =
            counted.fold(self.draw_distance(name, range, drawn) * i128::from(unit), i128::max);
        if self.model.vars[id].list != ROOT {
            self.aims[id] = self.confine_within(id, distance) as i64;
            return;
        }
        let within_reach = range.near_zero(distance);
        let wanted = self.style(id, within_reach).one(within_reach, self.random);
        let wanted = super::reals::rounded(wanted, unit, within_reach);
        self.aims[id] = self.assign_near(id, wanted).unwrap_or(wanted);
        drawn.greatest_number = drawn.greatest_number.max(self.aims[id].abs().into());
    }

    /// Draws how far the values of a name may lie from the value of `range` that is nearest to
    /// zero.
    fn draw_distance(&mut self, name: &Name, range: Range, drawn: &mut Drawn) -> i128 {
        let model = self.model;
        let id = name.var;
        let origin = range.nearest(0).abs();
        let room = range.farthest().abs() - origin;
        let is_node =
            model.lists[model.vars[id].list].graphs().any(|graph| graph.ends.contains(&id));
        // A value that looks like an index into a list should mostly range over the whole list.
        let is_index = name.has_named_bound && origin + room <= drawn.greatest_number;
        if is_node || self.plan.at_limit == Some(id) {
            return room;
        }
        let is_fixed = matches!(self.plan.reach, Some(Reach::Nothing | Reach::Least));
        if is_index && !is_fixed && !self.random.one_in(6) {
            return room;
        }
        let bounds = model.bounds[id];
        if self.plan.reach.is_some_and(|reach| reach != Reach::Limit)
            && let Some(&(_, distance)) = drawn.distances.iter().find(|(other, _)| *other == bounds)
        {
            return distance;
        }
        let distance = match self.plan.reach.unwrap_or_else(|| Reach::draw(self.random)) {
            Reach::Nothing => 0,
            Reach::Least => range.lo.abs() - origin,
            Reach::Tiny => 1 + self.random.below(4) as i128 + self.extra_distance(),
            Reach::Small => self.random.spread(4, 30) + self.extra_distance(),
            Reach::LikeSizes => {
                drawn.greatest_size.max(2) * self.random.pick(&[1, 1, 2, 4]) - 1
                    + self.extra_distance()
            }
            Reach::Middle => self.random.spread(room.min(16), room),
            Reach::Limit => room,
            Reach::Constant => {
                (i128::from(self.plan.constant) - origin + self.random.pick(&[0, 1, 1, 2])).max(1)
            }
        };
        drawn.distances.push((bounds, distance));
        distance
    }

    /// Draws an extra distance for tiny values, which keeps later cases from repeating earlier
    /// ones. An input of one or two numbers has only a few tiny cases, and would soon run out of
    /// them.
    fn extra_distance(&mut self) -> i128 {
        if self.plan.at_limit.is_some() || self.random.one_in(8) {
            return 0;
        }
        let is_size = |&&var: &&VarId| self.model.vars[var].is_size;
        let sizes = self.model.lists[ROOT].stored.iter().filter(is_size).count();
        let values = self.least_values(ROOT).saturating_sub(sizes).clamp(1, 64) as u32;
        // Together, the values have as many binary digits as the number of cases so far.
        let digits = (1 + self.plan.index.saturating_sub(SMALL_CASES).max(1).ilog2()) / values;
        if digits < 3 { 0 } else { self.random.below(1 << digits.min(20)) as i128 }
    }

    /// Narrows the range of `var` to within `distance` of its value nearest to zero. If the rules
    /// do not allow that, the distance grows until they do. Returns the new range's end that is
    /// farthest from zero.
    fn confine_within(&mut self, var: VarId, mut distance: i128) -> i128 {
        let range = self.solver.ranges[var];
        while range.near_zero(distance) != range
            && self
                .solver
                .confine(&Expr::Var(var), range.near_zero(distance), Place::default())
                .is_err()
        {
            distance += 1 + distance / 2;
        }
        self.solver.ranges[var].farthest()
    }

    /// Gives every name more room, after an attempt has failed.
    pub(super) fn loosen_aims(&mut self, failures: usize) {
        for name in &self.generator.names {
            let aim = &mut self.aims[name.var];
            if !name.is_size {
                *aim = aim.saturating_add(*aim / 2 + if *aim < 0 { -1 } else { 1 }).max(-i64::MAX);
            } else if failures >= 3 && failures % 2 == 1 {
                *aim = aim.saturating_add(1);
            }
        }
    }
}
