//! How a failure on a folder's input is shrunk and explained.

use gridproof_engine::report::{NameReach, ProgramFailure};

use super::{case::InputSource, problem::FolderProblem, shrink};
use crate::search::{Explaining, Judging, Ranges, ShrinkSteps, Trial};

const NO_EDITS: &str = "With no validator, nothing says which edits of this input are legal, so none \
                        was tried.\nA spec (--spec FILE) or a validator (--validator FILE) would \
                        make it smaller.";
const NO_ANSWERS: &str = "With no reference, nothing knows the answer to a smaller input.\n\
                          A brute force, brute.EXT, would make it smaller.";

impl Explaining for FolderProblem {
    type Diagnosis = ();

    fn smaller<'a>(
        &'a self,
        found: &Trial<Self>,
        source: &InputSource,
        (): &(),
    ) -> Option<Box<dyn ShrinkSteps<Self> + 'a>> {
        let can_judge =
            self.needs_no_answer() || self.reference.is_some() && self.check_reference().is_ok();
        if found.rests_on_answer() && !can_judge {
            return None;
        }
        Some(shrink::steps(&self.inputs, &found.case, source))
    }

    fn explain(&self, trial: &Trial<Self>, (): &(), into: &mut ProgramFailure) {
        if let Some(dialogue) = trial.run.collected.as_ref().filter(|_| self.interactor.is_some()) {
            into.dialogue = Some(String::from_utf8_lossy(dialogue).into());
        }
        if trial.rests_on_answer() && self.reference.is_none() && !self.needs_no_answer() {
            into.hints.push(NO_ANSWERS.into());
        } else if trial.case.parsed().is_none()
            && !self.inputs.has_validator()
            && !trial.case.text().is_empty()
        {
            into.hints.push(NO_EDITS.into());
        }
        let Some(spec) = &self.inputs.spec else { return };
        let todos = spec.todos();
        if !todos.is_empty() && self.answers.stored(trial.case.text()).is_none() {
            into.hints.push(format!(
                "This input may break what {} still has as a TODO:\n    {}",
                spec.name,
                todos.join("\n    ")
            ));
        }
    }

    fn reach(&self, compared: &Ranges, only_run: &Ranges) -> Vec<NameReach> {
        let row = |at: usize, name: &str, allowed: Option<_>, show: &dyn Fn(i128) -> String| {
            let shown = |range: Option<(i128, i128)>| range.map(|(a, b)| [show(a), show(b)]);
            NameReach {
                name: name.into(),
                allowed: shown(allowed),
                compared: shown(compared.get(at).copied().flatten()),
                only_run: shown(only_run.get(at).copied().flatten()),
            }
        };
        let Some(spec) = &self.inputs.spec else {
            return vec![row(0, "bytes", None, &|bytes| bytes.to_string())];
        };
        let names = (1..).zip(spec.generator.names());
        names
            .map(|(at, it)| row(at, &it.name, Some((it.least, it.most)), &|n| it.show(n)))
            .collect()
    }
}
