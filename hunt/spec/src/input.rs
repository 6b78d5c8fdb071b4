//! A legal input, and how inputs are measured and ordered.

use crate::{
    check::check,
    error::Place,
    model::{Kind, ListId, Model, ROOT},
    names::named_vars,
    print::print,
    read::read,
    table::Table,
};
use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

/// How large an input is, in the two ways that make a program slow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// How many numbers, cells, characters and lines of a `one of` it has.
    pub values: usize,
    /// The greatest absolute value among its numbers.
    pub magnitude: u64,
}

/// An input that meets its [`Spec`](crate::Spec). It is cheap to clone, and displays as its text.
///
/// Inputs of one spec are ordered simplest first: by how many values they have, then by how far
/// those are from zero in all, then by their text.
#[derive(Clone)]
pub struct Input(Arc<Contents>);

struct Contents {
    model: Arc<Model>,
    table: Table,
    text: String,
    measure: Measure,
}

#[derive(Default)]
struct Measure {
    size: Size,
    /// The summed distance of all values from zero, which orders inputs that have as many values.
    /// A negative number counts as slightly farther than its absolute value.
    weight: u128,
}

impl Input {
    /// The text, with single spaces and a final newline.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// How large this input is.
    pub fn size(&self) -> Size {
        self.0.measure.size
    }

    /// For each of the spec's [names](crate::Spec::names), its least and its greatest value in this
    /// input. A name in a list that is empty has none.
    pub fn ranges(&self) -> Vec<Option<(i128, i128)>> {
        let range = |var| {
            let mut values = self.table().numbers(self.model(), var).flatten();
            let first = values.next()?;
            let (least, most) = values
                .fold((first, first), |(least, most), value| (least.min(value), most.max(value)));
            Some((least.into(), most.into()))
        };
        named_vars(self.model()).map(range).collect()
    }

    /// The input of a table that has passed [`check`].
    pub(crate) fn new(model: &Arc<Model>, table: Table) -> Self {
        let mut measure = Measure::default();
        measure.add(model, ROOT, &table);
        let text = print(model, &table, measure.size.values);
        Self(Arc::new(Contents { model: model.clone(), table, text, measure }))
    }

    /// Checks `table` and makes an input of it, or returns the place of the rule that it breaks.
    ///
    /// If the spec is ambiguous, the text may read back as other values than those of `table`. The
    /// input then holds the values that were read back.
    pub(crate) fn checked(model: &Arc<Model>, table: Table) -> Result<Self, Place> {
        check(model, &table).map_err(|violation| violation.rule)?;
        let input = Self::new(model, table);
        let Some(place) = model.ambiguity else { return Ok(input) };
        let read_back = read(model, input.text()).map_err(|_| place)?;
        Ok(if read_back == *input.table() { input } else { Self::new(model, read_back) })
    }

    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.0.model
    }

    pub(crate) fn table(&self) -> &Table {
        &self.0.table
    }
}

impl Measure {
    fn add(&mut self, model: &Model, id: ListId, table: &Table) {
        let list = &model.lists[id];
        for (&var, column) in list.stored.iter().zip(&table.columns) {
            let var = &model.vars[var];
            if var.kind == Kind::Text {
                for c in column.texts.iter().flat_map(|text| text.chars()) {
                    self.size.values += 1;
                    self.weight += u128::from(c);
                }
                continue;
            }
            let is_number = var.is_number();
            let is_counted = var.kind != Kind::Repeats;
            for value in column.iter().flatten() {
                self.size.values += usize::from(is_counted);
                self.weight += 2 * u128::from(value.unsigned_abs()) + u128::from(value < 0);
                if is_number {
                    self.size.magnitude = self.size.magnitude.max(value.unsigned_abs());
                }
            }
        }
        for (&child, tables) in list.children.iter().zip(&table.children) {
            for table in tables {
                self.add(model, child, table);
            }
        }
    }
}

impl Ord for Input {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |input: &Self| (input.size().values, input.0.measure.weight);
        key(self).cmp(&key(other)).then_with(|| self.text().cmp(other.text()))
    }
}

impl PartialOrd for Input {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Input {}

impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text().hash(state);
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.text()).finish()
    }
}
