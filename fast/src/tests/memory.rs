//! What the solvers ask of the heap.

use super::{Case, Puzzle::*, Rng};
use crate::{breach, carts, coins, falling, marbles};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

thread_local!(static ASKED: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: each call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ASKED.set(ASKED.get() + layout.size());
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// All the bytes that this thread allocates from rows to answer, freed or not.
fn bytes_for(case: &Case) -> usize {
    let (before, rows) = (ASKED.get(), &case.rows);
    black_box(match case.puzzle {
        Carts => carts::solve(&carts::Board::from_rows(rows).unwrap()),
        Marbles => marbles::solve(&marbles::Board::from_rows(rows).unwrap()),
        Coins => coins::solve(&coins::Board::from_rows(rows).unwrap()),
        Falling => falling::solve(&falling::Board::from_rows(rows).unwrap()).then_some(1),
        Breach => breach::solve(&breach::Board::from_rows(rows, case.start, case.exit).unwrap()),
    });
    ASKED.get() - before
}

#[test]
fn boards_of_up_to_twenty_a_side_never_allocate() {
    let mut rng = Rng(10);
    for puzzle in [Carts, Marbles, Coins, Falling, Breach] {
        for size in puzzle.sizes(20).into_iter().cycle().take(400) {
            let case = Case::random(puzzle, size, rng.below(50), &mut rng);
            assert_eq!(bytes_for(&case), 0, "{case}");
        }
    }
}

#[test]
fn breach_takes_memory_in_step_with_its_size() {
    for (side, most) in [(32, 8 * 1024), (1000, 512 * 1024)] {
        let bytes = bytes_for(&Case::random(Breach, (side, side), 35, &mut Rng(11)));
        assert!((side * side / 8..=most).contains(&bytes), "{bytes} bytes for a side of {side}");
    }
}
