//! How the values of one column are drawn. Uniform values never repeat and never touch a limit, so
//! each column draws a *window* to take its values from, and an *order* to put them in.

use super::{
    Builder,
    catalogue::{Order, TreeShape, Window},
};
use crate::{
    model::{Kind, Range, VarId, last_passing},
    random::Random,
};

/// In a range of at most this many values, uniform draws already repeat and hit the ends often.
const FEW_VALUES: i128 = 32;
/// The widths that a style draws from. Most are tiny, so that values repeat.
const WIDTHS: [i128; 13] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 9, 20];

/// What the columns of one case have in common.
#[derive(Clone, Copy)]
pub enum Theme {
    /// Each column draws its own style.
    Mixed,
    /// All numbers come from one kind of window, and all strings have the same few letters, so that
    /// different columns share values.
    Window(Window),
    /// All columns have this style, and all trees this shape.
    Fixed(Style, TreeShape),
}

/// The settings with which the values of one column are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub window: Window,
    pub order: Order,
    /// The greatest value less the least, in the windows `High`, `Low`, `Narrow` and `Few`.
    width: i128,
    /// A seed. It picks the width, and the position of a narrow window, the values of a pool or a
    /// common divisor.
    anchor: u32,
    /// A number of the programs' sources, for a value or for the length of a run.
    pub(super) constant: i64,
}

impl Builder<'_> {
    /// A style for a variable whose values lie in `range`.
    pub(super) fn style(&mut self, id: VarId, range: Range) -> Style {
        use Window::*;
        let var = &self.model.vars[id];
        let random = &mut *self.random;
        let window = match self.plan.theme {
            Theme::Fixed(style, _) => return style,
            // Most bugs need several kinds of line in one input.
            _ if var.kind == Kind::Choice => Uniform,
            Theme::Window(_) if var.kind == Kind::Text => Few,
            _ if var.kind == Kind::Text => random.pick(&[
                Few, Few, Few, Few, Few, Uniform, Uniform, Uniform, High, Narrow, Extremes,
            ]),
            _ if range.size() <= FEW_VALUES && !random.one_in(5) => Uniform,
            Theme::Window(window) => window,
            Theme::Mixed => Window::draw(random),
        };
        // If the lower end is much nearer to zero than the upper, `Low` would fall short of the
        // aim.
        let window = if window == Low && -2 * range.lo < range.hi { High } else { window };
        let is_shared = window == Pool || matches!(self.plan.theme, Theme::Window(_));
        let anchor = if is_shared { self.plan.pool } else { random.bits() as u32 };
        let constant = if is_shared || random.one_in(2) {
            self.plan.constant
        } else {
            self.generator.constant(random)
        };
        Style {
            window,
            order: Order::draw(random),
            width: WIDTHS[mix(anchor.into()) as usize % WIDTHS.len()],
            anchor,
            constant,
        }
    }
}

impl Style {
    pub const UNIFORM: Self = Self::new(Window::Uniform, Order::Any);

    pub const fn new(window: Window, order: Order) -> Self {
        Self { window, order, width: 0, anchor: 0, constant: 0 }
    }

    /// The *span*: the part of `range` that this style takes values from. It is widened to hold
    /// `least` different values, if `range` has that many.
    pub(super) fn span(self, range: Range, least: usize) -> Range {
        let width = self.width.max(least as i128 - 1).min(range.hi - range.lo);
        let is_low = match self.window {
            Window::High => -range.lo > 2 * range.hi,
            Window::Low => true,
            _ => -range.lo > 2 * range.hi || (-2 * range.lo >= range.hi && self.anchor % 2 == 1),
        };
        let inset = match self.window {
            Window::Few => {
                let lo = (-(width + 1) / 2).clamp(range.lo, range.hi - width);
                return Range::new(lo, lo + width);
            }
            Window::OneSign
                if least as i128 <= range.size() / 4 && range.lo < 0 && range.hi > 0 =>
            {
                return if is_low { Range::new(range.lo, -1) } else { Range::new(1, range.hi) };
            }
            Window::Low | Window::High => 0,
            Window::Narrow => {
                let half = (range.size() - width).min(range.farthest().abs()) / 2;
                (half * i128::from(self.anchor)) >> 32
            }
            _ => return range,
        };
        let lo = if is_low { range.lo + inset } else { range.hi - width - inset };
        Range::new(lo, lo + width)
    }

    /// Draws one value of `range`.
    pub fn one(self, range: Range, random: &mut Random) -> i64 {
        self.one_of_span(self.span(range, 1), random)
    }

    pub(super) fn one_of_span(self, span: Range, random: &mut Random) -> i64 {
        let origin = span.nearest(0);
        let value = match self.window {
            Window::Extremes => {
                random.pick(&[span.lo, span.lo, span.lo + 1, origin, span.hi - 1, span.hi, span.hi])
            }
            Window::Scaled => scaled(span, random),
            Window::Round => {
                let near = any_or_scaled(span, random);
                near.signum() * round(near.abs(), random)
            }
            Window::Digits => {
                let near = any_or_scaled(span, random);
                near.signum() * with_patterned_digits(near.abs(), random)
            }
            Window::Multiples => {
                let divisor = self.divisor(span);
                i128::from(random.within(span)) / divisor * divisor
            }
            Window::Constant if span.contains(self.constant.into()) && !random.one_in(4) => {
                i128::from(self.constant) + random.pick(&[-1, 0, 0, 1])
            }
            Window::Pool => {
                let member = random.below(2 + self.anchor as usize % 5) as u64;
                let fraction = mix(u64::from(self.anchor) << 8 | member);
                span.lo + ((u128::from(fraction) * span.size() as u128) >> 64) as i128
            }
            _ => return random.within(span),
        };
        span.nearest(value) as i64
    }

    /// Draws a value that is about as far from zero as the span allows. Each column gets one, so
    /// that even a short column reaches its aim.
    pub(super) fn far_value(self, span: Range, random: &mut Random) -> i64 {
        let end = span.farthest();
        match self.window {
            Window::Extremes => end as i64,
            Window::Scaled | Window::Round | Window::Digits => {
                let half = Range::new(end.min(end / 2), end.max(end / 2)).intersect(span);
                self.one_of_span(half, random)
            }
            _ => self.one_of_span(span, random),
        }
    }

    /// The common divisor of a column of multiples: the constant, or a product of small primes. Its
    /// size varies, so that the span holds anything from a few of its multiples to many.
    fn divisor(self, span: Range) -> i128 {
        if self.anchor.is_multiple_of(3) && (2..span.size() / 2).contains(&self.constant.into()) {
            return self.constant.into();
        }
        let digits = (span.size() / 4).max(2).ilog2();
        let most = 2 << (mix(self.anchor.into()) % u64::from(digits));
        let mut divisor = 1;
        let mut bits = u64::from(self.anchor);
        loop {
            bits = mix(bits);
            let next = divisor * [2, 2, 2, 3, 3, 5, 7, 11][bits as usize % 8];
            if next > most {
                return divisor.max(2);
            }
            divisor = next;
        }
    }
}

/// Hashes a number.
fn mix(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

/// A value of the span, with every number of digits as likely as any other.
fn scaled(span: Range, random: &mut Random) -> i128 {
    let origin = span.nearest(0);
    if origin == span.hi || (origin > span.lo && random.one_in(2)) {
        origin - random.scaled(origin - span.lo)
    } else {
        origin + random.scaled(span.hi - origin)
    }
}

fn any_or_scaled(span: Range, random: &mut Random) -> i128 {
    if random.one_in(2) { random.within(span).into() } else { scaled(span, random) }
}

/// A number about as long as `value`, whose decimal or binary digits follow a pattern: all equal
/// but one, in runs, periodic or mirrored.
fn with_patterned_digits(value: i128, random: &mut Random) -> i128 {
    let base = random.pick(&[10, 10, 2]);
    let len = value.max(1).ilog(base) as usize + 1;
    let window = random.pick(&[Window::Uniform, Window::Extremes]);
    let order = random.pick(&[Order::OneChange, Order::Runs, Order::Periodic, Order::Mirrored]);
    let digits = Style::new(window, order).column(Range::new(0, base - 1), len, random);
    digits.into_iter().fold(0, |number, digit| number * base + i128::from(digit))
}

/// The greatest square, cube, triangular number or power of a small base that is at most `value`,
/// plus -1, 0 or 1.
fn round(value: i128, random: &mut Random) -> i128 {
    let value = value.max(1);
    let round = match random.below(10) {
        0..3 => value.isqrt().pow(2),
        3 => last_passing(1, 1 << 21, |root| root.pow(3) <= value).pow(3),
        4 => {
            let side = (2 * value).isqrt();
            side * (side - 1) / 2
        }
        _ => {
            let any = 3 + random.below(10) as i128;
            let base = random.pick(&[2, 2, 10, 10, any, any]);
            base.pow(value.ilog(base))
        }
    };
    round + random.pick(&[-1, -1, 0, 0, 1])
}
