use std::{fs, time::Duration};

use tempfile::TempDir;

use super::{files::file_name, *};

/// A folder of empty files, and `metadata.yaml`.
fn folder(names: &str, metadata: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for path in names.split_whitespace().map(|name| dir.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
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

fn generators(folder: &Folder) -> Vec<PathBuf> {
    folder.generators.iter().map(|it| it.path.clone()).collect()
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
    assert_eq!(names(&generators(&found)), "Generator.java generator_2.py");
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
    let pair = |case: &FixedCase| format!("{}>{}", case.name, names(case.answer.as_slice()));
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
        (found.limits.time, found.limits.memory >> 20, found.tolerance())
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
        (WHOLE, "isInteractive: true", "is an interactive problem"),
        (WHOLE, "isSpecialJudge: true", "is a special judge with no checker"),
        ("correct.py validator.py", "", "has no inputs"),
        ("correct.py 1.in checker.py checker.cpp", "", "checker.py is a checker too"),
        (WHOLE, "timeLimit: 100", "Did you mean `timeLimitMs`?"),
        (WHOLE, "memory: 16", "Did you mean `memoryLimitMb`?"),
        (WHOLE, "tolerence: 1e-6", "Did you mean `tolerance`?"),
        (WHOLE, "compare: words", "`compare` must be `tokens`, `lines` or `exact`"),
        (WHOLE, "inputFile: ../sum.in", "`inputFile` must be the name of a file"),
        ("correct.py 1.in map.py", "", "has a map, and no spec"),
        ("correct.py input.txt", "", "not used: input.txt"),
        ("2019/1/elem/correct.py", "", "/*/*/*"),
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
        assert_eq!(
            names(&[found.references.clone(), generators(&found)].concat()),
            "brute.py gen.py"
        );
        assert_eq!((found.tolerance(), found.checker), (Some(1e-4), None));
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
        ["\u{feff}1\r\n 가\u{a0}".into(), "1\r 가 \r".into(), b"1\n \xb0\xa1 \n".to_vec(), utf16]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(read_case(file.path()).unwrap(), "1\n 가 \n");
    }
    file.as_file().set_len(1 << 30).unwrap();
    assert!(read_case(file.path()).unwrap_err().to_string().contains("is over 128 MiB"));
}

#[test]
fn a_case_is_read_under_any_usual_name() {
    for pair in [
        "1.in 1.a",
        "1.in 1.OUT",
        "1.inp 1.out",
        "in1 ans1",
        "input1.in output1.out",
        "input1.txt output1.txt",
        "sample-input-1.txt sample-output-1.txt",
        "no_answer.in no_answer.out",
        "big.in.1 big.out.1",
        "testcase_1.dat testcase_1.out",
        "tests/1.in tests/1.out",
        "tests/01 tests/01.a",
        "data/sample/a.in data/sample/a.ans",
        "in/1.txt out/1.txt",
        "input/input00.txt output/output00.txt",
        "예제1.in 예제1.out",
    ] {
        let found = open(pair, "").expect(pair);
        let (input, answer) = pair.split_once(' ').unwrap();
        let [case] = &found.fixed[..] else { panic!("{pair}: {:?}", found.fixed) };
        assert!(case.name == input && case.answer.as_ref().unwrap().ends_with(answer), "{pair}");
        assert_eq!(found.notes, [""; 0], "{pair}");
    }
}

#[test]
fn an_ans_file_goes_before_an_old_output_and_a_compiled_program_is_no_answer() {
    let dir = folder("1.in 1.out 1.ans a.in", "");
    fs::write(dir.path().join("a.out"), b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0").unwrap();
    let found = Folder::open(Some(dir.path()), &Overrides::default()).unwrap();
    let answers = found.fixed.iter().map(|case| names(case.answer.as_slice()));
    assert_eq!(Vec::from_iter(answers), ["1.ans", ""]);
}

#[test]
fn what_looks_like_a_part_and_is_not_used_is_named() {
    let files = "gen.py input.txt output.txt 7.out old/1.in small.spec singlegen_1.py \
                 singlegen_1.py.out 1000 1.in.bak notes.txt";
    let found = open(files, "source: a book\ninputFormat: two numbers").unwrap();
    let named = found.notes.iter().map(|note| note.split(". ").next().unwrap());
    assert_eq!(
        Vec::from_iter(named),
        ["not used: small.spec", "not used: input.txt", "not used: 7.out", "not used: old/"]
    );
    assert!(found.fixed.is_empty() && found.spec.is_none());
}

#[test]
fn other_names_for_parts_are_read() {
    let found = open("naive.c brute.py correct_z.py gen2.py general.py map_sum.py", "").unwrap();
    assert_eq!(names(&found.references), "correct_z.py brute.py naive.c");
    assert_eq!((names(&generators(&found)), found.map), ("gen2.py".into(), None));
    let found = open("generator.py gen_utils.py gen.py", "").unwrap();
    assert_eq!(names(&generators(&found)), "generator.py gen.py");

    let dir = folder("IN.SPEC", "timeLimitMs: 250");
    fs::rename(dir.path().join("metadata.yaml"), dir.path().join("metadata.yml")).unwrap();
    let found = Folder::open(Some(dir.path()), &Overrides::default()).unwrap();
    assert_eq!(names(found.spec.as_slice()), "IN.SPEC");
    assert_eq!(found.limits.time, Duration::from_millis(250));
}

#[test]
fn only_baekjoons_problems_give_extra_time() {
    let link = "externalLink: https://www.acmicpc.net/problem/1000";
    let has_extra = |metadata: &str| open("1.in", metadata).unwrap().extra_time;
    let refused = format!("{link}\nextraTime: false");
    assert_eq!([link, "extraTime: true", "", &refused].map(has_extra), [true, true, false, false]);
    let dir = folder("boj/1/1.in", "");
    assert!(
        Folder::open(Some(&dir.path().join("boj/1")), &Overrides::default()).unwrap().extra_time
    );
}

#[test]
fn a_source_takes_no_file_of_its_neighbours_and_is_no_part_itself() {
    let dir = folder(
        "a.cpp b.cpp a2.py a.spec b.spec a1.in a2.in b1.in sample.in brute.py brute_a.py gen_b.py \
         checker_b.py",
        "",
    );
    let parts = |source: &str, overrides: &Overrides| {
        let found = Folder::beside(&dir.path().join(source), overrides).unwrap();
        let cases = found.fixed.iter().map(|case| case.path.clone());
        let programs = [generators(&found), found.references].concat();
        names(&Vec::from_iter(
            programs.into_iter().chain(found.checker).chain(found.spec).chain(cases),
        ))
    };
    let mut overrides = Overrides::default();
    assert_eq!(parts("a.cpp", &overrides), "brute_a.py a.spec sample.in a1.in");
    assert_eq!(parts("b.cpp", &overrides), "gen_b.py brute.py checker_b.py b.spec sample.in b1.in");
    assert_eq!(parts("brute_a.py", &overrides), "brute.py sample.in");
    overrides.reference = Some(dir.path().join("brute.py"));
    overrides.spec = Some(dir.path().join("a.spec"));
    assert_eq!(parts("b.cpp", &overrides), "brute.py a.spec");

    let dir = folder("main.py test.py test1.in", "");
    let found = Folder::beside(&dir.path().join("main.py"), &Overrides::default()).unwrap();
    assert_eq!(found.fixed.len(), 1);
}
