//! `--strict`: exit 0 only for a run that went as far as it was asked to, and compared something.

use crate::exit::{Error, Outcome, Status};
use gridproof_engine::report::Report;

#[derive(clap::Args)]
pub struct Strict {
    /// Exit with 2, not 0, if the run was cut short or compared nothing
    #[arg(long)]
    strict: bool,
}

impl Strict {
    pub fn judge(&self, status: Status, is_complete: bool, has_comparisons: bool) -> Outcome {
        if !self.strict || status != Status::Agreed {
            Ok(status)
        } else if !is_complete {
            Err(Error::bad("--strict: the run was cut short"))
        } else if !has_comparisons {
            Err(Error::bad("--strict: the run compared nothing"))
        } else {
            Ok(status)
        }
    }

    pub fn judge_report(&self, status: Status, report: &Report) -> Outcome {
        self.judge(status, report.complete, report.has_comparisons())
    }
}
