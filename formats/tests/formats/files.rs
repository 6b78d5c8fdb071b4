//! Files and test sets are written whole or not at all, and nothing is overwritten unasked.

use gridproof_formats::{Overwrite, TestSet, write_file};
use std::{fs, io::ErrorKind, path::Path};
use tempfile::tempdir;

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let scratch = tempdir().unwrap();
    let path = scratch.path().join("a.html");
    write_file(&path, "old", Overwrite::Refuse).unwrap();
    let error = write_file(&path, "new", Overwrite::Refuse).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AlreadyExists);
    assert!(error.to_string().ends_with("a.html already exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    write_file(&path, "new", Overwrite::Replace).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert!(write_file(scratch.path(), "", Overwrite::Replace).is_err());
    assert!(write_file(&scratch.path().join("no/a"), "", Overwrite::Replace).is_err());
    assert_eq!(names(scratch.path()), ["a.html"]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_as_a_plain_write_leaves_them() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = tempdir().unwrap();
    let at = |name| scratch.path().join(name);
    let mode = |name| fs::metadata(at(name)).unwrap().permissions().mode() & 0o777;
    fs::write(at("plain"), "").unwrap();
    write_file(&at("new"), "", Overwrite::Refuse).unwrap();
    assert_eq!(mode("new"), mode("plain"));

    fs::set_permissions(at("new"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(at("new"), at("link")).unwrap();
    write_file(&at("link"), "through", Overwrite::Replace).unwrap();
    assert_eq!((fs::read_to_string(at("new")).unwrap().as_str(), mode("new")), ("through", 0o640));

    fs::create_dir(at("folder")).unwrap();
    TestSet::begin(&at("set")).unwrap().finish().unwrap();
    assert_eq!(mode("set"), mode("folder"));
}

#[test]
fn a_test_set_appears_only_when_it_is_finished() {
    for place in ["", "new", "new/deeper"] {
        let scratch = tempdir().unwrap();
        let folder = scratch.path().join(place);
        let begun = || {
            let mut set = TestSet::begin(&folder).unwrap();
            set.add("a", "1 2\noo\n", "1").unwrap();
            set
        };
        drop(begun());
        assert!(names(scratch.path()).is_empty());
        begun().finish().unwrap();
        assert_eq!(names(&folder), ["a.in", "a.out"]);
        assert_eq!(fs::read_to_string(folder.join("a.in")).unwrap(), "1 2\noo\n");
        assert_eq!(TestSet::begin(&folder).unwrap_err().kind(), ErrorKind::DirectoryNotEmpty);
    }
}

#[test]
fn a_test_set_never_replaces_what_came_meanwhile() {
    for place in ["", "new"] {
        let scratch = tempdir().unwrap();
        let folder = scratch.path().join(place);
        let mut set = TestSet::begin(&folder).unwrap();
        set.add("a", "ours", "1").unwrap();
        assert_eq!(set.add("a", "again", "1").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(set.add("../a", "", "1").unwrap_err().kind(), ErrorKind::InvalidInput);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("a.in"), "theirs").unwrap();
        assert!(set.finish().is_err());
        assert_eq!(names(&folder), ["a.in"]);
        assert_eq!(fs::read_to_string(folder.join("a.in")).unwrap(), "theirs");
    }
}
