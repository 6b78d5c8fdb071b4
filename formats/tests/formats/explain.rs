//! What holds for every drawing. The drawings themselves are in the workspace's snapshots.

use crate::{boards::board, format, seeded};
use gridproof_formats::Style;
use proptest::prelude::*;

fn without_colour(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_drawing_fits_the_window_and_colour_only_paints_it(board in board(), width in 24..140_usize) {
        let draw = |colour| format(board.puzzle).explain(&board.strict(), &Style::new(width, colour));
        let plain = draw(false).unwrap();
let painted = draw(true).unwrap();
        prop_assert!(plain.lines().all(|line| line.len() <= width), "{plain}");
        prop_assert_ne!(&painted, &plain);
        prop_assert_eq!(without_colour(&painted), plain);
    }
}

#[test]
fn a_board_of_any_shape_gets_a_short_drawing() {
    for (height, width, window) in [(1000, 1000, 80), (2, 1000, 80), (1000, 2, 24), (41, 30, 200)] {
        // The first column and the last row are floor, but for one wall. Then there are two.
        for barrier in ["0", "1"] {
            let mut rows = vec![format!("0{}", " 1".repeat(width - 1)); height - 1];
            rows.push(format!("{barrier}{} 1", " 0".repeat(width - 2)));
            let board = format!("{height} {width}\n1 1\n{height} {width}\n{}\n", rows.join("\n"));
            let drawn = format("breach").explain(&board, &Style::new(window, false)).unwrap();
            assert!(drawn.lines().all(|line| line.len() <= window), "{drawn}");
            assert!(drawn.lines().count() < 110, "{drawn}");
            let words = drawn.split_whitespace().collect::<Vec<_>>().join(" ");
            let wand = format!("breaks the wall at row {height}, column {width}");
            assert!(words.contains(if barrier == "0" { &wand } else { "Impossible" }), "{drawn}");
        }
    }
}

#[test]
fn a_title_stays_text_in_the_page() {
    let page = format("coins").page("1 2\noo\n", "</title><script>&{data}\x1b").unwrap();
    assert!(page.contains(r"<h1>&lt;/title&gt;&lt;script&gt;&amp;{data}\x1b</h1>"));
    assert_eq!(page.matches("<script").count(), 2);
}

#[test]
fn only_the_judges_format_is_drawn() {
    assert!(format("coins").explain("oo", &Style::new(80, false)).is_err());
    assert!(format("coins").page("oo", "").is_err());
}
