//! One tilt, as each back end works it out, is the statement's tilt.
//!
//! The searches roll a marble by table and by vector look-up, so this runs the real instructions, and
//! enumerates. A tilt depends only on the lines that the two marbles are in. Every content of those two
//! lines is tried, in every place that they can have. The other lines hold random walls.

use super::{
    facts::{self, AXES},
    statement::{self, puzzle},
};
use crate::{
    logic::{Bit, Evaluator, SymbolicWord},
    refutation::{Proof, Refutation},
    samples::{noise, towards},
};
use gridproof_fast::{
    Backend,
    probe::marbles::{self as probe, Tilts},
};
use gridproof_oracle_tests::Layout;

/// A piece's place in a line, from 0 to 7. `None` if it is not in the line, or has dropped.
type Place = Option<u8>;

/// For each content of a line, and each way: the places where red and blue end, by the statement.
struct Table(Vec<[[Place; 2]; 2]>);

impl Table {
    fn new() -> Self {
        let (board, start) = statement::unknown(1, 8);
        let ends = AXES[0].map(|way| board.tilt(&start, way));
        let entry = |index: usize| {
            let open = index % 256;
            let places = index / 256;
            let mut values = Evaluator::default();
            board.open.set(&mut values, 0, board.open.cells().filter(|(_, x)| open >> x & 1 == 1));
            for (plane, unit) in [(&board.hole, 1), (&start.red, 9), (&start.blue, 81)] {
                let place = (places / unit % 9) as isize;
                plane.set(&mut values, 0, plane.cells().filter(|&(_, x)| x == place));
            }
            values.run();
            ends.each_ref().map(|end| {
                [&end.red, &end.blue].map(|it| it.get(&values, 0).pop().map(|(_, x)| x as u8))
            })
        };
        Self((0..256 * 9 * 9 * 9).map(entry).collect())
    }

    /// The index of a line with those open cells, and those places of the hole, red and blue. Each
    /// place is a digit in base 9, where 8 lies past the line's end.
    fn index(open: u8, places: [Place; 3]) -> usize {
        let [hole, red, blue] = places.map(|place| place.map_or(8, usize::from));
        usize::from(open) + 256 * (hole + 9 * red + 81 * blue)
    }

    fn get(&self, open: u8, places: [Place; 3]) -> [[Place; 2]; 2] {
        self.0[Self::index(open, places)]
    }
}

/// The two lines of a tilt, red's first. They may be the same line.
#[derive(Clone, Copy)]
struct Lines {
    axis: usize,
    numbers: [u8; 2],
    open: [u8; 2],
}

impl Lines {
    fn cell(self, line: u8, place: u8) -> u8 {
        if self.axis == 0 { 8 * line + place } else { 8 * place + line }
    }

    /// The cells of marble 0's or 1's line that have a bit in `places`, each with its place.
    fn cells(self, marble: usize, places: u8) -> impl Iterator<Item = (u8, u8)> {
        let places = (0..8).filter(move |place| places >> place & 1 == 1);
        places.map(move |place| (self.cell(self.numbers[marble], place), place))
    }

    /// The place of a cell in marble 0's or 1's line.
    fn place(self, marble: usize, cell: u8) -> Place {
        let (line, place) =
            if self.axis == 0 { (cell / 8, cell % 8) } else { (cell % 8, cell / 8) };
        (line == self.numbers[marble]).then_some(place)
    }

    /// The open cells of a board with these lines, and an open cell of another line.
    fn surround(self, seed: u64) -> (u64, u8) {
        let set = |marble, places| self.cells(marble, places).map(|it| 1 << it.0).sum::<u64>();
        let both = set(0, !0) | set(1, !0);
        let open = set(0, self.open[0]) | set(1, self.open[1]);
        let mut draws = (0..).map(|draw| (noise(seed ^ draw << 56) % 64) as u8);
        let elsewhere = draws.find(|cell| both >> cell & 1 == 0).unwrap();
        (open | noise(!seed) & !both | 1 << elsewhere, elsewhere)
    }

    /// What the statement makes of the two tilts, from marbles at those places.
    fn expected(self, table: &Table, holes: [Place; 2], [red, blue]: [u8; 2]) -> Tilts {
        let is_one_line = self.numbers[0] == self.numbers[1];
        let if_one_line = |place| is_one_line.then_some(place);
        let reds = table.get(self.open[0], [holes[0], Some(red), if_one_line(blue)]);
        let blues = table.get(self.open[1], [holes[1], if_one_line(red), Some(blue)]);
        let mut ends = [None; 2];
        for (way, end) in ends.iter_mut().enumerate() {
            *end = match (reds[way][0], blues[way][1]) {
                (_, None) => None,
                (None, _) => return Tilts::Won,
                (Some(red), Some(blue)) => {
                    Some([self.cell(self.numbers[0], red), self.cell(self.numbers[1], blue)])
                }
            };
        }
        Tilts::End(ends)
    }

    /// Compares every placing of the hole and the marbles, in each back end, and counts the placings.
    fn compare(
        self,
        table: &Table,
        backends: &[Backend],
        seed: u64,
    ) -> Result<u64, Box<Refutation>> {
        let (open, elsewhere) = self.surround(seed);
        let open_in = |marble: usize| self.cells(marble, self.open[marble]);
        let in_blues_alone = open_in(1).filter(|_| self.numbers[0] != self.numbers[1]);
        let holes = open_in(0).chain(in_blues_alone).map(|(cell, _)| cell).chain([elsewhere]);
        let mut starts = vec![];
        let mut expected = vec![];
        let mut got = vec![];
        let mut count = 0;
        for hole in holes {
            starts.clear();
            expected.clear();
            let hole_places = [self.place(0, hole), self.place(1, hole)];
            for (red, red_place) in open_in(0).filter(|&(red, _)| red != hole) {
                for (blue, blue_place) in
                    open_in(1).filter(|&(blue, _)| blue != hole && blue != red)
                {
                    starts.push([red, blue]);
                    expected.push(self.expected(table, hole_places, [red_place, blue_place]));
                }
            }
            for &backend in backends {
                got.clear();
                probe::tilts(backend, (open, hole), self.axis, &starts, &mut got);
                if let Some(at) = (0..starts.len()).find(|&at| got[at] != expected[at]) {
                    let ways = AXES[self.axis];
                    let got = got[at];
                    let expected = expected[at];
                    let fault =
                        format!("{backend:?} tilts {ways:?} to {got:?}, not to {expected:?}");
                    return Err(self.refutation(&fault, open, starts[at], hole));
                }
            }
            count += starts.len() as u64;
        }
        Ok(count)
    }

    /// Looks for a wrong answer among boards that begin with the same wrong tilt.
    fn refutation(self, fault: &str, open: u64, [red, blue]: [u8; 2], hole: u8) -> Box<Refutation> {
        let board = |open: u64, hole: u8| -> Layout {
            let pieces =
                [red, blue, hole].map(|cell| (isize::from(cell / 8), isize::from(cell % 8)));
            let is_open = |(row, column)| open.rotate_right((8 * row + column) as u32) & 1 == 1;
            statement::layout(is_open, pieces).unwrap()
        };
        let is_elsewhere = [0, 1].map(|marble| self.place(marble, hole)) == [None; 2];
        let like = (0..100_000).map(|seed| {
            let (open, elsewhere) = self.surround(seed);
            board(open, if is_elsewhere { elsewhere } else { hole })
        });
        Refutation::new(fault, &puzzle().backends(), board(open, hole), like)
    }
}

/// Compares the lines that `is_wanted`, and counts the placings.
fn enumerate(table: &Table, is_wanted: impl Fn(Lines) -> bool) -> Result<u64, Box<Refutation>> {
    let backends: Vec<_> = Backend::all().collect();
    let mut count = 0;
    for index in 0..2 * 64 * 65_536u32 {
        let [first, second, numbers, _] = index.to_le_bytes();
        let axis = usize::from(numbers / 64);
        let lines = Lines { axis, numbers: [numbers / 8 % 8, numbers % 8], open: [first, second] };
        let exists = lines.numbers[0] != lines.numbers[1] || first == second;
        if exists && is_wanted(lines) {
            count += lines.compare(table, &backends, index.into())?;
        }
    }
    Ok(count)
}

/// Red and blue, the hole among the six other cells or elsewhere, and walls on the rest.
const IN_ONE_LINE: u64 = 8 * 7 * (6 * 32 + 64);
/// Each marble in its line, and the hole elsewhere, or in one of the two lines.
const IN_TWO_LINES: u64 = (8 * 128) * (8 * 128) + 2 * (8 * 7 * 64) * (8 * 128);

#[test]
#[ignore = "about a minute"]
fn every_tilt_is_the_statements() -> Proof {
    assert_eq!(enumerate(&Table::new(), |_| true)?, 2 * (8 * IN_ONE_LINE + 56 * IN_TWO_LINES));
    Ok(())
}

/// The quick part of the above: marbles that share a line in every place, and each content of two
/// lines in one place for each axis.
#[test]
fn every_content_of_the_lines_tilts_as_the_statement_does() -> Proof {
    let count = enumerate(&Table::new(), |Lines { numbers: [red, blue], open, .. }| {
        let drawn = (noise(u16::from_le_bytes(open).into()) % 56) as u8;
        red == blue || red == drawn % 8 && blue == (red + 1 + drawn / 8) % 8
    })?;
    assert_eq!(count, 2 * (8 * IN_ONE_LINE + IN_TWO_LINES));
    Ok(())
}

/// The canary: one wrong entry of the table is noticed.
#[test]
fn one_wrong_tilt_is_found() {
    let mut table = Table::new();
    // On an open line, red on place 2 and blue on place 5 roll to places 6 and 7.
    let entry = &mut table.0[Table::index(255, [None, Some(2), Some(5)])];
    assert_eq!(entry[0], [Some(6), Some(7)]);
    entry[0][0] = Some(5);
    assert!(enumerate(&table, |lines| lines.numbers == [3, 3]).is_err());
}

/// The enumeration leaves the other lines to chance. These are the two steps on whole words that come
/// before a line is picked out, and neither lets one line into another.
#[test]
fn the_lines_are_cut_from_the_board_rightly() -> Proof {
    let (board, _) = statement::unknown(8, 8);
    let [open, hole] = [&board.open, &board.hole].map(SymbolicWord::of);
    for (rolling, &way) in probe::rolling(open, hole).into_iter().zip(AXES.as_flattened()) {
        let rolls_on = board.open.like(|cell| {
            board.open.at(cell) & !board.hole.at(cell) & board.open.at(towards(cell, way, 1))
        });
        let fault = format!("`rolling` is wrong about a tilt {way}");
        facts::prove(&fault, Bit::TRUE, rolling.plane().same_as(&rolls_on))?;
    }
    #[cfg(target_arch = "x86_64")]
    {
        let columns = board.open.like(|(row, column)| board.open.at((column, row)));
        let claims = probe::transposed(open).plane().same_as(&columns);
        facts::prove("`transposed` misplaces a cell", Bit::TRUE, claims)?;
    }
    Ok(())
}
