//! Drawing the numbers and characters of a case, in a few styles that the case has chosen.

use super::tape::{Scalar, ordinal};
use crate::rng::WyRand;
use std::hint::select_unpredictable;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Small,
    /// At or next to the bounds of the type.
    Bound,
    /// At or next to a power of two.
    Power,
    /// Few digits, then zeros, in base 2 or 10.
    Round,
    /// Uniform, up to a number of bits that is itself uniform.
    AnySize,
    Uniform,
    /// A value that the case already has.
    Repeat,
    /// Next to such a value.
    Neighbour,
}

use Style::*;

const NEW_STYLES: [Style; 8] = [Small, Small, Small, Bound, Power, Round, AnySize, Uniform];
const OLD_STYLES: [Style; 3] = [Repeat, Repeat, Neighbour];

const SPECIAL_FLOATS: [f64; 5] = [0.0, 1.0, f64::INFINITY, f64::NAN, 0.1];
const F32_BOUNDS: [f32; 4] = [f32::MAX, f32::MIN_POSITIVE, f32::EPSILON, f32::from_bits(1)];
const F64_BOUNDS: [f64; 4] = [f64::MAX, f64::MIN_POSITIVE, f64::EPSILON, f64::from_bits(1)];

/// The first and last of each length in UTF-8 and UTF-16, and letters that combine or change length
/// with their case.
const BOUND_CHARACTERS: [char; 16] = [
    '\0',
    '\x7f',
    '\u{80}',
    '\u{7ff}',
    '\u{800}',
    '\u{d7ff}',
    '\u{e000}',
    '\u{ffff}',
    '\u{10000}',
    char::MAX,
    '\u{feff}',
    '\u{301}',
    '\u{200d}',
    'é',
    'ß',
    'İ',
];
/// What parsers and splitters look for.
const SEPARATORS: &[u8] = b"\n\r \n\r \t,./\\\"'-:=%&<>()[]{}";
const NUMERALS: &[u8] = b"0123456789000199+-.e";

const LARGEST_POOL: usize = 6;

/// The values of one type that a case may use again.
#[derive(Clone, Copy, Default)]
struct Pool {
    values: [u128; LARGEST_POOL],
    filled: usize,
}

pub(super) struct Scalars {
    styles: [Style; 6],
    /// How many of `styles` are in use.
    style_count: usize,
    /// A small number is less than this.
    small: usize,
    negative_percent: usize,
    /// How many values each pool holds: none if no style in use takes from them.
    pool_size: usize,
    /// The chance that a new value takes the place of one in a full pool, in percent.
    turnover: usize,
    /// For integers of every width together, `f32`, `f64` and characters.
    pools: [Pool; 4],
}

impl Scalars {
    pub(super) fn uniform() -> Self {
        Self {
            styles: [Uniform; 6],
            style_count: 1,
            small: 1,
            negative_percent: 50,
            pool_size: 0,
            turnover: 0,
            pools: Default::default(),
        }
    }

    pub(super) fn new(rng: &mut WyRand) -> Self {
        let styles = std::array::from_fn(|place| match place % 3 {
            1 if rng.percent(70) => rng.pick(&OLD_STYLES),
            _ => rng.pick(&NEW_STYLES),
        });
        let style_count = 1 + rng.below(styles.len());
        let has_pool = styles[..style_count].iter().any(|style| OLD_STYLES.contains(style));
        Self {
            styles,
            style_count,
            small: rng.pick(&[2, 3, 4, 6, 10, 16, 32, 70, 256, 1100]),
            negative_percent: rng.pick(&[0, 10, 50]),
            pool_size: if has_pool { 1 + rng.below(LARGEST_POOL) } else { 0 },
            turnover: if has_pool { rng.pick(&[0, 20, 100]) } else { 0 },
            pools: Default::default(),
        }
    }

    /// Lets a later integer be the length of a list, or next to it, as an index often must be.
    pub(super) fn note_length(&mut self, length: usize, rng: &mut WyRand) {
        if rng.percent(30) {
            self.remember(0, length as u128, rng);
        }
    }

    #[inline]
    fn remember(&mut self, pool: usize, value: u128, rng: &mut WyRand) {
        let pool = &mut self.pools[pool];
        if pool.filled < self.pool_size {
            pool.values[pool.filled] = value;
            pool.filled += 1;
        } else if self.turnover > 0 {
            let old = &mut pool.values[rng.below(pool.filled)];
            *old = select_unpredictable(rng.percent(self.turnover), value, *old);
        }
    }

    /// A value that may still have to be wrapped into the type's range.
    #[inline]
    pub(super) fn draw(&mut self, scalar: Scalar, rng: &mut WyRand) -> u128 {
        let pool = match scalar {
            Scalar::Bool => return (rng.word() & 1).into(),
            Scalar::Integer { .. } => 0,
            Scalar::F32 => 1,
            Scalar::F64 => 2,
            Scalar::Char => 3,
        };
        let old = &self.pools[pool].values[..self.pools[pool].filled];
        let mut style = rng.pick(&self.styles[..self.style_count]);
        if old.is_empty() && OLD_STYLES.contains(&style) {
            style = self.styles[0];
        }
        let value = match (style, scalar) {
            (Repeat, _) => return rng.pick(old),
            (Neighbour, _) => rng.pick(old).wrapping_add_signed(rng.pick(&[1, -1, 1, -1, 2, -2])),
            (_, Scalar::Integer { bits, signed }) => self.integer(style, bits, signed, rng),
            (_, Scalar::Char) => ordinal(self.character(style, rng)),
            _ => self.float(style, scalar, rng),
        };
        self.remember(pool, scalar.wrap(value), rng);
        value
    }

    #[inline]
    fn integer(&self, style: Style, bits: u32, signed: bool, rng: &mut WyRand) -> u128 {
        let digits = bits as usize - usize::from(signed);
        let greatest = u128::MAX >> (128 - digits);
        let magnitude = match style {
            Small => rng.below(self.small) as u128,
            Bound => {
                let least = if signed { !greatest } else { 0 };
                return rng.pick(&[least, least, least + 1, 0, greatest - 1, greatest, greatest]);
            }
            Power => {
                // Half of the powers are the bounds of narrower types.
                let any = rng.below(digits);
                let bound = (8 << rng.below(bits.ilog2() as usize - 2)) - 1 + rng.below(2);
                let exponent = rng.pick(&[any, bound]);
                (1_u128 << (exponent % 128)).wrapping_add_signed(rng.pick(&[-1, 0, 0, 1]))
            }
            Round => {
                let front = rng.of_any_size(digits.min(16)).max(1);
                if rng.below(3) < 2 {
                    front << rng.below(digits - front.ilog2() as usize)
                } else {
                    let most_zeros = (greatest / front).ilog10() as usize;
                    front * 10_u128.pow(rng.below(most_zeros + 1) as u32)
                }
            }
            AnySize => rng.of_any_size(digits),
            _ => return rng.bits(bits as usize),
        };
        if signed && rng.percent(self.negative_percent) {
            magnitude.wrapping_neg()
        } else {
            magnitude
        }
    }

    fn float(&self, style: Style, scalar: Scalar, rng: &mut WyRand) -> u128 {
        let is_f32 = scalar == Scalar::F32;
        let fraction_bits =
            if is_f32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS } as usize - 1;
        let sign = if rng.percent(self.negative_percent) { -1.0 } else { 1.0 };
        let bits_of = |size: f64| scalar.float_bits(size.copysign(sign));
        // From 2^-64 to 2^64: where floats meet the integers and the narrower floats.
        let power = bits_of(f64::from_bits((1023 - 64 + rng.below(129) as u64) << 52));
        match style {
            Small => bits_of(rng.below(self.small) as f64 / rng.pick(&[1.0, 1.0, 2.0, 10.0])),
            Bound if rng.percent(60) => bits_of(rng.pick(&SPECIAL_FLOATS)),
            Bound if is_f32 => bits_of(rng.pick(&F32_BOUNDS).into()),
            Bound => bits_of(rng.pick(&F64_BOUNDS)),
            Power => power.wrapping_add_signed(rng.pick(&[-1, 0, 0, 1])),
            Round => {
                let zeros = rng.below(fraction_bits);
                power | rng.bits(fraction_bits) >> zeros << zeros
            }
            AnySize => power | rng.bits(fraction_bits),
            _ => rng.bits(64),
        }
    }

    fn character(&self, style: Style, rng: &mut WyRand) -> char {
        let code = match style {
            Small => 'a' as usize + rng.below(self.small.min(26)),
            Bound => rng.pick(&BOUND_CHARACTERS) as usize,
            Power => rng.pick(SEPARATORS).into(),
            Round => rng.pick(NUMERALS).into(),
            AnySize => rng.below(128),
            _ => {
                let end = rng.pick(&[0x100, 0x800, 0x1_0000, 0x11_0000]);
                rng.below(end)
            }
        };
        char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}
