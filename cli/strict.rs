//! `--strict`: exit 0 only for a run that went as far as it was asked to, and compared something.

use crate::exit::{Error, Outcome, Status};
use gridproof_engine::report::{PuzzleReport, Report};

#[derive(clap::Args)]
pub struct Strict {
    /// Exit with 2, not 0, if the run was cut short or compared too little
    #[arg(long)]
    strict: bool,
}

impl Strict {
    /// Under `--strict`, turns a success into an error if the run was cut short or compared
    /// nothing.
    fn judge(&self, status: Status, is_complete: bool, has_comparisons: bool) -> Outcome {
        if !self.strict || status != Status::Success {
            Ok(status)
        } else if !is_complete {
            Err(Error::bad("--strict: the run was cut short"))
        } else if !has_comparisons {
            Err(Error::bad("--strict: the run compared nothing"))
        } else {
            Ok(status)
        }
    }

    pub fn judge_hunt(&self, status: Status, part: &PuzzleReport) -> Outcome {
        let hunt = part.hunt.as_ref().expect("it is the report of a hunt");
        let judged = part.cases + part.stored.cases - hunt.uncompared;
        let compared_generated = part.cases == 0 || hunt.compared > 0;
        let status = self.judge(status, part.complete, judged > 0 && compared_generated)?;
        if self.strict && status == Status::Success && hunt.few_compared {
            return Err(Error::bad("--strict: the run compared too few inputs"));
        }
        Ok(status)
    }

    pub fn judge_report(&self, status: Status, report: &Report) -> Outcome {
        self.judge(status, report.complete, report.has_comparisons())
    }
}
