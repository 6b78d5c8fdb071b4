//! The reports and the cache in `hunt-1/`, which the released binary wrote.

use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// A wrong program, and a right one.
const ALWAYS_ONE: &str = "echo 1";
const RIGHT: &str = "\"$GRIDPROOF\" solve coins";

/// Objects whose keys are data, such as the answers that were seen.
const HISTOGRAMS: [&str; 3] = ["answers", "sizes", "verdicts"];

/// The fields that follow from the command line and the program. The others keep their type, but
/// their values may change with the order of the search or with the machine.
const SETTLED: [&str; 16] = [
    "format",
    "command",
    "seed",
    "shard",
    "complete",
    "puzzle",
    "arbiter",
    "planned",
    "language",
    "seconds",
    "bytes",
    "solver",
    "kind",
    "got",
    "shrunk",
    "sanitized",
];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/hunt-1").join(name)
}

/// The exit code and the report of a hunt. It runs in `/`, since a command's place in the cache
/// depends on the folder that it runs in.
fn hunt(arguments: &str, cache: &Path) -> (Option<i32>, Value) {
    let output = Command::new("sh")
        .args(["-c", &format!("exec \"$GRIDPROOF\" hunt --json --jobs 1 {arguments}")])
        .env("GRIDPROOF", env!("CARGO_BIN_EXE_gridproof"))
        .env("GRIDPROOF_CACHE", cache)
        .current_dir("/")
        .output()
        .unwrap();
    let report = serde_json::from_slice(&output.stdout);
    (output.status.code(), report.unwrap_or_else(|_| panic!("{output:?}")))
}

/// `new` has every field of `old`, with the same type. `path` names the field.
fn assert_has_fields(new: &Value, old: &Value, path: &str) {
    let name = path.rsplit('.').next().unwrap();
    if SETTLED.contains(&name) {
        assert_eq!(new, old, "{path}");
    }
    match (new, old) {
        (Value::Object(new), Value::Object(old)) if HISTOGRAMS.contains(&name) => {
            assert!(new.values().all(Value::is_u64), "{path}");
            assert!(old.is_empty() || !new.is_empty(), "{path} is empty");
        }
        (Value::Object(new), Value::Object(old)) => {
            for (name, old) in old {
                let path = format!("{path}.{name}");
                assert_has_fields(new.get(name).unwrap_or_else(|| panic!("no {path}")), old, &path);
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            if let Some(old) = old.first() {
                assert_has_fields(
                    new.first().unwrap_or_else(|| panic!("{path} is empty")),
                    old,
                    path,
                );
            }
        }
        (Value::Number(new), Value::Number(old)) => {
            assert_eq!(new.is_f64(), old.is_f64(), "{path}")
        }
        (Value::String(_), Value::String(_)) | (Value::Bool(_), Value::Bool(_)) => {}
        // A field that had no value then may have one now.
        (_, Value::Null) => {}
        _ => panic!("{path} was {old}, and is {new}"),
    }
}

#[test]
fn a_report_has_every_field_that_it_had() {
    let cache = tempfile::tempdir().unwrap();
    for (file, code, program) in [("wrong.json", 1, ALWAYS_ONE), ("right.json", 0, RIGHT)] {
        let old = serde_json::from_str(&fs::read_to_string(stored(file)).unwrap()).unwrap();
        let new = hunt(&format!("coins --cases 5 --seed 7 --no-cache -- {program}"), cache.path());
        assert_eq!(new.0, Some(code), "{file}");
        assert_has_fields(&new.1, &old, file);
    }
}

/// Copies the one cached board of `ALWAYS_ONE` to the folder `program` of a new cache, and sees that
/// a hunt of `target` sends that board first.
fn assert_cache_is_used(program: &str, target: &str) {
    let cache = tempfile::tempdir().unwrap();
    let folder = cache.path().join("hunt-1/coins").join(program);
    fs::create_dir_all(&folder).unwrap();
    let file = stored(&format!("cache/hunt-1/coins/{}/576d85c4.in", hash("/\0echo\x001")));
    fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();

    let (code, report) = hunt(&format!("coins --cases 1 {target}"), cache.path());
    let failure = &report["puzzles"][0]["failures"][0];
    assert_eq!((code, failure["case"].as_u64()), (Some(1), Some(1)), "{report:#}");
    assert_eq!(failure["origin"], "a board that broke it before");
    assert_eq!(failure["input"], fs::read_to_string(file).unwrap());
}

/// How the release named a program's folder: FNV-1a, folded to 32 bits.
pub(crate) fn hash(key: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = key.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    format!("{:08x}", (hash >> 32 ^ hash) as u32)
}

#[test]
fn the_cache_of_a_command_is_still_used() {
    assert_cache_is_used("644b2679", &format!("-- {ALWAYS_ONE}"));
}

/// A source's folder is named after its full path, so no stored cache can have it.
#[test]
fn the_cache_of_a_source_file_is_still_used() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().canonicalize().unwrap().join("one.rs");
    fs::write(&source, "fn main() { println!(\"1\"); }\n").unwrap();
    let source = source.to_str().unwrap();
    assert_cache_is_used(&hash(source), &shlex::try_quote(source).unwrap());
}
