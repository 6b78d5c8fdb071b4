//! `metadata.yaml`: the limits, and how outputs are judged.

use std::{collections::BTreeMap, path::Path, time::Duration};

use gridproof_formats::printable;
use yaml_rust2::{Yaml, YamlLoader};

use super::files::{read_case, refused};
use crate::{Compare, Error, Limits, Order, limits::MIB};

/// The largest limits that are accepted: a day, and a tebibyte.
const MOST_MILLISECONDS: f64 = 86_400_000.0;
const MOST_MEGABYTES: f64 = MIB as f64;

/// Every key that means something, to us or to testcase.ac.
const KEYS: [&str; 17] = [
    "timeLimitMs",
    "memoryLimitMb",
    "extraTime",
    "isSpecialJudge",
    "isInteractive",
    "interactive",
    "outputOnly",
    "tolerance",
    "compare",
    "ignoreCase",
    "anyOrder",
    "inputFile",
    "outputFile",
    "codes",
    "title",
    "externalLink",
    "authors",
];
/// An unknown key with this Jaro-Winkler similarity to a known one is refused as a typo. `time` is
/// that similar to `timeLimitMs`, and `inputFormat` is not to `inputFile`.
const SIMILAR: f64 = 0.87;

const BAEKJOON_HOSTS: [&str; 2] = ["acmicpc.net", "boj.kr"];

pub(super) struct Metadata {
    pub limits: Limits,
    pub extra_time: Option<bool>,
    pub links_to_baekjoon: bool,
    pub compare: Option<Compare>,
    pub ignore_case: bool,
    pub order: Order,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub is_special_judge: bool,
    pub is_interactive: bool,
    pub output_only: bool,
    pub tolerance: Option<f64>,
    pub languages: BTreeMap<String, String>,
}

impl Default for Metadata {
    fn default() -> Self {
        Self {
            limits: Limits { time: Duration::from_secs(2), memory: 256 * MIB },
            extra_time: None,
            links_to_baekjoon: false,
            compare: None,
            ignore_case: false,
            order: Order::Fixed,
            input_file: None,
            output_file: None,
            is_special_judge: false,
            is_interactive: false,
            output_only: false,
            tolerance: None,
            languages: BTreeMap::new(),
        }
    }
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_case(path)?).map_err(|cause| refused(path, &printable(&cause)))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let documents = YamlLoader::load_from_str(text)
            .map_err(|error| format!("line {}: {}", error.marker().line(), error.info()))?;
        let mut metadata = Self::default();
        match documents.first() {
            Some(Yaml::Hash(entries)) => {
                for (key, value) in entries.iter().filter(|(_, value)| !value.is_null()) {
                    let key = key.as_str().unwrap_or_default();
                    metadata.set(key, value).map_err(|cause| format!("`{key}` {cause}"))?;
                }
            }
            None | Some(Yaml::Null | Yaml::BadValue) => {}
            Some(_) => return Err("expected lines such as `timeLimitMs: 2000`".into()),
        }
        Ok(metadata)
    }

    fn set(&mut self, key: &str, value: &Yaml) -> Result<(), String> {
        let text = value.as_str().unwrap_or_default();
        match &*plain_key(key) {
            "timelimitms" => {
                if let Some(milliseconds) = limit(value, MOST_MILLISECONDS, "milliseconds")? {
                    self.limits.time = Duration::from_millis(milliseconds);
                }
            }
            "memorylimitmb" => {
                if let Some(megabytes) = limit(value, MOST_MEGABYTES, "megabytes")? {
                    self.limits.memory = megabytes * MIB;
                }
            }
            "isspecialjudge" => self.is_special_judge = boolean(value)?,
            "isinteractive" | "interactive" => self.is_interactive = boolean(value)?,
            "outputonly" => self.output_only = boolean(value)?,
            "tolerance" => {
                self.tolerance = Some(check_tolerance(number(value).unwrap_or(f64::NAN))?);
            }
            "extratime" => self.extra_time = Some(boolean(value)?),
            "externallink" => {
                self.links_to_baekjoon = BAEKJOON_HOSTS.iter().any(|host| text.contains(host));
            }
            "compare" => self.compare = Some(text.parse()?),
            "ignorecase" => self.ignore_case = boolean(value)?,
            "anyorder" => {
                self.order = match boolean(value) {
                    Ok(true) => Order::Any,
                    Ok(false) => Order::Fixed,
                    Err(_) if text == "deep" => Order::Deep,
                    Err(_) => return Err("must be `true`, `false` or `deep`".into()),
                };
            }
            "inputfile" => self.input_file = file_name(text, "stdin")?,
            "outputfile" => self.output_file = file_name(text, "stdout")?,
            "codes" => {
                let pair = |(file, tag): (&Yaml, &Yaml)| {
                    Some((file.as_str()?.to_owned(), tag.as_str()?.to_owned()))
                };
                self.languages = value.as_hash().into_iter().flatten().filter_map(pair).collect();
            }
            "title" | "authors" => {}
            other => {
                if let Some(known) = similar_key(other) {
                    return Err(format!("is no key that gridproof reads. Did you mean `{known}`?"));
                }
            }
        }
        Ok(())
    }
}

/// The key in lower case and without separators, so that `time_limit_ms` is `timeLimitMs`.
fn plain_key(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

fn similar_key(key: &str) -> Option<&'static str> {
    let scores = KEYS.map(|known| (strsim::jaro_winkler(key, &plain_key(known)), known));
    let (score, known) = scores.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= SIMILAR).then_some(known)
}

/// Reads the name of an input or output file. It is `None` for the name of the standard `stream`,
/// which is how Polygon says that there is no file.
fn file_name(name: &str, stream: &str) -> Result<Option<String>, String> {
    if Path::new(name).file_name().is_none_or(|last| last != name) {
        return Err("must be the name of a file, with no folder, such as `sum.in`".into());
    }
    Ok((name != stream).then(|| name.into()))
}

/// Refuses a useless tolerance. Numbers are compared as `f64`, which cannot resolve less than
/// 1e-15, and with a tolerance of 1, zero would pass for any answer.
pub(super) fn check_tolerance(tolerance: f64) -> Result<f64, String> {
    if tolerance == 0.0 || (1e-15..1.0).contains(&tolerance) {
        Ok(tolerance)
    } else {
        Err("must be 0, or a number from 1e-15 to under 1, such as 1e-6".into())
    }
}

/// Reads a limit. It is `None` for 0, which testcase.ac writes for a limit that it does not know.
fn limit(value: &Yaml, most: f64, unit: &str) -> Result<Option<u64>, String> {
    match number(value) {
        Some(0.0) => Ok(None),
        Some(count) if (1.0..=most).contains(&count) => Ok(Some(count.ceil() as u64)),
        _ => Err(format!("must be a plain number of {unit}, from 1 to {most}")),
    }
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Integer(number) => Some(*number as f64),
        Yaml::Real(text) | Yaml::String(text) => text.parse().ok(),
        _ => None,
    }
}

fn boolean(value: &Yaml) -> Result<bool, String> {
    match (value.as_bool(), value.as_str().map(str::to_lowercase).as_deref()) {
        (Some(true), _) | (_, Some("true" | "yes")) => Ok(true),
        (Some(false), _) | (_, Some("false" | "no")) => Ok(false),
        _ => Err("must be `true` or `false`".into()),
    }
}
