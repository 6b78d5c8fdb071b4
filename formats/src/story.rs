//! A *story* is a solved board as a series of pictures. The terminal and the page both draw from
//! this, and know no puzzle's rules.

use crate::plural::count;
use gridproof_reference::{
    Grid, Pos,
    search::{Game, Search, replay},
};

/// Something that is drawn on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    /// What stands for it in a terminal. The page writes it on the shape.
    pub letter: char,
    pub name: &'static str,
    pub colour: Colour,
    pub shape: Marker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Red,
    Blue,
    Gold,
    Green,
    Plain,
}

/// The outline that the page draws for a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Disc,
    Square,
    Ring,
    Frame,
    Hole,
    Burst,
}

/// Where a piece is. One that has fallen keeps the place where it fell, which may be off the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot {
    pub row: isize,
    pub col: isize,
    pub fallen: bool,
}

impl From<Pos> for Spot {
    fn from(cell: Pos) -> Self {
        Self { row: cell.row() as isize, col: cell.col() as isize, fallen: false }
    }
}

/// One picture.
#[derive(Default)]
pub(crate) struct Frame {
    /// The move, such as `2. left`.
    pub title: String,
    /// What happened.
    pub event: String,
    /// In the order of [`Story::pieces`]. Empty in a picture of what can be reached.
    pub spots: Vec<Spot>,
    /// Cells to be marked as within reach.
    pub reach: Vec<Pos>,
    /// How many rows the walls have dropped.
    pub dropped: usize,
}

impl Frame {
    pub(crate) fn start(cells: impl IntoIterator<Item = Pos>) -> Self {
        Self::new("start".into(), String::new(), cells)
    }

    pub(crate) fn new(
        title: String,
        event: String,
        spots: impl IntoIterator<Item = impl Into<Spot>>,
    ) -> Self {
        Self { title, event, spots: spots.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A picture of the cells that something can reach.
    pub(crate) fn reach(title: &str, cells: impl Iterator<Item = Pos>) -> Self {
        let mut reach: Vec<Pos> = cells.collect();
        reach.sort_unstable();
        reach.dedup();
        Self { title: title.into(), event: count(reach.len(), "cell"), reach, ..Self::default() }
    }
}

/// A board, its answer, and the frames that show why.
pub(crate) struct Story {
    pub grid: Grid,
    /// The cell of `grid` that is a wall.
    pub wall: u8,
    /// The answer that the judge expects.
    pub answer: i32,
    /// Why that is the answer, in a sentence or two.
    pub verdict: String,
    /// The pieces that move.
    pub pieces: &'static [Token],
    /// The things that never move, such as a goal. They are drawn in this order, so the last on a
    /// cell shows.
    pub fixtures: Vec<(Token, Pos)>,
    /// The wall that is broken, and the first frame that shows it so.
    pub broken: Option<(Pos, usize)>,
    /// Whether the whole way that a piece has come matters, and not just its last move.
    pub keeps_trail: bool,
    /// The start, then a solution or what can be reached.
    pub frames: Vec<Frame>,
}

pub(crate) const BROKEN: Token =
    Token { letter: '*', name: "broken wall", colour: Colour::Gold, shape: Marker::Burst };

impl Story {
    /// Whether one piece's trail can tell the whole solution.
    pub(crate) fn is_walk(&self) -> bool {
        self.keeps_trail && self.frames.iter().all(|frame| frame.spots.len() == 1)
    }

    /// A story with no verdict and no frames yet.
    pub(crate) fn new(grid: &Grid, wall: u8, answer: i32, pieces: &'static [Token]) -> Self {
        Self {
            grid: grid.clone(),
            wall,
            answer,
            verdict: String::new(),
            pieces,
            fixtures: Vec::new(),
            broken: None,
            keeps_trail: false,
            frames: Vec::new(),
        }
    }
}

/// One move of a solution.
pub(crate) struct PlayedMove<G: Game> {
    /// The move's number, from 1.
    pub number: usize,
    pub made: G::Move,
    pub before: G::State,
    pub after: G::State,
}

/// Searches the board with no cap on the number of moves. Returns the search, and the first
/// shortest solution if there is one.
pub(crate) fn solve<G: Game>(board: &G) -> (Search<G>, Option<Vec<PlayedMove<G>>>) {
    let search = Search::uncapped(board);
    let steps = search.moves().map(|moves| {
        let states = replay(board, &moves).expect("the search makes legal moves");
        let step = |(index, &made): (usize, &G::Move)| PlayedMove {
            number: index + 1,
            made,
            before: states[index],
            after: states[index + 1],
        };
        moves.iter().enumerate().map(step).collect()
    });
    (search, steps)
}

/// The verdict on a board whose shortest solution has `length` moves, each called `unit`.
pub(crate) fn shortest<G: Game>(length: usize, unit: &str) -> String {
    let length_in_words = count(length, unit);
    match G::CAP.filter(|&cap| length > cap) {
        Some(cap) => {
            format!(
                "Over the cap: a shortest solution takes {length_in_words}, and {cap} are allowed."
            )
        }
        None => format!("A shortest solution takes {length_in_words}."),
    }
}

/// A cell as the judges count: from 1, row first.
pub(crate) fn place(cell: Pos) -> String {
    format!("row {}, column {}", cell.row() + 1, cell.col() + 1)
}
