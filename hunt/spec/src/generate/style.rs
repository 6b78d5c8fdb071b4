//! How the values of one column are drawn. Uniform values never repeat and never touch a limit, so
//! each column draws a *window* to take its values from, and an *order* to put them in.

use super::tree::TreeShape;
use crate::{model::Range, random::Random};

#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    Full,
    /// A few values around zero, or as near to it as the range allows.
    Small,
    Low,
    High,
    /// A few neighbouring values, anywhere.
    Narrow,
    /// Every number of digits as often as any other.
    Scaled,
    /// Both ends, their neighbours, and zero.
    Extremes,
    /// Powers of two and of ten, squares, and their neighbours.
    Round,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Any,
    Equal,
    /// One value, with others among it at some density.
    Mostly,
    Runs,
    Periodic,
    Mirrored,
    Ascending,
    Descending,
    /// This and the next two repeat no value, if the range has enough.
    Distinct,
    Increasing,
    Decreasing,
}

/// What the columns of one case have in common.
#[derive(Clone, Copy)]
pub enum Theme {
    /// Each column draws its own style.
    Mixed,
    /// All columns take their values from one kind of window, so that they meet each other's.
    Window(Window),
    Fixed(Style, TreeShape),
}

#[derive(Clone, Copy)]
pub struct Style {
    pub window: Window,
    /// How many values a window of a few has, less one.
    width: i128,
    /// Where a narrow window lies, as a fraction of 2^32.
    anchor: u32,
    pub order: Order,
}

impl Style {
    pub const UNIFORM: Self = Self::new(Window::Full, 0, Order::Any);

    pub const fn new(window: Window, width: i128, order: Order) -> Self {
        Self { window, width, anchor: 0, order }
    }

    pub fn draw(theme: Theme, random: &mut Random) -> Self {
        use {Order::*, Window::*};
        let window = match theme {
            Theme::Fixed(style, _) => return style,
            Theme::Window(window) => window,
            Theme::Mixed => random.pick(&[
                Full, Full, Full, Small, Small, Small, Low, High, High, Narrow, Scaled, Scaled,
                Extremes, Round,
            ]),
        };
        let order = if random.one_in(2) {
            Any
        } else {
            random.pick(&[
                Equal, Mostly, Mostly, Runs, Periodic, Mirrored, Ascending, Descending, Distinct,
                Increasing, Decreasing,
            ])
        };
        let width = random.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 6, 9, 9, 20, 100]);
        Self { window, width, anchor: random.bits() as u32, order }
    }

    /// The part of `range` that values come from, widened to hold `least` of them if it can.
    fn span(self, range: Range, least: usize) -> Range {
        let width = self.width.max(least as i128 - 1).min(range.hi - range.lo);
        let lo = match self.window {
            Window::Small => (-(width + 1) / 2).clamp(range.lo, range.hi - width),
            Window::Low => range.lo,
            Window::High => range.hi - width,
            Window::Narrow => range.lo + (((range.size() - width) * i128::from(self.anchor)) >> 32),
            Window::Full | Window::Scaled | Window::Extremes | Window::Round => return range,
        };
        Range::new(lo, lo + width)
    }

    pub fn one(self, range: Range, random: &mut Random) -> i64 {
        self.one_of_span(self.span(range, 1), random)
    }

    fn one_of_span(self, span: Range, random: &mut Random) -> i64 {
        let origin = span.nearest(0);
        let value = match self.window {
            Window::Extremes => {
                random.pick(&[span.lo, span.lo, span.lo + 1, origin, span.hi - 1, span.hi, span.hi])
            }
            Window::Scaled | Window::Round => {
                let is_down = origin == span.hi || (origin > span.lo && random.one_in(2));
                let distance =
                    random.scaled(if is_down { origin - span.lo } else { span.hi - origin });
                let value = if is_down { origin - distance } else { origin + distance };
                if self.window == Window::Round {
                    value.signum() * round(value.abs(), random)
                } else {
                    value
                }
            }
            _ => return random.within(span),
        };
        span.nearest(value) as i64
    }

    pub fn column(self, range: Range, len: usize, random: &mut Random) -> Vec<i64> {
        if matches!(self.order, Order::Distinct | Order::Increasing | Order::Decreasing)
            && range.size() >= len as i128
        {
            return self.distinct_column(range, len, random);
        }
        let span = self.span(range, 1);
        let setting = match self.order {
            Order::Mostly => random.pick(&[1, 10, 25, 50]),
            Order::Runs | Order::Periodic => 2 + random.scaled(len as i128 / 4) as usize,
            _ => 0,
        };
        let mut column = Vec::with_capacity(len);
        for row in 0..len {
            let copied = match self.order {
                _ if row == 0 => None,
                Order::Equal => Some(0),
                Order::Mostly => (!random.percent(setting)).then_some(0),
                Order::Runs => (!random.one_in(setting)).then_some(row - 1),
                Order::Periodic => row.checked_sub(setting),
                Order::Mirrored => (2 * row >= len).then_some(len - 1 - row),
                _ => None,
            };
            column.push(
                copied.map_or_else(|| self.one_of_span(span, random), |earlier| column[earlier]),
            );
        }
        if self.order == Order::Mostly && len > 0 {
            column[random.below(len)] = self.one_of_span(span, random);
        }
        self.sort(&mut column);
        column
    }

    /// `len` different values of a range that has as many.
    pub fn distinct_column(self, range: Range, len: usize, random: &mut Random) -> Vec<i64> {
        let mut column = random.distinct(self.span(range, len), len);
        self.sort(&mut column);
        column
    }

    fn sort(self, column: &mut [i64]) {
        match self.order {
            Order::Ascending | Order::Increasing => column.sort_unstable(),
            Order::Descending | Order::Decreasing => column.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
    }
}

/// A power of two, a power of ten or a square near `value`, give or take one.
fn round(value: i128, random: &mut Random) -> i128 {
    let value = value.max(1);
    let round = match random.below(4) {
        0 | 1 => 1 << value.ilog2(),
        2 => 10_i128.pow(value.ilog10()),
        _ => value.isqrt().pow(2),
    };
    round + random.pick(&[-1, 0, 0, 1])
}
