//! The drivers of C and Rust, which call `solution` on a grid of integers.

use super::Additions;
use crate::{code::Code, plan::CallPlan};

pub fn c() -> Additions {
    let head = include_str!("../../embedded/grid.c");
    // `main` returns `signed`, since many sources define `int` as `long long`.
    let tail = "#undef main\nsigned main(void) {\n\
        void *gridproof_grid = gridproof_read();\n\
        gridproof_print(solution(gridproof_grid, gridproof_rows, gridproof_columns));\n\
        return 0;\n}\n";
    let head = format!("{head}#define main gridproof_unused_main\n");
    Additions { head, edits: Vec::new(), tail: tail.into() }
}

pub fn rust(code: &Code, plan: &CallPlan) -> Additions {
    let mut tail = include_str!("../../embedded/grid.rs").to_owned();
    let function = &plan.callees()[0].function;
    if function.parameters.iter().any(|parameter| parameter.type_name.contains('&')) {
        tail = tail.replace("solution(grid)", "solution(&mut { grid })");
    }
    Additions {
        head: String::new(),
        edits: code.replacements(r"\b(main)\s*\(", "unused_main"),
        tail,
    }
}
