//! The chart: a line for each corpus, with a mark for each solver on a logarithmic axis of time.

use crate::timing::Timing;

/// The axis, a power of ten apart.
const TICKS: [&str; 10] =
    ["1 ns", "10 ns", "100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"];
const WIDTH: f64 = 900.0;
const LEFT: f64 = 140.0;
const DECADE: f64 = 68.0;
const TOP: f64 = 72.0;
const LINE: f64 = 28.0;

pub fn draw(timings: &[Timing]) -> String {
    let bottom = TOP + LINE * timings.len() as f64;
    let height = bottom + 36.0;
    let margin = WIDTH - 16.0;
    let title = "Time for one board (further left is faster)";
    let backends: Vec<&str> = timings[0].backends.iter().map(|&(name, _)| name).collect();
    let mut svg = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" font-family="sans-serif" font-size="13" fill="#222">"##
        ),
        format!(r##"<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>"##),
        format!(r#"<text x="16" y="26" font-size="15" font-weight="bold">{title}</text>"#),
        text(margin, 54.0, "end", &format!("textbook ÷ {}", backends.join(", "))),
    ];
    for (place, (name, _)) in timings[0].times().into_iter().enumerate() {
        let x = 22.0 + 95.0 * place as f64;
        svg.extend([mark(name, x, 54.0), text(x + 12.0, 54.0, "start", name)]);
    }
    for (decade, tick) in TICKS.into_iter().enumerate() {
        let x = LEFT + DECADE * decade as f64;
        svg.push(format!(r##"<path d="M{x} {TOP}V{bottom}" stroke="#e2e2e2"/>"##));
        svg.push(text(x, bottom + 16.0, "middle", tick));
    }
    for (line, timing) in timings.iter().enumerate() {
        let y = TOP + LINE * (line as f64 + 0.5);
        let place = |(name, time): (_, f64)| (name, (LEFT + DECADE * time.log10()).round());
        let marks: Vec<_> = timing.times().into_iter().map(place).collect();
        let last = marks.iter().map(|&(_, x)| x).fold(LEFT, f64::max);
        svg.push(text(16.0, y, "start", &format!("{}, {}", timing.puzzle, timing.kind)));
        svg.push(format!(
            r##"<path d="M{LEFT} {y}H{last}" stroke="#bbb" stroke-dasharray="1 3"/>"##
        ));
        for (count, &(name, x)) in marks.iter().enumerate() {
            // A mark that would cover an earlier one sits a little higher.
            let crowded = marks[..count].iter().any(|(_, earlier)| (earlier - x).abs() < 9.0);
            svg.push(mark(name, x, if crowded { y - 10.0 } else { y }));
        }
        svg.push(text(margin, y, "end", &timing.ratios().join(", ")));
    }
    svg.join("\n") + "\n</svg>\n"
}

/// Each solver has a colour and an outline, so that neither has to tell them apart alone.
fn mark(solver: &str, x: f64, y: f64) -> String {
    let (colour, outline) = match solver {
        "portable" => ("#56b4e9", "m0 6l6.5-11h-13z"),
        "textbook" => ("#d55e00", "m-5-5h10v10h-10z"),
        _ => ("#0072b2", "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
    };
    format!(r##"<path d="M{x} {y}{outline}" fill="{colour}" stroke="#fff"/>"##)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" dy="4.5" text-anchor="{anchor}">{words}</text>"#)
}
