//! The size of input at which the reference gets too slow.
//!
//! A spec has the statement's limits, and the reference is often a brute force. So before a search it
//! is tried on ever larger inputs, one at a time: first with larger numbers, then with more values.
//! The search compares answers up to the last size that it finished, and only times the program above.

use std::time::Duration;

use gridproof_spec::{Input, Size};

use super::{
    inputs::Inputs,
    parts::{Answered, Reference},
    spec::SpecFile,
};
use crate::{
    Error,
    run::Stop,
    search::{quote, seconds},
};

/// The reference is timed on the tiniest input, and the first of these that is enough is doubled to
/// give its time for any input. So a runtime that is slow to start gets longer than a quick one.
const TINIEST_WITHIN: [Duration; 3] =
    [Duration::from_millis(125), Duration::from_millis(500), Duration::from_secs(2)];
/// A reference that gets too slow within this factor of the limits may yet finish at the limits.
const NEARLY: usize = 16;
/// Such a reference gets this long for an input at the limits, since some bugs show only there.
const AT_THE_LIMITS: Duration = Duration::from_secs(2);
/// The legal inputs that are tried at each size, and the most that are drawn to get them.
const INPUTS: usize = 3;
const DRAWS: u64 = 8;
/// The values in an input on which only the magnitude of the numbers is tried.
const FEW_VALUES: usize = 4;

/// The largest inputs on which answers are to be compared.
pub(super) struct Ceiling {
    pub size: Size,
    /// The time in which the reference did not finish a larger one.
    slice: Duration,
}

/// `None` if the reference is quick enough on all inputs, or equally slow on all.
pub(super) fn find(
    inputs: &Inputs,
    reference: &Reference,
    seed: u64,
    stop: &Stop,
) -> Result<Option<Ceiling>, Error> {
    let Some(spec) = inputs.spec() else { return Ok(None) };
    let calibration = Calibration { inputs, reference, spec, seed, stop };
    let largest = calibration.draw(Size::ANY)?;
    let tiniest = calibration.draw(Size { values: 1, magnitude: 1 })?;
    let Some(slice) = calibration.slice(&tiniest)? else { return Ok(None) };
    let size = calibration.ceiling(&largest, slice)?;
    Ok((size != Size::ANY).then_some(Ceiling { size, slice }))
}

impl Ceiling {
    /// What the user is told of it.
    pub fn note(&self, reference: &str) -> String {
        let mut above = Vec::new();
        if self.size.values < Size::ANY.values {
            above.push(format!("more than {} values", self.size.values));
        }
        if self.size.magnitude < Size::ANY.magnitude {
            above.push(format!("numbers above {}", self.size.magnitude));
        }
        format!(
            "{reference} is too slow on inputs with {} (over {} for one), so it gets only smaller ones",
            above.join(" or with "),
            seconds(self.slice)
        )
    }
}

struct Calibration<'a> {
    inputs: &'a Inputs,
    reference: &'a Reference,
    spec: &'a SpecFile,
    seed: u64,
    stop: &'a Stop,
}

impl Calibration<'_> {
    fn ceiling(&self, largest: &[Input], slice: Duration) -> Result<Size, Error> {
        if self.finishes_at_the_limits(largest, slice)? {
            return Ok(Size::ANY);
        }
        // Where the validator lets none of the largest pass, they still say how far to go.
        let Some(top) = self.spec.largest(self.seed, 0, Size::ANY) else {
            return Ok(Size::ANY);
        };
        let mut top = top.size();
        for size in largest.iter().map(Input::size) {
            top.values = top.values.max(size.values);
            top.magnitude = top.magnitude.max(size.magnitude);
        }

        let with_few = |magnitude| Size { values: FEW_VALUES, magnitude };
        let magnitude = self.climb(top.magnitude, slice, with_few)?.unwrap_or(Size::ANY.magnitude);
        let with = |values| Size { values: values as usize, magnitude };
        let Some(values) = self.climb(top.values as u64, slice, with)? else {
            return Ok(Size { magnitude, ..Size::ANY });
        };
        let is_near = magnitude == Size::ANY.magnitude && values as usize * NEARLY >= top.values;
        if is_near && self.finishes_at_the_limits(largest, AT_THE_LIMITS.max(slice))? {
            return Ok(Size::ANY);
        }
        Ok(with(values))
    }

    /// The time that the reference gets for an input, unless it is slow on all.
    fn slice(&self, tiniest: &[Input]) -> Result<Option<Duration>, Error> {
        for time in TINIEST_WITHIN {
            if self.finishes(tiniest, time)? {
                return Ok(Some(2 * time));
            }
        }
        Ok(None)
    }

    /// The last rung before the first that is too slow, if one up to `top` is.
    fn climb(
        &self,
        top: u64,
        slice: Duration,
        size: impl Fn(u64) -> Size,
    ) -> Result<Option<u64>, Error> {
        let mut rung = 2;
        while rung < top {
            let next = next_rung(rung).min(top);
            if !self.finishes(&self.draw(size(next))?, slice)? {
                return Ok(Some(rung));
            }
            rung = next;
        }
        Ok(None)
    }

    /// A crash is no fault here: a brute force may overflow its stack far above the size at which it
    /// gets too slow.
    fn finishes_at_the_limits(&self, largest: &[Input], slice: Duration) -> Result<bool, Error> {
        match self.finishes(largest, slice) {
            Err(Error::Broken(_)) => Ok(false),
            finishes => Ok(finishes? && !largest.is_empty()),
        }
    }

    fn finishes(&self, inputs: &[Input], slice: Duration) -> Result<bool, Error> {
        for input in inputs {
            match self.reference.answer(input.text(), Some(slice), self.stop) {
                Ok(Answered::Output(_)) => {}
                Ok(Answered::Overran | Answered::OverLimit) => return Ok(false),
                Err(Error::Broken(cause)) => {
                    let (name, input) = (&self.spec.name, quote(input.text()));
                    let place = format!("That was on an input that {name} allows.{input}");
                    return Err(Error::Broken(format!("{cause}\n{place}")));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    /// A few legal inputs of about that size.
    fn draw(&self, size: Size) -> Result<Vec<Input>, Error> {
        let mut inputs = Vec::new();
        for index in 0..DRAWS {
            if inputs.len() < INPUTS
                && let Some(input) = self.spec.largest(self.seed, index, size)
                && self.inputs.is_let_through(input.text(), self.stop)?
            {
                inputs.push(input);
            }
        }
        Ok(inputs)
    }
}

/// Short steps where an exponential time gets too long, and longer ones where a polynomial one does.
fn next_rung(rung: u64) -> u64 {
    match rung {
        ..32 => rung + rung.div_ceil(4),
        32..1024 => 2 * rung,
        1024..0x100_0000 => 4 * rung,
        _ => rung.saturating_mul(1024),
    }
}
