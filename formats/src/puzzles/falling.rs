//! How a `falling` board is read, and how its solution is put into words and pictures.

use crate::{
    Format,
    plural::count,
    read::{Framing, Syntax},
    story::{self, Colour, Frame, Marker, PlayedMove, Story, Token},
};
use gridproof_reference::{
    Pos,
    falling::{Board, SIDES},
};

pub(super) const FORMAT: Format = Format {
    name: "falling",
    syntax: Syntax {
        framing: Framing::Fixed,
        sides: SIDES,
        cells: b".#",
        is_strict: |text| text.parse::<Board>().is_ok(),
        print: |grid, _| Ok(Board::new(grid)?.to_string()),
    },
    story: |text| Ok(story(&text.parse()?)),
};

const WALKER: &[Token] =
    &[Token { letter: '@', name: "walker", colour: Colour::Red, shape: Marker::Disc }];
const GOAL: Token =
    Token { letter: 'G', name: "goal", colour: Colour::Green, shape: Marker::Frame };

fn story(board: &Board) -> Story {
    let (search, steps) = story::solve(board);
    let mut story = Story::new(board.grid(), b'#', search.answer(), WALKER);
    story.fixtures.push((GOAL, Pos::new(0, 7)));
    story.frames.push(Frame::start([Pos::new(7, 0)]));
    if board.is_wall(Pos::new(0, 7), 0) {
        story.frames[0].event = "a wall is on the goal".into();
    }
    if let Some(steps) = steps {
        let time = count(steps.len(), "second");
        story.verdict = format!("The walker can reach the goal, in {time} at best.");
        story.frames.extend(steps.iter().map(|step| frame(board, step)));
    } else {
        // A walker that outlasts the walls wins, so here `dropped` is the time.
        let fatal = search.reached().map(|state| state.dropped).max().unwrap_or(0) + 1;
        story.verdict = format!("Impossible: every way ends under a wall by second {fatal}.");
        story.frames.extend((1..=fatal).map(|second| {
            let alive = search.reached().filter(|state| state.dropped == second);
            let mut frame = Frame::reach(&format!("second {second}"), alive.map(|s| s.walker));
            frame.event = match frame.reach.len() {
                0 => "no cell is safe".into(),
                _ => format!("the walker can be on {}", frame.event),
            };
            Frame { dropped: second.into(), ..frame }
        }));
    }
    story
}

fn frame(board: &Board, step: &PlayedMove<Board>) -> Frame {
    const MOVES: [[&str; 3]; 3] = [
        ["up-left", "up", "up-right"],
        ["left", "wait", "right"],
        ["down-left", "down", "down-right"],
    ];
    let action = MOVES[(step.made.0 + 1) as usize][(step.made.1 + 1) as usize];
    let from = step.before.walker;
    let to = step.after.walker;
    let any_wall = |dropped| (0..64).any(|n| board.is_wall(Pos::new(n / 8, n % 8), dropped));
    let event = match step.after.dropped {
        _ if to == Pos::new(0, 7) => "reaches the goal",
        dropped if board.is_wall(from, dropped) => "a wall drops where the walker was",
        dropped if any_wall(dropped) => "the walls drop",
        _ if any_wall(step.before.dropped) => "the last walls vanish",
        _ => "",
    };
    let frame = Frame::new(format!("{}. {action}", step.number), event.into(), [to]);
    Frame { dropped: step.after.dropped.into(), ..frame }
}
