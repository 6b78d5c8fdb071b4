//! Real programs, built and run. `.ci/toolchains` repeats some of this with other compilers.

mod building;
mod dialogues;
mod judging;
mod languages;
mod quick;
mod support;
mod unruly;
