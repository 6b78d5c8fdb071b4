//! Input specs: describe a problem's input as its statement does, then generate, validate and
//! shrink inputs. This crate starts no process and reads no file.
//!
//! ```
//! use gridproof_spec::Spec;
//!
//! let spec = Spec::parse("N\na[N]\nwhere\n  1 <= N <= 1000\n  1 <= a <= 10^9")?;
//! assert!(spec.read("2\n5 0\n").is_err());
//!
//! // A program that fails whenever two neighbours are equal.
//! let fails = |text: &str| {
//!     let values: Vec<&str> = text.split_whitespace().skip(1).collect();
//!     values.windows(2).any(|pair| pair[0] == pair[1])
//! };
//! let mut cases = (0..1000).filter_map(|index| spec.generate(7, index).ok());
//! let found = cases.find(|case| fails(case.text())).expect("a failing case");
//! assert_eq!(found.shrink(|input| fails(input.text())).text(), "2\n1 1\n");
//! # Ok::<(), gridproof_spec::Error>(())
//! ```

mod calls;
mod change;
mod characters;
mod check;
mod column;
mod constants;
mod error;
mod generate;
mod input;
mod interface;
mod model;
mod names;
mod parse;
mod print;
mod random;
mod read;
mod row;
mod shrink;
mod solver;
mod table;
mod union_find;

pub use constants::{numbers_in, words_in};
pub use error::Error;
pub use input::{Input, Size};
pub use interface::{Argument, Call, Element, Interface, Nodes};
pub use names::Name;
pub use shrink::Steps;

use generate::Generator;
use model::Model;
use std::{fmt, sync::Arc};

/// The most bytes in a generated input.
pub const MAX_INPUT_BYTES: usize = 128 << 20;

/// The format and the limits of a problem's input. It is cheap to clone.
#[derive(Clone)]
pub struct Spec {
    model: Arc<Model>,
    generator: Arc<Generator>,
}

impl Spec {
    fn new(model: Model) -> Self {
        let model = Arc::new(model);
        Self { generator: Arc::new(Generator::new(&model)), model }
    }

    /// Parses the text of a spec.
    ///
    /// # Errors
    /// The first mistake, such as an unknown name, a value with no bounds, or bounds that leave no value.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = characters::with_plain_line_ends(text);
        let model = parse::parse(&text).map_err(|mistake| mistake.within(&text))?;
        Ok(Self::new(model))
    }

    /// This spec with more rules on top, such as `N <= 8, a <= 5`, one or more to a line.
    ///
    /// # Errors
    /// The first mistake, with its place in `rules`.
    pub fn narrowed(&self, rules: &str) -> Result<Self, Error> {
        let rules = characters::with_plain_line_ends(rules);
        let model = parse::narrow(&self.model, &rules).map_err(|mistake| mistake.within(&rules))?;
        Ok(Self::new(model))
    }

    /// The sentences of the `# TODO` lines: guarantees of the statement that the spec does not
    /// express.
    pub fn todos(&self) -> Vec<String> {
        self.model.source.lines().filter_map(parse::todo).map(String::from).collect()
    }

    /// The function or class that inputs are handed to, if the spec has `call` lines.
    pub fn interface(&self) -> Option<&Interface> {
        self.model.interface.as_ref()
    }

    /// Reads an input and checks it against every rule.
    ///
    /// Each value must be on its line. A byte-order mark, any line ends, extra blanks, blank lines
    /// and a missing final newline are forgiven, and [`Input::text`] has none of them.
    ///
    /// # Errors
    /// The place in the input, and the rule that is broken there.
    pub fn read(&self, text: &str) -> Result<Input, Error> {
        let text = characters::with_plain_line_ends(text);
        let table = read::read(&self.model, &text).map_err(|mistake| mistake.within(&text))?;
        Ok(Input::new(&self.model, table))
    }

    /// Each number of the spec, and each length or count that the spec does not fix, in the order
    /// of the input.
    pub fn names(&self) -> &[Name] {
        &self.generator.names
    }

    /// This spec, with these numbers and their neighbours as favoured sizes, degrees, depths and
    /// values. They are meant to be the [`numbers_in`] the programs' sources.
    #[must_use]
    pub fn with_constants(&self, numbers: &[i128]) -> Self {
        let generator = Arc::new(self.generator.with_constants(numbers));
        Self { model: self.model.clone(), generator }
    }

    /// This spec, with these words as favoured strings and parts of strings. They are meant to be
    /// the [`words_in`] the programs' sources.
    #[must_use]
    pub fn with_words(&self, words: &[&str]) -> Self {
        let generator = Arc::new(self.generator.with_words(words));
        Self { model: self.model.clone(), generator }
    }

    /// Case `index` of `seed`. Within one release it depends on the spec, its constants, its words
    /// and these two numbers alone.
    ///
    /// Case 0 is the tiniest, and the first 24 are small. Of the later ones most are small, some
    /// have any order of magnitude, and a few are [at the limits](Self::is_at_limits).
    ///
    /// # Errors
    /// The rule of the spec that kept failing, if no legal input was found.
    pub fn generate(&self, seed: u64, index: u64) -> Result<Input, Error> {
        self.generator.case(seed, index)
    }

    /// The *scale* of case `index` of `seed`: for each of the [names](Self::names), roughly its
    /// greatest absolute value. This is much quicker than generating the case.
    ///
    /// A scale is exact up to 24, and above that rounded up to one of a few levels. If the
    /// generator needs several attempts to meet a rule, the case may end up at another scale.
    pub fn scale(&self, seed: u64, index: u64) -> Vec<u64> {
        self.generator.scale(seed, index)
    }

    /// Whether the case of this index has all names at their limits, or one of them with the others
    /// tiny.
    pub fn is_at_limits(&self, index: u64) -> bool {
        self.generator.is_at_limits(index)
    }

    /// A case in which each size and value is drawn uniformly from what the earlier ones and the
    /// limit of `most_values` values allow. It is the baseline that [`generate`](Self::generate) is
    /// measured against.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    #[doc(hidden)]
    pub fn uniform(&self, seed: u64, index: u64, most_values: usize) -> Result<Input, Error> {
        self.generator.uniform(seed, index, most_values)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.model.source).finish()
    }
}
