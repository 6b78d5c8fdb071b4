//! Keys for a `distinct` list that needs a large share of all possible keys.
//!
//! Drawing at random until a key is new would take ever longer there, so all keys are shuffled once
//! and then offered in turn.

use super::Builder;
use crate::{
    model::{Range, VarId},
    table::Table,
};

/// The fewest rows that get spare keys. For a shorter list, drawing again is quick and keeps its
/// style.
const LEAST_ROWS: usize = 64;
/// With more keys than this for each row, a random one is most likely new.
const MOST_KEYS_A_ROW: usize = 8;

#[derive(Default)]
pub struct SpareKeys {
    /// The column and the range of each part of the key.
    parts: Vec<(usize, Range)>,
    /// Every key, as a number whose digits are its parts.
    keys: Vec<i64>,
    next: usize,
}

impl SpareKeys {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Writes the next key into a row. After the last key comes the first again.
    pub fn write_next(&mut self, table: &mut Table, at: usize) {
        let mut key = self.keys[self.next];
        self.next = (self.next + 1) % self.keys.len();
        for &(slot, range) in &self.parts {
            let size = range.size() as i64;
            table.columns[slot].set(at, range.lo as i64 + key % size);
            key /= size;
        }
    }
}

impl Builder<'_> {
    /// All keys, shuffled, or none if `rows` rows would use up only a small share of them.
    pub(super) fn spare_keys(&mut self, key: &[VarId], rows: usize) -> SpareKeys {
        let parts: Vec<_> =
            key.iter().map(|&var| (self.model.vars[var].slot, self.capped(var))).collect();
        let count = parts.iter().map(|(_, range)| range.size()).fold(1, i128::saturating_mul);
        if rows < LEAST_ROWS || count > (MOST_KEYS_A_ROW * rows) as i128 {
            return SpareKeys::default();
        }
        let keys = self.random.distinct(Range::new(0, count - 1), count as usize);
        SpareKeys { parts, keys, next: 0 }
    }
}
