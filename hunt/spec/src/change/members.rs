//! Keeps `a in ids` true when `ids` changes.

use crate::{
    column::{Column, Entry},
    model::{ListId, Model, VarId},
    table::Table,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Repairs each `a` whose value is no longer in `ids`. It gets the value that `ids` now has at the
/// position where the old value was.
pub fn repair_memberships(model: &Model, original: &Table, root: &mut Table) {
    for rule in &model.memberships {
        let source = model.vars[rule.of].list;
        let scope = model.lists[source].parent;
        let mut old_lists = original.all(model, source).into_iter();
        for table in root.all_mut(model, scope) {
            for row in 0..table.len {
                let new = table.child(model, source, row).column(model, rule.of).clone();

                let members: FxHashSet<Entry> = new.entries().collect();
                let old_rows: FxHashMap<Entry, usize> = match old_lists.next() {
                    Some(old) => old.column(model, rule.of).entries().zip(0..).collect(),
                    None => FxHashMap::default(),
                };
                for_each_value(model, rule.var, scope, table, row, &mut |column, at| {
                    if let Some(entry) = column.entry(at)
                        && !members.contains(&entry)
                        && let Some(last) = new.len().checked_sub(1)
                        && let old_row = old_rows.get(&entry).copied().unwrap_or(0)
                        && let Some(successor) = new.entry(old_row.min(last))
                    {
                        column.set_entry(at, successor);
                    }
                });
            }
        }
    }
}

/// Visits the values of `var` in one row of `list`, or in the lists within that row.
fn for_each_value(
    model: &Model,
    var: VarId,
    list: ListId,
    table: &mut Table,
    row: usize,
    visit: &mut impl FnMut(&mut Column, usize),
) {
    let home = model.vars[var].list;
    if list == home {
        return visit(&mut table.columns[model.vars[var].slot], row);
    }
    for &child in model.lists[list].children.iter().filter(|&&child| model.encloses(child, home)) {
        let inner = &mut table.children[model.lists[child].slot][row];
        for at in 0..inner.len {
            for_each_value(model, var, child, inner, at, visit);
        }
    }
}
