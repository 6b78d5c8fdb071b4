//! The interactor, which talks with the program and judges it as they go.

use std::{ffi::OsString, path::Path, sync::OnceLock, time::Duration};

use super::{
    Part, Setup,
    ruling::{Ruling, ruling},
};
use crate::{
    BuildOptions, Error, Target, Verdict,
    run::{Cut, Dialogue, Ending, Job, Mode, Program, Role, Run, Side, Stop, dialogue},
    search::{Rejection, of_ending},
};

/// The files that an interactor is given, in the order of its arguments.
const FILES: [&str; 2] = ["input", "output"];
/// A shell script that replays a program's side of a dialogue: it prints its argument, and then
/// keeps reading.
const REPLAY_SCRIPT: &str = r#"printf %s "$1"; while read -r line; do :; done"#;
/// How long the program may run when it is given only the interactor's replies so far. A program
/// whose input ends early may loop.
const REPLAY_TIME: Duration = Duration::from_millis(250);

const FLUSH_HINT: &str = "Likely mistake: a missing flush. Print each line with `endl`, \
                          `fflush(stdout)`, `flush=True` or the like.\n\
                          If it does flush, it reads more than the interactor says, or says too little.";

pub(crate) struct Interactor {
    part: Part,
    setup: Setup,
    /// Set once [`Self::self_test`] has passed.
    has_passed_self_test: OnceLock<()>,
}

/// A run of the program against the interactor.
pub(crate) struct Interaction {
    pub run: Run,
    pub rejection: Option<Rejection>,
    /// One line of text for each line that was said.
    pub transcript: String,
    /// What the interactor wrote to its OUTPUT file, for a checker to judge.
    pub result: Vec<u8>,
}

impl Interactor {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        let part = Part::new("interactor", path, Role::Helper, setup);
        Self { part, setup: setup.clone(), has_passed_self_test: OnceLock::new() }
    }

    pub fn build(&self) -> Result<(), Error> {
        self.part.program().map(drop)
    }

    /// Runs the program against the interactor, and judges it. The input of `job` is the
    /// interactor's, and its time limit is the program's.
    pub fn talk(
        &self,
        program: &Program,
        mode: Mode,
        job: &Job,
        stop: &Stop,
    ) -> Result<Interaction, Error> {
        let talk = self.dialogue(program, mode, job, stop)?;
        let is_stopped = talk.interactor.ending == Ending::Cut(Cut::Stopped) || stop();
        let rejection =
            if is_stopped { None } else { self.rejection(&talk, program, job.input, stop)? };
        let transcript = transcript(&talk);
        let mut run = talk.program;
        if is_stopped {
            run.ending = Ending::Cut(Cut::Stopped);
        } else if rejection.as_ref().is_some_and(|it| it.verdict == Verdict::Wrong) {
            // How a program ends after it has been refused is a matter of chance.
            run.ending = Ending::Exit(0);
        }
        Ok(Interaction {
            run,
            rejection,
            transcript,
            result: talk.interactor.collected.unwrap_or_default(),
        })
    }

    /// Checks, once, that the interactor rejects a program that prints nothing and one that prints
    /// nonsense.
    pub fn self_test(&self, input: &[u8], stop: &Stop) -> Result<(), Error> {
        if self.has_passed_self_test.get().is_some() {
            return Ok(());
        }
        for (said, what) in [("", "nothing"), ("-987654321 -987654321\n", "nonsense")] {
            if ruling(&self.part, &self.run_alone(input, said, stop)?) == Ruling::Right {
                return Err(self.part.broken(&format!(
                    "accepts a program that prints {what}. Its verdict is its exit code, which must \
                     be 1 for a wrong answer"
                )));
            }
        }
        self.has_passed_self_test.get_or_init(|| ());
        Ok(())
    }

    /// Judges a dialogue by the side that failed first. A failure of the interactor is an error.
    fn rejection(
        &self,
        talk: &Dialogue,
        program: &Program,
        input: &[u8],
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        if talk.both_waited {
            if self.has_unflushed_reply(talk, program, input, stop)? {
                let fault = "did not flush what it printed, so each side waited for the other";
                return Err(with_dialogue(self.part.broken(fault), talk));
            }
            let detail = "it and the interactor each waited for the other";
            let rejection = Rejection::new(Verdict::TimeLimit, detail);
            return Ok(Some(Rejection { hint: Some(FLUSH_HINT.into()), ..rejection }));
        }
        let found = ruling(&self.part, &talk.interactor);
        if found == Ruling::Right {
            return Ok(of_ending(&talk.program));
        }
        if self.was_left_waiting(talk, found, input, stop)? {
            let early = || Rejection::new(Verdict::Wrong, "it ended before the dialogue was over");
            return Ok(Some(of_ending(&talk.program).unwrap_or_else(early)));
        }
        let message = self.part.message(&Run { collected: None, ..talk.interactor.clone() });
        let message = match found {
            Ruling::Died => return Err(with_dialogue(self.part.died(&talk.interactor, ""), talk)),
            Ruling::Failed => {
                return Err(with_dialogue(self.part.failed(&talk.interactor, ""), talk));
            }
            Ruling::Points(_) => format!("only partly right: {message}"),
            Ruling::Right | Ruling::Wrong => message,
        };
        Ok(Some(Rejection { checker: Some(message), ..Rejection::plain(Verdict::Wrong) }))
    }

    /// Whether the interactor failed only because the program had exited. Which of the two ends
    /// first is a race. So the program's words are replayed by a script that does not exit, to see
    /// whether the interactor then waits for more.
    fn was_left_waiting(
        &self,
        talk: &Dialogue,
        found: Ruling,
        input: &[u8],
        stop: &Stop,
    ) -> Result<bool, Error> {
        if talk.ended_first == Side::Interactor {
            return Ok(false);
        }
        let said = said_by(Side::Program, talk);
        if matches!(talk.program.ending, Ending::Cut(_)) {
            return Ok(true);
        }
        if talk.is_cut_short || said.contains('\0') {
            let died_of_eof = found == Ruling::Died && talk.interactor.stderr.contains("EOF");
            return Ok(talk.program.ending != Ending::Exit(0) || died_of_eof);
        }
        let command =
            Target::Command(["sh", "-c", REPLAY_SCRIPT, "sh", &said].map(Into::into).into());
        let judge = self.setup.judge_for_role(Role::Helper);
        let replay = Program::build(&command, &judge, &BuildOptions::default(), stop)?;
        Ok(self.dialogue(&replay, Mode::Fresh, &Job::new(input), stop)?.both_waited)
    }

    /// Whether the interactor had printed a reply and not flushed it. It is run alone on what the
    /// program said, since it flushes when it exits. Any extra output is either that reply, or a
    /// reaction to the end of its input. It is the reply if it also appears when the program's next
    /// words follow.
    fn has_unflushed_reply(
        &self,
        talk: &Dialogue,
        program: &Program,
        input: &[u8],
        stop: &Stop,
    ) -> Result<bool, Error> {
        let spoke_last = talk.transcript.last().is_some_and(|turn| turn.side == Side::Interactor);
        if spoke_last || talk.is_cut_short {
            return Ok(false);
        }
        let replied = said_by(Side::Interactor, talk);
        let whole = self.run_alone(input, &said_by(Side::Program, talk), stop)?.output;
        if whole.strip_prefix(replied.as_bytes()).is_none_or(|rest| rest.trim_ascii().is_empty()) {
            return Ok(false);
        }
        let job = Job { time: Some(REPLAY_TIME), ..Job::new(replied.as_bytes()) };
        let longer = program.run(Mode::Fresh, &job, stop)?.output;
        Ok(self
            .run_alone(input, &String::from_utf8_lossy(&longer), stop)?
            .output
            .starts_with(&whole))
    }

    fn dialogue(
        &self,
        program: &Program,
        mode: Mode,
        job: &Job,
        stop: &Stop,
    ) -> Result<Dialogue, Error> {
        let args = FILES.map(OsString::from);
        let files = [(FILES[0], job.input)];
        let job = Job { args: &args, files: &files, collect: Some(FILES[1]), ..*job };
        dialogue(program, mode, self.part.program()?, &job, stop)
    }

    /// Runs the interactor with no program: it reads `said`, and then the end of its input.
    fn run_alone(&self, input: &[u8], said: &str, stop: &Stop) -> Result<Run, Error> {
        let args = FILES.map(OsString::from);
        let files = [(FILES[0], input)];
        self.part.run(
            Mode::Fresh,
            &Job { args: &args, files: &files, ..Job::new(said.as_bytes()) },
            stop,
        )
    }
}

fn said_by(side: Side, talk: &Dialogue) -> String {
    talk.transcript.iter().filter(|turn| turn.side == side).map(|turn| &*turn.text).collect()
}

fn transcript(talk: &Dialogue) -> String {
    let mut lines = Vec::new();
    for turn in &talk.transcript {
        let speaker = if turn.side == Side::Program { "program" } else { "judge" };
        lines.extend(turn.text.lines().map(|line| format!("{speaker:7}  {line}")));
    }
    if talk.is_cut_short {
        lines.push("[...]".into());
    }
    lines.join("\n")
}

/// Adds the last lines of the dialogue to an error.
fn with_dialogue(fault: Error, talk: &Dialogue) -> Error {
    const SHOWN: usize = 6;
    let text = transcript(talk);
    let lines = Vec::from_iter(text.lines());
    match &lines[lines.len().saturating_sub(SHOWN)..] {
        [] => fault,
        last => Error::Broken(format!("{fault}\nThe dialogue ended:\n    {}", last.join("\n    "))),
    }
}
