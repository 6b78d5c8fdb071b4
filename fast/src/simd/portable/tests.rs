//! This processor's halves against the plain ones, which no other test would run here.

#[path = "half.rs"]
#[allow(clippy::duplicate_mod, reason = "it is the same file only on other processors")]
#[allow(dead_code, reason = "a prefetch has no result to compare")]
mod plain;

use crate::tests::Rng;
use std::array::from_fn;

macro_rules! every_method {
    ($half:ty, $a:expr, $b:expr, $by:expr, $words:expr) => {{
        let (a, b) = (<$half>::new($a), <$half>::new($b));
        let halves =
            [a.bitand(b), a.bitor(b), a.bitxor(b), a.left($by), a.right($by), a.up(b), a.down(b)];
        (halves.map(<$half>::rows), a.is_empty(), a.occupied_rows(b), <$half>::find($words, 0x80))
    }};
}

#[test]
fn halves_do_as_the_plain_ones_do() {
    let mut rng = Rng(17);
    for round in 0..2000 {
        let [a, b]: [[u16; 8]; 2] = from_fn(|_| {
            from_fn(|_| if rng.below(4) < round % 5 { rng.below(1 << 16) as u16 } else { 0 })
        });
        let words = from_fn(|_| u64::from_le_bytes(from_fn(|_| 0x7f + rng.below(3) as u8)));
        let by = round as u32 % 17;
        assert_eq!(
            every_method!(super::Half, a, b, by, words),
            every_method!(plain::Half, a, b, by, words)
        );
    }
}
