//! Random draws that are the same on every platform.

use crate::model::Range;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rustc_hash::FxHashSet;

/// What the draws are for. The same seed and index give an independent stream for each purpose.
#[derive(Clone, Copy)]
pub enum Purpose {
    Case,
    Uniform,
    Edit,
    Shrink,
}

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(purpose: Purpose, seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        key[16] = purpose as u8;
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A uniform value of `range`, whose ends must fit in 64 bits.
    pub fn within(&mut self, range: Range) -> i64 {
        (range.lo + ((u128::from(self.bits()) * range.size() as u128) >> 64) as i128) as i64
    }

    /// One of `0..=most`, with every number of binary digits as likely as any other.
    pub fn scaled(&mut self, most: i128) -> i128 {
        self.spread(0, most)
    }

    /// One of `least..=most`, with every number of binary digits as likely as any other.
    pub fn spread(&mut self, least: i128, most: i128) -> i128 {
        let most = most.min(i64::MAX.into());
        let digits_of = |number: i128| 128 - number.leading_zeros() as usize;
        let digits = digits_of(least) + self.below(digits_of(most) - digits_of(least) + 1);
        self.within(Range::new(least.max((1 << digits) >> 1), most.min((1 << digits) - 1))).into()
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of the items, each as often as its weight says.
    pub fn weighted<T: Copy>(&mut self, items: &[(T, usize)]) -> T {
        let mut ticket = self.below(items.iter().map(|&(_, weight)| weight).sum());
        for &(item, weight) in items {
            match ticket.checked_sub(weight) {
                Some(rest) => ticket = rest,
                None => return item,
            }
        }
        unreachable!("a ticket is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` different numbers of `range`, in random order. The range must have at least that
    /// many.
    pub fn distinct(&mut self, range: Range, count: usize) -> Vec<i64> {
        if range.size() <= 3 * count as i128 {
            let mut all: Vec<i64> = (range.lo as i64..=range.hi as i64).collect();
            self.shuffle(&mut all);
            all.truncate(count);
            return all;
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(count, Default::default());
        let mut numbers = Vec::with_capacity(count);
        while numbers.len() < count {
            let number = self.within(range);
            if seen.insert(number) {
                numbers.push(number);
            }
        }
        numbers
    }
}
