//! The layout in two vectors that `coins` and the small boards of `breach` share.

use crate::logic::{Bit, Cell, Plane, SymbolicVector};
use gridproof_fast::{Backend, probe};
use std::array::from_fn;

pub type Lines = [SymbolicVector; 2];

/// The cell that each bit stands for, as `fast` reads them.
pub struct Packing(pub [Option<Cell>; 512]);

impl Packing {
    /// For planes of that many rows, of 20 cells each. All other bits are spare.
    pub fn new(rows: isize) -> Self {
        let cells = || Plane::new(rows, 20, |_| Bit::FALSE).cells();
        let packing = from_fn(|bit| {
            let mut lines = [[0; 4]; 2];
            lines.as_flattened_mut()[bit / 64] = 1 << (bit % 64);
            let mut found =
                cells().filter(|&(y, x)| probe::coins_has(&lines, [y as usize, x as usize]));
            let cell = found.next();
            assert_eq!(found.next(), None, "two cells share bit {bit}");
            cell
        });
        assert!(cells().all(|cell| packing.contains(&Some(cell))), "a cell has no bit");
        Self(packing)
    }

    pub fn pack(&self, backend: Backend, plane: &Plane) -> Lines {
        let bit = |index: usize| self.0[index].map_or(Bit::FALSE, |cell| plane.at(cell));
        [0, 256].map(|first| SymbolicVector::new(backend, |index| bit(first + index)))
    }

    /// The cells of `lines`, as a plane like that one.
    pub fn unpack(&self, lines: Lines, like: &Plane) -> Plane {
        like.like(|cell| {
            let bit = self.0.iter().position(|&it| it == Some(cell)).unwrap();
            lines[bit / 256].bits[bit % 256]
        })
    }

    /// For each bit, that `lines` have it just if the plane does.
    pub fn same(&self, lines: Lines, plane: &Plane) -> Vec<Bit> {
        let bits = lines.iter().flat_map(|vector| vector.bits).zip(self.0);
        bits.map(|(bit, cell)| bit.iff(cell.map_or(Bit::FALSE, |cell| plane.at(cell)))).collect()
    }
}
