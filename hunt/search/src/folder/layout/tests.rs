use std::time::Duration;

use tempfile::TempDir;

use super::*;

/// A folder of empty files, and `metadata.yaml`.
fn folder(names: &str, metadata: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("test")).unwrap();
    for name in names.split_whitespace() {
        fs::write(dir.path().join(name), "").unwrap();
    }
    fs::write(dir.path().join("metadata.yaml"), metadata).unwrap();
    dir
}

fn open(names: &str, metadata: &str) -> Result<Folder, String> {
    let dir = folder(names, metadata);
    Folder::open(Some(dir.path()), &Overrides::default()).map_err(|error| error.to_string())
}

fn names(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| file_name(path))).join(" ")
}

#[test]
fn each_program_gets_its_part() {
    let found = open(
        "correct_b.py correct.cpp correct_a.go correct correct.cpp.bak correctness.py mine.py \
         Generator.java generator_2.py generator.o singlegen_1.py singlegen_1.py.out singlegen2.c \
         validator.cpp validator_old.py checker.py rejected_slow.py .rejected.py input.spec",
        "",
    )
    .unwrap();
    assert_eq!(names(&found.references), "correct.cpp correct_a.go correct_b.py");
    assert_eq!(names(&found.generators), "Generator.java generator_2.py");
    assert_eq!(names(found.validator.as_slice()), "validator.cpp");
    assert_eq!(names(found.checker.as_slice()), "checker.py");
    assert_eq!(names(&found.rejected), "rejected_slow.py");
    assert_eq!(names(found.spec.as_slice()), "input.spec");
    let singlegens = found.singlegens.iter().map(|it| (&*it.name, names(it.answer.as_slice())));
    let wanted = [("singlegen2.c", String::new()), ("singlegen_1.py", "singlegen_1.py.out".into())];
    assert_eq!(Vec::from_iter(singlegens), wanted);
    assert!(found.fixed.is_empty());
}

#[test]
fn fixed_cases_find_their_answers_and_the_samples_go_first() {
    let found = open(
        "correct.py a.b.in a.b.ans sample_10.in sample_2.in sample_2.out test/sample-1.in \
         test/sample-1.out testcase_1.txt testcase_2.in.txt testcase_2.out.txt testcase_3 \
         testcase_3.out testcase_maker.py notes.txt main.ini",
        "",
    );
    let pair = |case: &Fixed| format!("{}>{}", case.name, names(case.answer.as_slice()));
    assert_eq!(
        Vec::from_iter(found.unwrap().fixed.iter().map(pair)).join(" "),
        "sample_2.in>sample_2.out sample_10.in> test/sample-1.in>sample-1.out a.b.in>a.b.ans \
         testcase_1.txt> testcase_2.in.txt>testcase_2.out.txt testcase_3>testcase_3.out"
    );
}

#[test]
fn metadata_is_read_as_people_write_it() {
    let read = |metadata: &str| {
        let found = open("correct.py 1.in", metadata).unwrap();
        (found.limits.time, found.limits.memory >> 20, found.tolerance)
    };
    for empty in ["", "# none\n", "---\n", "title: \"A: B\"\ntimeLimitMs: 0\ntolerance: 0"] {
        assert_eq!(read(empty), (Duration::from_secs(2), 256, None), "{empty}");
    }
    for text in [
        "timeLimitMs: 500\nmemoryLimitMb: 64\nisSpecialJudge: true\ntolerance: 1e-6",
        "\u{feff}time_limit_ms: \"500\" # half\r\nMemoryLimitMB: 64.0\r\ntolerance: 0.000001\r\n",
        "{\"timeLimitMs\": 500, \"memoryLimitMb\": 64, \"tolerance\": 1.0E-6, \"a\": [1]}",
    ] {
        assert_eq!(read(text), (Duration::from_millis(500), 64, Some(1e-6)), "{text}");
    }
    let found = open("correct.c", "outputOnly: yes\ncodes:\n  correct.c: c99").unwrap();
    assert!(found.output_only && found.languages["correct.c"] == "c99");
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    const WHOLE: &str = "correct.py 1.in";
    for (names, metadata, cause) in [
        ("correct.py 1.in interactor.cpp", "", "is an interactive problem"),
        (WHOLE, "isInteractive: true", "is an interactive problem"),
        (WHOLE, "isSpecialJudge: true", "is a special judge with no checker"),
        ("generator.py", "", "has no reference"),
        ("correct.py validator.py", "", "has no inputs"),
        ("correct.py 1.in checker.py checker.cpp", "", "checker.py is a checker too"),
        (WHOLE, "timeLimitMs: 2s", "`timeLimitMs` must be a plain number of milliseconds"),
        (WHOLE, "timeLimitMs: 1e300", "`timeLimitMs` must be"),
        (WHOLE, "memoryLimitMb: -1", "`memoryLimitMb` must be"),
        (WHOLE, "tolerance: 10^-6", "`tolerance` must be"),
        (WHOLE, "outputOnly: 2", "`outputOnly` must be"),
        (WHOLE, "timeLimitMs:500", "expected lines such as"),
        (WHOLE, "a: 1\ntitle: A: B", "metadata.yaml: line 2"),
    ] {
        let message = open(names, metadata).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn flags_replace_parts() {
    let dir = folder("correct.py generator.py checker.py 1.in", "isSpecialJudge: true");
    let other = folder("brute.py gen.py 7.in", "");
    let mut overrides = Overrides {
        reference: Some(other.path().join("brute.py")),
        generators: vec![other.path().join("gen.py")],
        tolerance: Some(1e-4),
        samples: Some(other.path().into()),
        ..Overrides::default()
    };
    for dir in [Some(dir.path()), None] {
        let found = Folder::open(dir, &overrides).unwrap();
        assert_eq!(names(&[found.references, found.generators].concat()), "brute.py gen.py");
        assert_eq!((found.checker, found.tolerance), (None, Some(1e-4)));
        assert_eq!(Vec::from_iter(found.fixed.iter().map(|case| &case.name)), ["7.in"]);
        assert_eq!(found.name, dir.map_or("brute".into(), file_name));
    }
    overrides.validator = Some("absent.py".into());
    let message = Folder::open(None, &overrides).unwrap_err().to_string();
    assert!(message.starts_with("cannot open absent.py"), "{message}");
}

#[test]
fn a_case_reads_the_same_however_it_was_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let utf16 = "\u{feff}1\r\n 가 \r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        ["\u{feff}1\r\n 가 ".into(), "1\r 가 \r".into(), b"1\n \xb0\xa1 \n".to_vec(), utf16]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(read_case(file.path()).unwrap(), "1\n 가 \n");
    }
    file.as_file().set_len(1 << 30).unwrap();
    assert!(read_case(file.path()).unwrap_err().to_string().contains("is over 64 MiB"));
}
