//! The boards in `data/`, embedded: a new case is a new pair of files, `NAME.in` and `NAME.ans`.

use crate::{Layout, Puzzle};
use gridproof_engine::Stored;
use include_dir::{Dir, include_dir};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

impl Puzzle {
    /// The judge's own samples, with the published answers.
    pub fn samples(self) -> Vec<Stored<Self>> {
        self.folder("samples")
    }

    /// The boards of the project's regression folder.
    pub fn regressions(self) -> Vec<Stored<Self>> {
        self.folder("regressions")
    }

    /// The boards on which a search found `fast` to do worst against a textbook search.
    pub fn worst_for_fast(self) -> Vec<Layout> {
        self.folder("worst").into_iter().map(|stored| stored.case).collect()
    }

    /// The tests read every file, so one that is broken fails them, by name, before it is shipped.
    fn folder(self, folder: &str) -> Vec<Stored<Self>> {
        let files =
            DATA.get_dir(format!("{folder}/{}", self.name())).into_iter().flat_map(Dir::files);
        let mut names: Vec<_> =
            files.filter_map(|file| file.path().to_str()?.strip_suffix(".in")).collect();
        names.sort_unstable();
        let stored = names.into_iter().map(|name| {
            let text = |ending: &str| {
                let text =
                    DATA.get_file(format!("{name}.{ending}")).and_then(|file| file.contents_utf8());
                text.unwrap_or_else(|| panic!("data/{name}.{ending} is missing, or is not UTF-8"))
            };
            let board =
                self.parse(text("in")).unwrap_or_else(|error| panic!("data/{name}.in: {error}"));
            let answer = text("ans")
                .trim()
                .parse()
                .unwrap_or_else(|error| panic!("data/{name}.ans: {error}"));
            Stored::new(name, board, Some(answer))
        });
        stored.collect()
    }
}
