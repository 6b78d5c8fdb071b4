//! A handle on one puzzle: its solvers, its generators, and its place in the engine.

use crate::{
    Layout, Size, SizeClass,
    definition::Definition,
    edits,
    generate::{self, Aim},
    planted::Fault,
    puzzles,
    shape::Shape,
};
use gridproof_engine::{Cases, Generator, Problem, Solver};
use gridproof_reference::ParseError;
use std::{
    fmt,
    hash::{Hash, Hasher},
    ptr,
    time::Duration,
};

/// One of the puzzles. Its solvers take only its own boards, and answer as the judge expects.
#[derive(Clone, Copy)]
pub struct Puzzle(pub(crate) &'static Definition);

impl Puzzle {
    /// The generator that mixes all those that are not aimed.
    pub const DEFAULT_GENERATOR: &str = "default";
    /// The name under which reports count the extreme boards.
    pub const EXTREMES: &str = "extremes";

    /// Every puzzle.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        puzzles::REGISTRY.iter().copied()
    }

    /// The puzzle with that name, or with that number at its judge.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|puzzle| puzzle.name() == name || puzzle.number() == name)
    }

    /// The name, such as `coins`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The problem's number at its judge.
    pub fn number(self) -> &'static str {
        self.0.number
    }

    /// The judge, the title and the answer, in a line.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// The judge's time limit for one case, before any allowance for slower languages.
    pub fn time_limit(self) -> Duration {
        self.0.time_limit
    }

    /// The judge's memory limit in bytes, before any allowance.
    pub fn memory_limit(self) -> u64 {
        512 << 20
    }

    /// The largest legal size.
    pub fn largest(self) -> Size {
        self.shape().largest()
    }

    /// Says why there is no board of that size, if there is none.
    pub fn check_size(self, size: Size) -> Result<(), String> {
        let name = self.name();
        let Shape { sides, pieces, .. } = self.shape();
        let least = sides.start();
        let most = sides.end();
        if self.shape().allows(size) {
            Ok(())
        } else if sides.contains(&size.rows) && sides.contains(&size.cols) {
            Err(format!("a {size} {name} board has no room for its {} pieces", pieces.len()))
        } else if least == most {
            Err(format!("a {name} board is {least}x{least}, not {size}"))
        } else {
            Err(format!("a {name} board has {least} to {most} rows and columns, not {size}"))
        }
    }

    pub(crate) fn shape(self) -> &'static Shape {
        &self.0.shape
    }

    /// Reads a board in the judge's format, strictly.
    pub fn parse(self, text: &str) -> Result<Layout, ParseError> {
        (self.0.parse)(text)
    }

    /// The reference.
    pub fn rules(self) -> Solver<Self> {
        Solver::with_events("rules", &self.events(), self.0.rules)
            .described("the statement under a plain breadth-first search")
    }

    /// The blog mirrors that should be right, each set to the share of the cases that it can afford.
    pub fn mirrors(self) -> Vec<Solver<Self>> {
        let mirrors = self.0.mirrors.iter();
        mirrors
            .map(|mirror| {
                Solver::new(mirror.name, mirror.solve).one_in(mirror.one_in).described(mirror.about)
            })
            .collect()
    }

    /// The solvers that are wrong on purpose. Each one's description completes "it answers like …".
    pub fn faults(self) -> Vec<Solver<Self>> {
        self.0.faults.iter().map(Fault::solver).collect()
    }

    /// The search that the planted faults are switches in, with every switch off. For the tests alone.
    #[doc(hidden)]
    pub fn faultless(self) -> Solver<Self> {
        Solver::new("faultless", self.0.faultless)
            .described("the planted faults' search with every switch off")
    }

    /// `rules`, `fast`, `fast-NAME` for each back end, `fast-drawn`, the mirrors and the faults.
    pub fn solvers(self) -> Vec<Solver<Self>> {
        [
            vec![self.rules(), self.fast()],
            self.named_backends().collect(),
            self.fast_drawn().into_iter().collect(),
            self.mirrors(),
            self.faults(),
        ]
        .concat()
    }

    /// The solver with that name, set to run on every case. Two planted faults that are switches in
    /// one search can be joined, as in `cap-9+visited-each`.
    pub fn solver(self, name: &str) -> Option<Solver<Self>> {
        self.solvers()
            .into_iter()
            .find(|solver| solver.name() == name)
            .map(|solver| solver.one_in(1))
            .or_else(|| self.fault_pair(name))
    }

    /// The rule events that `rules` can meet.
    pub fn events(self) -> Vec<&'static str> {
        self.0.events.to_vec()
    }

    /// Each generator's name, and what it aims at.
    pub fn generators(self) -> Vec<(&'static str, &'static str)> {
        let recipes = self.0.recipes.iter().map(|recipe| (recipe.name, recipe.about));
        let aims = self.0.aims.iter().map(|aim| (aim.name, aim.about));
        let mix = (Self::DEFAULT_GENERATOR, "a mix of all that are not aimed");
        [mix].into_iter().chain(recipes).chain(aims).collect()
    }

    /// What `check` runs beside that many cases of the default generator: each generator that aims
    /// at a short cut of `fast`, with its own number of cases. With `None` they have no number either.
    pub fn aimed(self, seed: u64, cases: Option<u64>) -> Vec<(Generator<Self>, Option<u64>)> {
        let share = |aim: &Aim| cases.map(|cases| cases.div_ceil(aim.one_in));
        self.0.aims.iter().map(|aim| (aim.generator(self, seed, None), share(aim))).collect()
    }

    /// [`Self::extremes`] and then [`Self::worst_for_fast`], as the generator [`Self::EXTREMES`], and
    /// how many they are.
    pub fn extreme_generator(self) -> (Generator<Self>, u64) {
        let built = self.extremes().into_iter().map(|(_, board)| board);
        let boards: Vec<_> = built.chain(self.worst_for_fast()).collect();
        let count = boards.len() as u64;
        let board = move |index: u64| boards[(index % count) as usize].clone();
        (Generator::numbered(Self::EXTREMES, board).with_images(7, Layout::image), count)
    }

    /// The generator with that name. It is `None` too if [`Self::check_size`] refuses `size`.
    pub fn generator(self, name: &str, seed: u64, size: Option<Size>) -> Option<Generator<Self>> {
        size.is_none_or(|size| self.shape().allows(size))
            .then(|| generate::named(self, name, seed, size))?
    }

    /// Boards built to be the largest and the slowest, or to trap a careless program, with names
    /// that can serve as file names.
    pub fn extremes(self) -> Vec<(&'static str, Layout)> {
        (self.0.extremes)()
    }
}

impl Problem for Puzzle {
    type Case = Layout;
    type Answer = i32;
    type Size = SizeClass;

    fn name(&self) -> &str {
        self.0.name
    }

    fn print(&self, case: &Layout) -> String {
        case.to_string()
    }

    fn size(&self, case: &Layout) -> SizeClass {
        case.size().into()
    }

    fn simpler<'a>(&'a self, case: &'a Layout) -> Cases<'a, Layout> {
        Box::new(edits::simpler(case))
    }

    fn afresh<'a>(&'a self, case: &'a Layout, count: usize) -> Cases<'a, Layout> {
        Box::new(edits::afresh(case, count))
    }

    /// One for a small board, and one more for each hundred cells.
    fn cost(&self, case: &Layout) -> u64 {
        1 + case.size().cells() as u64 / 100
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.name.hash(hasher);
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}
