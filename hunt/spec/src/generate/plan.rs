//! The settings of one case: how large it is, and what its values have in common.

use super::{
    MAX_VALUES,
    style::{Order, Style, Theme, Window},
    tree::TreeShape,
};
use crate::{Size, model::Model, random::Random};

/// The most values in a small case.
const SMALL_VALUES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    /// Each size is at most this much above its least.
    Near(usize),
    /// As large as can be. If they are balanced, sizes that limit each other grow together.
    Limits {
        is_balanced: bool,
        tests: Tests,
    },
    Uniform,
}

/// How many tests a case at the limits has, where more tests mean smaller ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Tests {
    Fewest,
    Most,
    Any,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub sizes: Sizes,
    /// How far the number of tests may be above its least.
    pub tests: usize,
    /// The most values to aim at.
    pub values: usize,
    pub cap: Size,
    /// An attempt that makes more values than this ends the case.
    pub give_up_above: usize,
    pub theme: Theme,
}

impl Plan {
    /// Case 0 is the tiniest. One case in 16 of the first 256 is at the limits, and one in 256 after
    /// that. Of the others, nine in ten have sizes up to 12, and the rest grow with the index.
    pub fn for_case(index: u64, random: &mut Random) -> Self {
        if index == 0 {
            return Self::near(
                0,
                Theme::Fixed(Style::new(Window::Small, 0, Order::Any), TreeShape::Path),
            );
        }
        match (index / 256, index % 256) {
            (0, early) if early % 16 == 15 => return Self::at_limits(early / 16, random),
            (round, 255) => return Self::at_limits(15 + round, random),
            _ => {}
        }
        let theme = match random.below(10) {
            _ if index < 6 => Theme::Window(Window::Small),
            0..4 => Theme::Window(Window::Small),
            4 => Theme::Window(random.pick(&[Window::High, Window::Extremes, Window::Full])),
            _ => Theme::Mixed,
        };
        let age = index.min(1 << 20) as usize;
        let mut plan = Self::near(1 + random.below((1 + age / 4).min(12)), theme);
        match random.below(100) {
            _ if index < 32 => {}
            0..9 => plan.sizes = Sizes::Near(12 + random.below((age / 4).min(52))),
            9 => {
                let side = 64 + random.scaled(age.min(50_000) as i128) as usize;
                (plan.sizes, plan.values) = (Sizes::Near(side), SMALL_VALUES + 4 * side);
            }
            _ => {}
        }
        if index >= 8 && !random.one_in(4) {
            plan.tests = 1 + random.below(age.min(24));
        }
        plan
    }

    pub fn at_limits(nth: u64, random: &mut Random) -> Self {
        let fixed = |window, order, tree| Theme::Fixed(Style::new(window, 0, order), tree);
        let theme = match nth {
            0 => fixed(Window::High, Order::Any, TreeShape::Path),
            1 => fixed(Window::Full, Order::Any, TreeShape::Random),
            2 => fixed(Window::Full, Order::Increasing, TreeShape::Path),
            3 => fixed(Window::Low, Order::Any, TreeShape::Star),
            4 => fixed(Window::Full, Order::Decreasing, TreeShape::Caterpillar),
            _ => Theme::Mixed,
        };
        let tests = match nth {
            0..3 | 4 => Tests::Fewest,
            3 => Tests::Most,
            _ => random.pick(&[Tests::Fewest, Tests::Fewest, Tests::Most, Tests::Any]),
        };
        let sizes = Sizes::Limits { is_balanced: nth < 2 || !random.one_in(3), tests };
        Self { sizes, values: MAX_VALUES, ..Self::near(0, theme) }
    }

    pub fn uniform() -> Self {
        let theme = Theme::Fixed(Style::UNIFORM, TreeShape::Random);
        Self { sizes: Sizes::Uniform, values: MAX_VALUES, ..Self::near(0, theme) }
    }

    fn near(side: usize, theme: Theme) -> Self {
        Self {
            sizes: Sizes::Near(side),
            tests: side.min(2),
            values: SMALL_VALUES,
            cap: Size::ANY,
            give_up_above: usize::MAX,
            theme,
        }
    }

    pub fn within(self, cap: Size) -> Self {
        Self { cap, values: self.values.min(cap.values), ..self }
    }

    /// The same plan, but given up as soon as its case is plainly too large for `cap`.
    pub fn unless_above(self, cap: Size, model: &Model) -> Self {
        // A row makes a value for each of its names, though its line may have only one of them.
        let widest = model.lists.iter().map(|list| list.stored.len()).max().unwrap_or(0);
        let give_up_above = cap.values.saturating_mul(widest + 1).saturating_add(SMALL_VALUES);
        Self { give_up_above, ..self }
    }

    pub fn is_small(&self) -> bool {
        self.values <= SMALL_VALUES
    }

    /// Makes the next attempt likelier to succeed. A tiny case may lack room, so it grows; a large
    /// one has more rows that can go wrong, so after a few attempts it shrinks, from the
    /// `largest` number of values that an attempt made.
    pub fn ease(&mut self, failed: usize, largest: usize, random: &mut Random) {
        if failed >= 2 && self.sizes != Sizes::Uniform {
            self.theme = Theme::Mixed;
        }
        match self.sizes {
            _ if failed < 3 => {}
            _ if !self.is_small() => self.values = (self.values.min(largest) / 2).max(SMALL_VALUES),
            Sizes::Near(side) if failed < 12 => self.sizes = Sizes::Near(side + failed % 2),
            _ if failed < 20 => {}
            _ => {
                let side = random.scaled(failed as i128) as usize;
                (self.sizes, self.tests) = (Sizes::Near(side), side.min(2));
            }
        }
    }
}
