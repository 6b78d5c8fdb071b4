//! A comparison's work on the pool: going through cases up to the first that fails.

use super::subject::{Maker, Mismatch, Origin, Subject};
use crate::{
    pool::{Pool, Sum},
    trial::Caller,
};
use std::{fmt::Debug, io, ops::ControlFlow::Continue};

pub(super) struct Tally {
    /// The cases that were tried, with the one that failed.
    pub cases: u64,
    /// How many were of each required kind.
    pub kinds: Vec<u64>,
    /// Each case and its answer, if a snapshot wants them.
    pub transcript: Vec<String>,
    /// The index of the case that failed, and how.
    pub failure: Option<(u64, Mismatch)>,
}

impl Tally {
    fn new(kinds: usize) -> Self {
        Self { cases: 0, kinds: vec![0; kinds], transcript: Vec::new(), failure: None }
    }
}

impl Sum for Tally {
    fn extend(&mut self, later: Self) {
        self.cases += later.cases;
        for (count, more) in self.kinds.iter_mut().zip(later.kinds) {
            *count += more;
        }
        self.transcript.extend(later.transcript);
        self.failure = later.failure;
    }

    fn cases(&self) -> u64 {
        self.cases
    }

    fn is_last(&self) -> bool {
        self.failure.is_some()
    }
}

/// Runs the pool's cases. `origin` says which case has each index.
pub(super) fn run<T: Debug + 'static, A: Debug + 'static, B: 'static>(
    subject: &Subject<T, A, B>,
    pool: Pool,
    wants_transcript: bool,
    origin: impl Fn(u64) -> Origin + Send + Sync + 'static,
) -> io::Result<Tally> {
    let subject = subject.clone();
    let wanted = pool.cases.clone();
    let kinds = subject.requirements.len();
    // Only a time limit can cut a comparison short, and a timed run has no planned number of cases.
    let (tally, _is_cut_short) =
        pool.run(Tally::new(kinds), &mut |_| Continue(()), move |chunks| {
            let maker = Maker::new(&subject);
            let check = |caller: Caller, tally: &mut Tally| {
                let case = maker.case(&origin(caller.index), caller)?;
                let answer = subject.judge(&case, caller)?;
                if wants_transcript {
                    tally.transcript.push(format!("{case:?} => {answer:?}"));
                }
                subject.count_kinds(&case, &answer, caller, &mut tally.kinds)
            };
            chunks.each(|chunk, chunks| {
                let mut tally = Tally::new(kinds);
                for index in chunk.start.max(wanted.start)..chunk.end.min(wanted.end) {
                    if chunks.must_stop() {
                        break;
                    }
                    tally.cases += 1;
                    if let Err(mismatch) =
                        check(Caller { heartbeat: chunks.heartbeat, index }, &mut tally)
                    {
                        tally.failure = Some((index, mismatch));
                        break;
                    }
                }
                tally
            });
        })?;
    Ok(tally)
}
