//! Functions as people write them, built and run by the language's own tools.

use std::{fs, io::ErrorKind, path::Path, process::Command};

use gridproof_driver::{LineMap, drive, split_output};
use tempfile::TempDir;

use crate::interface;

pub struct Built {
    folder: TempDir,
    name: String,
    command: Vec<String>,
    lines: LineMap,
}

impl Built {
    /// `None` if the language is not installed.
    pub fn new(name: &str, source: &str, calls: &str) -> Option<Self> {
        let driven = drive(Path::new(name), source, &interface(calls)).unwrap().unwrap();
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), driven.text).unwrap();
        let (build, run) = match name.rsplit('.').next().unwrap() {
            "c" => ("gcc NAME", "./a.out"),
            "cpp" => ("g++ -std=gnu++14 NAME", "./a.out"),
            "java" => {
                ("javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 NAME", "java GridproofDriver")
            }
            "js" | "mjs" => ("node --version", "node NAME"),
            "py" => ("python3 --version", "python3 -X utf8 NAME"),
            _ => ("rustc NAME -o a.out", "./a.out"),
        };
        let words = |line: &str| line.split(' ').map(|it| it.replace("NAME", name)).collect();
        let build: Vec<String> = words(build);
        match Command::new(&build[0]).args(&build[1..]).current_dir(&folder).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            built => {
                let built = built.unwrap();
                assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
            }
        }
        Some(Self { folder, name: name.into(), command: words(run), lines: driven.lines })
    }

    /// The answer and what was printed, or else standard error.
    pub fn run(&self, input: &str) -> Result<(String, String), String> {
        let path = self.folder.path().join("input");
        fs::write(&path, input).unwrap();
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder);
        let run = command.stdin(fs::File::open(path).unwrap()).output().unwrap();
        let output = split_output(&String::from_utf8_lossy(&run.stdout));
        let stderr = String::from_utf8_lossy(&run.stderr);
        let stderr = stderr.replace(&format!("{}/", self.folder.path().display()), "");
        match output.answer.filter(|_| run.status.success()) {
            Some(answer) => Ok((answer, output.printed)),
            None => Err(self.lines.renumber(&stderr, &self.name)),
        }
    }

    pub fn answer(&self, input: &str) -> String {
        self.run(input).unwrap_or_else(|stderr| panic!("{}: {stderr}", self.name)).0
    }
}

#[test]
fn a_function_that_returns_nothing_answers_with_its_first_argument() {
    for (name, source) in [
        (
            "a.cpp",
            "class Solution {\n  using Row = vector<char>;\n  void turn(Row& s, int l, int r) { reverse(&s[l], &s[r] + 1); }\n\
             public:\n  void turn(Row& s,\n int k, bool unused = false) { cout << \"hi\"; turn(s, 0, k); }\n};\n\
             auto fast = [] { ios::sync_with_stdio(false); return 0; }();",
        ),
        (
            "a.java",
            "class Solution { void turn(int k) {}\n @Deprecated public void turn(char s[], int k) {\n\
             System.out.print(\"hi\"); char c = s[0]; s[0] = s[k]; s[k] = c; } }",
        ),
        (
            "a.py",
            "class Solution:\n  def turn(self, s, k):\n    def at(i):\n      return s[i]\n    print(end='hi')\n\
             \x20   s[0], s[k] = at(k), at(0)\n    return  # done\n",
        ),
        (
            "a.js",
            "var turn = function (s, k) { process.stdout.write('hi'); [s[0], s[k]] = [s[k], s[0]]; }",
        ),
    ] {
        let Some(built) = Built::new(name, source, "turn(string[], int)") else { continue };
        let expected = Ok((r#"["b","a","c"]"#.into(), "hi".into()));
        assert_eq!(built.run("[\"a\",\"b\",\"c\"]\n1\n"), expected, "{name}");
    }
}

#[test]
fn a_sources_own_trial_of_its_function_is_not_run() {
    for (name, source) in [
        (
            "a.c",
            "int solution(int **g, size_t rows, size_t columns) { return 100 + rows * 10 + g[rows - 1][columns - 1]; }\n\
             int main(void) { return 1; }",
        ),
        (
            "a.cpp",
            "#include <vector>\nusing namespace std;\nint count, queue = 100;\n\
             int solution(vector<vector<int>> g) { return queue + g.size() * 10 + g.back().back(); }\n\
             #define int long long\n#define read(x) x\nsigned main() { return solution({{1}}); }",
        ),
        (
            "a.rs",
            "#[inline] fn solution(g: &[Vec<i32>]) -> i32 { 100 + g.len() as i32 * 10 + g[2][1] }\n\
             fn main() { std::process::exit(1); }",
        ),
        (
            "Last.java",
            "package a.b;\npublic class Last { static int calls;\n\
             private class Solution { private int solution(int[][] g) { return ++calls * 100 + g.length * 10 + g[2][1]; } }\n\
             public static void main(String[] a) { System.exit(1); } }",
        ),
        (
            "a.py",
            "from __future__ import annotations\njson = []\ndef solution(g):\n  json.append(g)\n\
             \x20 return len(json) * 100 + len(g) * 10 + g[-1][-1]\nprint(solution([[1]]))\nline = input()\n\
             if __name__ == '__main__':\n  raise SystemExit(1)",
        ),
        (
            "a.js",
            "let calls = 0\nconst solution = async g => ++calls * 100 + g.length * 10 + g[2][1]\n\
             console.log(solution([[1]]))\nif (require.main === module) process.exit(1)",
        ),
        ("a.js", "module.exports = function solution(g) { return 130 + g[2][1]; };"),
        ("a.mjs", "export function solution(g) { return 130 + g[2][1]; }"),
    ] {
        let Some(built) = Built::new(name, source, "solution(int[][])") else { continue };
        assert_eq!(built.answer("[[1,4],[0,0],[2,3]]\n"), "133", "{name}");
    }
}

#[test]
fn python_has_the_judges_imports_and_its_depth_of_recursion() {
    let source = "class Solution:\n  @cache\n  def f(self, n: int) -> List[int]:\n\
        \x20   deep = lambda k: k and deep(k - 1) + 1\n\
        \x20   return deep(n), pow(2, 5, 7), bisect.bisect([1], 1), gcd(4, 6), Counter('aa')['a'], reduce(xor, [1, 2])";
    let Some(built) = Built::new("a.py", source, "f(int)") else { return };
    assert_eq!(built.answer("5000"), "[5000,4,1,2,2,3]");
}

#[test]
fn javascript_has_the_judges_queues() {
    let source = "var f = (a) => {
        const queues = [new MinPriorityQueue(), new MaxPriorityQueue(x => x), new PriorityQueue((x, y) => x - y), new Queue()];
        const deque = new Deque();
        for (const x of a) { deque.pushFront(x); for (const queue of queues) queue.enqueue(x); }
        return [...queues.map(queue => a.map(() => queue.dequeue()).join('')), deque.popBack(), deque.toArray().join('')];
    };";
    let Some(built) = Built::new("a.js", source, "f(int[])") else { return };
    let expected = r#"["11234569","96543211","11234569","31415926",3,"6295141"]"#;
    assert_eq!(built.answer("[3,1,4,1,5,9,2,6]"), expected);
}

#[test]
fn a_missing_package_is_named_unless_the_source_does_without_it() {
    let without_package = |source: &str| {
        let built = Built::new("a.py", source, "f(int)")?;
        fs::write(built.folder.path().join("sortedcontainers.py"), "raise ImportError").unwrap();
        Some(built.run("7"))
    };
    let source = "def f(x): return SortedList([x])";
    let Some(run) = without_package(source) else { return };
    assert!(run.unwrap_err().contains("pip install sortedcontainers"));
    let own_class = format!("class SortedList(list): pass\n{source}");
    assert_eq!(without_package(&own_class).unwrap().unwrap().0, "[7]");
}
