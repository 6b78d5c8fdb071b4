//! A value as a flat list of tokens, and the order that says which of two values is simpler.
//!
//! ```text
//! (vec![7, 8], Some('a'))    Tuple  List 7 8 Close  Variant(1) 'a' Close  Close
//! ```

use std::cmp::Ordering;

/// What `std::any::type_name` gives. Parts with one name can stand in for each other.
pub(super) type TypeName = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// An integer is sign-extended, a float is its bits, and a character is its [`ordinal`].
    Scalar(Scalar, u128),
    Open(Group, TypeName),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Bool,
    Integer { bits: u32, signed: bool },
    F32,
    F64,
    Char,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    /// Also a struct, an array and an entry of a map.
    Tuple,
    /// Also a string, a set and a map.
    List,
    /// Also an `Option`.
    Variant { index: u32, count: u32 },
}

impl Scalar {
    /// Wraps `value` round into this type's range.
    #[inline]
    pub(super) fn wrap(self, value: u128) -> u128 {
        match self {
            Self::Bool => value & 1,
            Self::Integer { bits, signed: true } => {
                ((value << (128 - bits)) as i128 >> (128 - bits)) as u128
            }
            Self::Integer { bits, signed: false } => value & u128::MAX >> (128 - bits),
            Self::F32 => (value as u32).into(),
            Self::F64 => (value as u64).into(),
            Self::Char => (value as u32 % (char::MAX as u32 + 1)).into(),
        }
    }

    pub(super) fn is_negative(self, value: u128) -> bool {
        matches!(self, Self::Integer { signed: true, .. }) && (value as i128) < 0
    }

    /// How far an integer or a character is from the simplest one.
    pub(super) fn magnitude(self, value: u128) -> u128 {
        if self.is_negative(value) { value.wrapping_neg() } else { value }
    }

    /// The number that a float's bits stand for, or `None` if this is no float.
    pub(super) fn as_float(self, value: u128) -> Option<f64> {
        match self {
            Self::F32 => Some(f32::from_bits(value as u32).into()),
            Self::F64 => Some(f64::from_bits(value as u64)),
            _ => None,
        }
    }

    /// The bits of the nearest float of this type.
    pub(super) fn float_bits(self, float: f64) -> u128 {
        if self == Self::F32 { (float as f32).to_bits().into() } else { float.to_bits().into() }
    }
}

/// A character's place among all, simplest first: `a` to `~`, space to `` ` ``, the controls, the rest.
pub(super) fn ordinal(character: char) -> u128 {
    match u128::from(character) {
        code @ 97..127 => code - 97,
        code @ 32..97 => code - 2,
        code @ ..32 => code + 95,
        code => code,
    }
}

/// The inverse of [`ordinal`].
pub(super) fn character(ordinal: u128) -> char {
    let code = match ordinal {
        ..30 => ordinal + 97,
        30..95 => ordinal + 2,
        95..127 => ordinal - 95,
        _ => ordinal,
    };
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Whole numbers come first, then other floats by their number of binary digits, then by their
/// distance from 1, and last the infinities and NaN.
fn float_rank(float: f64) -> u128 {
    let size = float.abs();
    if size.fract() == 0.0 && size < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
        return size as u128;
    }
    let digits = if size.is_finite() { 64 - size.to_bits().trailing_zeros().min(52) } else { 64 };
    u128::from(digits) << 64 | u128::from(size.to_bits().abs_diff(1_f64.to_bits()))
}

impl Token {
    /// The lower, the simpler. Integers run 0, 1, -1, 2, -2.
    pub(super) fn rank(&self) -> (u8, u128, bool) {
        match *self {
            Self::Close => (0, 0, false),
            Self::Scalar(scalar, value) => match scalar.as_float(value) {
                Some(float) => (1, float_rank(float), float.is_sign_negative()),
                None => (1, scalar.magnitude(value), scalar.is_negative(value)),
            },
            Self::Open(Group::Variant { index, .. }, _) => (2, index.into(), false),
            Self::Open(..) => (2, 0, false),
        }
    }
}

/// The shorter tape is simpler, and else the one with the first lower token. So shrinking ends.
pub(super) fn order(a: &[Token], b: &[Token]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().map(Token::rank).cmp(b.iter().map(Token::rank)))
}

/// The position after the scalar or the whole group that begins at `start`.
#[inline]
pub(super) fn end_of(tape: &[Token], start: usize) -> usize {
    let mut depth = 0;
    for (position, token) in (start..).zip(&tape[start..]) {
        match token {
            Token::Open(..) => depth += 1,
            Token::Close => depth -= 1,
            Token::Scalar(..) => {}
        }
        if depth <= 0 {
            return position + 1;
        }
    }
    tape.len()
}
