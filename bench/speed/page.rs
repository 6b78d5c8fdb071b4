//! The table in `docs/speed.md`.

use crate::chart;
use crate::timing::{Timing, figures};
use std::error::Error;
use std::fs;
use std::path::Path;

const BEGIN: &str = "<!-- The benchmark writes from here -->\n";
const END: &str = "<!-- to here. -->\n";

pub fn update(docs: &Path, timings: &[Timing]) -> Result<(), Box<dyn Error>> {
    let path = docs.join("speed.md");
    let page = fs::read_to_string(&path)?;
    let parts =
        page.split_once(BEGIN).and_then(|(head, rest)| Some((head, rest.split_once(END)?.1)));
    let (head, tail) = parts.ok_or("docs/speed.md has lost the comments around its table")?;
    write_whole(&docs.join("speed.svg"), &chart::draw(timings))?;
    write_whole(&path, &format!("{head}{BEGIN}\n{}\n{END}{tail}", table(timings)))?;
    println!("Rewrote docs/speed.md and docs/speed.svg.");
    Ok(())
}

fn table(timings: &[Timing]) -> String {
    let mut heads: Vec<String> = timings[0].times().iter().map(|&(name, _)| name.into()).collect();
    heads.extend(timings[0].backends.iter().map(|(name, _)| format!("textbook ÷ {name}")));
    let mut table = format!("Time for one board, on one core of {}.\n\n", processor());
    table += &format!("| puzzle | boards | {} |\n", heads.join(" | "));
    table += &format!("|---|---|{}\n", "--:|".repeat(heads.len()));
    for timing in timings {
        let times = timing.times().into_iter().map(|(_, time)| duration(time));
        let cells: Vec<String> = times.chain(timing.ratios()).collect();
        table += &format!("| `{}` | {} | {} |\n", timing.puzzle, timing.kind, cells.join(" | "));
    }
    table
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| nanoseconds >= *size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figures(nanoseconds / size))
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let line = info.lines().find(|line| line.starts_with("model name"));
    let model = line.and_then(|line| line.split_once(": ")).map(|(_, model)| model);
    format!("{} ({})", model.unwrap_or("an unnamed processor"), std::env::consts::ARCH)
}

fn write_whole(path: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    let draft = path.with_added_extension("new");
    fs::write(&draft, text)?;
    Ok(fs::rename(draft, path)?)
}
