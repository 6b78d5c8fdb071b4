//! The table in `docs/speed.md`.

use crate::{Timing, chart};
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
    let mut table = format!("Time for one board, on one core of {}.\n\n", processor());
    table += "| puzzle | boards | `fast` | textbook | `rules` | `blog` | textbook ÷ `fast` |\n";
    table += "|---|---|--:|--:|--:|--:|--:|\n";
    for Timing { puzzle, boards, nanoseconds } in timings {
        let times = nanoseconds.map(duration).join(" | ");
        let ratio = figures(nanoseconds[1] / nanoseconds[0]);
        table += &format!("| `{puzzle}` | {boards} | {times} | {ratio}× |\n");
    }
    table
}

/// At least two significant figures, and no fraction beyond those.
pub fn figures(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 9.95))
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| nanoseconds >= *size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figures(nanoseconds / size))
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| info.lines().find(|line| line.starts_with(name))?.split_once(": ");
    let model = field("model name").map_or("an unnamed processor", |(_, model)| model);
    let avx2 = field("flags").is_some_and(|(_, flags)| flags.split(' ').any(|flag| flag == "avx2"));
    format!("{model} ({}{})", std::env::consts::ARCH, if avx2 { ", AVX2" } else { "" })
}

fn write_whole(path: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    let draft = path.with_added_extension("new");
    fs::write(&draft, text)?;
    Ok(fs::rename(draft, path)?)
}
