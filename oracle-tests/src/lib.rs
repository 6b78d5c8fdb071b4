//! Five grid puzzles, set up for the differential testing [engine](gridproof_engine).
//!
//! Each [`Puzzle`] has its solvers, planted faults, generators, enumeration and stored boards, all
//! over one board type, [`Layout`].
//!
//! ```
//! use gridproof_engine::Campaign;
//! use gridproof_oracle_tests::Puzzle;
//!
//! let coins = Puzzle::named("coins").unwrap();
//! let report = Campaign::new(coins, coins.rules())
//!     .solvers([coins.fast(), coins.solver("wall-stops-both").unwrap()])
//!     .generate(coins.generator("plain", 7, None).unwrap(), 1000)
//!     .run()?;
//!
//! let [failure] = &report.failures[..] else { panic!("only the planted fault is wrong") };
//! assert_eq!(failure.solver, "wall-stops-both");
//! assert_eq!(coins.parse(&failure.input).unwrap().size().cells(), 3);
//! # Ok::<(), std::io::Error>(())
//! ```
#![forbid(unsafe_code)]

mod backends;
mod choices;
mod cover;
mod definition;
mod domain;
mod drawn;
mod edits;
mod generate;
mod images;
mod layout;
mod planted;
mod puzzle;
mod puzzles;
mod shape;
mod size;
mod stored;
mod test_set;

pub use domain::Domain;
pub use layout::Layout;
pub use puzzle::Puzzle;
pub use size::{Size, SizeClass};
