//! Each kind of value goes into a class's method and comes out again, in each language.

use crate::running::Built;

const CALLS: &str = "Echo(int); first(); big(int); real(real); flags(bool[]); text(string); \
    board(string[][]); tree(tree); lists(list[]); drop(int); kept(); ring(list); fail(int)";

const CPP: &str = "class Echo {
    int start; vector<int> all;
public:
    int fail(int x) { assert(x); return x; }
    Echo(int x) : start{x}, all{} {}
    int first() const { return start; }
    long long big(long long x) { return x + 1; }
    double real(double x) { return x; }
    vector<bool> flags(const vector<bool>& x) { return x; }
    string text(string x) { return x; }
    vector<vector<char>> board(vector<vector<char>>& x) { return x; }
    TreeNode* tree(TreeNode *x) { return x; }
    vector<ListNode*> lists(vector<ListNode*>& x) { return x; }
    void drop(int x) { all.push_back(x); }
    vector<int>& kept() { return all; }
    ListNode* ring(ListNode* x) { return x->next->next = x; }
};";

const JAVA: &str = "class Echo {
    int start; List<Integer> all = new ArrayList<>();
    public Echo(int x) { start = new Pair<>(x, 0).getKey(); }
    public int fail(int x) { return 1 / x; }
    public int first() { return start; }
    public long big(long x) { return x + 1; }
    public double real(double x) { return x; }
    public List<Boolean> flags(List<Boolean> x) { return x; }
    public String text(String x) { return x; }
    public List<char[]> board(List<char[]> x) { return x; }
    public TreeNode tree(TreeNode x) { return x; }
    public ListNode[] lists(ListNode[] x) { return x; }
    public void drop(int x) { all.add(x); }
    public List<Integer> kept() { return all; }
    public ListNode ring(ListNode x) { return x.next.next = x; }
}";

const PYTHON: &str = "class Echo:
    def __init__(self, x: int):
        self.start, self.all = x, []
    def fail(self, x): return 1 // x
    def first(self): return self.start
    def big(self, x): return x + 1
    def real(self, x: float) -> float: return x
    def flags(self, x): return iter(x)
    def text(self, x: str) -> str: return x
    def board(self, x: List[List[str]]): return tuple(x)
    def tree(self, x: Optional[TreeNode]) -> 'Optional[TreeNode]': return x
    def lists(self, x): return x
    def drop(
        self, x
    ) -> None: return self.all.append(x) or 1
    def kept(self): return self.all
    def ring(self, x):
        x.next.next = x
        return x";

const JAVASCRIPT: &str = "var Echo = function (x) { this.start = x; this.all = []; };
Echo.prototype.first = function () { return this.start; };
Echo.prototype.big = function (x) { return BigInt(x) + 1n; };
Echo.prototype.fail = function (x) { return x.no.no; };
Echo.prototype.real = x => x;
Echo.prototype.flags = (x) => new Set(x);
Echo.prototype.text = (x) => x.replace(/[{']/, '');
Echo.prototype.board = (x) => x;
/** @param {TreeNode} x\n @return {TreeNode} */
Echo.prototype.tree = (x) => x;
Echo.prototype.lists = (x) => x;
/** @return {void} */
Echo.prototype.drop = function (x) { return this.all.push(x); };
Echo.prototype.kept = function () { return this.all; };
Echo.prototype.ring = (x) => x.next.next = x;";

/// Each method, its arguments and its answer.
const SEQUENCE: [(&str, &str, &str); 16] = [
    ("Echo", "[-7]", "null"),
    ("first", "[]", "-7"),
    ("big", "[9007199254740992]", "9007199254740993"),
    ("real", "[-0.1]", "-0.1"),
    ("flags", "[[true,false]]", "[true,false]"),
    ("text", r#"[" 가,]\"\\\u0001"]"#, r#"" 가,]\"\\\u0001""#),
    ("text", r#"[""]"#, r#""""#),
    ("board", r#"[[["a","\""],[]]]"#, r#"[["a","\""],[]]"#),
    ("tree", "[[1,null,2,3,4,null,null,5]]", "[1,null,2,3,4,null,null,5]"),
    ("tree", "[[]]", "[]"),
    ("lists", "[[[1,2,3],[],[4]]]", "[[1,2,3],[],[4]]"),
    ("kept", "[]", "[]"),
    ("drop", "[1]", "null"),
    ("kept", "[]", "[1]"),
    ("drop", "[2]", "null"),
    ("kept", "[]", "[1,2]"),
];

fn echoes(name: &str, source: &str, place_of_failure: &str) -> Option<Built> {
    let built = Built::new(name, source, CALLS)?;
    let names = SEQUENCE.map(|call| format!("\"{}\"", call.0)).join(",");
    let arguments = SEQUENCE.map(|call| call.1).join(",");
    let answers = SEQUENCE.map(|call| call.2).join(",");
    assert_eq!(built.answer(&format!("[{names}]\n[{arguments}]\n")), format!("[{answers}]"));

    let stderr = built.run("[\"Echo\",\"fail\"]\n[[1],[0]]\n").unwrap_err();
    assert!(stderr.contains(place_of_failure) && !stderr.contains("ridproof"), "{stderr}");
    let stderr = built.run("[\"Echo\",\"ring\"]\n[[1],[[1,2]]]\n").unwrap_err();
    assert!(stderr.contains("has a cycle"), "{stderr}");
    Some(built)
}

fn refuses_what_its_types_cannot_hold(built: Option<Built>) {
    let Some(built) = built else { return };
    let stderr = built.run("[\"Echo\"]\n[[2147483648]]\n").unwrap_err();
    assert!(stderr.contains("does not fit the parameter's type at: 2147483648"), "{stderr}");
}

#[test]
fn cpp_passes_every_kind_of_value() {
    refuses_what_its_types_cannot_hold(echoes("a.cpp", CPP, "a.cpp:4:"));
}

#[test]
fn java_passes_every_kind_of_value() {
    refuses_what_its_types_cannot_hold(echoes("a.java", JAVA, "(a.java:4)"));
}

#[test]
fn python_passes_every_kind_of_value() {
    echoes("a.py", PYTHON, "\"a.py\", line 4,");
}

#[test]
fn javascript_passes_every_kind_of_value() {
    echoes("a.js", JAVASCRIPT, "a.js:4:");
}
