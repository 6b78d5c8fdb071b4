//! The forms of a count and a time, on the command line and in the environment.

use std::time::Duration;

/// A number of cases: `20000`, `20_000`, `20,000`, `20k` or `5M`.
pub fn count(text: &str) -> Result<u64, String> {
    let (digits, unit) = match text.strip_suffix(['k', 'K']) {
        Some(digits) => (digits, 1000),
        None => text.strip_suffix('M').map_or((text, 1), |digits| (digits, 1_000_000)),
    };
    let is_grouped_well = digits.split(',').skip(1).all(|group| group.len() == 3);
    let count = digits
        .replace(['_', ','], "")
        .parse::<u64>()
        .ok()
        .and_then(|count| count.checked_mul(unit));
    count
        .filter(|_| is_grouped_well)
        .ok_or_else(|| "expected a whole number, such as 20000, 20k or 5M".into())
}

/// A time over zero: `500ms`, `30s`, `10m`, `1h30m`, or a bare number of seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match bare.or_else(|| humantime::parse_duration(text).ok()) {
        Some(time) if time.is_zero() => Err("the time must be more than zero".into()),
        Some(time) => Ok(time),
        None => Err("expected a time, such as 500ms, 30s or 10m".into()),
    }
}
