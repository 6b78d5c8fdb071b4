//! Ways to place a board's pieces.

use crate::{Size, shape::Shape};
use gridproof_engine::Rng;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placing {
    /// On any cell, whatever was there.
    Uniform,
    /// On any floor, so that the terrain stays whole.
    OnFloor,
    /// Each next to an earlier one.
    SideBySide,
    /// Each in the row or column of an earlier one.
    InLine,
    AtTheEdge,
    InCorners,
}

/// After this many tries a piece takes any cell that has no other.
const MOST_TRIES: usize = 8;

impl Placing {
    pub(super) fn any(rng: &mut Rng) -> Self {
        use Placing::*;
        rng.pick(&[
            Uniform, OnFloor, OnFloor, OnFloor, OnFloor, SideBySide, SideBySide, InLine, AtTheEdge,
            InCorners,
        ])
    }

    /// Different cells inside the border. Those past the puzzle's number of pieces mean nothing.
    pub(super) fn place(
        self,
        shape: &Shape,
        size: Size,
        cells: &[u8],
        rng: &mut Rng,
    ) -> [usize; 4] {
        let inner = shape.inner(size);
        let cell =
            |(row, col): (usize, usize)| (row + shape.border) * size.cols + col + shape.border;
        let mut placed = [(0, 0); 4];
        for number in 0..shape.pieces.len() {
            let earlier = &placed[..number];
            let mut tries = 0;
            placed[number] = loop {
                let way = if tries < MOST_TRIES { self } else { Self::Uniform };
                let spot = way.propose(inner, earlier, rng);
                if !earlier.contains(&spot)
                    && (way == Self::Uniform || cells[cell(spot)] == shape.floor)
                {
                    break spot;
                }
                tries += 1;
            };
        }
        // Otherwise the first piece would always be the one that the others gather round.
        if matches!(self, Self::SideBySide | Self::InLine) {
            rng.shuffle(&mut placed[..shape.pieces.len()]);
        }
        placed.map(cell)
    }

    fn propose(
        self,
        Size { rows, cols }: Size,
        earlier: &[(usize, usize)],
        rng: &mut Rng,
    ) -> (usize, usize) {
        let anywhere = (rng.below(rows), rng.below(cols));
        let special = match self {
            Self::Uniform | Self::OnFloor => return anywhere,
            Self::SideBySide | Self::InLine if earlier.is_empty() => return anywhere,
            Self::SideBySide | Self::InLine => rng.pick(earlier),
            Self::AtTheEdge | Self::InCorners => {
                (rng.pick(&[0, rows - 1]), rng.pick(&[0, cols - 1]))
            }
        };
        let (row, col) = special;
        match self {
            Self::InCorners => special,
            Self::SideBySide => rng.pick(&[
                (row.saturating_sub(1), col),
                ((row + 1).min(rows - 1), col),
                (row, col.saturating_sub(1)),
                (row, (col + 1).min(cols - 1)),
            ]),
            _ => rng.pick(&[(row, anywhere.1), (anywhere.0, col)]),
        }
    }
}
