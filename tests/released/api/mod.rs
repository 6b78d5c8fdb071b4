//! Every public item of release 0.1.0, as rustdoc lists them. That this compiles is the test.
//!
//! - A plain function is assigned to a pointer of its exact type. One that is generic or `const`
//!   is called by a function with its signature.
//! - A field is borrowed at its exact type. Where the release allowed it, a struct is built by a
//!   literal and an enum is matched with no wildcard.
//! - `implements!` names the traits of each type, the auto traits too.
//!
//! If a change stops this from compiling, it breaks users' programs too. Mend the change.

// Nothing here is called, and the plainest use of an item is often one that clippy would shorten.
#![allow(dead_code, clippy::needless_match, clippy::type_complexity)]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Compiles only if the type has these bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn holds<T: $($bounds)+>() {}
        holds::<$type>();
    }};
}

mod engine;
mod fast;
mod formats;
mod hunt;
mod oracle_tests;
mod reference;
mod reference_puzzles;
mod report;

/// The traits that the compiler gives a type, and that a new private field can take away.
trait AutoTraits {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}
