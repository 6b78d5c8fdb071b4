//! A story drawn for a terminal, in ASCII. Colour adds nothing that the letters do not say.

mod panels;
mod picture;

use crate::story::{self, BROKEN, Frame, Story};
use panels::{Panel, side_by_side, wrap};
use picture::Picture;

/// How to draw for a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    width: usize,
    colour: bool,
}

impl Style {
    /// `width` is the window's, in columns; under 24 counts as 24. `colour` adds ANSI escapes.
    pub fn new(width: usize, colour: bool) -> Self {
        Self { width: width.clamp(24, 1000), colour }
    }
}

/// No picture is taller than this.
const MOST_ROWS: usize = 40;
/// A walk that would take more lines than this, frame by frame, is drawn in one picture.
const MOST_WALK_LINES: usize = 80;
/// The cells on each side of the broken wall in its close-up.
const CLOSE_UP: usize = 5;

pub(crate) fn draw(puzzle: &str, story: &Story, style: &Style) -> String {
    let height = story.grid.height();
    let width = story.grid.width();
    let is_too_large = height > MOST_ROWS || width > style.width;
    let last = story.frames.len() - 1;

    let panels_across = (style.width / (2 * width + 2).max(20)).max(1);
    let is_long = story.frames.len().div_ceil(panels_across) * (height + 3) > MOST_WALK_LINES;

    let panels = if is_too_large {
        overview(story, style)
    } else if story.is_walk() && is_long {
        vec![Panel::new("the whole way", "", Picture::of(story, last))]
    } else {
        let panel = |(index, frame): (usize, &Frame)| {
            Panel::new(&frame.title, &frame.event, Picture::of(story, index))
        };
        story.frames.iter().enumerate().map(panel).collect()
    };

    let mut lines =
        wrap(&format!("{puzzle} {height}x{width}: answer {}", story.answer), style.width);
    lines.extend(wrap(&story.verdict, style.width));
    lines.extend(side_by_side(&panels, style));
    lines.push(String::new());
    lines.extend(panels::flow(
        legend(story, &panels).iter().map(String::as_str),
        "   ",
        style.width,
    ));
    lines.join("\n") + "\n"
}

/// The panels for a board that is too large for the window. A character stands for a block of
/// cells, and a broken wall gets a close-up.
fn overview(story: &Story, style: &Style) -> Vec<Panel> {
    // A character is about twice as tall as it is wide.
    let height = story.grid.height();
    let width = story.grid.width();
    let columns = style.width.min(2 * MOST_ROWS);
    let block = (height.div_ceil(MOST_ROWS), width.div_ceil(columns));
    let scale = format!("a character is {}x{} cells", block.0, block.1);

    let last = story.frames.len() - 1;
    if !story.is_walk() {
        let reach = |index: usize| {
            let Frame { title, event, .. } = &story.frames[index];
            Panel::new(title, &format!("{event}; {scale}"), Picture::of(story, index).shrunk(block))
        };
        return (1..=last).map(reach).collect();
    }
    let whole = Picture::of(story, last);
    let mut panels = vec![Panel::new("overview", &scale, whole.shrunk(block))];
    if let Some((wall, _)) = story.broken {
        let title = format!("around {}", story::place(wall));
        panels.push(Panel::new(&title, "", whole.around(wall, CLOSE_UP)));
    }
    panels
}

/// What the characters in these panels mean.
fn legend(story: &Story, panels: &[Panel]) -> Vec<String> {
    let fixtures = story.fixtures.iter().map(|(token, _)| token);
    let tokens = story.pieces.iter().chain(fixtures).chain([&BROKEN]);
    let entries = tokens.map(|token| (token.letter.to_string(), token.name)).chain([
        (picture::WALL.to_string(), "wall"),
        (picture::SOME_WALLS.to_string(), "some walls"),
        (picture::REACH.to_string(), "within reach"),
        (picture::TRAILS.to_string(), "the way taken"),
    ]);
    let used = |(letters, name): (String, &str)| {
        let is_drawn = |&letter: &char| panels.iter().any(|panel| panel.shows(letter));
        let letters: String = letters.chars().filter(is_drawn).collect();
        (!letters.is_empty()).then(|| format!("{letters} {name}"))
    };
    entries.filter_map(used).collect()
}
