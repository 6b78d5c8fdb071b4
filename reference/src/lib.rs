//! The five gridproof puzzles, solved the slow and obvious way.
