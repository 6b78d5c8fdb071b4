//! Small choices, taken one after another from a number.

/// A fraction of 2^64. Each choice takes its leading digits, and leaves the rest for the next.
pub(crate) struct Choices(u64);

impl Choices {
    /// Multiples of the golden ratio spread consecutive numbers evenly over every choice.
    pub(crate) fn new(number: u64) -> Self {
        Self(number.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}
