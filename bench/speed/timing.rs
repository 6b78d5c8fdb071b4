//! The figures of one run, as the table and the chart take them.

/// One corpus's nanoseconds a board.
pub struct Timing {
    pub puzzle: &'static str,
    pub kind: &'static str,
    /// `fast` in each back end, by the back end's name.
    pub backends: Vec<(&'static str, f64)>,
    pub textbook: f64,
}

impl Timing {
    /// Every solver's name and time.
    pub fn times(&self) -> Vec<(&'static str, f64)> {
        [&self.backends[..], &[("textbook", self.textbook)]].concat()
    }

    /// How many times as fast as the textbook each back end is.
    pub fn ratios(&self) -> Vec<String> {
        self.backends.iter().map(|(_, time)| figures(self.textbook / time) + "×").collect()
    }
}

/// At least two significant figures, and no fraction beyond those.
pub fn figures(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 9.95))
}
