//! The generators. Case I of seed S is a pure function of (seed, puzzle, generator, index, size).
//!
//! **A released generator never changes**, and nor does anything in this module that one uses: not
//! a weight, not the order of two draws. A better generator takes a new name. The snapshots in
//! `snapshots/generators` pin each one.

pub(crate) mod climb;
mod pieces;
pub(crate) mod terrain;

use crate::{Layout, Puzzle, Size};
use gridproof_engine::{Generator, Rng};
use pieces::Placing;
use terrain::Terrain;

/// A named way to make a board.
pub(crate) struct Recipe {
    pub name: &'static str,
    pub about: &'static str,
    /// Its part of the default mix, in percent.
    pub percent: usize,
    pub make: fn(&mut Draw) -> Layout,
}

impl Recipe {
    pub(crate) const fn plain(percent: usize) -> Self {
        Self {
            name: "plain",
            about: "uniform sizes and pieces, 0-50% walls: what anyone would write",
            percent,
            make: plain,
        }
    }

    pub(crate) const fn swarm(percent: usize) -> Self {
        Self {
            name: "swarm",
            about: "each case draws its own size, terrain and way to place pieces",
            percent,
            make: swarm,
        }
    }
}

/// A generator that aims at one of `fast`'s short cuts. It is no part of the default mix.
pub(crate) struct Aim {
    pub name: &'static str,
    pub about: &'static str,
    /// `check` runs one of its cases for this many of the default mix.
    pub one_in: u64,
    /// Its boards cost more than most to make and to solve, so each may have more images.
    pub images: u64,
    pub make: fn(&mut Draw) -> Layout,
}

impl Aim {
    pub(crate) fn generator(
        &self,
        puzzle: Puzzle,
        seed: u64,
        size: Option<Size>,
    ) -> Generator<Puzzle> {
        let make = self.make;
        Generator::random(&puzzle, self.name, seed, move |rng, _| {
            make(&mut Draw { puzzle, rng, size })
        })
        .with_images(self.images, Layout::image)
    }
}

/// The state from which one case is generated.
pub(crate) struct Draw<'a> {
    pub puzzle: Puzzle,
    pub rng: &'a mut Rng,
    /// The size that was asked for, which overrules every recipe's own.
    size: Option<Size>,
}

/// The default mix has a board of the largest size at least once in this many.
const LARGEST_EVERY: u64 = 50_000;
/// The images of each case, where an [`Aim`] does not say.
const IMAGES: u64 = 3;

pub(crate) fn named(
    puzzle: Puzzle,
    name: &str,
    seed: u64,
    size: Option<Size>,
) -> Option<Generator<Puzzle>> {
    if let Some(aim) = puzzle.0.aims.iter().find(|aim| aim.name == name) {
        return Some(aim.generator(puzzle, seed, size));
    }
    let generator = if name == Puzzle::DEFAULT_GENERATOR {
        Generator::random(&puzzle, name, seed, move |rng, index| {
            mix(Draw { puzzle, rng, size }, index)
        })
    } else {
        let make = puzzle.0.recipes.iter().find(|recipe| recipe.name == name)?.make;
        Generator::random(&puzzle, name, seed, move |rng, _| make(&mut Draw { puzzle, rng, size }))
    };
    Some(generator.with_images(IMAGES, Layout::image))
}

fn mix(mut draw: Draw, index: u64) -> Layout {
    if index % LARGEST_EVERY == LARGEST_EVERY - 1 {
        draw.size = draw.size.or(Some(draw.puzzle.largest()));
        return swarm(&mut draw);
    }
    let mut roll = draw.rng.below(100);
    for recipe in draw.puzzle.0.recipes {
        if roll < recipe.percent {
            return (recipe.make)(&mut draw);
        }
        roll -= recipe.percent;
    }
    unreachable!("the percentages add up to 100")
}

impl Draw<'_> {
    /// The size that was asked for, or else the first legal one that `propose` gives.
    pub(crate) fn size(&mut self, mut propose: impl FnMut(&mut Rng) -> Size) -> Size {
        self.size.unwrap_or_else(|| {
            loop {
                let size = propose(self.rng);
                if self.puzzle.shape().allows(size) {
                    return size;
                }
            }
        })
    }

    /// A board with that terrain, and pieces placed in one of the swarm's ways.
    pub(crate) fn board(&mut self, size: Size, terrain: Terrain) -> Layout {
        let placing = Placing::any(self.rng);
        self.fill_board(size, terrain, placing)
    }

    /// One of the `known` boards, randomly rotated or reflected. They have the largest size, and
    /// `/` for a line's end. If another size was asked for, the result is a random board of that
    /// size.
    pub(crate) fn known(&mut self, known: &[&str]) -> Layout {
        if self.size.is_some_and(|size| size != self.puzzle.largest()) {
            return swarm(self);
        }
        let text = self.rng.pick(known).replace('/', "\n");
        let board = self.puzzle.parse(&text).expect("a known board is legal");
        self.turned(board)
    }

    /// The board randomly rotated or reflected. It is not transposed if that would change the size
    /// that was asked for.
    pub(crate) fn turned(&mut self, board: Layout) -> Layout {
        let is_oblong = self.size.is_some_and(|size| size.rows != size.cols);
        let how = self.rng.below(if is_oblong { 4 } else { 8 });
        board.turned(how as u8).unwrap_or(board)
    }

    fn fill_board(&mut self, size: Size, terrain: Terrain, placing: Placing) -> Layout {
        let shape = self.puzzle.shape();
        let cells = terrain.paint(shape, size, self.rng);
        let pieces = placing.place(shape, size, &cells, self.rng);
        Layout::assemble(self.puzzle, size, cells, pieces)
    }
}

/// Rows and columns each uniform from `least` to `most`.
pub(crate) fn uniform_size(rng: &mut Rng, least: usize, most: usize) -> Size {
    Size::new(rng.within(least..=most), rng.within(least..=most))
}

/// The size as it is, or on its side.
pub(crate) fn either_way(rng: &mut Rng, short: usize, long: usize) -> Size {
    if rng.percent(50) { Size::new(short, long) } else { Size::new(long, short) }
}

fn plain(draw: &mut Draw) -> Layout {
    let shape = draw.puzzle.shape();
    let size = draw.size(|rng| uniform_size(rng, *shape.sides.start(), shape.usual_side));
    let terrain = Terrain::Scattered { in_256: draw.rng.within(0..=128) };
    draw.fill_board(size, terrain, Placing::Uniform)
}

fn swarm(draw: &mut Draw) -> Layout {
    let shape = draw.puzzle.shape();
    let least = *shape.sides.start();
    let most = shape.usual_side;
    // Where the usual sizes are not all (`breach`), the longest of them is nothing special.
    let full_percent = if most == *shape.sides.end() { 30 } else { 0 };
    let size = draw.size(|rng| match rng.below(100) {
        roll if roll < full_percent => Size::new(most, most),
        ..40 => uniform_size(rng, least, most),
        40..50 => {
            let long = rng.within(least..=most);
            either_way(rng, least, long)
        }
        50..80 => uniform_size(rng, least, most.min(least + 5)),
        _ => uniform_size(rng, least, most),
    });
    let terrain = Terrain::any(draw.rng);
    draw.board(size, terrain)
}
