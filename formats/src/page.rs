//! A story as one HTML page. The page's own sources are in `page/`; `story.js` reads this data.

use crate::{
    printable,
    story::{BROKEN, Frame, Story, Token},
};
use gridproof_reference::Pos;
use serde_json::{Value, json};

/// In the order in which they need each other.
const MODULES: [&str; 5] = [
    include_str!("../page/story.js"),
    include_str!("../page/tokens.js"),
    include_str!("../page/board.js"),
    include_str!("../page/player.js"),
    include_str!("../page/main.js"),
];

/// A longer input is not quoted in the page.
const LONGEST_INPUT: usize = 32 << 10;

pub(crate) fn write(puzzle: &str, story: &Story, input: &str, title: &str, remark: &str) -> String {
    let remark = match remark {
        "" => String::new(),
        _ => format!("\n<p id=\"remark\">{}</p>", escaped(&printable(remark))),
    };
    // The modules become one, since a page opened from a file cannot import another file.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!(
        include_str!("../page/page.html"),
        title = escaped(&printable(title)),
        remark = remark,
        puzzle = puzzle,
        height = story.grid.height(),
        width = story.grid.width(),
        answer = story.answer,
        verdict = escaped(&story.verdict),
        input = if input.len() <= LONGEST_INPUT { escaped(input) } else { String::new() },
        style = include_str!("../page/page.css"),
        data = data(story).to_string().replace('<', "\\u003c"),
        script = script,
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn data(story: &Story) -> Value {
    let height = story.grid.height();
    let width = story.grid.width();
    let cell_set = |cells: &mut dyn Iterator<Item = usize>| {
        let mut nibbles = vec![0_u8; (height * width).div_ceil(4)];
        for index in cells {
            nibbles[index / 4] |= 1 << (index % 4);
        }
        nibbles.iter().map(|&n| char::from(b"0123456789abcdef"[usize::from(n)])).collect::<String>()
    };
    let frame = |frame: &Frame| {
        let spots = frame.spots.iter().map(|s| json!([s.row, s.col, u8::from(s.fallen)]));
        let mut reach = frame.reach.iter().map(|cell| cell.row() * width + cell.col());
        let reach = if frame.reach.is_empty() { String::new() } else { cell_set(&mut reach) };
        json!([frame.title, frame.event, spots.collect::<Value>(), frame.dropped, reach])
    };
    let fixture = |kind: &Token, cell: Pos, since: usize| json!({"token": token(kind), "row": cell.row(), "col": cell.col(), "since": since});
    let broken = story.broken.map(|(cell, since)| fixture(&BROKEN, cell, since));
    let fixtures = story.fixtures.iter().map(|(kind, cell)| fixture(kind, *cell, 0));
    let cells = story.grid.rows().flatten().enumerate();
    let mut walls = cells.filter(|&(_, &cell)| cell == story.wall).map(|(index, _)| index);
    json!({
        "height": height,
        "width": width,
        "walls": cell_set(&mut walls),
        "pieces": story.pieces.iter().map(token).collect::<Value>(),
        "fixtures": fixtures.collect::<Value>(),
        "broken": broken,
        "keepsTrail": story.keeps_trail,
        "frames": story.frames.iter().map(frame).collect::<Value>(),
    })
}

fn token(token: &Token) -> Value {
    json!({
        "letter": token.letter,
        "name": token.name,
        "colour": format!("{:?}", token.colour).to_lowercase(),
        "shape": format!("{:?}", token.shape).to_lowercase(),
    })
}
