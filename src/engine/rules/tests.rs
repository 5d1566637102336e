use super::*;
use crate::rubric::code::{Code, Role};
use crate::rubric::{StaffFile, built_in};
use crate::types::Part;

fn rubric(rules: &str) -> Rubric {
    toml::from_str(&format!("{}\n{rules}", built_in::text("shortest-path", built_in::RUBRIC_FILE).unwrap())).unwrap()
}

/// `text` is one file, or several that each begin with `==== PATH`. PART A is `solve`, and earned 100.
fn marked(rubric: &Rubric, path: &str, text: &str) -> Marking {
    let whole = format!("{path}\n{text}");
    let file = |(path, text): (&str, &str)| File { path: path.into(), bytes: text.into() };
    let files: Vec<File> = whole.split("==== ").filter_map(|piece| piece.split_once('\n')).map(file).collect();
    let compiled = files.iter().map(|file| file.path.clone()).filter(|other| other == path || !other.ends_with(".py"));
    let root = if text.contains("solve") { Root::Function { name: "solve".into(), at: None } } else { Root::Program };
    let full = Points::try_from(100.0).unwrap();
    let mut marking =
        Marking { parts: vec![Part { id: "A".into(), score: full, ..Part::default() }], ..Marking::default() };
    apply(
        &mut marking,
        rubric,
        Trust::Student,
        &files,
        &[Subject { part: "A".into(), files: compiled.collect(), root }],
    );
    marking
}

/// Each case is a file's extension, its text, and "kept", "flagged" or the line that breaks the rule.
fn holds(rule: &str, cases: &[(&str, &str, &str)]) {
    let rubric = rubric(&format!("[[rule]]\ncost = 5\n{rule}"));
    let mut wrong = Vec::new();
    for (extension, text, expected) in cases {
        let marking = marked(&rubric, &format!("Main.{extension}"), text);
        let got = match &marking.findings[..] {
            [] if marking.flags.is_empty() => "kept".into(),
            [] => "flagged".into(),
            [only] => only.location.as_ref().unwrap().line.to_string(),
            _ => panic!("a rule is one finding: {text}"),
        };
        assert_eq!(marking.parts[0].score.as_f64(), if marking.findings.is_empty() { 100.0 } else { 95.0 });
        wrong.extend((got != *expected).then(|| format!("{text}\n-> {got}, not {expected} {:?}", marking.flags)));
    }
    assert!(wrong.is_empty(), "{rule}\n\n{}", wrong.join("\n\n"));
}

#[test]
fn loops_are_read_from_syntax() {
    holds(
        "forbid = 'while'",
        &[
            ("py", "# while x:\na = 'while x: pass'\nmeanwhile = 1", "kept"),
            ("py", "def f():\n  while x: pass\n  while y: pass", "2"),
            ("c", "void f() {\n do { g(); } while (x);\n}", "2"),
            (
                "c",
                "#define G do { g(); } while (0)\nvoid f() { do { G; } while (0); }\n#if 0\nvoid g() { while (1); }\n#endif\n",
                "kept",
            ),
            ("c", "\n#define SPIN(x) while (x) g()\nvoid f() { SPIN(1); }", "2"),
            ("java", "class M { void f() {\n do {} while (x); } }", "2"),
            ("py", "def f(:\n  pass\nwhile x: pass", "flagged"),
            ("c", "void f() { g( }", "flagged"),
        ],
    );
    holds(
        "forbid = 'for'",
        &[
            ("py", "\na = [x for x in y]", "2"),
            ("py", "a = f'{sum(x for x in y)}'", "1"),
            ("cpp", "void f() {\n for (auto &x : y) g(); }", "2"),
            ("java", "class M { void f() { y.forEach(x -> g());\n for (int x : y) g(); } }", "2"),
        ],
    );
}

#[test]
fn a_global_is_a_variable_that_any_function_can_change() {
    holds(
        "forbid = 'global'",
        &[
            ("py", "N = 0\ndef f():\n  n = 0\n  def g():\n    nonlocal n", "kept"),
            ("py", "n = 0\ndef f():\n  global n", "3"),
            (
                "c",
                "const int N = 4;\nstatic const char *const S[] = {\"a\"};\nextern int errno;\nint g(int a);\nchar *h(void);\ntypedef int T;\nstruct P { int x; };\nenum { A };\nvoid f() { static int n; int m; }",
                "kept",
            ),
            ("c", "#ifndef H\nstatic char grid[9][9];\n#endif\n", "2"),
            ("c", "\nint (*step)(int);", "2"),
            ("c", "\nstruct P { int x; } here;", "2"),
            (
                "cpp",
                "using namespace std;\nconstexpr int N = 4;\nclass M { int a; static const int B = 1; static int f(); };\nvector<int> &g(int &x);\nauto h = [](int y) { int z; };",
                "kept",
            ),
            ("cpp", "namespace n {\nstd::vector<int> seen; }", "2"),
            ("cpp", "class M {\n static int count; };", "2"),
            ("java", "class M { static final int N = 4; int a; interface I { int B = 1; } }", "kept"),
            ("java", "class M {\n private static int[][] grid; }", "2"),
        ],
    );
    holds(
        "forbid = 'global'\npart = 'A'",
        &[
            ("c", "int n;\nvoid other() { n++; }\nint solve() { int n = 0; return n; }", "kept"),
            ("c", "\nint n;\nvoid step() { n++; }\nint solve() { step(); }", "2"),
            ("java", "class M {\n static int n;\n int solve() { return M.n; } }", "2"),
        ],
    );
}

#[test]
fn a_class_is_one_that_could_have_been_avoided() {
    holds(
        "forbid = 'class'",
        &[
            ("py", "\nclass Cell: pass", "2"),
            ("cpp", "class Later;\nstruct P { int x; };", "kept"),
            ("cpp", "\nstruct P { int x; int sum(); };", "2"),
            ("java", "public class Main { enum D { UP } public static void main(String[] a) {} }", "kept"),
            ("java", "public class Main { void solve() {}\n static class Cell {} }", "2"),
        ],
    );
}

#[test]
fn recursion_is_any_circle_of_calls() {
    holds(
        "forbid = 'recursion'",
        &[
            ("py", "def f(n):\n  return f(n - 1)", "2"),
            ("py", "def f():\n  g()\ndef g():\n  h()\ndef h():\n  f()", "2"),
            ("py", "def f():\n  def go():\n    go()", "3"),
            ("py", "\nf = lambda n: f(n - 1)", "2"),
            ("py", "def f():\n  again = f\n  again()", "3"),
            ("py", "class M:\n  def go(self):\n    self.go()", "3"),
            ("py", "class M:\n  def go():\n    M.go()", "3"),
            ("py", "import b as c\ndef f():\n  c.g()\n==== b.py\nfrom Main import f as h\ndef g(): h()", "3"),
            (
                "py",
                "def go(): pass\nclass M(B):\n  def go(self): go()\n  def pop(self): self.items.pop()\n  def __init__(self): super().__init__()",
                "kept",
            ),
            (
                "py",
                "import random\ndef shuffle(a): random.shuffle(a)\ndef near(m): m.near()\ndef f(f): f()\ndef g(): g.count += 1",
                "kept",
            ),
            ("py", "def a():\n  def go(): b()\n  go()\ndef b():\n  def go(): pass\n  go()", "kept"),
            ("py", "class Cell:\n  def visit(self):\n    for other in self.near: other.visit()", "flagged"),
            ("py", "class C(dict):\n  def __len__(self): dict.__len__(self)", "kept"),
            ("py", "def tick(): window.after(9, tick)", "flagged"),
            ("c", "int f(int);\nint g() { return f(1); }\n==== f.c\nint f(int a) { return g(); }", "2"),
            (
                "c",
                "static void go() {}\nvoid a() { go(); }\nvoid open(struct ops *o) { o->open(); }\n==== b.c\nstatic void go() { a(); }",
                "kept",
            ),
            ("c", "#define AGAIN(x) f(x)\nint f(int a) { return AGAIN(a); }", "1"),
            ("cpp", "class M { void go(); };\nvoid M::go() {\n this->go(); }", "3"),
            ("cpp", "void f() { std::function<void(int)> go = [&](int n) {\n go(n); }; }", "2"),
            ("cpp", "void f() { auto go = [&](auto &&self, int n) {\n self(self, n); }; }", "2"),
            ("cpp", "template <class T> void f(T a) {\n f<T>(a); }", "2"),
            (
                "cpp",
                "int f(int a, int b) { return a; }\nint f(int a) { return f(a, 0); }\nint max(int a, int b) { return std::max(a, b); }\nclass Q { std::queue<int> q; void swap() { q.swap(); } };",
                "kept",
            ),
            ("cpp", "int f(int a) { return a; }\nint f(char a) { return f(1); }", "flagged"),
            (
                "java",
                "class M { int size; int size() { return g(size); } int f() { return f(1); } int f(int a) { return Math.abs(a); } int abs(int a) { return Math.abs(a); } }",
                "kept",
            ),
            ("java", "class Cell { Cell next; void go() {\n next.go(); } }", "2"),
            ("java", "class Cell { void go() { for (Cell c : near)\n c.go(); } }", "2"),
            (
                "java",
                "class M { void f() {\n N.g(); } }\n==== N.java\nclass N { static void g() { M m = new M(); m.f(); } }",
                "2",
            ),
            ("java", "class M extends B { M() { this(1); } M(int a) {} void go() { super.go(); } }", "kept"),
        ],
    );
}

#[test]
fn a_requirement_is_met_only_by_code_that_is_run() {
    holds(
        "require = 'recursion'\npart = 'a'",
        &[
            ("py", "def go(): go()\ndef solve(): return go()", "kept"),
            ("py", "def go(): go()\ndef solve(): return 'go()'", "2"),
            ("py", "\ndef solve():\n  def go(): go()\n  return 1", "2"),
            (
                "py",
                "class S:\n  def run(self): self.go()\n  def go(self): self.go()\ndef solve(): return S().run()",
                "kept",
            ),
            ("py", "from b import *\ndef solve(): return go()\n==== b.py\ndef go(): go()", "kept"),
            ("py", "def solve(x): return any(map(solve, x))", "flagged"),
            ("py", "def solve(x): return (", "flagged"),
            ("py", "def solve(x):\n  pass", "kept"),
            ("java", "class M { void go() { go(); }\n void solve() { g(); } }", "2"),
        ],
    );
    holds(
        "require = 'recursion'",
        &[
            ("c", "void go() { go(); }\nint main() { go(); }", "kept"),
            ("c", "void go() { go(); }\nint main() { g(); }", "flagged"),
            ("c", "\nint main() { g(); }", "2"),
        ],
    );
    holds("require = 'step()'", &[("py", "def step(): pass\ndef solve(): step()", "kept")]);
    holds(
        "require = 'class'\npart = 'A'",
        &[("py", "class C: pass\ndef solve(): C()", "kept"), ("py", "class C: pass\ndef solve(a: C): a.b()", "2")],
    );
}

#[test]
fn a_part_is_held_only_to_what_it_reaches() {
    holds(
        "forbid = 'For'\npart = 'A'",
        &[
            ("py", "def show():\n  for a in b: pass\ndef solve(show): show()\nfor a in b: solve()", "kept"),
            ("py", "D = [a for a in b]\ndef solve(): return D", "kept"),
            ("py", "def key(a):\n  for a in b: pass\ndef solve(): sorted(a, key=key)", "2"),
            ("py", "class M:\n  def __init__(self):\n    for a in b: pass\ndef solve(): M()", "3"),
            ("py", "class M:\n  def show(self):\n    for a in b: pass\ndef solve(): M()", "kept"),
            ("py", "def a():\n  for a in b: pass\nWAYS = {1: a, 2: b}\ndef solve(): WAYS[2]()", "flagged"),
        ],
    );
}

#[test]
fn a_call_is_known_under_any_name() {
    holds(
        "forbid = 'eval()'",
        &[
            ("py", "\nprint(f'{eval(a)}')", "2"),
            ("py", "import builtins as b\nb.eval(a)", "2"),
            ("py", "run = eval\nrun(a)", "2"),
            ("py", "model.eval()\nast.literal_eval(a)\nf(eval=1)\n'eval(a)'", "kept"),
            ("py", "def eval(a): pass\neval(1)", "kept"),
            ("py", "map(eval, a)", "flagged"),
        ],
    );
    holds("forbid = 'set()'", &[("py", "def f(a: set[int]) -> set: isinstance(a, (set, list))", "kept")]);
    holds(
        "forbid = 'heapq.heappush()'",
        &[
            ("py", "import heapq as h\nh.heappush(a)", "2"),
            ("py", "from heapq import heappush as push\npush(a)", "2"),
            ("py", "from heapq import *\nheappush(a)", "2"),
            ("py", "from mine import heappush\nheappush(a)\n==== mine.py\ndef heappush(a): pass", "kept"),
        ],
    );
    holds(
        "forbid = 'sort()'",
        &[
            ("py", "\na[0].sort()", "2"),
            ("cpp", "void f() {\n std::sort(a, b); }", "2"),
            ("cpp", "void sort(int a);\nvoid sort(int a) {}\nvoid f() { sort(1); }", "kept"),
            ("java", "class M { void sort(int[] a) {\n java.util.Arrays.sort(a); } }", "2"),
            ("java", "class M { void sort() {} void f() { sort(); } }", "kept"),
        ],
    );
    holds("forbid = 'std::sort()'", &[("cpp", "using namespace std;\nvoid f() { sort(a, b); }", "2")]);
    holds("forbid = 'exit()'", &[("c", "void exit(int);\nvoid f() { o->exit();\n exit(1); }", "3")]);
    holds("forbid = 'System.exit()'", &[("java", "class M { void f() { door.exit();\n System.exit(1); } }", "2")]);
}

#[test]
fn only_libraries_are_imports() {
    holds(
        "only_imports = ['random', 'os.path', 'stdio.h', 'vector', 'java.io', 'java.util.List']",
        &[
            (
                "py",
                "from __future__ import annotations\nimport random as numpy\nfrom os import path\n# import sys",
                "kept",
            ),
            ("py", "\nimport random, numpy as random", "2"),
            ("py", "def f():\n  from sys import argv", "2"),
            ("py", "\nm = __import__('sys')", "2"),
            ("py", "import os", "flagged"),
            (
                "py",
                "import b, lib.c\nfrom . import d\n==== b.py\n\n==== lib/c.py\n\n==== unused.py\nimport sys",
                "kept",
            ),
            ("py", "from lib import c\nc.f()\n==== lib/c.py\ndef f(): pass\n\nimport sys", "3"),
            (
                "py",
                "from engine import State\ndef f(a: State): pass\n==== engine.py\nimport sys\nclass State: pass",
                "flagged",
            ),
            ("py", "import random\nrandom.f()\n==== venv/random.py\nimport sys\ndef f(): pass", "kept"),
            ("c", "#include <stdio.h>\n#include \"../my.h\"\n==== include/my.h\nint f(void);\n", "kept"),
            ("c", "\n#include \"math.h\"\n", "2"),
            ("cpp", "#include <cstdio>\n#include <vector>\n#include <queue>\n", "3"),
            (
                "java",
                "package a;\nimport java.io.*;\nimport java.util.List;\nimport static java.lang.Math.abs;\nimport a.b.*;\nclass M {}\n==== N.java\npackage a.b;\nclass N {}",
                "kept",
            ),
            ("java", "\nimport java.util.Stack;\nclass M {}", "2"),
            ("java", "class M {\n Object a = new java.util.Stack<>(); }", "2"),
            ("java", "import java.util.*;\nclass M {}", "flagged"),
        ],
    );
    holds(
        "only_imports = []\npart = 'A'",
        &[
            ("py", "import sys\ndef solve(): return 1\nsolve(sys.argv)", "kept"),
            ("py", "\nimport heapq as h\ndef go(): h.heappop()\ndef solve(): go()", "2"),
            ("py", "\nfrom functools import cache\n@cache\ndef solve(): go()", "2"),
            ("py", "def solve():\n  import sys", "2"),
        ],
    );
}

#[test]
fn the_staffs_files_are_not_the_students() {
    let given = "import sys\nwhile a: pass\n";
    let verdict = |role: Role, copy: &str| {
        let mut rubric = rubric("[[rule]]\nforbid = 'while'\ncost = 5\n[[rule]]\nonly_imports = []\ncost = 5");
        rubric.programs.code.push(Code {
            role,
            file: StaffFile { name: "util.py".into(), text: given.into() },
            path: None,
        });
        let marking = marked(&rubric, "main.py", &format!("import util\n{copy}"));
        (marking.findings.len(), marking.flags.len())
    };
    let changed = format!("util.spin()\n==== util.py\n{given}def spin():\n  while b: pass\n");
    assert_eq!(verdict(Role::Supplies, ""), (0, 0));
    assert_eq!(
        verdict(Role::Supplies, &format!("==== util.py\n{given}import os\ndef spin():\n  while b: pass")),
        (0, 0)
    );
    assert_eq!(verdict(Role::Supplies, &changed), (0, 1));
    assert_eq!(verdict(Role::Replaces, &changed), (0, 0));
}

#[test]
fn a_rule_that_cannot_be_checked_is_flagged() {
    holds(
        "forbid = 'while'",
        &[
            ("py", "exec('while a: pass')", "flagged"),
            ("py", "getattr(a, 'b')\nmodel.eval()", "kept"),
            ("c", "void f() { again: g(); goto again; }", "flagged"),
        ],
    );
    holds(
        "forbid = 'recursion'",
        &[
            ("py", "def f(): globals()['f']()", "flagged"),
            ("py", "class M:\n  def go(self): getattr(self, 'go')()", "flagged"),
            ("java", "class M { void f() { M.class.getMethod(\"f\").invoke(this); } }", "flagged"),
            ("c", "void f() { void (*again)() = f; again(); }", "flagged"),
            ("c", "void f();\nvoid (*again)() = f;\nvoid f() { again(); }", "flagged"),
            ("py", "def f(): WAYS[1]()\nWAYS = {1: f}", "flagged"),
            ("py", "def f(): return N\nN = 3\nresult = f()", "kept"),
            ("c", "void f() { goto end; end: g(); }", "kept"),
        ],
    );
    holds(
        "only_imports = ['random']",
        &[("py", "__import__('s' + 'ys')", "flagged"), ("py", "__import__('random')", "kept")],
    );
    holds("require = 'recursion'\npart = 'A'", &[("py", "def solve(a): return globals()['solve'](a)", "flagged")]);
    holds("forbid = 'while'\npart = 'A'", &[("py", "def go():\n  while a: pass\nvars().update(solve=a)", "flagged")]);
}

#[test]
fn a_header_is_the_students_whatever_its_capitals() {
    holds("only_imports = []", &[("c", "#include \"Maze.h\"\n==== maze.h\nint f(void);\n", "kept")]);
}

#[test]
fn a_mark_stops_at_zero_and_the_losses_add_up() {
    let rubric = rubric("[[rule]]\nforbid = 'for'\ncost = 70\n[[rule]]\nforbid = 'while'\ncost = 70");
    let marking = marked(&rubric, "main.py", "for a in b:\n  while c: pass");
    let lost: Vec<f64> = marking.findings.iter().map(|finding| finding.lost.as_f64()).collect();
    assert_eq!((marking.parts[0].score, lost), (Points::ZERO, vec![70.0, 30.0]));
    assert_eq!(marking.parts[0].criteria[0].score.as_f64(), -100.0);
    assert!(marking.findings[1].message.contains("costs 70"));
}

#[test]
fn a_long_chain_of_calls_needs_no_stack() {
    let chain: String = (0..5000).map(|step| format!("def f{step}(): f{}()\n", (step + 1) % 5000)).collect();
    let marking = marked(&rubric("[[rule]]\nforbid = 'recursion'\ncost = 1"), "main.py", &chain);
    assert_eq!(marking.findings[0].message, "f0 calls itself, by way of 4999 other functions.");
}
