//! How a `breach` board is read, and how its solution is put into words and pictures.

use crate::{
    Format,
    read::{Framing, Syntax},
    story::{self, Colour, Frame, Marker, PlayedMove, Story, Token},
};
use gridproof_reference::breach::{Board, SIDES};

pub(super) const FORMAT: Format = Format {
    name: "breach",
    syntax: Syntax {
        framing: Framing::SizeAndEnds,
        sides: SIDES,
        cells: b"01",
        is_strict: |text| text.parse().is_ok_and(|board| starts_on_floor(text, &board)),
        print: |grid, ends| Ok(Board::new(grid, ends[0], ends[1])?.to_string()),
    },
    story: |text| Ok(story(&text.parse()?)),
};

/// The parser has turned a walled start into floor, so this looks at the text.
fn starts_on_floor(text: &str, board: &Board) -> bool {
    let [start, _] = board.ends();
    text.lines().nth(3 + start.row()).is_some_and(|row| row.as_bytes()[2 * start.col()] == b'0')
}

const WALKER: &[Token] =
    &[Token { letter: '@', name: "walker", colour: Colour::Red, shape: Marker::Disc }];
const START: Token =
    Token { letter: 'S', name: "start", colour: Colour::Plain, shape: Marker::Ring };
const EXIT: Token =
    Token { letter: 'E', name: "exit", colour: Colour::Green, shape: Marker::Frame };

/// A longer walk gets a frame for each straight run, and not for each step.
const STEP_BY_STEP: usize = 12;

fn story(board: &Board) -> Story {
    let (search, steps) = story::solve(board);
    let [start, exit] = board.ends();
    let mut story = Story::new(board.grid(), b'1', search.answer(), WALKER);
    story.fixtures = vec![(START, start), (EXIT, exit)];
    story.keeps_trail = true;
    story.frames.push(Frame::start([start]));
    if let Some(steps) = steps {
        story.verdict = story::shortest::<Board>(steps.len(), "step");
        story.verdict += &match steps.iter().find(|step| breaks(step)) {
            Some(step) => {
                let wall = story::place(step.after.walker);
                format!(" At step {} the wand breaks the wall at {wall}.", step.number)
            }
            None => " This one does not use the wand.".into(),
        };
        let one_run = |a: &PlayedMove<Board>, b: &PlayedMove<Board>| {
            steps.len() > STEP_BY_STEP && a.made == b.made && !breaks(a) && !breaks(b)
        };
        for run in steps.chunk_by(one_run) {
            if breaks(&run[0]) {
                story.broken = Some((run[0].after.walker, story.frames.len()));
            }
            story.frames.push(frame(board, run));
        }
    } else {
        story.verdict = "Impossible: every way to the exit has two walls or more.".into();
        let unspent = search.reached().filter(|state| state.has_wand);
        story.frames.extend([
            Frame::reach("without the wand", unspent.map(|state| state.walker)),
            Frame::reach("with the wand", search.reached().map(|state| state.walker)),
        ]);
    }
    if board.grid()[exit] == b'1' {
        story.verdict += " The exit is itself a wall, which costs the wand.";
    }
    story
}

fn breaks(step: &PlayedMove<Board>) -> bool {
    step.before.has_wand && !step.after.has_wand
}

fn frame(board: &Board, run: &[PlayedMove<Board>]) -> Frame {
    let first = &run[0];
    let last = &run[run.len() - 1];
    let title = match run.len() {
        1 => format!("{}. {}", first.number, first.made),
        _ => format!("{}-{}. {}", first.number, last.number, first.made),
    };
    let event = match (breaks(last), last.after.walker == board.ends()[1]) {
        (true, true) => "the wand opens the exit",
        (true, false) => "the wand breaks a wall",
        (false, true) => "reaches the exit",
        (false, false) => "",
    };
    Frame::new(title, event.into(), [last.after.walker])
}
