//! What earlier releases stored still opens.
//!
//! Each folder here was written by a released binary. Add to them, but never edit one to suit a change.

mod hunt_files;
mod stored;
