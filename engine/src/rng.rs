//! Random numbers that depend on (seed, problem, generator, index) and nothing else.
//!
//! Ranges and shuffles are written here over raw ChaCha8 words, because `rand`'s distributions may
//! change between its releases and a released case must keep its board.

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng},
};
use std::{hash::Hasher, ops::RangeInclusive};

/// The random numbers of one case.
#[derive(Debug)]
pub struct Rng(ChaCha8Rng);

/// The ChaCha key of a run. Each case takes the stream that has its index.
#[derive(Clone, Copy)]
pub(crate) struct Key([u8; 32]);

impl Key {
    pub(crate) fn new(seed: u64, problem: &str, generator: &str) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([seed, fnv(problem), fnv(generator)]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(key)
    }

    pub(crate) fn rng(self, index: u64) -> Rng {
        let mut chacha = ChaCha8Rng::from_seed(self.0);
        chacha.set_stream(index);
        Rng(chacha)
    }
}

impl Rng {
    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number under `bound`, the same on every platform. The bias is at most `bound` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.word(), bound)
    }

    /// A number in the range, which must not be empty.
    #[inline]
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True that many times in a hundred.
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of the items, of which there must be some.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Maps a random word to a number under `bound`.
#[inline]
fn scale(word: u64, bound: usize) -> usize {
    ((u128::from(word) * bound as u128) >> 64) as usize
}

/// FNV-1a, which unlike the standard library's hasher is the same for ever.
pub(crate) fn fnv(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// A hash of an index (the SplitMix64 finaliser), for choices that must not use a case's own stream.
#[inline]
pub(crate) fn scramble(index: u64) -> u64 {
    let mut z = index.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The random numbers of [`auto`](crate::auto), by Wang Yi's wyrand. `auto` takes several words for
/// each element of a list, and here a word costs one multiplication.
pub(crate) struct WyRand(u64);

impl WyRand {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        scale(self.word(), bound)
    }

    #[inline]
    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    #[inline]
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// From 1 to 128 random bits.
    #[inline]
    pub(crate) fn bits(&mut self, count: usize) -> u128 {
        if count <= 64 {
            return (self.word() >> (64 - count)).into();
        }
        (u128::from(self.word()) << 64 | u128::from(self.word())) >> (128 - count)
    }

    /// A number of up to `most_bits` bits, with each length as likely as any other.
    #[inline]
    pub(crate) fn of_any_size(&mut self, most_bits: usize) -> u128 {
        let count = 1 + self.below(most_bits);
        self.bits(count)
    }

    /// The index of a weight, as likely as that weight says. If all are 0, all are equally likely.
    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = usize> + Clone) -> usize {
        let point = self.below(weights.clone().sum());
        let mut sum = 0;
        let chosen = weights.clone().position(|weight| {
            sum += weight;
            sum > point
        });
        chosen.unwrap_or_else(|| self.below(weights.count()))
    }
}
