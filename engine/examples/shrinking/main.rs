//! On how many seeds in 100 each shrinking challenge ends at its minimum.
//!
//! `cargo run --example shrinking`

mod challenges;

use challenges::CHALLENGES;

fn main() {
    println!("| challenge | minimum | seeds in 100 | the longest other result |");
    println!("|---|---|--:|---|");
    for challenge in CHALLENGES {
        let results = (1..=100).map(challenge.shrink);
        let others: Vec<_> = results.filter(|case| !challenge.minima.contains(&&**case)).collect();
        let longest = others.iter().max_by_key(|case| case.len()).map_or("", String::as_str);
        let reached = 100 - others.len();
        println!("| {} | `{}` | {reached} | {longest} |", challenge.name, challenge.minima[0]);
    }
}
