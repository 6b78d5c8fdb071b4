//! Pictures with their captions, laid side by side and wrapped to the window.

use super::{
    Style,
    picture::{Glyph, Picture},
};
use crate::story::Colour;

/// The columns between two panels.
const PANEL_GAP: usize = 3;
/// A panel has room for at least this much of a caption on each line.
const LEAST_PANEL_WIDTH: usize = 17;

pub(super) struct Panel {
    title: String,
    event: String,
    picture: Picture,
}

/// A line of text, and its width on the screen, in which colour escapes do not count.
type Measured = (String, usize);

impl Panel {
    pub(super) fn new(title: &str, event: &str, picture: Picture) -> Self {
        Self { title: title.into(), event: event.into(), picture }
    }

    pub(super) fn shows(&self, letter: char) -> bool {
        self.picture.rows.iter().flatten().any(|glyph| glyph.letter == letter)
    }

    /// The picture's lines. Cells get a blank between them if there is room, which makes them
    /// square.
    fn picture(&self, style: &Style) -> Vec<Measured> {
        let cells = self.picture.rows[0].len();
        let is_spaced = !self.picture.is_shrunk && 2 * cells - 1 <= style.width;
        let (gap, width) = if is_spaced { (" ", 2 * cells - 1) } else { ("", cells) };
        let paint = |glyph: &Glyph| match glyph.colour.filter(|_| style.colour) {
            Some(colour) => format!("\x1b[{}m{}\x1b[0m", escape(colour), glyph.letter),
            None => glyph.letter.to_string(),
        };
        let row = |row: &Vec<Glyph>| (row.iter().map(paint).collect::<Vec<_>>().join(gap), width);
        self.picture.rows.iter().map(row).collect()
    }
}

fn escape(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "1;31",
        Colour::Blue => "1;94",
        Colour::Gold => "1;33",
        Colour::Green => "1;32",
        Colour::Plain => "1",
    }
}

/// The lines of all the panels, with a blank line above each row of panels.
pub(super) fn side_by_side(panels: &[Panel], style: &Style) -> Vec<String> {
    let widest = |panel: &Panel| panel.picture(style)[0].1.max(panel.title.len());
    let width = panels.iter().map(widest).max().unwrap_or(0).clamp(LEAST_PANEL_WIDTH, style.width);
    let measured = |line: String| (line.clone(), line.len());
    let title = |panel: &Panel| wrap(&panel.title, width).into_iter().map(measured).collect();
    let event = |panel: &Panel| {
        let clauses = panel.event.split("; ");
        clauses.flat_map(|clause| wrap(clause, width)).map(measured).collect()
    };
    let parts = |panel: &Panel| -> [Vec<Measured>; 3] {
        [title(panel), panel.picture(style), event(panel)]
    };

    let mut lines = Vec::new();
    for band in panels.chunks((style.width + PANEL_GAP) / (width + PANEL_GAP)) {
        lines.push(String::new());
        let band: Vec<_> = band.iter().map(parts).collect();
        for part in 0..3 {
            let columns = band.iter().map(|parts| &parts[part]);
            for index in 0..columns.clone().map(Vec::len).max().unwrap_or(0) {
                let padded = |column: &Vec<Measured>| {
                    let (text, used) = column.get(index).cloned().unwrap_or_default();
                    text + &" ".repeat(width + PANEL_GAP - used)
                };
                lines.push(columns.clone().map(padded).collect::<String>().trim_end().into());
            }
        }
    }
    lines
}

/// Breaks ASCII text between its words.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    flow(text.split_whitespace(), " ", width)
}

/// Fills lines with ASCII items.
pub(super) fn flow<'a>(
    items: impl Iterator<Item = &'a str>,
    gap: &str,
    width: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + gap.len() + item.len() <= width => line.extend([gap, item]),
            _ => lines.push(item.into()),
        }
    }
    lines
}
