//! Decides from its index which kind of case to make.
//!
//! | cases | are |
//! |---|---|
//! | 0 | the tiniest |
//! | up to 23 | small in every name, and growing |
//! | 24, 26, 28, ... | each name in turn at its own limit, with the others tiny |
//! | 25, 41, ... 105, and every 256th from 255 | all names at their limits |
//! | the others | drawn from the [catalogue](super::catalogue), but up to 119 ever fewer are as the first |

use super::{
    Generator,
    catalogue::{Order, Reach, Sizes, TreeShape, Window},
    style::{Style, Theme},
};
use crate::{model::VarId, random::Random};

/// The most values in a small case.
pub const SMALL_VALUES: usize = 2000;
/// How far a size of a small case may be above its lower bound. A brute force of 2^N steps is quick
/// on such a case.
pub const SMALL_SIDE: usize = 12;
/// How many cases at the start are all small. A program that is slow on every input has time for
/// few more, and those at the limits should be among them.
pub const SMALL_CASES: u64 = 24;
/// How many cases with all names at their limits come early, one in every 16 cases.
const EARLY_LIMITS: u64 = 6;
/// Later, one in this many cases has all names at their limits.
const LIMITS_PERIOD: u64 = 256;

/// How many tests a case at the limits has. It matters when the tests share a limit, as under
/// `sum(n) <= 10^5`, so that more tests mean smaller ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Tests {
    Fewest,
    Most,
    Any,
}

/// The settings of one case.
#[derive(Clone, Copy)]
pub struct Plan {
    pub index: u64,
    pub sizes: Sizes,
    /// How far a size may be above its lower bound, unless `sizes` makes it large.
    pub side: usize,
    /// How far from zero the values of all names may lie. If it is `None`, each name draws its own.
    pub reach: Option<Reach>,
    /// The name that is put at its limit before the others get their aims.
    pub at_limit: Option<VarId>,
    pub tests: Tests,
    /// Whether, in a case at the limits, sizes that limit each other grow together: `N*M <= 10^6`
    /// then gives a square.
    pub is_balanced: bool,
    /// Whether strings and columns may resemble earlier ones.
    pub has_echoes: bool,
    /// The most values to aim at.
    pub values: usize,
    pub theme: Theme,
    /// A number of the programs' sources, or else a power of two.
    pub constant: i64,
    /// The seed of the *pool*: the few values that all columns of [`Window::Pool`] draw from.
    pub pool: u32,
}

/// A case at the limits. Which cases these are depends on the index alone.
enum LimitCase {
    OneAtLimit(VarId),
    AllAtLimits { nth: u64 },
}

impl Generator {
    pub fn is_at_limits(&self, index: u64) -> bool {
        self.limit_case(index).is_some()
    }

    fn limit_case(&self, index: u64) -> Option<LimitCase> {
        let later = index.checked_sub(SMALL_CASES)?;
        if later % 2 == 0 {
            let name = self.names.get(usize::try_from(later / 2).ok()?)?;
            Some(LimitCase::OneAtLimit(name.var))
        } else if later % 16 == 1 && later / 16 < EARLY_LIMITS {
            Some(LimitCase::AllAtLimits { nth: later / 16 })
        } else if index % LIMITS_PERIOD == LIMITS_PERIOD - 1 {
            Some(LimitCase::AllAtLimits { nth: EARLY_LIMITS + index / LIMITS_PERIOD })
        } else {
            None
        }
    }

    pub(super) fn plan(&self, index: u64, random: &mut Random) -> Plan {
        if index == 0 {
            return Plan::TINIEST;
        }
        let drawn = Plan {
            index,
            has_echoes: random.one_in(4),
            theme: Theme::Mixed,
            constant: self.constant(random),
            pool: random.bits() as u32,
            ..Plan::TINIEST
        };
        match self.limit_case(index) {
            Some(LimitCase::OneAtLimit(var)) => self.one_at_limit(var, drawn),
            Some(LimitCase::AllAtLimits { nth }) => self.all_at_limits(nth, drawn, random),
            // Small values meet each other most often, so such cases thin out only slowly.
            None if index < SMALL_CASES + random.below(4 * SMALL_CASES as usize) as u64 => Plan {
                side: (1 + index as usize / 2).min(SMALL_SIDE),
                reach: Some(if index < 4 || random.one_in(2) { Reach::Tiny } else { Reach::Small }),
                ..drawn
            },
            None => self.mixed(drawn, random),
        }
    }

    /// Draws a number of the programs' sources, or else a power of two from 4 to 256.
    pub(super) fn constant(&self, random: &mut Random) -> i64 {
        if self.constants.is_empty() || random.one_in(8) {
            4 << random.below(7)
        } else {
            random.pick(&self.constants)
        }
    }

    fn one_at_limit(&self, var: VarId, drawn: Plan) -> Plan {
        let window = if self.model.vars[var].is_size { Window::Uniform } else { Window::Extremes };
        Plan {
            side: 2,
            reach: Some(Reach::Tiny),
            at_limit: Some(var),
            values: self.most_values,
            theme: Theme::Fixed(Style::new(window, Order::Any), TreeShape::Random),
            has_echoes: false,
            ..drawn
        }
    }

    /// The plan of the `nth` case with all names at their limits. The values of the first five are,
    /// in turn, the greatest, random, ascending, the least and descending. Later ones draw styles.
    pub(super) fn all_at_limits(&self, nth: u64, drawn: Plan, random: &mut Random) -> Plan {
        let plan = Plan {
            sizes: Sizes::Limits,
            reach: Some(Reach::Limit),
            is_balanced: nth < 2 || !random.one_in(3),
            values: self.most_values,
            ..drawn
        };
        let fixed = |window, order, tree| Plan {
            theme: Theme::Fixed(Style::new(window, order), tree),
            has_echoes: false,
            ..plan
        };
        match nth {
            0 => fixed(Window::High, Order::Any, TreeShape::Path),
            1 => fixed(Window::Uniform, Order::Any, TreeShape::Random),
            2 => fixed(Window::Uniform, Order::Increasing, TreeShape::Path),
            3 => Plan {
                reach: Some(Reach::Least),
                tests: Tests::Most,
                ..fixed(Window::Low, Order::Any, TreeShape::Star)
            },
            4 => fixed(Window::Uniform, Order::Decreasing, TreeShape::Caterpillar),
            _ => Plan {
                reach: None,
                tests: random.pick(&[Tests::Fewest, Tests::Fewest, Tests::Most, Tests::Any]),
                theme: Theme::Mixed,
                ..plan
            },
        }
    }

    /// The plan of an ordinary case, whose settings are all drawn from the catalogue.
    fn mixed(&self, drawn: Plan, random: &mut Random) -> Plan {
        let sizes = Sizes::draw(random);
        let (side, values) = match sizes {
            Sizes::Tiny => (1 + random.below(4), SMALL_VALUES),
            Sizes::Small => (4 + random.below(SMALL_SIDE - 3), SMALL_VALUES),
            Sizes::Dozens => (SMALL_SIDE + random.below(60), 4 * SMALL_VALUES),
            Sizes::Dense => (random.spread(3, 100) as usize, 4 * SMALL_VALUES),
            _ => (1 + random.below(5), self.most_values),
        };
        let mut plan = Plan { sizes, side, values, ..drawn };
        if sizes == Sizes::Heavy {
            let window = random.pick(&[Window::High, Window::Low, Window::Uniform]);
            return Plan { reach: Some(Reach::Limit), theme: Theme::Window(window), ..plan };
        }
        if sizes == Sizes::Constant && random.one_in(2) {
            plan.reach = Some(Reach::Constant);
        } else {
            plan.reach = random.percent(60).then(|| Reach::draw(random));
        }
        if plan.reach.is_some() && random.one_in(2) {
            let window = Window::draw(random);
            plan.theme = Theme::Window(window);
            plan.has_echoes |= window == Window::Pool;
        }
        plan
    }
}

impl Plan {
    pub const TINIEST: Self = Self {
        index: 0,
        sizes: Sizes::Small,
        side: 0,
        reach: Some(Reach::Nothing),
        at_limit: None,
        tests: Tests::Fewest,
        is_balanced: true,
        has_echoes: false,
        values: SMALL_VALUES,
        theme: Theme::Fixed(Style::new(Window::Few, Order::Any), TreeShape::Path),
        constant: 0,
        pool: 0,
    };

    pub fn uniform(values: usize) -> Self {
        let theme = Theme::Fixed(Style::UNIFORM, TreeShape::Random);
        Self { sizes: Sizes::Uniform, values, theme, ..Self::TINIEST }
    }

    /// The plan of a random small case, to use when this plan has kept failing.
    pub fn fallback(self, failures: usize, random: &mut Random) -> Self {
        Self {
            sizes: Sizes::Small,
            side: random.scaled(failures as i128) as usize,
            reach: random.one_in(2).then(|| Reach::draw(random)),
            at_limit: None,
            theme: Theme::Mixed,
            ..self
        }
    }
}
