//! How a `carts` board is read, and how its solution is put into words and pictures.

use crate::{
    Format,
    read::{Framing, Syntax},
    story::{self, Colour, Frame, Marker, PlayedMove, Story, Token},
};
use gridproof_reference::{
    Pos,
    carts::{Board, SIDES, rules::State},
};
use std::iter;

pub(super) const FORMAT: Format = Format {
    name: "carts",
    syntax: Syntax {
        framing: Framing::Matrix,
        sides: SIDES,
        cells: b"012345",
        is_strict: |text| text.parse::<Board>().is_ok(),
        print: |grid, _| Ok(Board::new(grid)?.to_string()),
    },
    story: |text| Ok(story(&text.parse()?)),
};

const CARTS: &[Token] = &[
    Token { letter: 'R', name: "red", colour: Colour::Red, shape: Marker::Disc },
    Token { letter: 'B', name: "blue", colour: Colour::Blue, shape: Marker::Square },
];
const GOALS: [Token; 2] = [
    Token { letter: 'r', name: "red's goal", colour: Colour::Red, shape: Marker::Ring },
    Token { letter: 'b', name: "blue's goal", colour: Colour::Blue, shape: Marker::Frame },
];

fn cells(state: State) -> [Pos; 2] {
    [state.red.at(), state.blue.at()]
}

fn story(board: &Board) -> Story {
    let (search, steps) = story::solve(board);
    let mut story = Story::new(board.grid(), b'5', search.answer(), CARTS);
    story.fixtures.extend(iter::zip(GOALS, board.goals()));
    story.keeps_trail = true;
    story.frames.push(Frame::start(board.starts()));
    if let Some(steps) = steps {
        story.verdict = story::shortest::<Board>(steps.len(), "turn");
        story.frames.extend(steps.iter().map(|step| frame(board, step)));
    } else {
        let reach = |cart: usize| search.reached().map(move |state| cells(state)[cart]);
        let why = match [0, 1].map(|cart| reach(cart).any(|cell| cell == board.goals()[cart])) {
            [true, true] => "each cart can get to its goal, but never both",
            [true, false] => "the moves run out before blue is on its goal",
            [false, true] => "the moves run out before red is on its goal",
            [false, false] => "the moves run out before either cart is on its goal",
        };
        story.verdict = format!("Impossible: {why}.");
        story.frames.extend(
            [0, 1]
                .map(|cart| Frame::reach(&format!("{} can reach", CARTS[cart].name), reach(cart))),
        );
    }
    story
}

fn frame(board: &Board, step: &PlayedMove<Board>) -> Frame {
    let before = cells(step.before);
    let after = cells(step.after);
    let goals = board.goals();
    let made = [step.made.red, step.made.blue];
    let action = |cart: usize| Some(format!("{} {}", CARTS[cart].name, made[cart]?));
    let event = |cart: usize| {
        let name = CARTS[cart].name;
        let other = CARTS[1 - cart].name;
        match after[cart] {
            _ if made[cart].is_none() => Some(format!("{name} stays parked")),
            cell if cell == goals[cart] => Some(format!("{name} parks on its goal")),
            cell if cell == before[1 - cart] => Some(format!("{name} follows {other}")),
            cell if cell == goals[1 - cart] => Some(format!("{name} crosses {other}'s goal")),
            _ => None,
        }
    };
    let actions: Vec<String> = (0..2).filter_map(action).collect();
    let events: Vec<String> = (0..2).filter_map(event).collect();
    Frame::new(format!("{}. {}", step.number, actions.join(", ")), events.join("; "), after)
}
