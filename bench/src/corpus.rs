//! The sets of boards that `fast` is measured on.

use gridproof_oracle_tests::{Layout, Puzzle, Size};

const SEED: u64 = 1;
/// Too many for a branch predictor to learn by heart.
const SMALL_BOARDS: usize = 4000;
const LARGE_BOARDS: usize = 3;

/// Boards of one puzzle and one kind.
pub struct Corpus {
    /// Whose boards they are.
    pub puzzle: Puzzle,
    /// Such as `plain`.
    pub kind: &'static str,
    make: fn(Puzzle) -> Vec<Layout>,
}

impl Corpus {
    /// Every corpus of every puzzle.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for puzzle in Puzzle::all() {
            let mut add = |kind, make| all.push(Self { puzzle, kind, make });
            add("plain", |puzzle| generated(puzzle, "plain", None).take(SMALL_BOARDS).collect());
            add("hard", |puzzle| generated(puzzle, "climb", None).take(SMALL_BOARDS).collect());
            if puzzle.name() == "breach" {
                add("small", small);
                add("large", large);
                add("corridor", corridor);
            }
            add("worst", Puzzle::worst_for_fast);
        }
        all
    }

    /// Such as `coins-plain`.
    pub fn name(&self) -> String {
        format!("{}-{}", self.puzzle.name(), self.kind)
    }

    /// Makes the boards, which are the same each time.
    pub fn boards(&self) -> Vec<Layout> {
        (self.make)(self.puzzle)
    }
}

/// A board on one line: the rows with `/` between them, then each piece's row and column.
pub fn line(board: &Layout) -> String {
    let rows: Vec<_> = board.rows().map(String::from_utf8_lossy).collect();
    let pieces: String = board.pieces().iter().map(|(row, col)| format!(" {row} {col}")).collect();
    format!("{}{pieces}\n", rows.join("/"))
}

fn generated(puzzle: Puzzle, name: &str, size: Option<Size>) -> impl Iterator<Item = Layout> {
    let generator = puzzle.generator(name, SEED, size).expect("every puzzle has it");
    (0..).map(move |index| generator.case(index))
}

fn small(puzzle: Puzzle) -> Vec<Layout> {
    let fits = |size: Size| [size.rows, size.cols].iter().all(|side| (8..=20).contains(side));
    generated(puzzle, "plain", None).filter(|board| fits(board.size())).take(SMALL_BOARDS).collect()
}

fn large(puzzle: Puzzle) -> Vec<Layout> {
    generated(puzzle, "plain", Some(puzzle.largest())).take(LARGE_BOARDS).collect()
}

fn corridor(puzzle: Puzzle) -> Vec<Layout> {
    let named = puzzle.extremes().into_iter().filter(|&(name, _)| name == "long-corridor");
    named.map(|(_, board)| board).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_corpus_is_empty() {
        for corpus in Corpus::all() {
            assert!(!corpus.boards().is_empty(), "{} has no board", corpus.name());
        }
    }
}
