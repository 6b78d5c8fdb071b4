//! The program whose instructions are counted: `driver PUZZLE BACKEND FILE` packs and solves the
//! boards in the file, and prints the answers. It exits with 3 if this `fast` has no such puzzle or
//! back end.
//!
//! It needs nothing but `fast`, of any commit. `--cfg 'lacks="NAME"'` leaves out a module or a type
//! that an older one does not have.
#![allow(
    unexpected_cfgs,
    reason = "`lacks` is set only where this is built against another commit"
)]

#[cfg(test)]
mod driver_test;

use std::error::Error;
use std::fmt::Debug;
use std::hint::black_box;
use std::process::exit;
use std::{env, fs};

const LACKING: i32 = 3;

/// A line of the file: the rows with `/` between them, then each piece's row and column.
struct Case<'a> {
    rows: Vec<&'a [u8]>,
    pieces: Vec<(usize, usize)>,
}

fn case(line: &str) -> Result<Case<'_>, Box<dyn Error>> {
    let mut words = line.split(' ');
    let rows = words.next().unwrap_or_default().split('/').map(str::as_bytes).collect();
    let numbers = words.map(str::parse).collect::<Result<Vec<usize>, _>>()?;
    Ok(Case { rows, pieces: numbers.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect() })
}

/// Callgrind counts what runs inside this function, which it finds by name.
#[inline(never)]
fn counted<T>(work: impl FnOnce() -> T) -> T {
    black_box(work())
}

fn run<B, E: Debug, A: Debug>(
    cases: &[Case],
    pack: impl Fn(&Case) -> Result<B, E>,
    solve_all: impl Fn(&[B]) -> Vec<A>,
) -> String {
    let pack = |case| pack(case).expect("the board is legal");
    let answers = counted(|| solve_all(&cases.iter().map(pack).collect::<Vec<B>>()));
    format!("{answers:?}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [puzzle, backend, file] = &args[..] else {
        return Err("usage: driver PUZZLE BACKEND FILE".into());
    };
    match answers(puzzle, backend, &fs::read_to_string(file)?)? {
        Some(answers) => println!("{answers}"),
        None => exit(LACKING),
    }
    Ok(())
}

/// `None` if this `fast` has no such puzzle or back end.
fn answers(puzzle: &str, backend: &str, text: &str) -> Result<Option<String>, Box<dyn Error>> {
    let cases = text.lines().map(case).collect::<Result<Vec<_>, _>>()?;

    // Each `$piece` is one that `from_rows` takes beside the rows.
    #[cfg(not(lacks = "Backend"))]
    macro_rules! solve {
        ($module:ident $(, $piece:literal)*) => {{
            use gridproof_fast::{Backend, $module::{Board, solve_all_on}};
            let Some(on) = Backend::all().find(|it| it.name() == backend) else {
                return Ok(None);
            };
            let pack = |case: &Case| Board::from_rows_on(on, &case.rows $(, case.pieces[$piece])*);
            run(&cases, pack, |boards| solve_all_on(on, boards))
        }};
    }
    // Such a `fast` runs only the back end that it picks itself.
    #[cfg(lacks = "Backend")]
    macro_rules! solve {
        ($module:ident $(, $piece:literal)*) => {{
            use gridproof_fast::$module::{Board, solve_all};
            if backend != env!("DEFAULT_BACKEND") {
                return Ok(None);
            }
            run(&cases, |case| Board::from_rows(&case.rows $(, case.pieces[$piece])*), solve_all)
        }};
    }
    Ok(Some(match puzzle {
        #[cfg(not(lacks = "carts"))]
        "carts" => solve!(carts),
        #[cfg(not(lacks = "marbles"))]
        "marbles" => solve!(marbles),
        #[cfg(not(lacks = "coins"))]
        "coins" => solve!(coins),
        #[cfg(not(lacks = "falling"))]
        "falling" => solve!(falling),
        #[cfg(not(lacks = "breach"))]
        "breach" => solve!(breach, 0, 1),
        _ => return Ok(None),
    }))
}
