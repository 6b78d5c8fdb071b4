//! What a judge builds, `hunt` builds. `.ci/toolchains` repeats these tests with other compilers.

use crate::support::Fixture;

/// The source must print 1.
#[track_caller]
fn assert_right(name: &str, text: &str) {
    let Some(fixture) = Fixture::on_one_board(name, text) else { return };
    fixture.hunt(&format!("coins {name} --board board --no-sanitizers")).expect(0, &["Right"]);
}

#[test]
fn cpp_that_leans_on_gcc_builds() {
    let text = r#"#include <bits/stdc++.h>
        using namespace std;
        int never_returns() {}
        int main() {
            register long long wide = 12;
            vector<int> v{wide, -18};
            random_shuffle(v.begin(), v.end());
            __int128 product = (__int128)v[0] * v[1];
            bool is_right = product == -216 && abs(__gcd(v[0], v[1])) == 6 && __lg(9) == 3;
            printf("%"PRId64"\n", int64_t{is_right});
        }"#;
    assert_right("a.cpp", text);
}

#[test]
fn cpp_of_an_older_or_a_newer_standard_builds() {
    for body in [
        "int size = 1; using namespace std; int main() { std::printf(\"%d\", size); }",
        "#include <bit>\nint main() { std::printf(\"%d\", std::popcount(4u)); }",
    ] {
        assert_right("a.cpp", &format!("#include <cstdio>\n#include <vector>\n{body}"));
    }
}

#[test]
fn old_c_builds() {
    let text = "a[4];\nless(int *x, int *y) { return *x - *y; }\n\
        main() { memset(a, 0, 16); a[0] = 1; qsort(a, 4, 4, less); printf(\"%d\", a[3]); }";
    assert_right("a.c", text);
}

#[test]
fn char_is_signed_and_a_product_is_rounded_as_on_x86() {
    let text = "#include <stdio.h>\nchar d[] = {-1, 1};\nvolatile double tenth = 0.1;\n\
        int main(void) { printf(\"%d\", d[0] < 0 && tenth * 10 - 1 == 0); }";
    assert_right("a.c", text);
    assert_right("a.cpp", text);
}

#[test]
fn cpp_in_a_c_file_gets_a_command_that_works() {
    let text = "#include <cstdio>\nint main() { std::puts(\"1\"); }";
    let Some(fixture) = Fixture::on_one_board("my answer.c", text) else { return };
    let ran = fixture.shell("gridproof hunt coins 'my answer.c'");
    let advice = ran.expect(3, &["this is C++"]).stderr.lines().last().unwrap();
    fixture.shell(&format!("{advice} --board board --no-sanitizers")).expect(0, &["Right"]);
}

#[test]
fn carts_with_nothing_to_call_gets_the_signature() {
    for (name, text, signature) in [
        ("a.py", "def solve(maze):\n    return 1", "def solution(maze):"),
        ("a.cpp", "int solve(int n) { return n; }", "int solution(vector<vector<int>> maze)"),
    ] {
        let Some(fixture) = Fixture::with(name, text) else { continue };
        fixture
            .hunt(&format!("carts {name}"))
            .expect(3, &["no function `solution(maze)`", signature]);
    }
}

#[test]
fn a_user_may_add_a_language_and_give_one_a_library() {
    let text =
        "#include <lib/one>\n#include <stdio.h>\nint main(void) { printf(\"%d\", ONE * TIMES); }";
    let Some(fixture) = Fixture::on_one_board("a.c", text) else { return };
    fixture.shell("mkdir -p config/gridproof config/lib; echo '#define ONE 1' >config/lib/one");
    fixture.write("a.up", "ECHO 1");
    fixture.write("lower.sh", "tr A-Z a-z <\"$1\" >\"$2\"");
    let hunt = |source: &str| {
        let flags = "--board board --no-sanitizers";
        fixture.shell(&format!("XDG_CONFIG_HOME=$PWD/config gridproof hunt coins {source} {flags}"))
    };
    hunt("a.up").expect(2, &["cannot tell the language", "languages.yaml"]);

    let lower = fixture.path("home/lower.sh");
    let rows = format!(
        "C:\n  include: [..]\n  flags: -DTIMES=1\n\
         Upper:\n  endings: [up]\n  build: sh {lower:?} {{source}} {{out}}/a\n  run: sh {{out}}/a\n"
    );
    fixture.write("config/gridproof/languages.yaml", &rows);
    hunt("a.c").expect(0, &["Right"]);
    hunt("a.up").expect(0, &["Right"]);

    fixture.write("config/gridproof/languages.yaml", "C:\n  includes: [..]\n");
    hunt("a.c").expect(2, &["languages.yaml: C: `includes` is no key"]);
}
