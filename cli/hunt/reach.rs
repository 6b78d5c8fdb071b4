//! The table of the values that each variable of a spec took in a hunt.

use crate::show::grouped;
use gridproof_engine::report::NameReach;
use gridproof_formats::printable;

pub fn table(names: &[NameReach]) -> String {
    let mut columns = vec![vec![String::new()]];
    columns[0].extend(names.iter().map(|it| printable(&it.name)));
    for (heading, ranges) in [
        ("allowed", Vec::from_iter(names.iter().map(|it| &it.allowed))),
        ("compared", Vec::from_iter(names.iter().map(|it| &it.compared))),
        ("only run", Vec::from_iter(names.iter().map(|it| &it.only_run))),
    ] {
        if ranges.iter().any(|range| range.is_some()) {
            columns
                .push([heading.into()].into_iter().chain(ranges.into_iter().map(range)).collect());
        }
    }
    let mut lines = vec!["    ".to_owned(); names.len() + 1];
    for column in columns {
        let width = column.iter().map(|cell| console::measure_text_width(cell)).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(column) {
            *line += &console::pad_str(&cell, width + 3, console::Alignment::Left, None);
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn range(range: &Option<[String; 2]>) -> String {
    match range {
        None => "-".into(),
        Some([least, most]) if least == most => number(least),
        Some([least, most]) => format!("{} to {}", number(least), number(most)),
    }
}

/// `200,000` and `10^9`, as statements write them.
fn number(text: &str) -> String {
    let digits = text.trim_start_matches('-');
    let sign = &text[..text.len() - digits.len()];
    match digits.parse::<u64>() {
        Ok(value @ 1_000_000..) if value == 10_u64.pow(value.ilog10()) => {
            format!("{sign}10^{}", value.ilog10())
        }
        Ok(value) => format!("{sign}{}", grouped(value)),
        Err(_) => printable(text),
    }
}
