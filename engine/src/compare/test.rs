//! The test that called `compare`: its name, its kept files, and the command that runs it again.

use super::strategy::CaseId;
use std::{
    cell::Cell,
    env, fs,
    panic::Location,
    path::{Path, PathBuf},
    thread,
};

const KEPT_FOLDER: &str = "gridproof-regressions";

#[derive(Clone)]
pub(super) struct Test {
    /// Its path, such as `tests::popcount`, which the test harness gives to its thread as a name.
    name: Option<String>,
    /// The stem of the file that called `compare`.
    source: String,
    /// Which of the test's comparisons this is, from 1.
    number: u32,
    /// cargo builds a test as `PROFILE/deps/TARGET-HASH`.
    program: PathBuf,
}

impl Test {
    pub(super) fn running(caller: &Location) -> Self {
        thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });
        COMPARISONS.set(COMPARISONS.get() + 1);
        let thread = thread::current();
        let name = thread.name().filter(|&name| name != "main" && is_plain(name));
        Self {
            name: name.map(String::from),
            source: stem(Path::new(caller.file())),
            number: COMPARISONS.get(),
            program: env::current_exe().unwrap_or_default(),
        }
    }

    fn target_and_hash(&self) -> (String, String) {
        let stem = stem(&self.program);
        match stem.rsplit_once('-') {
            Some((target, hash)) if u64::from_str_radix(hash, 16).is_ok() => {
                (target.into(), hash.into())
            }
            _ => (stem, String::new()),
        }
    }

    fn file_stem(&self) -> String {
        self.name.as_ref().map_or(self.source.clone(), |name| name.replace("::", "-"))
    }

    /// A path that no other comparison in the package has. Each target may have a test of one name,
    /// and a library and a binary may even have one name themselves.
    fn path(&self) -> String {
        let (target, _) = self.target_and_hash();
        let binary = if self.source == "main" { "-main" } else { "" };
        let number = if self.number > 1 { format!("-{}", self.number) } else { String::new() };
        format!("{target}{binary}/{}{number}", self.file_stem())
    }

    /// A name that no other comparison in the workspace has.
    pub(super) fn full_name(&self) -> String {
        package().map_or(self.path(), |package| format!("{package}/{}", self.path()))
    }

    /// This comparison's own file, and the one that 0.1 wrote for all the comparisons of its test.
    pub(super) fn kept_files(&self) -> Vec<PathBuf> {
        let folder =
            PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(KEPT_FOLDER);
        [self.path(), self.file_stem()].map(|name| folder.join(name + ".txt")).into()
    }

    /// The command that runs this test on that case, or else on its stored cases.
    pub(super) fn command(&self, case: Option<CaseId>) -> String {
        let variable = case.map(|id| format!("GRIDPROOF_REPLAY={id} ")).unwrap_or_default();
        let (Some(name), Some(package)) = (&self.name, package()) else {
            return format!("{variable}{}", quoted(&self.program.to_string_lossy()));
        };
        let flags: String =
            self.build_flags(&package).iter().map(|flag| format!(" {}", quoted(flag))).collect();
        format!("{variable}cargo test -p {package}{flags} -- --exact --include-ignored {name}")
    }

    /// The flags that build this very program.
    fn build_flags(&self, package: &str) -> Vec<String> {
        let Some(profile) = self.program.ancestors().nth(2) else { return Vec::new() };
        let mut flags = match &*stem(profile) {
            "debug" => Vec::new(),
            "release" => vec!["--release".into()],
            other if profile.join(".fingerprint").is_dir() => {
                vec!["--profile".into(), other.into()]
            }
            _ => Vec::new(),
        };
        flags.extend(self.target_and_features(profile, package).unwrap_or_default());
        flags
    }

    /// A running test is told nothing of its features, but cargo has noted them in a file such as
    /// `.fingerprint/PACKAGE-HASH/test-integration-test-TARGET.json`.
    fn target_and_features(&self, profile: &Path, package: &str) -> Option<Vec<String>> {
        let (_, hash) = self.target_and_hash();
        let files = fs::read_dir(profile.join(format!(".fingerprint/{package}-{hash}"))).ok()?;
        let file = files
            .flatten()
            .map(|it| it.path())
            .find(|it| it.extension() == Some("json".as_ref()))?;
        let mut flags = Vec::new();
        let unit = stem(&file);
        if unit.starts_with("test-lib-") {
            flags.push("--lib".into());
        }
        for (prefix, flag) in [("test-integration-test-", "--test"), ("test-bin-", "--bin")] {
            if let Some(target) = unit.strip_prefix(prefix) {
                flags.extend([flag.into(), target.into()]);
            }
        }

        let fingerprint: serde_json::Value = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        let list = |key: &str| serde_json::from_str::<Vec<String>>(fingerprint[key].as_str()?).ok();
        let has_default = |features: &[String]| features.iter().any(|feature| feature == "default");
        let mut features = list("features")?;
        if !has_default(&features) && has_default(&list("declared_features")?) {
            flags.push("--no-default-features".into());
        }
        features.retain(|feature| feature != "default");
        if !features.is_empty() {
            flags.extend(["--features".into(), features.join(",")]);
        }
        Some(flags)
    }
}

fn package() -> Option<String> {
    env::var("CARGO_PKG_NAME").ok().filter(|package| is_plain(package))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Whether both a shell and a file system take the name as it is.
fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "_-:,".contains(letter))
}

fn quoted(word: &str) -> String {
    if word.split(['/', '.']).all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
