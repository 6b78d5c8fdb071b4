//! The rows of a grid.

use super::{Reader, number};
use crate::{
    characters::{clip, is_blank},
    error::Parsed,
    model::ListId,
    table::Table,
};

impl Reader<'_> {
    pub(super) fn grid_row(
        &mut self,
        id: ListId,
        table: &mut Table,
        is_spaced: bool,
    ) -> Parsed<()> {
        let model = self.model;
        let width = table.width;
        let var = model.lists[id].stored[0];
        let letters = &model.vars[var].letters;
        let grid = || model.quote(model.lists[id].place);
        if width == 0 {
            self.lines.skip_blank_line();
            return self.spend_row();
        }
        let has_blank_cells = letters.contains(&' ');
        if !(if has_blank_cells { self.lines.advance() } else { self.lines.advance_to_words() }) {
            let done = table.len / width;
            let height = table.height;
            return self
                .lines
                .place()
                .refuse(format!("the input ends after {done} of the {height} rows of {}", grid()));
        }
        if !has_blank_cells {
            self.lines.skip_blanks();
        }
        for done in 0..width {
            let (cell, place) = if is_spaced { self.lines.word() } else { self.lines.character() };
            // Editors drop the spaces at the end of a line.
            let cell = if cell.is_empty() && has_blank_cells { " " } else { cell };
            if !has_blank_cells && cell.chars().all(is_blank) && self.lines.is_line_done() {
                return place.refuse(format!(
                    "the row ends after {done} of the {width} cells of {}",
                    grid()
                ));
            }
            self.start_row(id, table)?;
            let value =
                match letters.iter().position(|&letter| cell.strip_prefix(letter) == Some("")) {
                    Some(index) => index as i64,
                    None if letters.is_empty() => number(&model.vars[var], cell, place)?,
                    None => {
                        return place.refuse(format!(
                            "'{}' is not a cell of {}",
                            clip(cell, 20),
                            grid()
                        ));
                    }
                };
            self.store(var, value, place, table)?;
        }
        self.end_line(|| format!("the row has more than the {width} cells of {}", grid()))
    }
}
