//! How a `marbles` board is read, and how its solution is put into words and pictures.

use crate::{
    Format,
    plural::count,
    read::{Framing, Syntax},
    story::{self, Colour, Frame, Marker, PlayedMove, Spot, Story, Token},
};
use gridproof_reference::marbles::{Board, SIDES};

pub(super) const FORMAT: Format = Format {
    name: "marbles",
    syntax: Syntax {
        framing: Framing::Size { walled: true },
        sides: SIDES,
        cells: b".#ORB",
        is_strict: |text| text.parse::<Board>().is_ok(),
        print: |grid, _| Ok(Board::new(grid)?.to_string()),
    },
    story: |text| Ok(story(&text.parse()?)),
};

const MARBLES: &[Token] = &[
    Token { letter: 'R', name: "red", colour: Colour::Red, shape: Marker::Disc },
    Token { letter: 'B', name: "blue", colour: Colour::Blue, shape: Marker::Square },
];
const HOLE: Token = Token { letter: 'O', name: "hole", colour: Colour::Green, shape: Marker::Hole };

fn story(board: &Board) -> Story {
    let (search, steps) = story::solve(board);
    let mut story = Story::new(board.grid(), b'#', search.answer(), MARBLES);
    story.fixtures.push((HOLE, board.hole()));
    story.frames.push(Frame::start(board.marbles()));
    if let Some(steps) = steps {
        story.verdict = story::shortest::<Board>(steps.len(), "tilt");
        story.frames.extend(steps.iter().map(|step| frame(board, step)));
    } else {
        story.verdict = format!(
            "Impossible: however many tilts are made, red never drops without blue. The marbles \
             can rest in {}.",
            count(search.reached().len(), "arrangement")
        );
        story.frames.extend([
            Frame::reach("red can rest on", search.reached().filter_map(|state| state.red)),
            Frame::reach("blue can rest on", search.reached().filter_map(|state| state.blue)),
        ]);
    }
    story
}

fn frame(board: &Board, step: &PlayedMove<Board>) -> Frame {
    let before = [step.before.red, step.before.blue];
    let after = [step.after.red, step.after.blue];
    let event = |this: usize| {
        let name = MARBLES[this].name;
        let other = MARBLES[1 - this].name;
        let Some(cell) = after[this] else { return format!("{name} drops into the hole") };
        let is_behind = board.grid().shifted(cell, step.made.offset()) == after[1 - this];
        let from = before[this].unwrap_or(cell);
        match cell.row().abs_diff(from.row()) + cell.col().abs_diff(from.col()) {
            0 => format!("{name} stays"),
            _ if is_behind => format!("{name} stops behind {other}"),
            distance => format!("{name} rolls {distance}"),
        }
    };
    let in_hole = Spot { fallen: true, ..board.hole().into() };
    Frame::new(
        format!("{}. {}", step.number, step.made),
        format!("{}; {}", event(0), event(1)),
        after.map(|marble| marble.map_or(in_hole, Spot::from)),
    )
}
