//! Boards as people type them, and pictures, pages and test sets made from them.
