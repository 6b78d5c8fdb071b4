//! `breach`, as the blog post "\[백준\] - 미로 탈출" solves it.
//!
//! **Follows the post:** breadth-first, where a cell has a single record although most solutions
//! give it two. The queue holds bare coordinates. A record made without the wand is
//! replaced when a walker comes by with it. That looks as if it could spoil a record that is still queued, but on a
//! grid two arrivals differ by an even number of steps: the overwrite either has the same count or
//! comes after the record was used.
//!
//! **Departs:** the post counts the wand as spent if the start is a wall. A [`Board`] never has one.

use super::Board;
use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy)]
struct Record {
    visited: bool,
    wand_spent: bool,
    steps: i32,
}

/// The fewest steps, or -1.
pub fn solve(board: &Board) -> i32 {
    let maze: Vec<Vec<u8>> = board.grid().rows().map(<[u8]>::to_vec).collect();
    let height = maze.len();
    let width = maze[0].len();
    let [start, exit] = board.ends().map(|end| (end.row(), end.col()));
    let mut records =
        vec![vec![Record { visited: false, wand_spent: false, steps: -1 }; width]; height];
    records[start.0][start.1] = Record { visited: true, wand_spent: false, steps: 0 };
    let mut queue = VecDeque::from([start]);

    while let Some((y, x)) = queue.pop_front() {
        let here = records[y][x];
        for (dy, dx) in STEPS {
            let ny = y.wrapping_add_signed(dy);
            let nx = x.wrapping_add_signed(dx);
            if ny >= height || nx >= width {
                continue;
            }
            let there = records[ny][nx];
            let is_wall = maze[ny][nx] == b'1';
            let brings_the_wand = there.wand_spent && !here.wand_spent;
            if (there.visited && !brings_the_wand) || (is_wall && here.wand_spent) {
                continue;
            }
            records[ny][nx] = Record {
                visited: true,
                wand_spent: here.wand_spent || is_wall,
                steps: here.steps + 1,
            };
            if (ny, nx) == exit {
                return here.steps + 1;
            }
            queue.push_back((ny, nx));
        }
    }
    -1
}
