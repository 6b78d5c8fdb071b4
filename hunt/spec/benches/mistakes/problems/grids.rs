//! Problems on grids and points.

use super::{Problem, Words};
use std::collections::{HashSet, VecDeque};

pub const PROBLEMS: &[Problem] = &[
    Problem {
        name: "wall",
        mistake: "one visited flag, with the wall broken or not",
        spec: "N M\ngrid G N x M of \"01\"\nwhere\n 1 <= N, M <= 1000\n G[1][1] = '0'\n G[N][M] = '0'",
        solve: wall,
        steps: None,
        smallest: || "5 2\n00\n10\n00\n11\n00\n".into(),
    },
    Problem {
        name: "square",
        mistake: "the diagonal neighbour is left out",
        spec: "N M\ngrid G N x M of 0..2\nwhere\n 1 <= N, M <= 1000",
        solve: square,
        steps: None,
        smallest: || "2 2\n1 0\n0 0\n".into(),
    },
    Problem {
        name: "rays",
        mistake: "opposite directions share a slope",
        spec: "N\nrepeat N: x y\nwhere\n 1 <= N <= 10^5\n -10^6 <= x, y <= 10^6\n \
               x*x + y*y > 0\n distinct (x, y)",
        solve: rays,
        steps: None,
        smallest: || "2\n0 1\n0 -1\n".into(),
    },
];

/// The cells on the shortest way between two corners, breaking one wall at most, or -1.
fn wall(input: &mut Words, mistake: bool) -> Vec<i64> {
    let rows = input.size();
    let cols = input.size();
    let grid: Vec<_> = (0..rows).map(|_| input.word()).collect();
    let mut seen = vec![[false; 2]; rows * cols];
    seen[0][0] = true;
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 1)]);
    while let Some((row, col, broken, length)) = queue.pop_front() {
        if (row, col) == (rows - 1, cols - 1) {
            return vec![length];
        }
        let around = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        for (row, col) in around.into_iter().filter(|&(row, col)| row < rows && col < cols) {
            let broken = broken + usize::from(grid[row][col] == b'1');
            let flag = if mistake { 0 } else { broken };
            if broken < 2 && !std::mem::replace(&mut seen[row * cols + col][flag], true) {
                queue.push_back((row, col, broken, length + 1));
            }
        }
    }
    vec![-1]
}

/// The side of the largest square of zeros.
fn square(input: &mut Words, mistake: bool) -> Vec<i64> {
    let rows = input.size();
    let cols = input.size();
    let mut side = vec![vec![0; cols + 1]; rows + 1];
    for row in 1..=rows {
        for col in 1..=cols {
            if input.int() == 0 {
                let diagonal = if mistake { i64::MAX } else { side[row - 1][col - 1] };
                side[row][col] = diagonal.min(side[row - 1][col]).min(side[row][col - 1]) + 1;
            }
        }
    }
    vec![side.into_iter().flatten().max().unwrap_or(0)]
}

/// How many rays from the origin it takes to hit every point.
fn rays(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut directions = HashSet::new();
    for _ in 0..input.size() {
        let x = input.int();
        let y = input.int();
        let mut divisor = x.abs();
        let mut rest = y.abs();
        while rest > 0 {
            let remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
        let x = x / divisor;
        let y = y / divisor;
        directions.insert(if mistake { (x, y).max((-x, -y)) } else { (x, y) });
    }
    vec![directions.len() as i64]
}
