//! `gridproof exhaust`.

use crate::{
    campaigns::{CampaignFlags, PuzzleRun},
    exit::{Error, Outcome},
    folders::Folders,
    names::PuzzleParser,
    show::grouped,
    terminal,
};
use gridproof_engine::report::Shard;
use gridproof_oracle_tests::{Puzzle, Size};

/// A shard with more boards is refused: this many take one core about a day.
const MOST_BOARDS_IN_A_SHARD: u64 = 10_000_000_000;
/// An enumeration is far larger than a `check`, so the slow mirrors get a quarter of their usual
/// share of the cases, unless `--solver` names them.
const MIRROR_SHARE_DIVISOR: u64 = 4;

/// Compare the solvers with the reference on every board of a size
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof exhaust carts --size 3x3
  gridproof exhaust coins --size 2x7 --solver blog-as-posted")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleParser)]
    puzzle: Puzzle,
    /// The size; for falling, a window at the start's corner
    /// [default: all of carts, or the sizes that fit in about a minute]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    #[command(flatten)]
    common: CampaignFlags,
}

pub fn run(&Args { puzzle, size, ref common }: &Args) -> Outcome {
    let domain = match size {
        Some(size) => puzzle.domain(size).map_err(Error::Bad)?,
        None => puzzle.default_domain(),
    };
    let sizes = domain.sizes().iter().map(Size::to_string).collect::<Vec<_>>().join(", ");
    let too_many = |count: String| {
        format!("{} {sizes} has {count} boards, and would never finish", puzzle.name())
    };
    let magnitude = domain.magnitude();
    let rough_count = format!("about {:.1}e{}", 10_f64.powf(magnitude.fract()), magnitude.trunc());
    let boards = domain.boards().ok_or_else(|| Error::Bad(too_many(rough_count)))?;
    let shards = boards.div_ceil(MOST_BOARDS_IN_A_SHARD);
    if shards > common.shard.unwrap_or(Shard::WHOLE).count().into() {
        let advice = format!(
            " in one run.\n  Take a smaller --size, or split it with --shard into {} parts or more",
            grouped(shards)
        );
        return Err(Error::Bad(too_many(grouped(boards)) + &advice));
    }

    // Boards are enumerated from the smallest size up, so the first failure needs no shrinking.
    let campaign = common
        .campaign(puzzle, MIRROR_SHARE_DIVISOR)?
        .generate(domain.generator(), boards)
        .keep_going()
        .shrinker(None);
    if size.is_none() {
        terminal::note(format_args!(
            "enumerating the {} boards of the sizes {sizes}",
            grouped(boards)
        ));
    }
    common.run(
        "exhaust",
        0,
        &[PuzzleRun {
            puzzle,
            campaign,
            cases: Some(vec![boards]),
            only_sizes: domain.sizes().to_vec(),
        }],
        &Folders::default(),
    )
}
