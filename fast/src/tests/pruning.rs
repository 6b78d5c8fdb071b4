//! Short cuts that would leave the answers right if they stopped cutting.

use super::{Case, Puzzle::*, Rng, naive};
use crate::marbles;

#[test]
fn red_is_hopeless_just_where_no_blue_could_help() {
    let (mut rng, mut hopeless) = (Rng(8), 0);
    for size in Marbles.sizes(10).into_iter().flat_map(|size| [size; 15]) {
        let case = Case::random(Marbles, size, rng.below(40), &mut rng);
        let moves = naive::search(case.find(b'R')[0], u32::MAX, |from| {
            let roll = |way| {
                let (mut short, mut stop) = (from, from);
                while let Some(to) = case.step(stop, way).filter(|&to| case.at(to) != b'#') {
                    if case.at(to) == b'O' {
                        return [None; 2];
                    }
                    short = stop;
                    stop = to;
                }
                [Some(short), Some(stop)]
            };
            naive::WAYS.into_iter().flat_map(roll).collect()
        });
        let board = marbles::Board::from_rows(&case.rows).unwrap();
        assert_eq!(marbles::hopeful(&board), moves.is_some(), "{case}");
        hopeless += usize::from(moves.is_none());
    }
    assert!(hopeless > 50);
}
