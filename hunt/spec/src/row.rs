//! One row of a table with the rows around it, and the derived values that it has.

use crate::{
    model::{ABSENT, Expr, Kind, ListId, Model, NoValue, Op, UNDEFINED, VarId},
    table::{Table, widen},
};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub list: ListId,
    pub table: &'a Table,
    pub at: usize,
    /// The row that holds this table.
    pub outer: Option<&'a Row<'a>>,
}

impl<'a> Row<'a> {
    /// Copies the stored values into `values`, which has a place for every variable.
    pub fn load(&self, model: &Model, values: &mut [i128]) {
        for (&var, column) in model.lists[self.list].stored.iter().zip(&self.table.columns) {
            values[var] = widen(column.numbers[self.at]);
        }
    }

    /// Computes the derived values of a row that is loaded.
    pub fn derive_all(&self, model: &Model, values: &mut [i128]) {
        for &var in &model.lists[self.list].derived {
            values[var] = self.derive(model, var, values);
        }
    }

    /// The table of a list in this row or one around it. There is none while it is being generated.
    pub fn table_of(&self, model: &Model, id: ListId) -> Option<&'a Table> {
        let list = &model.lists[id];
        if list.parent == self.list {
            self.table.children[list.slot].get(self.at)
        } else {
            self.outer?.table_of(model, id)
        }
    }

    /// The value of a derived variable whose inputs are in `values`.
    pub fn derive(&self, model: &Model, var: VarId, values: &mut [i128]) -> i128 {
        let var = &model.vars[var];
        if !var.is_present(values) {
            return ABSENT;
        }
        let column = |of: VarId| {
            let table = self.table_of(model, model.vars[of].list)?;
            Some((table, &table.columns.get(model.vars[of].slot)?.numbers))
        };
        let value = match &var.kind {
            Kind::Index => Some(self.at as i128 + 1),
            Kind::Coordinate(nth) => {
                let width = self.table.width;
                Some([self.at / width, self.at % width][*nth] as i128 + 1)
            }
            Kind::Lookup(lookup) => self.look_up(model, lookup, values),
            Kind::Sweep(sweep) => self.sweep(model, sweep, values).map(i128::from),
            Kind::IsWord { of, word } => {
                self.text(model, *of, values).map(|text| (text == word).into())
            }
            Kind::Letters { of, letter } => {
                self.text(model, *of, values).map(|text| text.matches(*letter).count() as i128)
            }
            Kind::Border { of } => self.table.is_on_border(self.at).then(|| values[*of]),
            Kind::Length(list) => self.table_of(model, *list).map(|table| table.len as i128),
            Kind::Count { of, value } => {
                column(*of).map(|(_, all)| all.iter().filter(|&own| own == value).count() as i128)
            }
            Kind::Cell { of, at } => {
                column(*of).map(|(table, all)| match position(table, at, values) {
                    Ok(cell) => widen(all[cell]),
                    Err(NoValue::Absent) => ABSENT,
                    Err(NoValue::Undefined) => UNDEFINED,
                })
            }
            Kind::Sum { list, term } => self.table_of(model, *list).map(|table| {
                let rows =
                    (0..table.len).map(|at| Row { list: *list, table, at, outer: Some(self) });
                let mut sum = Some(0);
                for row in rows {
                    row.load(model, values);
                    row.refresh(model, &var.inputs, values);
                    match term.value(values) {
                        Ok(term) => sum = sum.and_then(|sum| Op::Add.apply(sum, term)),
                        Err(NoValue::Absent) => {}
                        Err(NoValue::Undefined) => sum = None,
                    }
                }
                sum.unwrap_or(UNDEFINED)
            }),
            Kind::Number | Kind::Text | Kind::Choice | Kind::Repeats | Kind::Swept { .. } => None,
        };
        value.unwrap_or(ABSENT)
    }

    /// Computes those of `vars` that belong to this row, after what they are computed from.
    fn refresh(&self, model: &Model, vars: &[VarId], values: &mut [i128]) {
        for &var in vars.iter().filter(|&&var| model.vars[var].list == self.list) {
            self.refresh(model, &model.vars[var].inputs, values);
            values[var] = self.derive(model, var, values);
        }
    }
}

/// The row of `table` that `[i]` or `[r][c]` names.
pub fn position(table: &Table, at: &[Expr], values: &[i128]) -> Result<usize, NoValue> {
    let sides = if at.len() == 2 { [table.height, table.width] } else { [table.len, 0] };
    let mut position = 0;
    for (index, side) in at.iter().zip(sides) {
        let index = index.value(values)?;
        if !(1..=side as i128).contains(&index) {
            return Err(NoValue::Undefined);
        }
        position = position * side + index as usize - 1;
    }
    Ok(position)
}
