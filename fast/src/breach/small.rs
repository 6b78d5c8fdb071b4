//! A board of up to 20×20: a breadth-first search that moves every cell of both planes at once.
//!
//! A plane is two vectors, so the whole search stays in registers, and nothing is allocated. The
//! planes after `n` rounds hold just what `n` steps can reach. A round that gains nothing is the last.

use super::Cell;
use super::steps::{Reach, round};
use crate::cells::Cells;
use crate::simd::{Simd, Words};
use crate::{BoardError, rows};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Small {
    floor: Cells,
    start: [u8; 2],
    exit: [u8; 2],
}

impl Small {
    #[inline(always)]
    pub fn pack(
        rows: &[impl AsRef<[u8]>],
        width: usize,
        start: Cell,
        exit: Cell,
    ) -> Result<Self, BoardError> {
        const WALLS: u64 = u64::from_le_bytes([b'1'; 8]);
        let mut floor = Cells::only(start.into());
        let mut seen = 0;
        for (y, row) in rows.iter().enumerate() {
            let cells = rows::cells(row, y, width)?;
            // A legal cell differs from a wall in the lowest bit at most, and does so if it is floor.
            let mut floor_of = |word: u64| {
                seen |= word ^ WALLS;
                rows::low_bits(word ^ WALLS)
            };
            let row = match width.checked_sub(8) {
                // Three words cover any row of 8 to 24 cells. Where they overlap, they agree.
                Some(last) => [0, last / 2, last]
                    .into_iter()
                    .fold(0, |row, x| row | floor_of(rows::word(&cells[x..][..8])) << x),
                None => floor_of(rows::word(cells) | rows::padding(b'1', width)),
            };
            floor.add_row(y, row);
        }
        if seen & !rows::EACH_BYTE != 0 {
            return Err(rows::stray(rows, b"01").unwrap_or(BoardError::Unsteady));
        }
        let [start, exit] = [start, exit].map(|(y, x)| [y as u8, x as u8]);
        Ok(Self { floor, start, exit })
    }

    #[inline(always)]
    pub fn search(&self, simd: impl Simd) -> Option<u32> {
        let [start, exit] = [self.start, self.exit].map(|cell| Cells::only(cell.map(usize::from)));
        let start = start.vectors(simd);
        let exit = exit.vectors(simd);
        let floor = self.floor.vectors(simd);
        let all = Cells::ALL.vectors(simd);
        let mut reach = Reach { kept: start, any: start };
        let mut steps = 0;
        loop {
            let Reach { kept, any } = round(reach, floor, all);
            steps += 1;
            if !is_empty(any[0] & exit[0] | any[1] & exit[1]) {
                return Some(steps);
            }
            let gained_kept = (kept[0] ^ reach.kept[0]) | (kept[1] ^ reach.kept[1]);
            if is_empty(gained_kept | (any[0] ^ reach.any[0]) | (any[1] ^ reach.any[1])) {
                return None;
            }
            reach = Reach { kept, any };
        }
    }
}

#[inline(always)]
fn is_empty(cells: impl Words) -> bool {
    let [a, b, c, d] = cells.words();
    a | b | c | d == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn like_words_do_not_cancel() {
        for chosen in 0..16 {
            let words = [0, 1, 2, 3].map(|word| chosen >> word & 1);
            assert_eq!(is_empty(Portable.words(words)), chosen == 0, "{words:?}");
        }
    }
}
