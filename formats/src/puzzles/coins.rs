//! How a `coins` board is read, and how its solution is put into words and pictures.

use crate::{
    Format,
    plural::count,
    read::{Framing, Syntax},
    story::{self, Colour, Frame, Marker, PlayedMove, Spot, Story, Token},
};
use gridproof_reference::coins::{Board, SIDES};

pub(super) const FORMAT: Format = Format {
    name: "coins",
    syntax: Syntax {
        framing: Framing::Size { walled: false },
        sides: SIDES,
        cells: b".#o",
        is_strict: |text| text.parse::<Board>().is_ok(),
        print: |grid, _| Ok(Board::new(grid)?.to_string()),
    },
    story: |text| Ok(story(&text.parse()?)),
};

const COINS: &[Token] = &[
    Token { letter: '1', name: "coin 1", colour: Colour::Gold, shape: Marker::Disc },
    Token { letter: '2', name: "coin 2", colour: Colour::Blue, shape: Marker::Disc },
];

fn story(board: &Board) -> Story {
    let (search, steps) = story::solve(board);
    let mut story = Story::new(board.grid(), b'#', search.answer(), COINS);
    story.frames.push(Frame::start(board.coins()));
    if let Some(steps) = steps {
        story.verdict = story::shortest::<Board>(steps.len(), "press");
        story.frames.extend(steps.iter().map(frame));
    } else {
        story.verdict = format!(
            "Impossible: however many presses are made, neither coin falls alone. The coins can \
             be in {}.",
            count(search.reached().len(), "arrangement")
        );
        story.frames.extend([0, 1].map(|coin| {
            let cells = search.reached().filter_map(|state| state[coin]);
            Frame::reach(&format!("{} can reach", COINS[coin].name), cells)
        }));
    }
    story
}

fn frame(step: &PlayedMove<Board>) -> Frame {
    let stays = |coin: usize| step.after[coin] == step.before[coin];
    let event = match ([0, 1].into_iter().find(|&coin| step.after[coin].is_none()), stays(0)) {
        (Some(coin), _) => format!("{} falls off", COINS[coin].name),
        (None, true) => "coin 1 is blocked".into(),
        (None, false) if stays(1) => "coin 2 is blocked".into(),
        (None, false) => "both move".into(),
    };
    let (down, right) = step.made.offset();
    let spot = |coin: usize| {
        let fallen = step.before[coin].map(Spot::from).map(|from| Spot {
            row: from.row + down,
            col: from.col + right,
            fallen: true,
        });
        step.after[coin].map(Spot::from).or(fallen)
    };
    Frame::new(format!("{}. {}", step.number, step.made), event, (0..2).filter_map(spot))
}
