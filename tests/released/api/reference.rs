//! The items of `gridproof_reference`: grids, errors and the search.

use super::AutoTraits;
use gridproof_reference::{
    BoardError, Direction, Grid, ParseError, Pos, search,
    search::{Event, Game, Search, Turn},
};
use std::{
    error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Index,
    panic::{RefUnwindSafe, UnwindSafe},
};

fn game() {
    fn start<P: Game>(it: &P) -> P::State {
        P::start(it)
    }
    fn won<P: Game>(it: &P, state: &P::State) -> bool {
        P::won(it, state)
    }
    fn moves<P: Game>(it: &P, state: &P::State, turn: &mut Turn<P>) {
        P::moves(it, state, turn)
    }
    fn answer<P: Game>(length: Option<usize>) -> i32 {
        P::answer(length)
    }
    fn bounds<P: Game>() {
        implements!(P::State: Copy + Eq + Hash + Debug);
        implements!(P::Move: Copy + Eq + Debug);
        let _: Option<usize> = P::CAP;
        let _: &'static [Event] = P::EVENTS;
    }
}

fn event() {
    const fn name(it: Event) -> &'static str {
        Event::name(it)
    }
    implements!(Event: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn turn() {
    fn is_send<G: Game>()
    where
        G::Move: Send,
        G::State: Send,
    {
        implements!(Turn<G>: Send);
    }
    fn is_sync<G: Game>()
    where
        G::Move: Sync,
        G::State: Sync,
    {
        implements!(Turn<G>: Sync);
    }
    fn is_unpin<G: Game>()
    where
        G::Move: Unpin,
        G::State: Unpin,
    {
        implements!(Turn<G>: Unpin);
    }
    fn is_unwind_safe<G: Game>()
    where
        G::Move: UnwindSafe,
        G::State: UnwindSafe,
    {
        implements!(Turn<G>: UnwindSafe);
    }
    fn is_ref_unwind_safe<G: Game>()
    where
        G::Move: RefUnwindSafe,
        G::State: RefUnwindSafe,
    {
        implements!(Turn<G>: RefUnwindSafe);
    }
}

fn search() {
    fn new<G: Game>(game: &G) -> Search<G> {
        Search::<G>::new(game)
    }
    fn uncapped<G: Game>(game: &G) -> Search<G> {
        Search::<G>::uncapped(game)
    }
    fn answer<G: Game>(it: &Search<G>) -> i32 {
        Search::<G>::answer(it)
    }
    fn moves<G: Game>(it: &Search<G>) -> Option<Vec<G::Move>> {
        Search::<G>::moves(it)
    }
    fn reached<G: Game>(it: &Search<G>) -> impl ExactSizeIterator<Item = G::State> {
        Search::<G>::reached(it)
    }
    fn met<G: Game>(it: &Search<G>, event: Event) -> bool {
        Search::<G>::met(it, event)
    }
    fn is_send<G: Game>()
    where
        G::State: Send,
        G::Move: Send,
    {
        implements!(Search<G>: Send);
    }
    fn is_sync<G: Game>()
    where
        G::State: Sync,
        G::Move: Sync,
    {
        implements!(Search<G>: Sync);
    }
    fn is_unpin<G: Game>()
    where
        G::State: Unpin,
        G::Move: Unpin,
    {
        implements!(Search<G>: Unpin);
    }
    fn is_unwind_safe<G: Game>()
    where
        G::State: UnwindSafe,
        G::Move: UnwindSafe,
    {
        implements!(Search<G>: UnwindSafe);
    }
    fn is_ref_unwind_safe<G: Game>()
    where
        G::State: RefUnwindSafe,
        G::Move: RefUnwindSafe,
    {
        implements!(Search<G>: RefUnwindSafe);
    }
}

fn search_items() {
    fn solve<G: Game>(game: &G) -> i32 {
        search::solve::<G>(game)
    }
    fn moves<G: Game>(game: &G) -> Option<Vec<G::Move>> {
        search::moves::<G>(game)
    }
    fn replay<G: Game>(game: &G, moves: &[G::Move]) -> Option<Vec<G::State>> {
        search::replay::<G>(game, moves)
    }
}

fn board_error() {
    let _: fn(&BoardError) -> &str = BoardError::cause;
    let _: fn(&BoardError) -> Option<Pos> = BoardError::cell;
    implements!(BoardError: AutoTraits + Clone + Debug + PartialEq + Eq + Display + error::Error);
}

fn parse_error() {
    let _: fn(&ParseError) -> usize = ParseError::line;
    let _: fn(&ParseError) -> usize = ParseError::column;
    let _: fn(&ParseError) -> &str = ParseError::cause;
    implements!(ParseError: AutoTraits + Clone + Debug + PartialEq + Eq + Display + error::Error);
}

fn direction() {
    fn variants(it: Direction) -> Direction {
        match it {
            Direction::Up => Direction::Up,
            Direction::Down => Direction::Down,
            Direction::Left => Direction::Left,
            Direction::Right => Direction::Right,
        }
    }
    const {
        assert!(
            Direction::Up as u8 == 0
                && Direction::Down as u8 == 1
                && Direction::Left as u8 == 2
                && Direction::Right as u8 == 3
        )
    };
    const _: [Direction; 4] = Direction::ALL;
    let _: fn(Direction) -> (isize, isize) = Direction::offset;
    implements!(Direction: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display);
}

fn grid() {
    let _: fn(usize, Vec<u8>) -> Result<Grid, BoardError> = Grid::new;
    fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Grid, BoardError> {
        Grid::from_rows(rows)
    }
    let _: fn(&Grid) -> usize = Grid::height;
    let _: fn(&Grid) -> usize = Grid::width;
    fn rows(it: &Grid) -> impl ExactSizeIterator<Item = &[u8]> + Send + Sync {
        Grid::rows(it)
    }
    let _: fn(&Grid, Pos) -> bool = Grid::contains;
    let _: fn(&Grid, Pos, (isize, isize)) -> Option<Pos> = Grid::shifted;
    implements!(Grid: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Index<Pos, Output = u8> + Display);
}

fn pos() {
    let _: fn(usize, usize) -> Pos = Pos::new;
    let _: fn(Pos) -> usize = Pos::row;
    let _: fn(Pos) -> usize = Pos::col;
    implements!(Pos: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    implements!(Grid: Index<Pos, Output = u8>);
}
