//! The search for the thinnest front, once the wand is spent: breadth first, a cell at a time.
//!
//! A leap cannot begin until the last one has ended, so in a lone corridor the processor mostly
//! waits. Here the next cell follows from branches, which it can predict and run ahead of.
//!
//! **Walls count as reached.** Without the wand no wall can be entered, so the caller marks them
//! all, and one bit says whether a cell is worth a step.

use super::large::{Large, SIDE};
use super::window::Window;

/// The first and the last cell of a word. What lies beyond them is in another strip.
const FIRST: u32 = 1;
const LAST: u32 = 1 << (SIDE - 1);

/// Cells, each as its word and its bit. The ends wrap around, long before they could meet.
struct Queue {
    cells: [(u32, u32); 256],
    head: u8,
    tail: u8,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, word: usize, cell: u32) {
        self.cells[usize::from(self.tail)] = (word as u32, cell);
        self.tail = self.tail.wrapping_add(1);
    }

    #[inline(always)]
    fn pop(&mut self) -> (usize, u32) {
        let (word, cell) = self.cells[usize::from(self.head)];
        self.head = self.head.wrapping_add(1);
        (word as usize, cell)
    }

    #[inline(always)]
    fn len(&self) -> u8 {
        self.tail.wrapping_sub(self.head)
    }

    /// Marks and queues a cell of `row`, which is that `word` of the plane, unless it is marked.
    #[inline(always)]
    fn offer(&mut self, row: &mut u16, word: usize, cell: u32) {
        if u32::from(*row) & cell == 0 {
            *row |= cell as u16;
            self.push(word, cell);
        }
    }
}

/// Moves a narrow `front` on until it is empty, on the exit or wider than `widest`, and gives the
/// steps taken.
#[inline(never)]
pub(super) fn advance(
    board: &Large,
    any: &mut [u16],
    front: &mut Vec<Window>,
    widest: u8,
) -> usize {
    let strip = board.strip();
    let mut steps = 0;
    let mut queue = Queue { cells: [(0, 0); 256], head: 0, tail: 0 };
    for window in front.drain(..) {
        let (word, column) = window.centre(strip);
        queue.push(word, 1 << column);
    }
    while (1..=widest).contains(&queue.len()) && !board.has(any, board.exit) {
        let next_front = queue.tail;
        while queue.head != next_front {
            let (word, cell) = queue.pop();
            let [above, row, below] = any[word - 1..].first_chunk_mut().expect("it is padded");
            queue.offer(above, word - 1, cell);
            queue.offer(below, word + 1, cell);
            if cell & (FIRST | LAST) == 0 {
                queue.offer(row, word, cell << 1);
                queue.offer(row, word, cell >> 1);
            } else if cell == FIRST {
                queue.offer(row, word, FIRST << 1);
                queue.offer(&mut any[word - strip], word - strip, LAST);
            } else {
                queue.offer(row, word, LAST >> 1);
                queue.offer(&mut any[word + strip], word + strip, FIRST);
            }
        }
        steps += 1;
    }
    for _ in 0..queue.len() {
        let (word, cell) = queue.pop();
        front.push(Window::centred_at(word, cell.trailing_zeros(), strip));
    }
    steps
}
