//! Every way in which rows can fail to be a board, at every position.

use super::{Case, Cell, Puzzle, Puzzle::*, Rng};
use crate::BoardError::{self, *};

#[track_caller]
fn refused(case: &Case, error: BoardError) {
    for (name, outcome) in case.outcomes() {
        assert_eq!(outcome, Err(error), "{name}: {case}");
    }
}

/// Legal boards of the greatest height, and of every width that is packed in a way of its own.
fn boards(puzzle: Puzzle) -> impl Iterator<Item = Case> {
    let (min, max) = puzzle.sides();
    let widths = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 17, 20, 32, 33, 64, 70];
    let height = if puzzle == Breach { 3 } else { max };
    let widths = widths.into_iter().filter(move |width| (min..=max).contains(width));
    widths.map(move |width| Case::random(puzzle, (height, width), 30, &mut Rng(12)))
}

fn cells(case: &Case) -> Vec<Cell> {
    Breach.inside(case.size())
}

fn with(case: &Case, (y, x): Cell, byte: u8) -> Case {
    let mut case = case.clone();
    case.rows[y][x] = byte;
    case
}

#[test]
fn a_size_out_of_range() {
    for puzzle in Puzzle::ALL {
        let (min, max) = puzzle.sides();
        for (rows, columns) in
            [(0, 0), (min, min - 1), (min, max + 1), (max + 1, min), (min - 1, min)]
        {
            let case = Case { rows: vec![vec![b'#'; columns]; rows], ..Case::new(puzzle, "") };
            refused(&case, Size { rows, columns: columns * rows.min(1), min, max });
        }
    }
}

#[test]
fn a_row_of_another_length() {
    for case in Puzzle::ALL.into_iter().flat_map(boards) {
        let (height, expected) = case.size();
        for row in 1..height {
            for found in [0, expected - 1, expected + 1, 100] {
                let mut case = case.clone();
                case.rows[row].resize(found, case.puzzle.letters()[1]);
                refused(&case, Ragged { row, found, expected });
            }
        }
    }
}

#[test]
fn a_stray_byte_in_any_cell() {
    for case in Puzzle::ALL.into_iter().flat_map(boards) {
        let strays = (0..=255).filter(|byte| !case.puzzle.letters().contains(byte));
        let cells = cells(&case);
        let tries = cells.iter().cycle().zip(strays.cycle()).take(cells.len().max(256));
        for (&(row, column), byte) in tries {
            refused(&with(&case, (row, column), byte), BoardError::Cell { row, column, byte });
        }
    }
}

#[test]
fn two_like_faults_do_not_cancel() {
    let case = Case::random(Breach, (2, 80), 30, &mut Rng(16));
    for (column, gap) in (0..16).flat_map(|column| [8, 32, 64].map(|gap| (column, gap))) {
        let twice = with(&with(&case, (0, column), b'x'), (0, column + gap), b'x');
        refused(&twice, BoardError::Cell { row: 0, column, byte: b'x' });
    }
    refused(&Case::new(Marbles, "#####/.RBO./#####"), OpenBorder { row: 1, column: 0 });
}

#[test]
fn a_piece_too_few_or_too_many() {
    for case in [Carts, Marbles, Coins].into_iter().flat_map(boards) {
        let (terrain, pieces) = case.puzzle.letters().split_at(2);
        for &letter in pieces {
            let (piece, expected) = (char::from(letter), case.find(letter).len() as u32);
            let mut fewer = case.clone();
            for (cell, found) in case.find(letter).into_iter().zip((0..expected).rev()) {
                fewer = with(&fewer, cell, terrain[0]);
                refused(&fewer, Count { piece, found, expected });
            }
            let mut crowded = case.clone();
            for (cell, found) in
                terrain.iter().flat_map(|&free| case.find(free)).zip(expected + 1..)
            {
                refused(&with(&case, cell, letter), Count { piece, found: expected + 1, expected });
                crowded.rows[cell.0][cell.1] = letter;
                refused(&crowded, Count { piece, found, expected });
            }
        }
    }
}

#[test]
fn a_gap_in_the_border() {
    for size in Marbles.sizes(10) {
        let case = Case::random(Marbles, size, 0, &mut Rng(13));
        let border = cells(&case).into_iter().filter(|&cell| case.at(cell) == b'#');
        for ((row, column), &byte) in border.zip(b".R.B.O".iter().cycle()) {
            refused(&with(&case, (row, column), byte), OpenBorder { row, column });
        }
    }
}

#[test]
fn a_start_or_exit_that_cannot_be() {
    refused(&with(&boards(Falling).next().unwrap(), (7, 0), b'#'), WalledStart);
    let case = Case::new(Breach, "000/000");
    for (row, column) in [(2, 0), (0, 3), (usize::MAX, usize::MAX)] {
        refused(&Case { start: (row, column), ..case.clone() }, StartOutside { row, column });
        refused(&Case { exit: (row, column), ..case.clone() }, ExitOutside { row, column });
    }
    refused(&Case { start: (1, 1), ..case }, StartIsExit);
}

#[test]
fn a_row_that_shrinks_once_it_is_measured() {
    struct Fickle(std::cell::Cell<&'static [u8]>);
    impl AsRef<[u8]> for Fickle {
        fn as_ref(&self) -> &[u8] {
            self.0.replace(b"")
        }
    }
    let rows = || [(); 8].map(|()| Fickle((&b"00000000"[..]).into()));
    let errors = [
        crate::marbles::Board::from_rows(&rows()).err(),
        crate::coins::Board::from_rows(&rows()).err(),
        crate::falling::Board::from_rows(&rows()).err(),
        crate::breach::Board::from_rows(&rows(), (0, 0), (1, 1)).err(),
    ];
    assert_eq!(errors, [Some(Ragged { row: 0, found: 0, expected: 8 }); 4]);
}

#[test]
fn a_stray_byte_that_is_gone_at_a_second_look() {
    /// The rows share a count of the reads for which they still hold the stray byte.
    struct Fickle<'a>(&'a std::cell::Cell<usize>, Vec<u8>);
    impl AsRef<[u8]> for Fickle<'_> {
        fn as_ref(&self) -> &[u8] {
            let reads = self.0.replace(self.0.get().saturating_sub(1));
            if reads == 0 { &self.1 } else { b"????????" }
        }
    }
    let reads = 2.into();
    let rows = [(); 8].map(|()| Fickle(&reads, b"########".into()));
    assert_eq!(crate::falling::Board::from_rows(&rows), Err(Unsteady));
    reads.set(2);
    assert_eq!(crate::marbles::Board::from_rows(&rows), Err(Unsteady));
}

#[test]
fn messages_name_the_cause_and_count_from_one() {
    let (row, column) = (1, 4);
    let messages = [
        (Size { rows: 7, columns: 9, min: 8, max: 8 }, "the board is 7x9, but must be 8x8"),
        (
            Size { rows: 5, columns: 2, min: 1, max: 4 },
            "the board is 5x2, but each side must be 1 to 4",
        ),
        (Ragged { row, found: 3, expected: 4 }, "row 2 has length 3, but row 1 has length 4"),
        (
            BoardError::Cell { row, column, byte: 27 },
            r"'\x1b' at row 2, column 5 is not a cell of this puzzle",
        ),
        (Count { piece: 'o', found: 3, expected: 2 }, "the board has 3 of 'o', but must have 2"),
        (OpenBorder { row, column }, "the border has a gap at row 2, column 5"),
        (WalledStart, "the start, at the bottom left, is a wall"),
        (StartOutside { row, column }, "the start, at row 2, column 5, is off the board"),
        (ExitOutside { row, column }, "the exit, at row 2, column 5, is off the board"),
        (StartIsExit, "the start and the exit are the same cell"),
        (Unsteady, "a row changed while it was read"),
    ];
    for (error, message) in messages {
        assert_eq!(error.to_string(), message);
    }
}
