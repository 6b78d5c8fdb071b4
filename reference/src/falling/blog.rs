//! `falling`, as the blog post "\[BOJ 백준\] 16954번 움직이는 미로 탈출" solves it.
//!
//! **Follows the post:** a breadth-first search over (row, column, second), which copies the
//! board whenever the queue reaches a new second. A walker is queued if its cell is
//! free before the drop, and discarded when it is taken up under a wall. The clock stops at 8.
//!
//! **Departs:** the post stops its clock by winding the current node back a second in the middle of
//! its loop, after which it tests the remaining moves against the walls of second 7. Here the next
//! second is capped instead. That changes no answer: a walker alive at second 8 always gets out.

use super::Board;
use std::collections::VecDeque;

const LAST_SECOND: usize = 8;

/// 1 if the walker gets out, else 0.
pub fn solve(board: &Board) -> i32 {
    let mut boards: Vec<Vec<Vec<u8>>> = vec![board.grid().rows().map(<[u8]>::to_vec).collect()];
    let mut visited = [[[false; 8]; 8]; LAST_SECOND + 1];
    let mut queue = VecDeque::from([(7_usize, 0_usize, 0_usize)]);
    visited[0][7][0] = true;

    while let Some((y, x, second)) = queue.pop_front() {
        if second == boards.len() {
            let mut dropped = boards[second - 1].clone();
            dropped.pop();
            dropped.insert(0, vec![b'.'; 8]);
            boards.push(dropped);
        }
        let now = &boards[second];
        if now[y][x] == b'#' {
            continue;
        }
        if (y, x) == (0, 7) {
            return 1;
        }
        let next = LAST_SECOND.min(second + 1);
        for ny in y.saturating_sub(1)..=7.min(y + 1) {
            for nx in x.saturating_sub(1)..=7.min(x + 1) {
                if now[ny][nx] != b'#' && !visited[next][ny][nx] {
                    visited[next][ny][nx] = true;
                    queue.push_back((ny, nx, next));
                }
            }
        }
    }
    0
}
