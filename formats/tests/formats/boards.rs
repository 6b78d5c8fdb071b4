//! Random legal boards, built from parts without the code under test.

use crate::PUZZLES;
use proptest::{collection::vec, prelude::*, sample::select};

#[derive(Clone, Debug)]
pub struct Board {
    pub puzzle: &'static str,
    /// The size line and, for `breach`, the start and the exit.
    pub header: Vec<String>,
    pub rows: Vec<String>,
}

impl Board {
    pub fn strict(&self) -> String {
        let rows = |gap| self.rows.iter().map(move |row| spaced(row, gap));
        let lines: Vec<String> = match self.puzzle {
            "carts" => vec![format!("[[{}]]", rows(",").collect::<Vec<_>>().join("],["))],
            "breach" => self.header.iter().cloned().chain(rows(" ")).collect(),
            _ => self.header.iter().cloned().chain(rows("")).collect(),
        };
        lines.join("\n") + "\n"
    }

    /// Whether the board may be written as rows and nothing else, although the judge has more.
    pub fn can_be_bare(&self) -> bool {
        matches!(self.puzzle, "carts" | "marbles" | "coins")
    }
}

pub fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

/// Narrow boards are the commonest, because their rows look most like titles and answers.
pub fn board() -> impl Strategy<Value = Board> {
    let side = || prop_oneof![3 => 1..=4_usize, 1 => 1..=20_usize];
    let parts = (select(&PUZZLES[..]), side(), side(), 0..=60_u8, vec(0..100_u8, 400));
    (parts, any::<[u16; 4]>()).prop_filter_map("no room for the pieces", |(parts, picks)| {
        let (puzzle, height, width, density, dice) = parts;
        let (sides, [floor, wall], pieces) = match puzzle {
            "carts" => (1..=4, ['0', '5'], "1234"),
            "marbles" => (3..=10, ['.', '#'], "RBO"),
            "coins" => (1..=20, ['.', '#'], "oo"),
            "falling" => (8..=8, ['.', '#'], ""),
            _ => (2..=20, ['0', '1'], "01"),
        };
        let [height, width] = [height, width].map(|n| (n + sides.start() - 1).min(*sides.end()));
        let is_inside = |&cell: &usize| {
            let inner = |at: usize, side: usize| at > 0 && at + 1 < side;
            puzzle != "marbles" || inner(cell / width, height) && inner(cell % width, width)
        };
        let is_floor = |cell| is_inside(&cell) && dice[cell] >= density;
        let mut cells: Vec<char> =
            (0..height * width).map(|cell| if is_floor(cell) { floor } else { wall }).collect();
        let mut free: Vec<usize> = (0..cells.len()).filter(is_inside).collect();
        let mut header = vec![format!("{height} {width}")];
        for (piece, pick) in pieces.chars().zip(picks) {
            let cell = free.swap_remove(usize::from(pick).checked_rem(free.len())?);
            cells[cell] = piece;
            header.push(format!("{} {}", cell / width + 1, cell % width + 1));
        }
        if puzzle == "falling" {
            cells[56] = floor;
        }
        header.truncate(match puzzle {
            "breach" => 3,
            "marbles" | "coins" => 1,
            _ => 0,
        });
        Some(Board { puzzle, header, rows: cells.chunks(width).map(String::from_iter).collect() })
    })
}
