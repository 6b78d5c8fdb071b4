//! The record of a dialogue: what each side printed, and how each ended.

use crate::Run;

/// Of a long dialogue, this many bytes are kept.
const LONGEST_TRANSCRIPT: usize = 64 * 1024;

/// One of the two programs in a dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The program under test.
    Program,
    /// The problem's interactor.
    Interactor,
}

/// All that one side printed before the other side printed again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who printed it.
    pub side: Side,
    /// The text, with its line breaks.
    pub text: String,
}

/// What the program and the interactor did. Their outputs are in the transcript, and not in their
/// runs.
#[derive(Clone, Debug)]
pub struct Dialogue {
    /// The program's run. If the interactor failed first, the program is stopped, and ends in
    /// [`Cut::Stopped`](crate::Cut::Stopped).
    pub program: Run,
    /// The interactor's run. It ends in [`Cut::Stopped`](crate::Cut::Stopped) only if the caller
    /// stopped it.
    pub interactor: Run,
    /// The turns, in order.
    pub transcript: Vec<Turn>,
    /// Whether the transcript lacks the later turns of a long dialogue.
    pub is_cut_short: bool,
    /// The side that ended, or closed its output, before the other did.
    pub ended_first: Side,
    /// Whether each waited for the other, as after a missing flush. Both then end in
    /// [`Cut::Idle`](crate::Cut::Idle).
    pub both_waited: bool,
}

/// Collects the turns while a dialogue runs, up to [`LONGEST_TRANSCRIPT`].
#[derive(Default)]
pub(crate) struct Transcript {
    turns: Vec<(Side, Vec<u8>)>,
    length: usize,
    pub is_cut_short: bool,
}

impl Transcript {
    pub fn add(&mut self, side: Side, bytes: &[u8]) {
        let kept = &bytes[..bytes.len().min(LONGEST_TRANSCRIPT - self.length)];
        self.is_cut_short |= kept.len() < bytes.len();
        self.length += kept.len();
        match self.turns.last_mut() {
            Some((last, turn)) if *last == side => turn.extend(kept),
            _ if kept.is_empty() => {}
            _ => self.turns.push((side, kept.to_vec())),
        }
    }

    pub fn into_turns(self) -> Vec<Turn> {
        let turn = |(side, bytes): (Side, Vec<u8>)| Turn {
            side,
            text: String::from_utf8_lossy(&bytes).into_owned(),
        };
        self.turns.into_iter().map(turn).collect()
    }
}
