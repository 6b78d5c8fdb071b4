//! Programs that still read the `input.txt` of their author's machine. Each such name becomes a
//! link to standard input.

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Component, Path, PathBuf},
};

use super::code::Code;

fn is_input(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
    (file.ends_with(".txt") || file.ends_with(".in")) && !file.contains("out")
}

/// The source with `input.txt` for each full path to an input file, where no link can be made.
pub fn without_full_paths(code: &Code) -> String {
    let is_full = |name: &str| {
        name.starts_with("/home/")
            || name.starts_with("/Users/")
            || name.starts_with('/') && Path::new(name).exists()
    };
    code.with_strings_replaced(|name| is_input(name) && is_full(name), "input.txt")
}

/// The strings in `code` that look like the name of an input file.
pub fn named_in(code: &Code) -> Vec<PathBuf> {
    // A leading slash is most often that of `__dirname + "/input.txt"`.
    let path = |name: &str| name.replace("\\\\", "\\").trim_start_matches('/').into();
    let mut names: Vec<PathBuf> = code.strings().filter(|name| is_input(name)).map(path).collect();
    names.sort();
    names.dedup();
    names
}

pub fn note(names: &[PathBuf]) -> Option<String> {
    let name = names.first()?.display();
    Some(format!(
        "the source names {name}, so that file holds the board too; a judge has no such file"
    ))
}

/// Makes the links as seen from `folder`, but none outside `fence`. A link that cannot be made
/// shows as the program's own error when it opens the file.
pub fn link(names: &[PathBuf], folder: &Path, fence: &Path) {
    for path in names.iter().filter_map(|name| resolve(name, folder, fence)) {
        let _ = fs::create_dir_all(path.parent().unwrap_or(folder));
        let _ = symlink("/dev/stdin", path);
    }
}

fn resolve(name: &Path, folder: &Path, fence: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::ParentDir if path != fence => drop(path.pop()),
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::{super::code::Syntax, *};

    #[test]
    fn input_files_are_told_from_other_strings() {
        let text = r#"f("res/in.txt", "output.txt", "/input.txt", "%d") // "old.txt""#;
        let names = named_in(&Code::new(text.into(), Syntax::C));
        assert_eq!(names, [Path::new("input.txt"), Path::new("res/in.txt")]);
    }

    #[test]
    fn a_full_path_becomes_one_that_can_be_linked() {
        let code =
            Code::new(r#"f("/Users/me/a.txt", "/dev/stdin", d + "/in.txt")"#.into(), Syntax::C);
        assert_eq!(without_full_paths(&code), r#"f("input.txt", "/dev/stdin", d + "/in.txt")"#);
    }

    #[test]
    fn no_link_is_made_outside_the_fence() {
        let resolve = |name| resolve(Path::new(name), Path::new("/run/work"), Path::new("/run"));
        assert_eq!(resolve("../a/./in.txt"), Some("/run/a/in.txt".into()));
        assert_eq!(resolve("../../in.txt"), None);
        assert_eq!(resolve("a/../../../run/in.txt"), None);
    }
}
