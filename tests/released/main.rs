//! What release 0.1.0 offered still works: its libraries, and what its `hunt` wrote.
//!
//! All in this folder was written against that release and passed on it. Add to it, but never edit
//! it to suit a change.

mod api;
mod hunt_files;
mod own_problem;
mod program;
