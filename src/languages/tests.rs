//! Every language's grammar, through the readers that all of them share.

use super::c::C;
use super::cpp::Cpp;
use super::java::Java;
use super::python::Python;
use super::{ALL, Language};
use crate::syntax::*;

/// The parser's process, when the program that starts itself is this one.
#[test]
#[ignore = "the other tests start it"]
fn serve_as_parser() {
    super::serve_as_parser();
}

/// Such as `Maze Maze.solve:3?`, where `?` is a stub.
fn defined(language: &dyn Language, text: &str) -> String {
    let spell = |definition: &Definition| {
        let class = definition.class.as_ref().map_or(String::new(), |class| format!("{class}."));
        format!("{class}{}:{}{}", definition.name, definition.line, if definition.is_stub { "?" } else { "" })
    };
    Outline::of(language.grammar(), text).definitions.iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn imported(language: &dyn Language, text: &str) -> String {
    let spell = |import: &Import| {
        let parts = [Some(&import.module), import.member.as_ref(), import.alias.as_ref()]
            .map(|part| part.map_or("", |text| text));
        format!("{}{}", if import.is_local { "./" } else { "" }, parts.join(":").trim_end_matches(':'))
    };
    Outline::of(language.grammar(), text).imports.iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn definitions_have_names_lines_and_classes() {
    let python = "class M:\n  @x\n  def a(self):\n    def b(): return 1\n'''\ndef no(): 1\n'''\nasync def c(x: int):\n  'Doc.'\n  pass\n";
    assert_eq!(defined(&Python, python), "M:1 M.a:3 b:4 c:8?");
    let c = "int p(int);\nstruct s { int x; };\nstatic char **a(void) { return g(); }\nint (*b(void))(int) { return 0; }\n#if 0\nint no() {}\n#else\nmain() { a(); }\n#endif\n";
    assert_eq!(defined(&C, c), "a:3 b:4? main:8");
    let cpp = "class M { M() {} int &a() { return x; } void b(); };\nvoid M::b() { c(); }\ntemplate <class T> T n::Q<T>::pop() { c(); }\nM::~M() { c(); }\n";
    assert_eq!(defined(&Cpp, cpp), "M:1 M.M:1? M.a:1 M.b:2 Q.pop:3 M.~M:4");
    let java = "interface I { void p(); }\nclass M {\n M() { a(); }\n enum E { A; int b() { return 0; } }\n}";
    assert_eq!(defined(&Java, java), "I:1 M:2 M.M:3 M.E:4 E.b:4?");
}

#[test]
fn imports_are_read_from_code_alone() {
    let python =
        "import a.b as c, d # import no\nfrom .e import (f as g,\n h)\ndef k():\n  from i import *\n'import no'\n";
    assert_eq!(imported(&Python, python), "a.b::c d ./e:f:g ./e:h i:*");
    assert_eq!(imported(&C, "#include <sys/types.h>\n// #include <no.h>\n# include \"my.h\"\n"), "sys/types.h ./my.h");
    assert_eq!(imported(&Java, "import java.util.*;\nimport static a.B.c;"), "java.util:* a.B:c");
}

#[test]
fn a_program_is_told_from_a_module() {
    let start = |language: &dyn Language, text| {
        Outline::of(language.grammar(), text).start.map(|start| (start.line, start.is_declared))
    };
    assert_eq!(start(&Python, "def f(): g()\nif '__main__' == __name__: f()"), Some((2, true)));
    assert_eq!(start(&Python, "def f(): g()\nfor i in x:\n  f()"), Some((2, false)));
    assert_eq!(start(&Python, "import sys\nsys.setrecursionlimit(9)\nD = dict(a=1)\ndef f(): g()"), None);
    assert_eq!(start(&C, "int main(void);\n/* int main() {} */\n"), None);
    assert_eq!(start(&Cpp, "struct A { int main() {} };\nauto main() -> int {}"), Some((2, true)));
    assert_eq!(start(&Java, "class A { static void main(int x) {} }"), None);
}

#[test]
fn java_is_started_by_its_binary_name() {
    let text =
        "package a.b;\nclass T {}\npublic final class M { static class I { public static void main(String... x) {} } }";
    let outline = Outline::of(Java.grammar(), text);
    let public_class = super::java::grammar::public_class(&Tree::of(Java.grammar(), text), &outline.definitions);
    assert_eq!((outline.package.as_deref(), public_class.as_deref()), (Some("a.b"), Some("M")));
    assert_eq!(outline.start.unwrap().class.unwrap(), "a.b.M$I");
}

#[test]
fn lines_of_code_leave_out_comments_and_docstrings() {
    assert_eq!(Outline::of(Python.grammar(), "'''a\nb'''\n# c\n\nx = [\n 1]  # d\n").code_lines, 2);
    assert_eq!(Outline::of(C.grammar(), "/* a\n b */\nint x;\n\nint y; // c\n").code_lines, 2);
}

#[test]
fn valid_c_that_trips_the_grammar_is_no_fault() {
    for (language, text) in [
        (&C as &dyn Language, "void f(va_list a) { puts(va_arg(a, char *)); }"),
        (&C, "void f() { int bool = 0;\n bool = 2; }"),
        (&C, "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f();\n#ifdef __cplusplus\n}\n#endif\n"),
        (&Cpp, "char **split(char *operator, int new);"),
    ] {
        assert_eq!(Tree::of(language.grammar(), text).fault, None, "{text}");
    }
    assert_eq!(Tree::of(Cpp.grammar(), "int a;\nint b = ;").fault, Some(2));
}

/// Leaves out each mark of the first function in turn.
#[test]
fn a_slip_in_one_function_hides_no_other() {
    let programs = [
        (
            &Python as &dyn Language,
            "def a(x):\n",
            "    if f(x, [1, 'b']):\n        return {x: \"c\"}\n",
            "import os\ndef main():\n    a(1)\nif __name__ == '__main__':\n    main()\n",
        ),
        (
            &C,
            "int a(int x) {\n",
            "  if (f(x, y[1])) { puts(\"b\"); }\n  return 'c';\n}\n",
            "int main(void) {\n  return a(1);\n}\n",
        ),
        (
            &Cpp,
            "int a(int x) {\n",
            "  for (auto y : v[1]) { std::cout << \"b\"; }\n}\n",
            "int main() {\n  return a(1);\n}\n",
        ),
        (
            &Java,
            "package p;\npublic class M {\n int a(int x) {\n",
            "  if (f(x, y[1])) { g(\"b\"); }\n  return 1;\n",
            " }\n public static void main(String[] x) {\n  a(1);\n }\n}\n",
        ),
    ];
    for (language, before, body, after) in programs {
        for (at, _) in body.match_indices(|c: char| c.is_ascii_punctuation() && (language.name(), c) != ("Java", '{')) {
            let text = [before, &body[..at], &body[at + 1..], after].concat();
            let outline = Outline::of(language.grammar(), &text);
            let has = |name| outline.definitions.iter().any(|definition| definition.name == name);
            assert!(has("a") && has("main"), "{text}");
            let start = outline.start.expect(&text);
            assert_eq!(start.class.as_deref(), (language.name() == "Java").then_some("p.M"), "{text}");
        }
    }
}

#[test]
fn hostile_text_is_read_or_given_up() {
    let stairs: String = (0..600).map(|depth| format!("{}if x:\n", " ".repeat(depth))).collect();
    let texts =
        ["(".repeat(20_000), "{".repeat(5000) + &"}".repeat(5000), "a<".repeat(500), stairs + &" ".repeat(600) + "'a'"];
    for language in ALL {
        for text in &texts {
            assert_eq!(Outline::of(language.grammar(), text).start, None);
            assert_eq!(highlight(language.grammar(), text).len(), text.lines().count());
        }
    }
    let commented = format!("def a():\n  b()\n{}def c(): b()\n", "  # an earlier attempt at this\n".repeat(1000));
    assert_eq!(defined(&Python, &commented), "a:1 c:1003");
    for (language, text) in
        [(&C as &dyn Language, " ".repeat(3 << 20)), (&Java, "a<".repeat(4000)), (&Java, "a=:".repeat(2000))]
    {
        let tree = Tree::of(language.grammar(), &text);
        assert_eq!((tree.fault, tree.tokens().count()), (Some(1), 0));
    }
}

#[test]
fn spans_have_styles_and_stop_at_line_ends() {
    let spell = |language: &dyn Language, text| {
        let span =
            |span: &Span| span.style.map_or(span.text.into(), |style| format!("<{} {}>", style.class(), span.text));
        highlight(language.grammar(), text).iter().map(|line| line.iter().map(span).collect()).collect::<Vec<String>>()
    };
    assert_eq!(
        spell(&Python, "def é(): # if\r\n\n  '''a\nb''' + 1.5"),
        ["<keyword def> <name é>(): <comment # if>", "", "  <string '''a>", "<string b'''> + <number 1.5>"]
    );
    assert_eq!(
        spell(&C, "#include <a.h>\ncell c = 'x';"),
        ["<keyword #include> <string <a.h>>", "<name cell> c = <string 'x'>;"]
    );
}

#[test]
fn the_spans_of_any_short_text_make_it_up() {
    let pieces = ["'", "\"\"\"", "\\", "\n", "(", "}", "é", "def ", "#", "/*", "\0"];
    for number in 0..pieces.len().pow(3) {
        let text: String = (0..3).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).collect();
        for language in ALL {
            let lines = highlight(language.grammar(), &text);
            let lines: Vec<String> = lines.iter().map(|line| line.iter().map(|span| span.text).collect()).collect();
            assert_eq!(lines, text.lines().collect::<Vec<_>>());
        }
    }
}

fn spell(language: &dyn Language, source: &str) -> String {
    let spell = |token: &Token| {
        let (Word::Name(text) | Word::Fixed(text)) = token.word else { return "TEXT".to_owned() };
        format!("{}{text}", if token.at_border { "¦" } else { "" })
    };
    words(language.grammar(), source).iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn comments_and_layout_leave_no_trace() {
    let plain = spell(&Python, "if a and b: f('x', [1, 2]); g()");
    assert_eq!(plain, "if a and b : f ( TEXT , [ 1 , 2 ] ) g ( )");
    let spread = "'''Doc.'''\nimport os\nif (a and \\\n  b):  # it's\n\tpass\n\tf(\n  R\"#\\\"\"\n  f'{y}',\n  [1, 2,],\n)\n\tg()";
    assert_eq!(spell(&Python, spread), plain);
}

#[test]
fn nor_do_annotations() {
    let annotated = "def f(a: list[int], b: 'B' = 1) -> int | None:\n  c: int = 2";
    assert_eq!(spell(&Python, annotated), spell(&Python, "def f(a, b=1):\n  c = 2"));
}

#[test]
fn nor_do_braces_modifiers_or_boilerplate() {
    let plain = spell(&C, "int f(int a) { if (a) return g('x'); }");
    assert_eq!(plain, "¦int f ( int a ) if a return g ( TEXT )");
    let spread = "#ifndef H\n#define H\n#include <a.h>\nstatic int f(const int a)\n{\n  if ((a)) { /* b */\n    return (g('y'));\n  }\n}\n#endif\n";
    assert_eq!(spell(&C, spread), plain);
    assert_eq!(
        spell(&Java, "package a;\nimport b.*;\npublic class M { @Override private final int f() {} }"),
        "¦class M ¦int f ( )"
    );
}

#[test]
fn definitions_are_bordered_at_both_ends() {
    let source = "a\ndef f():\n  b\n  def g(): c\n  d\n'doc'\ne\n@h\nclass K: i";
    assert_eq!(spell(&Python, source), "a ¦def f ( ) : b ¦def g ( ) : c ¦d ¦e ¦@ h class K : i");
}

#[test]
fn a_syntax_error_spoils_only_its_own_place() {
    assert!(spell(&Python, "a = 'oops\nb = 1").ends_with(" b = 1"));
    assert_eq!(spell(&Python, "f(a\ndef g():\n  'doc'\n  b\nc"), "f ( a ¦def g ( ) : b ¦c");
}

#[test]
fn every_short_text_is_read_in_order() {
    let pieces = ["'", "\"\"\"", "\\", "\n", "(", ")", ",", "é", "def ", "#", "\u{a0}", ";"];
    for number in 0..pieces.len().pow(3) {
        let source: String = (0..3).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).collect();
        let tokens = words(ALL[number % 7 % 4].grammar(), &source);
        assert!(tokens.iter().all(|token| source.get(token.bytes.clone()).is_some_and(|text| !text.is_empty())));
        assert!(tokens.is_sorted_by(|a, b| a.bytes.end <= b.bytes.start), "{source:?}");
    }
}
