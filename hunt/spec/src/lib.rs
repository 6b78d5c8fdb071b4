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

mod change;
mod check;
mod error;
mod generate;
mod input;
mod interface;
mod model;
mod parse;
mod print;
mod random;
mod read;
mod row;
mod shrink;
mod solver;
mod table;

pub use error::Error;
pub use input::{Input, Size};
pub use interface::{Argument, Call, Element, Interface, Nodes};
pub use shrink::Steps;

use generate::Plan;
use model::Model;
use random::{Purpose, Random};
use std::{fmt, sync::Arc};

/// The format and the limits of a problem's input. It is cheap to clone.
#[derive(Clone)]
pub struct Spec {
    model: Arc<Model>,
}

impl Spec {
    /// Parses the text of a spec.
    ///
    /// # Errors
    /// The first mistake, such as an unknown name, a value with no bounds, or bounds that leave no value.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = error::with_plain_line_ends(text);
        let model = parse::parse(&text).map_err(|mistake| mistake.within(&text))?;
        Ok(Self { model: Arc::new(model) })
    }

    /// This spec with more rules on top, such as `N <= 8, a <= 5`, one or more to a line.
    ///
    /// # Errors
    /// The first mistake, with its place in `rules`.
    pub fn narrowed(&self, rules: &str) -> Result<Self, Error> {
        let rules = error::with_plain_line_ends(rules);
        let model = parse::narrow(&self.model, &rules).map_err(|mistake| mistake.within(&rules))?;
        Ok(Self { model: Arc::new(model) })
    }

    /// The sentences of the `# TODO` lines: what the statement promises, and the spec does not say.
    pub fn todos(&self) -> Vec<String> {
        self.model.source.lines().filter_map(parse::todo).map(String::from).collect()
    }

    /// The function or class that inputs are handed to, if the spec has `call` lines.
    pub fn interface(&self) -> Option<&Interface> {
        self.model.interface.as_ref()
    }

    /// Reads an input and holds it to every rule.
    ///
    /// Each value must be on its line. A byte-order mark, any line ends, extra blanks, blank lines
    /// and a missing final newline are forgiven, and [`Input::text`] has none of them.
    ///
    /// # Errors
    /// The place in the input, and the rule that is broken there.
    pub fn read(&self, text: &str) -> Result<Input, Error> {
        let text = error::with_plain_line_ends(text);
        let table = read::read(&self.model, &text).map_err(|mistake| mistake.within(&text))?;
        Ok(Input::new(&self.model, table))
    }

    /// Case `index` of `seed`, which depends on the spec and these two numbers alone.
    ///
    /// The first cases are the tiniest. Later ones grow, most stay small, and a few are at the limits.
    ///
    /// # Errors
    /// The rule of the spec that kept failing, if no legal input was found.
    pub fn generate(&self, seed: u64, index: u64) -> Result<Input, Error> {
        let mut random = Random::new(Purpose::Case, seed, index);
        generate::generate(&self.model, Plan::for_case(index, &mut random), &mut random)
    }

    /// The same case as [`generate`](Self::generate) if that fits `cap`, and otherwise one that does.
    /// A case that starts out far above the cap is not finished, and counts as too large. If the
    /// spec seems to allow none that fits, the result is the smallest that was found.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    pub fn generate_within(&self, seed: u64, index: u64, cap: Size) -> Result<Input, Error> {
        if cap == Size::ANY {
            return self.generate(seed, index);
        }
        let mut random = Random::new(Purpose::Case, seed, index);
        let plan = Plan::for_case(index, &mut random);
        let uncapped = plan.unless_above(cap, &self.model);
        if let Ok(case) = generate::generate(&self.model, uncapped, &mut random.clone())
            && case.size().fits(cap)
        {
            return Ok(case);
        }
        generate::generate(&self.model, plan.within(cap), &mut random)
            .or_else(|_| self.generate(seed, index))
    }

    /// A case whose sizes are as large as the spec allows, up to five million values.
    ///
    /// The first five have the greatest, random, ascending, the least and descending values.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    pub fn at_limits(&self, seed: u64, index: u64) -> Result<Input, Error> {
        self.at_limits_within(seed, index, Size::ANY)
    }

    /// As [`at_limits`](Self::at_limits), but no larger than `cap`, if the spec allows that.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    pub fn at_limits_within(&self, seed: u64, index: u64, cap: Size) -> Result<Input, Error> {
        let mut random = Random::new(Purpose::Limits, seed, index);
        let plan = Plan::at_limits(index, &mut random).within(cap);
        generate::generate(&self.model, plan, &mut random)
    }

    /// A case in which each size and value is uniform over what the earlier ones and `cap` leave.
    /// It is the baseline that [`generate`](Self::generate) is measured against.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    #[doc(hidden)]
    pub fn uniform(&self, seed: u64, index: u64, cap: Size) -> Result<Input, Error> {
        let mut random = Random::new(Purpose::Uniform, seed, index);
        generate::generate(&self.model, Plan::uniform().within(cap), &mut random)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.model.source).finish()
    }
}
