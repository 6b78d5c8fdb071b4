//! `metadata.yaml`: the limits, and how outputs are judged.

use std::{collections::BTreeMap, path::Path, time::Duration};

use gridproof_formats::printable;
use yaml_rust2::{Yaml, YamlLoader};

use super::{read_case, refused};
use crate::{Error, Limits, limits::MIB};

/// A day, and a tebibyte.
const MOST_MILLISECONDS: f64 = 86_400_000.0;
const MOST_MEGABYTES: f64 = MIB as f64;

pub(super) struct Metadata {
    pub limits: Limits,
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
        // `time_limit_ms` is no other key, to be ignored in silence.
        match &*key.to_lowercase().replace(['_', '-'], "") {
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
            "isspecialjudge" => self.is_special_judge = truth(value)?,
            "isinteractive" | "interactive" => self.is_interactive = truth(value)?,
            "outputonly" => self.output_only = truth(value)?,
            "tolerance" => {
                self.tolerance = Some(check_tolerance(number(value).unwrap_or(f64::NAN))?);
            }
            "codes" => {
                let pair = |(file, tag): (&Yaml, &Yaml)| {
                    Some((file.as_str()?.to_owned(), tag.as_str()?.to_owned()))
                };
                self.languages = value.as_hash().into_iter().flatten().filter_map(pair).collect();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Numbers are compared as `f64`, which cannot tell a smaller difference. At 1, zero would pass for
/// any answer.
pub(super) fn check_tolerance(tolerance: f64) -> Result<f64, String> {
    if tolerance == 0.0 || (1e-15..1.0).contains(&tolerance) {
        Ok(tolerance)
    } else {
        Err("must be 0, or a number from 1e-15 to under 1, such as 1e-6".into())
    }
}

/// testcase.ac writes 0 for a limit that it does not know.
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

fn truth(value: &Yaml) -> Result<bool, String> {
    match (value.as_bool(), value.as_str().map(str::to_lowercase).as_deref()) {
        (Some(true), _) | (_, Some("true" | "yes")) => Ok(true),
        (Some(false), _) | (_, Some("false" | "no")) => Ok(false),
        _ => Err("must be `true` or `false`".into()),
    }
}
