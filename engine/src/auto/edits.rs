//! The edits that may make a tape simpler. Each pass lists those at one position, boldest first.
//!
//! A pass need not be careful: `replay` mends a tape that does not fit its type, and the shrinker
//! drops one that is no simpler.

use super::tape::{Group, Scalar, Token};
use std::{iter::successors, ops::Range};

type Pass = fn(&[Token], &Outline, usize) -> Vec<Edit>;

pub(super) const PASSES: [Pass; 13] = [
    replace_by_inner_part,
    delete_elements,
    clear_parts,
    change_variant,
    change_variant_around_subtree,
    lower_equal_values,
    lower_value,
    join_lists,
    delete_from_parallel_lists,
    delete_and_renumber,
    lower_two_values,
    move_amount,
    swap_parts,
];

/// How many later parts a part is paired with. All pairs would be quadratic in a case that stays long.
const PARTNERS: usize = 8;

/// Ranges of the tape, which do not overlap, each with what takes its place.
pub(super) struct Edit(Vec<(Range<usize>, Vec<Token>)>);

impl Edit {
    fn replace(range: Range<usize>, tokens: &[Token]) -> Self {
        Self(vec![(range, tokens.to_vec())])
    }

    fn and_replace(mut self, range: Range<usize>, tokens: &[Token]) -> Self {
        self.0.push((range, tokens.to_vec()));
        self
    }

    fn set(values: impl IntoIterator<Item = (Value, u128)>) -> Self {
        let splice = |(old, new): (Value, u128)| {
            (old.position..old.position + 1, vec![Token::Scalar(old.scalar, new)])
        };
        Self(values.into_iter().map(splice).collect())
    }

    pub(super) fn apply(mut self, tape: &[Token]) -> Vec<Token> {
        self.0.sort_by_key(|(range, _)| range.start);
        let mut edited = Vec::with_capacity(tape.len());
        let mut copied = 0;
        for (range, tokens) in self.0 {
            edited.extend(&tape[copied..range.start]);
            edited.extend(tokens);
            copied = range.end;
        }
        edited.extend(&tape[copied..]);
        edited
    }
}

/// How a tape's *parts*, which are its scalars and its groups, lie in each other.
#[derive(Default)]
pub(super) struct Outline {
    /// For the first token of each part, the position after that part.
    ends: Vec<usize>,
    /// For the first token of each part, where the group around it begins.
    parents: Vec<Option<usize>>,
}

impl Outline {
    pub(super) fn new(tape: &[Token]) -> Self {
        let mut outline =
            Self { ends: (1..=tape.len()).collect(), parents: vec![None; tape.len()] };
        let mut open = Vec::new();
        for (position, token) in tape.iter().enumerate() {
            if *token != Token::Close {
                outline.parents[position] = open.last().copied();
            } else if let Some(start) = open.pop() {
                outline.ends[start] = position + 1;
            }
            if let Token::Open(..) = token {
                open.push(position);
            }
        }
        outline
    }

    fn part(&self, start: usize) -> Range<usize> {
        start..self.ends[start]
    }

    /// Where each part of the group begins.
    fn children(&self, group: usize) -> impl Iterator<Item = usize> {
        let close = self.ends[group] - 1;
        successors(Some(group + 1), |&child| self.ends.get(child).copied())
            .take_while(move |&child| child < close)
    }

    /// The list of which the part is an element, and its index there.
    fn place_in_list(&self, tape: &[Token], start: usize) -> Option<(usize, usize)> {
        let list = self.parents[start]
            .filter(|&list| matches!(tape[list], Token::Open(Group::List, _)))?;
        Some((list, self.children(list).position(|child| child == start)?))
    }

    /// Runs of 2^k elements from this one on, longest first. Only runs that begin at a multiple of
    /// their length are listed, and pairs, so a list has three times as many runs as elements.
    fn runs(&self, tape: &[Token], start: usize) -> Vec<Range<usize>> {
        let Some((list, index)) = self.place_in_list(tape, start) else { return Vec::new() };
        let rest: Vec<_> = self.children(list).skip(index).collect();
        let lengths = successors(Some(rest.len().next_power_of_two()), |&length| {
            (length > 1).then_some(length / 2)
        });
        lengths
            .filter(|&length| index % length == 0 || length == 2)
            .map(|length| start..self.ends[rest[length.min(rest.len()) - 1]])
            .collect()
    }

    /// The first few parts inside this one that have its type, without those inside each other.
    fn subtrees(&self, tape: &[Token], start: usize) -> impl Iterator<Item = usize> {
        let first_from = move |from: usize| {
            (from..self.ends[start]).find(|&inner| is_same_type(tape[start], tape[inner]))
        };
        successors(first_from(start + 1), move |&inner| first_from(self.ends[inner])).take(PARTNERS)
    }

    /// The next few parts after this one that have its type.
    fn partners(&self, tape: &[Token], start: usize) -> impl Iterator<Item = usize> {
        (self.ends[start]..tape.len())
            .filter(move |&other| is_same_type(tape[start], tape[other]))
            .take(PARTNERS)
    }
}

fn is_same_type(a: Token, b: Token) -> bool {
    match (a, b) {
        (Token::Scalar(a, _), Token::Scalar(b, _)) => a == b,
        (Token::Open(a, a_name), Token::Open(b, b_name)) => {
            (a == Group::Tuple) == (b == Group::Tuple) && a_name == b_name
        }
        _ => false,
    }
}

/// A scalar on the tape.
#[derive(Clone, Copy)]
struct Value {
    position: usize,
    scalar: Scalar,
    bits: u128,
}

impl Value {
    fn at(tape: &[Token], position: usize) -> Option<Self> {
        let Token::Scalar(scalar, bits) = tape[position] else { return None };
        Some(Self { position, scalar, bits })
    }

    fn all(tape: &[Token], range: Range<usize>) -> impl Iterator<Item = Self> {
        range.filter_map(|position| Self::at(tape, position))
    }

    fn is_integer(&self) -> bool {
        matches!(self.scalar, Scalar::Integer { .. })
    }

    /// Values that are likely to be simpler, simplest first.
    fn lower(self) -> Vec<u128> {
        let Self { scalar, bits, .. } = self;
        let mut lower: Vec<_> = match scalar.as_float(bits) {
            Some(float) => lower_floats(float).map(|float| scalar.float_bits(float)).collect(),
            None => {
                let sign = if scalar.is_negative(bits) { u128::MAX } else { 1 };
                let same_sign = below(scalar.magnitude(bits)).map(|size| size.wrapping_mul(sign));
                let tiny = [0, 1, -1, 2, -2_i128].map(|tiny| tiny as u128);
                let other_sign = [bits.wrapping_neg(), 1_u128.wrapping_sub(bits)];
                tiny.into_iter()
                    .chain(same_sign)
                    .chain(other_sign)
                    .map(|it| scalar.wrap(it))
                    .collect()
            }
        };
        lower.retain(|&it| Token::Scalar(scalar, it).rank() < Token::Scalar(scalar, bits).rank());
        lower
    }

    /// What to add to an integer to take it part or all of the way to 0, most first.
    fn steps_down(self) -> impl Iterator<Item = u128> {
        let sign = if self.scalar.is_negative(self.bits) { 1 } else { u128::MAX };
        halvings(self.scalar.magnitude(self.bits)).map(move |step| step.wrapping_mul(sign))
    }
}

fn halvings(number: u128) -> impl Iterator<Item = u128> {
    successors(Some(number), |number| Some(number / 2)).take_while(|&number| number > 0)
}

/// Numbers under `number`: the powers of two and ten, then its front digits, then ever closer ones.
/// Taking the first that fails, again and again, is a binary search for a threshold.
fn below(number: u128) -> impl Iterator<Item = u128> {
    let powers = move |base: u128| {
        successors(Some(1_u128), move |power| power.checked_mul(base))
            .take_while(move |&power| power < number)
    };
    let steps = successors(number.checked_ilog2(), |exponent| exponent.checked_sub(1));
    let closer = steps.map(move |exponent| number - (1 << exponent));
    powers(2).chain(powers(10)).chain([number / 10, number / 2]).chain(closer)
}

fn lower_floats(float: f64) -> impl Iterator<Item = f64> {
    let size = if float.is_finite() { float.abs() } else { f64::from(f32::MAX) };
    let bits = size.to_bits();
    let whole = below(size as u128).map(|whole| whole as f64).chain([size.floor(), size.ceil()]);
    let fewer_digits = (0..=52).rev().flat_map(move |zeros| {
        [bits >> zeros << zeros, ((bits >> zeros) + 1) << zeros].map(f64::from_bits)
    });
    let exponent = size.log2() as i32;
    let nearer_one = halvings(exponent.unsigned_abs().into())
        .map(move |step| size * 2_f64.powi(-exponent.signum() * step as i32));
    let same_sign = whole.chain(nearer_one).chain(fewer_digits).map(move |it| it.copysign(float));
    [0.0, 1.0, -float].into_iter().chain(same_sign).chain([f64::INFINITY])
}

/// A tree becomes one of its subtrees.
fn replace_by_inner_part(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let part = outline.part(start);
    let inner = part.clone().skip(1).filter(|&inner| is_same_type(tape[start], tape[inner]));
    inner.map(|inner| Edit::replace(part.clone(), &tape[outline.part(inner)])).collect()
}

fn delete_elements(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    outline.runs(tape, start).into_iter().map(|run| Edit::replace(run, &[])).collect()
}

/// Many values become 0 at once.
fn clear_parts(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let ranges = outline.runs(tape, start).into_iter().chain([outline.part(start)]);
    let nonzero = ranges.map(|range| Value::all(tape, range).filter(|value| value.bits != 0));
    let edits = nonzero.map(|values| Edit::set(values.map(|value| (value, 0))));
    edits.filter(|edit| !edit.0.is_empty()).collect()
}

/// A variant becomes each other one, with the simplest contents or with those that it has.
fn change_variant(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let Token::Open(Group::Variant { count, .. }, name) = tape[start] else { return Vec::new() };
    let variants = (0..count).map(|index| Token::Open(Group::Variant { index, count }, name));
    let emptied =
        variants.clone().map(|open| Edit::replace(outline.part(start), &[open, Token::Close]));
    emptied.chain(variants.map(|open| Edit::replace(start..start + 1, &[open]))).collect()
}

/// A node of a tree becomes another variant that holds just one of its subtrees, alone or in a list:
/// `Add(a, b)` becomes `Negate(a)` or `Sum([a])`.
fn change_variant_around_subtree(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let Token::Open(Group::Variant { count, .. }, name) = tape[start] else { return Vec::new() };
    let mut edits = Vec::new();
    for subtree in outline.subtrees(tape, start) {
        let alone = &tape[outline.part(subtree)];
        let in_list = [&[Token::Open(Group::List, name)], alone, &[Token::Close]].concat();
        for index in 0..count {
            let open = Token::Open(Group::Variant { index, count }, name);
            for contents in [alone, &in_list] {
                let node = [&[open], contents, &[Token::Close]].concat();
                edits.push(Edit::replace(outline.part(start), &node));
            }
        }
    }
    edits
}

/// Equal values go down together, or trade places with a simpler value that the case has too.
fn lower_equal_values(tape: &[Token], _: &Outline, position: usize) -> Vec<Edit> {
    let Some(value) = Value::at(tape, position) else { return Vec::new() };
    let is_alike =
        |other: &Value| other.scalar == value.scalar || other.is_integer() && value.is_integer();
    let with_bits = |bits: u128| {
        Value::all(tape, 0..tape.len()).filter(move |other| other.bits == bits && is_alike(other))
    };
    let equal: Vec<_> = with_bits(value.bits).collect();
    if equal.len() < 2 || equal[0].position != position {
        return Vec::new();
    }
    let lowered = |lower: u128| equal.iter().map(move |&it| (it, lower));
    let traded = |lower: u128| lowered(lower).chain(with_bits(lower).map(|it| (it, value.bits)));
    let lower = value.lower();
    let edits = lower.iter().map(|&lower| Edit::set(lowered(lower)));
    edits.chain(lower.iter().take(PARTNERS).map(|&lower| Edit::set(traded(lower)))).collect()
}

fn lower_value(tape: &[Token], _: &Outline, position: usize) -> Vec<Edit> {
    let Some(value) = Value::at(tape, position) else { return Vec::new() };
    value.lower().into_iter().map(|lower| Edit::set([(value, lower)])).collect()
}

/// A list's elements move to the front of a later list: all of them, or the last.
fn join_lists(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let Token::Open(Group::List, _) = tape[start] else { return Vec::new() };
    let Some(last) = outline.children(start).last() else { return Vec::new() };
    let close = outline.ends[start] - 1;
    let moved = |from: usize, to: usize| {
        Edit::replace(from..close, &[]).and_replace(to + 1..to + 1, &tape[from..close])
    };
    outline.partners(tape, start).flat_map(|to| [moved(start + 1, to), moved(last, to)]).collect()
}

/// Lists of one length, such as the rows of a grid, lose the elements at one index together.
fn delete_from_parallel_lists(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let Some((list, index)) = outline.place_in_list(tape, start) else { return Vec::new() };
    let length = outline.children(list).count();
    let mut elements = vec![(outline.part(start), Vec::new())];
    let mut position = outline.ends[list];
    while position < tape.len() {
        if let Token::Open(Group::List, _) = tape[position]
            && outline.children(position).count() == length
            && let Some(element) = outline.children(position).nth(index)
        {
            elements.push((outline.part(element), Vec::new()));
            position = outline.ends[position];
        } else {
            position += 1;
        }
    }
    vec![Edit(elements)]
}

/// An element goes, and the integers that may be later indices or the list's length go down by one.
fn delete_and_renumber(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let Some((list, index)) = outline.place_in_list(tape, start) else { return Vec::new() };
    let element = outline.part(start);
    let later_indices = index as u128 + 1..=outline.children(list).count() as u128;
    let others =
        Value::all(tape, 0..element.start).chain(Value::all(tape, element.end..tape.len()));
    let others: Vec<_> =
        others.filter(|it| it.is_integer() && later_indices.contains(&it.bits)).collect();
    let renumbered = |values: &[Value]| {
        Edit::set(values.iter().map(|&it| (it, it.bits - 1))).and_replace(element.clone(), &[])
    };
    [&others[..]].into_iter().chain(others.chunks(1).take(PARTNERS)).map(renumbered).collect()
}

/// Edits of an integer together with one of the next few. The first takes a step towards 0, and the
/// second becomes `change(second, step)`.
fn pairs(tape: &[Token], position: usize, change: fn(u128, u128) -> u128) -> Vec<Edit> {
    let Some(first) = Value::at(tape, position).filter(Value::is_integer) else {
        return Vec::new();
    };
    let partners =
        Value::all(tape, position + 1..tape.len()).filter(Value::is_integer).take(PARTNERS);
    let edits = |second: Value| {
        first.steps_down().map(move |step| {
            Edit::set([(first, first.bits.wrapping_add(step)), (second, change(second.bits, step))])
        })
    };
    partners.flat_map(edits).collect()
}

/// Two integers keep their difference.
fn lower_two_values(tape: &[Token], _: &Outline, position: usize) -> Vec<Edit> {
    pairs(tape, position, u128::wrapping_add)
}

/// Two integers keep their sum.
fn move_amount(tape: &[Token], _: &Outline, position: usize) -> Vec<Edit> {
    pairs(tape, position, u128::wrapping_sub)
}

fn swap_parts(tape: &[Token], outline: &Outline, start: usize) -> Vec<Edit> {
    let part = outline.part(start);
    let swapped = |other: Range<usize>| {
        Edit::replace(part.clone(), &tape[other.clone()]).and_replace(other, &tape[part.clone()])
    };
    outline.partners(tape, start).map(|other| swapped(outline.part(other))).collect()
}
