//! A back end's vector of 256 bits, whose bits are formulas.
//!
//! There is no model here of what a shift or a shuffle does. The back end's own method is run on each
//! of the 256 bits alone, and the formula sends each bit where that one went.

use super::{Bit, SymbolicWord, any, branches};
use crate::samples::noise;
use gridproof_fast::{
    Backend,
    probe::{self, Move, Tile, Words},
};
use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, BitXor},
};

/// Random vectors on which each move is seen to treat its bits one by one.
const TRIALS: u64 = 1000;

/// Four words, or the 16 rows of a tile.
#[derive(Clone, Copy)]
pub struct SymbolicVector {
    backend: Backend,
    pub bits: [Bit; 256],
}

impl SymbolicVector {
    pub fn new(backend: Backend, bit: impl FnMut(usize) -> Bit) -> Self {
        Self { backend, bits: from_fn(bit) }
    }

    pub fn constant(backend: Backend, words: [u64; 4]) -> Self {
        let words = words.map(SymbolicWord::from);
        Self::new(backend, |bit| words[bit / 64].0[bit % 64])
    }

    fn moved(self, how: Move) -> Self {
        let run = |words| probe::moved(self.backend, how, words);
        let images: [_; 256] = from_fn(|bit| run(alone(bit)));
        for trial in 0..TRIALS {
            let words = from_fn(|word| noise(4 * trial + word as u64));
            let joined = from_fn(|word| ones(words).fold(0, |all, bit| all | images[bit][word]));
            assert_eq!(run(words), joined, "{:?}: {how:?} mixes the bits", self.backend);
        }
        let mut bits = [Bit::FALSE; 256];
        for (from, image) in images.into_iter().enumerate() {
            for to in ones(image) {
                bits[to] = bits[to] | self.bits[from];
            }
        }
        Self { bits, ..self }
    }
}

fn alone(bit: usize) -> [u64; 4] {
    from_fn(|word| u64::from(word == bit / 64) << (bit % 64))
}

fn ones(words: [u64; 4]) -> impl Iterator<Item = usize> {
    (0..256).filter(move |bit| words[bit / 64] >> (bit % 64) & 1 == 1)
}

macro_rules! bit_by_bit {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for SymbolicVector {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::new(self.backend, |bit| self.bits[bit].$method(other.bits[bit]))
            }
        }
    )*};
}
bit_by_bit!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Words for SymbolicVector {
    fn words(self) -> [u64; 4] {
        unreachable!("a proved step stores nothing")
    }

    fn find(self, _: u8) -> u32 {
        unreachable!("a proved step reads no text")
    }

    fn shift_up(self, counts: [u64; 4]) -> Self {
        self.moved(Move::ShiftUp(counts))
    }

    fn shift_down(self, counts: [u64; 4]) -> Self {
        self.moved(Move::ShiftDown(counts))
    }

    fn rotate_up(self) -> Self {
        self.moved(Move::RotateUp)
    }

    fn rotate_down(self) -> Self {
        self.moved(Move::RotateDown)
    }
}

impl Tile for SymbolicVector {
    fn rows(self) -> [u16; 16] {
        unreachable!("a proved step stores nothing")
    }

    fn left(self, columns: u32) -> Self {
        self.moved(Move::Left(columns))
    }

    fn right(self, columns: u32) -> Self {
        self.moved(Move::Right(columns))
    }

    fn up(self) -> Self {
        self.moved(Move::Up)
    }

    fn down(self) -> Self {
        self.moved(Move::Down)
    }

    fn is_empty(self) -> bool {
        branches::decide(!any(self.bits))
    }

    fn occupied_rows(self) -> u16 {
        unreachable!("a proved step lists no cells")
    }
}
