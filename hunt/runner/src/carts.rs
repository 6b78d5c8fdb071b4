//! The judge of `carts` calls `solution(maze)`. This is the code that stands in for it.

use crate::{Caller, Wrapper};

/// The caller that is `file` in `embedded/`.
macro_rules! caller {
    ($file:literal, $signature:literal) => {
        Caller {
            file: $file,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/embedded/", $file)),
            signature: $signature,
        }
    };
}

pub static WRAPPER: Wrapper = Wrapper {
    c: caller!("carts.c", "int solution(int **maze, size_t rows, size_t cols)"),
    cpp: caller!("carts.cpp", "int solution(vector<vector<int>> maze)"),
    rust: caller!("carts.rs", "fn solution(maze: Vec<Vec<i32>>) -> i32"),
    java: caller!("GridproofCarts.java", "class Solution { int solution(int[][] maze) }"),
    python: caller!("carts.py", "def solution(maze):"),
    javascript: caller!("carts.cjs", "function solution(maze)"),
};
