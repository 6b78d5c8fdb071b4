//! One row of a table with the rows that enclose it, and how its derived variables are computed.

mod lookup;

pub use lookup::swept_range;

use crate::{
    model::{Expr, Kind, ListId, Model, NoValue, Op, Values, VarId},
    table::Table,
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
    /// Copies the stored values of this row into `values`.
    pub fn load(&self, model: &Model, values: &mut Values) {
        for (&var, column) in model.lists[self.list].stored.iter().zip(&self.table.columns) {
            values.set_stored(var, column.get(self.at));
        }
    }

    /// Computes the derived values of a row that is loaded.
    pub fn derive_all(&self, model: &Model, values: &mut Values) {
        for &var in &model.lists[self.list].derived {
            self.derive(model, var, values);
        }
    }

    /// The table of a list within this row or an enclosing row. It is `None` until the generator
    /// has finished that table.
    pub fn table_of(&self, model: &Model, id: ListId) -> Option<&'a Table> {
        let list = &model.lists[id];
        if list.parent == self.list {
            self.table.children[list.slot].get(self.at)
        } else {
            self.outer?.table_of(model, id)
        }
    }

    /// Computes a derived variable whose inputs are in `values`, and puts it there too.
    pub fn derive(&self, model: &Model, var: VarId, values: &mut Values) {
        let outcome = self.compute(model, var, values);
        values.set_derived(var, outcome);
    }

    fn compute(&self, model: &Model, var: VarId, values: &mut Values) -> Result<i128, NoValue> {
        use NoValue::Absent;
        let var = &model.vars[var];
        if !var.is_present(values) {
            return Err(Absent);
        }
        let table_of = |list: ListId| self.table_of(model, list).ok_or(Absent);
        match &var.kind {
            Kind::Index => Ok(self.at as i128 + 1),
            Kind::Coordinate(nth) => {
                let width = self.table.width;
                Ok([self.at / width, self.at % width][*nth] as i128 + 1)
            }
            Kind::Lookup(lookup) => self.look_up(model, lookup, values).ok_or(Absent),
            Kind::Sweep(sweep) => self.sweep(model, sweep, values).map(i128::from).ok_or(Absent),
            Kind::IsWord { of, word } => {
                let text = self.text(model, *of, values).ok_or(Absent)?;
                Ok((text == word).into())
            }
            Kind::Letters { of, letter } => {
                let text = self.text(model, *of, values).ok_or(Absent)?;
                Ok(text.matches(*letter).count() as i128)
            }
            Kind::Border { of } if self.table.is_on_border(self.at) => values.get(*of),
            Kind::Border { .. } => Err(Absent),
            Kind::Length(list) => Ok(table_of(*list)?.len as i128),
            Kind::Count { of, value } => {
                let table = table_of(model.vars[*of].list)?;
                Ok(table.column(model, *of).count(*value) as i128)
            }
            Kind::Cell { of, at } => {
                let table = table_of(model.vars[*of].list)?;
                let cell = position(table, at, values)?;
                table.column(model, *of).get(cell).map(i128::from).ok_or(Absent)
            }
            Kind::Sum { list, term } => {
                let table = table_of(*list)?;
                let mut sum = Some(0);
                for at in 0..table.len {
                    let row = Row { list: *list, table, at, outer: Some(self) };
                    row.load(model, values);
                    row.refresh(model, &var.inputs, values);
                    match term.value(values) {
                        Ok(term) => sum = sum.and_then(|sum| Op::Add.apply(sum, term)),
                        Err(Absent) => {}
                        Err(NoValue::Undefined) => sum = None,
                    }
                }
                sum.ok_or(NoValue::Undefined)
            }
            Kind::Number | Kind::Text | Kind::Choice | Kind::Repeats | Kind::Swept { .. } => {
                Err(Absent)
            }
        }
    }

    /// Computes those of `vars` that belong to this row's list, each after its own inputs.
    fn refresh(&self, model: &Model, vars: &[VarId], values: &mut Values) {
        for &var in vars.iter().filter(|&&var| model.vars[var].list == self.list) {
            self.refresh(model, &model.vars[var].inputs, values);
            self.derive(model, var, values);
        }
    }
}

/// The row of `table` that `[i]` or `[r][c]` names.
pub fn position(table: &Table, at: &[Expr], values: &Values) -> Result<usize, NoValue> {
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
