//! A first try for a game without detours, which spares most boards the listing of routes.

use super::Board;
use super::routes::Flood;
use super::squares::Squares;
use std::hint::select_unpredictable;

/// Whether the nearer cart's first shortest route leaves room for any shortest route of the `far`
/// one. Each move brings a cart closer to its goal, so neither returns to a cell. `false` proves
/// nothing, since the nearer cart has other routes.
#[inline(always)]
pub(super) fn has_pair(board: &Board, flood: &Flood, far: usize, distances: [usize; 2]) -> bool {
    let other = 1 - far;
    // Every cell that the far cart may be on, and the one that the other is on.
    let mut cells = Squares::only(board.starts[far]);
    let mut others = Squares::only(board.starts[other]);
    for turn in 1..=distances[far] {
        let in_time = |cart: usize| flood.near(cart, distances[cart].saturating_sub(turn));
        // Staying put is in time only on the goal.
        let moves = (Squares::around(others.first()) | others) & in_time(other);
        let next = moves.only_first();
        let swap = select_unpredictable((cells & next).is_empty(), Squares::NONE, others);
        cells = cells.neighbours() & in_time(far) & !next & !swap;
        others = next;
    }
    !cells.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearly_every_board_without_a_detour_is_settled() {
        let mut direct = 0;
        let mut settled = 0;
        for pieces in 0..=u16::MAX {
            let [a, b, c, d] = [0, 4, 8, 12].map(|by| (pieces >> by) as u8 % 16);
            let open = 0b1111_1101_1111_1011;
            if [a, b, c, d].iter().fold(open, |free, &cell| free & !(1u16 << cell)).count_ones()
                > 10
            {
                continue;
            }
            let board = Board { open: Squares(open), starts: [a, b], goals: [c, d] };
            let mut flood = Flood::new(&board);
            let distances = flood.reach_starts(&board).unwrap();
            let far = usize::from(distances[1] >= distances[0]);
            direct += usize::from(crate::carts::solve(&board) == Some(distances[far] as u32));
            settled += usize::from(has_pair(&board, &flood, far, distances));
        }
        assert!(direct > 10_000 && settled * 10 > direct * 9, "{settled} of {direct}");
    }
}
