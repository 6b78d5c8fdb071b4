//! `carts`, as the blog post "프로그래머스 - \[PCCP 기출문제\] 4번 / 수레 움직이기 \[C++\]" solves it.
//!
//! **Follows the post:** a breadth-first search with no shared visited set. Every node owns both
//! carts' visited grids, and a grid is cloned for every step that is tried, legal or not. A turn is
//! played twice, blue first and red first, so most successors are queued twice. A lone cart avoids
//! the other's goal, where the other is parked.
//!
//! **Departs:** the post has a function for each colour and order; here the colour is an index.
//! Its globals are arguments.

use super::Board;
use std::collections::VecDeque;

const RED: usize = 0;
const BLUE: usize = 1;
const GOAL: [u8; 2] = [b'3', b'4'];
const STEPS: [(i32, i32); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

type Cell = (i32, i32);
type Visited = Vec<Vec<bool>>;

#[derive(Clone)]
struct Node {
    visited: [Visited; 2],
    at: [Cell; 2],
    turns: i32,
}

struct Maze(Vec<Vec<u8>>);

impl Maze {
    fn get(&self, (y, x): Cell) -> Option<u8> {
        self.0.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    /// The cart's next cell and its own copy of the visited grid, if the step is open to it.
    fn try_step(&self, node: &Node, cart: usize, (dy, dx): Cell) -> Option<(Cell, Visited)> {
        let y = node.at[cart].0 + dy;
        let x = node.at[cart].1 + dx;
        let mut visited = node.visited[cart].clone();
        if self.get((y, x))? == b'5' || visited[y as usize][x as usize] {
            return None;
        }
        visited[y as usize][x as usize] = true;
        Some(((y, x), visited))
    }

    fn move_alone(&self, queue: &mut VecDeque<Node>, node: Node, cart: usize) {
        for step in STEPS {
            let Some((cell, visited)) = self.try_step(&node, cart, step) else { continue };
            if self.get(cell) != Some(GOAL[1 - cart]) {
                let other = (node.at[1 - cart], node.visited[1 - cart].clone());
                queue.push_back(successor(&node, cart, (cell, visited), other));
            }
        }
    }

    fn move_in_order(&self, queue: &mut VecDeque<Node>, node: Node, leader: usize) {
        let follower = 1 - leader;
        for first_step in STEPS {
            let Some(first) = self.try_step(&node, leader, first_step) else { continue };
            if first.0 == node.at[follower] {
                continue;
            }
            for second_step in STEPS {
                let Some(second) = self.try_step(&node, follower, second_step) else { continue };
                if second.0 != first.0 {
                    queue.push_back(successor(&node, leader, first.clone(), second));
                }
            }
        }
    }
}

fn successor(node: &Node, cart: usize, own: (Cell, Visited), other: (Cell, Visited)) -> Node {
    let (red, blue) = if cart == RED { (own, other) } else { (other, own) };
    Node { at: [red.0, blue.0], visited: [red.1, blue.1], turns: node.turns + 1 }
}

/// The fewest turns, or 0.
pub fn solve(board: &Board) -> i32 {
    let maze = Maze(board.grid().rows().map(<[u8]>::to_vec).collect());
    let starts = board.starts();
    let visited = starts.map(|start| {
        let mut visited = vec![vec![false; board.grid().width()]; board.grid().height()];
        visited[start.row()][start.col()] = true;
        visited
    });
    let at = starts.map(|start| (start.row() as i32, start.col() as i32));
    let mut queue = VecDeque::from([Node { visited, at, turns: 0 }]);

    while let Some(node) = queue.pop_front() {
        match [RED, BLUE].map(|cart| maze.get(node.at[cart]) == Some(GOAL[cart])) {
            [true, true] => return node.turns,
            [true, false] => maze.move_alone(&mut queue, node.clone(), BLUE),
            [false, true] => maze.move_alone(&mut queue, node.clone(), RED),
            [false, false] => {
                maze.move_in_order(&mut queue, node.clone(), BLUE);
                maze.move_in_order(&mut queue, node.clone(), RED);
            }
        }
    }
    0
}
