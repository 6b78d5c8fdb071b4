//! The judge of `carts` calls `solution(maze)`, where the others feed standard input.

use std::sync::Arc;

use gridproof_driver::has_driver;
use gridproof_spec::{Argument, Call, Element, Interface};

use crate::{
    BuildOptions, Error, Target,
    program::Program,
    run::{Judge, Stop, language_of},
};

/// Builds a source's `solution`, or else a whole program that reads the maze.
pub(super) fn build(
    target: &Target,
    judge: &Judge,
    options: &BuildOptions,
    stop: &Stop,
) -> Result<Arc<Program>, Error> {
    let path = match target {
        Target::Source(path) | Target::Text { path, .. } if has_driver(path) => path,
        _ => return Program::build(target, judge, options, stop),
    };
    let signature = match language_of(path) {
        Some("C") => "int solution(int **maze, size_t rows, size_t cols)",
        Some("C++") => "int solution(vector<vector<int>> maze)",
        Some("Java") => "class Solution { int solution(int[][] maze) }",
        Some("Python") => "def solution(maze):",
        Some("Rust") => "fn solution(maze: Vec<Vec<i32>>) -> i32",
        _ => "function solution(maze)",
    };
    let advice = |_: &_| format!(". Define this, and run the same command again:\n    {signature}");
    let maze = Argument { name: "maze".into(), depth: 2, element: Element::Integer, nodes: None };
    let interface = Interface::Function(Call { name: "solution".into(), arguments: vec![maze] });
    Program::build_function(target, &interface, advice, judge, options, stop)
}
