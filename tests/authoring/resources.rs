//! `memory-safe` and `efficient`.

use std::fs;

use crate::course_folder::{CourseFolder, assert_marked, edited};
use crate::tools::has;

const C: &str = "#include <stdlib.h>
#include <string.h>
static int *cache;
char *repeat(char letter, int n) {
    if (!cache) cache = malloc(64);
    char *text = calloc(n + 1, 1);
    char *spare = malloc(n);
    memset(spare, letter, n);
    memcpy(text, spare, n);
    free(spare);
    return text;
}
";
const CPP: &str = "#include <string>
#include <vector>
class Solution {
    std::vector<int> room = std::vector<int>(9);
public:
    std::string repeat(char letter, int n) {
        std::string *text = new std::string(n, letter);
        std::string copy = *text;
        delete text;
        return copy;
    }
};
";

fn repeating() -> CourseFolder {
    let rubric = "extends = 'blank'\nlanguages = ['c', 'c++', 'python']\n[parts.repeat]\nid = 'A'\ntitle = 'Repeat'\n\
        function = 'repeat'\nclass = 'Solution'\ncalls = [['a', 3], ['b', 40]]\nmarks = { correct = 6, memory-safe = 4 }\n";
    CourseFolder::with(&[("rubric.toml", rubric), ("model.py", "def repeat(letter, n):\n    return letter * n\n")])
}

#[test]
fn a_leak_is_shown_where_it_was_allocated_and_what_is_returned_is_none() {
    if !has("g++", "memory-safe") || !cfg!(target_os = "linux") {
        return;
    }
    let course = repeating();
    let students = [
        ("right_c.c", C.into()),
        ("leaks.c", edited(C, "free(spare);", "")),
        ("leaks_at_times.c", edited(C, "free(spare);", "if (n < 9) free(spare);")),
        ("overruns.c", edited(C, "memset(spare, letter, n)", "memset(spare, letter, n + 1)")),
        ("stub.c", "char *repeat(char letter, int n) { return 0; }\n".into()),
        ("right_cpp.cpp", CPP.into()),
        ("never_deletes.cpp", edited(CPP, "delete text;", "")),
    ];
    students.iter().for_each(|(name, source)| course.write(format!("class/{name}"), source));
    let class = course.grade();
    assert_marked(&class["right_c"], 10.0, &[]);
    assert_marked(&class["right_cpp"], 10.0, &[]);
    assert_marked(&class["leaks"], 6.0, &[("memory-leak", "spare = malloc(n)")]);
    assert_marked(&class["leaks_at_times"], 8.0, &[("memory-leak", "spare = malloc(n)")]);
    assert_marked(&class["overruns"], 6.0, &[("memory-fault", "n + 1)")]);
    assert_marked(&class["never_deletes"], 6.0, &[("memory-leak", "new std::string")]);
    assert_eq!(class["stub"]["score"], 0.0);
}

#[test]
fn a_program_leaks_what_main_held_when_it_returned() {
    if !has("gcc", "memory-safe") || !cfg!(target_os = "linux") {
        return;
    }
    let rubric = "extends = 'blank'\nlanguages = ['c']\nprograms.count.stdin = '{maze}'\n[parts.count]\nid = 'A'\n\
        title = 'Count'\nprogram = 'count'\nanswer = 'number'\ncases = [{ size = [5, 7] }, { size = [7, 9] }]\n\
        marks = { correct = 6, memory-safe = 4 }\n";
    let model = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    char *text = malloc(999);\n    \
        printf(\"%zu\\n\", fread(text, 1, 999, stdin));\n    free(text);\n}\n";
    let course = CourseFolder::with(&[("rubric.toml", rubric), ("model.c", model)]);
    course.write("class/leaks.c", &edited(model, "free(text);", "return 0;"));
    course.write("class/exits.c", &edited(model, "free(text);", "exit(0);"));
    let class = course.grade();
    assert_marked(&class["leaks"], 6.0, &[("memory-leak", "malloc(999)")]);
    assert_marked(&class["exits"], 10.0, &[]);
}

#[test]
fn memory_is_not_marked_where_no_language_needs_it() {
    let course = repeating();
    course.edit("rubric.toml", "'c', 'c++', ", "");
    assert!(
        course
            .run("rubric check rubric.toml", 2)
            .1
            .contains("line 9: parts.repeat.marks.memory-safe: this is for C and C++")
    );
}

const SLOW: [(&str, &str, &str); 4] = [
    ("py", "not in seen", include_str!("../snippets/visited_list/solve.py")),
    ("c", "", include_str!("../snippets/visited_list/solve.c")),
    ("cpp", "std::find", include_str!("../snippets/visited_list/solve.cpp")),
    ("java", "seen.contains", include_str!("../snippets/visited_list/Solve.java")),
];

#[test]
fn a_list_of_visited_squares_loses_only_efficient_in_every_language() {
    if !has("g++", "efficient") || !has("javac", "efficient") {
        return;
    }
    let rubric =
        "extends = 'shortest-path'\nlanguages = ['python', 'c', 'c++', 'java']\nparts.solve.marks.efficient = 10\n";
    let course = CourseFolder::with(&[("rubric.toml", rubric)]);
    for (extension, _, source) in SLOW {
        course.write(format!("class/slow_{extension}.{extension}"), source);
        let sound = fs::read_to_string(format!("tests/samples/four-languages/queue.{extension}")).unwrap();
        course.write(format!("class/sound_{extension}.{extension}"), &sound);
    }
    let class = course.grade();
    for (extension, line, _) in SLOW {
        assert_marked(&class[format!("sound_{extension}")], 110.0, &[]);
        let slow = &class[format!("slow_{extension}")];
        assert_marked(slow, 100.0, &[("inefficient", line)]);
        for steps in [&slow["findings"][0]["expected"], &slow["findings"][0]["got"]] {
            assert!(["at 7x9, ", "at 13x17, ", "at 25x35"].iter().all(|size| steps.as_str().unwrap().contains(size)));
        }
    }
}
