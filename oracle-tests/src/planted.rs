//! What the planted faults share: a breadth-first search that marks a state when it queues it, and
//! steps in the order up, down, left, right. None of it is shared with `reference` or `fast`.

use crate::Layout;

/// What one move leads to.
pub(crate) enum Next<S> {
    State(S),
    Win,
    /// The whole search ends with no answer.
    GiveUp,
}

/// The fewest moves to a win, within `cap`. `is_new` marks a state and says whether to queue it.
pub(crate) fn fewest_moves<S: Copy>(
    start: S,
    cap: u32,
    mut is_new: impl FnMut(S) -> bool,
    mut expand: impl FnMut(S, &mut Vec<Next<S>>),
) -> Option<u32> {
    is_new(start);
    let (mut queue, mut moves) = (vec![start], Vec::new());
    let mut head = 0;
    for length in 1..=cap {
        let layer = head..queue.len();
        if layer.is_empty() {
            break;
        }
        head = layer.end;
        for index in layer {
            expand(queue[index], &mut moves);
            for next in moves.drain(..) {
                match next {
                    Next::Win => return Some(length),
                    Next::GiveUp => return None,
                    Next::State(state) if is_new(state) => queue.push(state),
                    Next::State(_) => {}
                }
            }
        }
    }
    None
}

/// The cells above, below, left and right of this one, where the board has them.
pub(crate) fn around(board: &Layout, cell: usize) -> [Option<usize>; 4] {
    let ((row, col), size) = (board.place(cell), board.size());
    [
        (row > 0).then(|| cell - size.cols),
        (row + 1 < size.rows).then_some(cell + size.cols),
        (col > 0).then(|| cell - 1),
        (col + 1 < size.cols).then_some(cell + 1),
    ]
}

/// How a search over two pieces' cells remembers where it has been.
#[derive(Clone, Copy)]
pub(crate) enum Memory {
    /// By the pair, which is right.
    Pair,
    /// By the first piece's cell alone.
    First,
    /// By a grid for each piece. A pair is dropped when both its cells were seen.
    Each,
}

impl Memory {
    /// The `is_new` of [`fewest_moves`].
    pub(crate) fn marker(self) -> impl FnMut([usize; 2]) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        move |[first, second]| match self {
            Self::Pair => seen.insert((first, second)),
            Self::First => seen.insert((0, first)),
            Self::Each => seen.insert((0, first)) | seen.insert((1, second)),
        }
    }
}
