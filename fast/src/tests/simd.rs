//! Each operation of each back end, against its definition.

use super::{Rng, on_each_back_end};
use crate::simd::{Simd, Tile, Words};
use std::array::from_fn;

#[test]
fn find_tells_every_byte_from_every_letter() {
    for letter in 0..=255 {
        for first in (0..=255).step_by(5) {
            let bytes: [u8; 32] = from_fn(|i| (first + i / 2 % 5) as u8);
            let right = (0..32).map(|i| u32::from(bytes[i] == letter) << i).sum();
            for (name, found) in on_each_back_end!(|simd| simd.bytes(&bytes).find(letter)) {
                assert_eq!(found, right, "{name}: {letter} in {bytes:?}");
            }
        }
    }
}

#[test]
fn tiles_move_and_combine_as_their_rows_do() {
    let mut rng = Rng(9);
    for by in 0..=16 {
        let [a, b]: [[u16; 16]; 2] = from_fn(|_| from_fn(|_| rng.next() as u16));
        let row = |y: usize| a.get(y).copied().unwrap_or(0);
        let right: [[u16; 16]; 8] = [
            from_fn(|y| a[y] & b[y]),
            from_fn(|y| a[y] | b[y]),
            from_fn(|y| a[y] ^ b[y]),
            from_fn(|y| a[y] & !b[y]),
            from_fn(|y| a[y].unbounded_shr(by)),
            from_fn(|y| a[y].unbounded_shl(by)),
            from_fn(|y| row(y + 1)),
            from_fn(|y| row(y.wrapping_sub(1))),
        ];
        let all = on_each_back_end!(|simd| {
            let (a, b) = (simd.tile(&a), simd.tile(&b));
            [a & b, a | b, a ^ b, a.without(b), a.left(by), a.right(by), a.up(), a.down()]
                .map(Tile::rows)
        });
        for (name, found) in all {
            assert_eq!(found, right, "{name}");
        }
    }
}

#[test]
fn words_shift_and_rotate_one_by_one() {
    let mut rng = Rng(14);
    for by in 0..62 {
        let (a, counts): ([u64; 4], _) = (from_fn(|_| rng.next()), from_fn(|i| by + i as u64));
        let right = [
            from_fn(|i| (u128::from(a[i]) << counts[i]) as u64),
            from_fn(|i| (u128::from(a[i]) >> counts[i]) as u64),
            [a[3], a[0], a[1], a[2]],
            [a[1], a[2], a[3], a[0]],
        ];
        let all = on_each_back_end!(|simd| {
            let a = simd.words(a);
            [a.shift_up(counts), a.shift_down(counts), a.rotate_up(), a.rotate_down()]
                .map(Words::words)
        });
        for (name, found) in all {
            assert_eq!(found, right, "{name}");
        }
    }
}

#[test]
fn a_tile_with_any_one_cell_is_not_empty_and_has_that_row_occupied() {
    for cell in 0..=256 {
        let rows = from_fn(|y| u16::from(cell / 16 == y) << (cell % 16));
        for (name, empty) in on_each_back_end!(|simd| simd.tile(&rows).is_empty()) {
            assert_eq!(empty, cell == 256, "{name}: cell {cell}");
        }
        for (name, found) in on_each_back_end!(|simd| simd.tile(&rows).occupied_rows()) {
            assert_eq!(found, 1u16.unbounded_shl(cell as u32 / 16), "{name}: cell {cell}");
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn avx2_bytes_work_one_by_one() {
    let Some(simd) = crate::simd::Avx2::detect() else { return };
    let mut rng = Rng(15);
    for _ in 0..100 {
        let [a, b]: [[u8; 32]; 2] = from_fn(|_| from_fn(|_| rng.below(16) as u8 * 17));
        let mask = |truth: bool| 0xff * u8::from(truth);
        let right: [[u8; 32]; 9] = [
            from_fn(|i| a[i].wrapping_add(b[i])),
            from_fn(|i| a[i].wrapping_sub(b[i])),
            from_fn(|i| a[i].min(b[i])),
            from_fn(|i| a[i].max(b[i])),
            from_fn(|i| mask(a[i] == b[i])),
            from_fn(|i| mask(a[i] as i8 > b[i] as i8)),
            from_fn(|i| a[i / 16 * 16 + usize::from(b[i] % 16)]),
            from_fn(|i| (a[i] as i8).max(b[i] as i8) as u8),
            from_fn(|i| a[i ^ 16]),
        ];
        let (a, b) = (simd.bytes(&a), simd.bytes(&b));
        let found = [
            a.plus(b),
            a.minus(b),
            a.least(b),
            a.greatest(b),
            a.equals(b),
            a.exceeds(b),
            a.look_up(b & simd.all(15)),
            a.exceeds(b).choose(a, b),
            a.swap_halves(),
        ];
        assert_eq!(found.map(Words::words), right.map(|bytes| simd.bytes(&bytes).words()));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn avx2_is_used_where_the_processor_has_it() {
    use std::is_x86_feature_detected as has;
    let present = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    assert_eq!(crate::simd::Avx2::detect().and_then(Simd::avx2).is_some(), present);
}
