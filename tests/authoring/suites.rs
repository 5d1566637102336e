//! A course's own tests, in each framework. Every suite has four, of which only the second calls `half`.

use crate::course_folder::{CourseFolder, assert_marked, edited};
use crate::tools::{has, has_file, has_module};

const PYTHON: &str = "def twice(n):\n    return 2 * n\n\n\ndef half(n):\n    return n // 2\n";
const CPP: &str = "#include <cstdlib>\n#include \"sums.h\"\nint twice(int n) { return 2 * n; }\nint half(int n) {\n    return n / 2;\n}\n";
const HEADER: &str = "int twice(int n);\nint half(int n);\n";
const JAVA: &str = "class Sums {\n    static int twice(int n) { return 2 * n; }\n    static int half(int n) {\n        return n / 2;\n    }\n}\n";
const CHECKS: [(&str, &str); 4] =
    [("one", "twice(1), 2"), ("two", "half(8), 4"), ("three", "twice(0), 0"), ("four", "twice(-2), -4")];

fn course(suite: (&str, &str), model: &[(&str, &str)]) -> CourseFolder {
    let rubric = format!(
        "extends = 'blank'\nseed = 5\n[parts.sums]\nid = 'A'\ntitle = 'Sums'\nsuite = '{}'\nmarks = {{ passed = 8 }}\n",
        suite.0
    );
    let course = CourseFolder::with(&[("rubric.toml", &rubric), suite]);
    model.iter().for_each(|(name, text)| course.write(format!("model/{name}"), text));
    course
}

/// `template` is one test, with NAME for its name and PAIR or CHECK_EQUAL for two values that should be equal.
fn suite(opening: &str, template: &str, closing: &str) -> String {
    let tests = CHECKS.map(|(name, check)| {
        template.replace("NAME", name).replace("CHECK_EQUAL", &check.replace(", ", " == ")).replace("PAIR", check)
    });
    [opening, &tests.concat(), closing].concat()
}

/// `bodies` make `half` crash, exit and loop. The last of the model's files is the one that students change.
fn assert_each_fault_costs_one_test(course: &CourseFolder, model: &[(&str, &str)], right: &str, bodies: [&str; 3]) {
    let (&(name, source), others) = model.split_last().unwrap();
    let wrong = right.replace('2', "3");
    let students =
        [("right", right), ("wrong", &wrong), ("crashes", bodies[0]), ("exits", bodies[1]), ("loops", bodies[2])];
    for (id, body) in students {
        others.iter().for_each(|(other, text)| course.write(format!("class/{id}/{other}"), text));
        course.write(format!("class/{id}/{name}"), &edited(source, right, body));
    }
    let class = course.grade();
    assert_marked(&class["right"], 8.0, &[]);
    assert_marked(&class["wrong"], 6.0, &[("test-failed", "half(")]);
    let crash = class["crashes"]["findings"][0]["code"].as_str().unwrap_or_default();
    assert!(["crash", "test-failed"].contains(&crash));
    assert_marked(&class["crashes"], 6.0, &[(crash, bodies[0])]);
    assert_marked(&class["exits"], 6.0, &[("test-failed", "")]);
    assert!(class["exits"]["findings"][0]["message"].as_str().unwrap().contains("quit"));
    assert_marked(&class["loops"], 6.0, &[("endless-loop", "while")]);
    let message = class["wrong"]["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("two") && message.contains('2') && message.contains('4'), "{message}");
}

fn unittest() -> String {
    let test = "    def test_NAME(self):\n        self.assertEqual(PAIR)\n";
    suite("import unittest\nfrom sums import half, twice\nclass Sums(unittest.TestCase):\n", test, "")
}

fn assert_python(tests: &str) {
    let model = [("sums.py", PYTHON)];
    let bodies = ["return [][n]", "__import__('os')._exit(0)", "while True: pass"];
    assert_each_fault_costs_one_test(&course(("test_sums.py", tests), &model), &model, "return n // 2", bodies);
}

fn assert_cpp(header: &str, opening: &str, test: &str) {
    if !has("g++", "suites in C++") || !has_file(header, "a suite in C++") {
        return;
    }
    let model = [("sums.h", HEADER), ("sums.cpp", CPP)];
    let course = course(("tests.cpp", &suite(&format!("{opening}\n#include \"sums.h\"\n"), test, "")), &model);
    let bodies = ["return *(volatile int *)0;", "std::exit(0);", "while (n > 0) n |= 1;\n    return n;"];
    assert_each_fault_costs_one_test(&course, &model, "return n / 2;", bodies);
}

fn assert_java(jar: &str, imports: &str) {
    if !has("javac", "suites in Java") || !has_file(&format!("/usr/share/java/{jar}.jar"), "a suite in Java") {
        return;
    }
    let test = "    @Test public void NAME() {\n        assertEquals(Sums.PAIR);\n    }\n";
    let model = [("Sums.java", JAVA)];
    let course =
        course(("SumsTest.java", &suite(&format!("{imports}\npublic class SumsTest {{\n"), test, "}\n")), &model);
    let bodies = ["return (new int[0])[n];", "System.exit(0); return 0;", "while (n > 0) n |= 1;\n return n;"];
    assert_each_fault_costs_one_test(&course, &model, "return n / 2;", bodies);
}

#[test]
fn unittest_loses_one_test_to_each_fault() {
    assert_python(&unittest());
}

#[test]
fn pytest_loses_one_test_to_each_fault() {
    if has_module("pytest", "a suite for pytest") {
        assert_python(&suite("from sums import half, twice\n", "def test_NAME():\n    assert CHECK_EQUAL\n", ""));
    }
}

#[test]
fn junit_4_loses_one_test_to_each_fault() {
    assert_java("junit4", "import org.junit.Test;\nimport static org.junit.Assert.*;");
}

#[test]
fn junit_5_loses_one_test_to_each_fault() {
    assert_java(
        "junit-jupiter-api",
        "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;",
    );
}

#[test]
fn googletest_loses_one_test_to_each_fault() {
    assert_cpp(
        "/usr/include/gtest/gtest.h",
        "#include <gtest/gtest.h>",
        "TEST(Sums, NAME) {\n    EXPECT_EQ(PAIR);\n}\n",
    );
}

#[test]
fn doctest_loses_one_test_to_each_fault() {
    let opening = "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>";
    assert_cpp("/usr/include/doctest/doctest.h", opening, "TEST_CASE(\"sum, NAME\") {\n    CHECK(CHECK_EQUAL);\n}\n");
}

#[test]
fn catch2_loses_one_test_to_each_fault() {
    let test = "TEST_CASE(\"#1 sum, NAME\", \"[weight=1]\") {\n    SECTION(\"a\") { REQUIRE(CHECK_EQUAL); }\n}\n";
    let (old, new) = ("/usr/include/catch2/catch.hpp", "/usr/include/catch2/catch_test_macros.hpp");
    match std::path::Path::new(new).exists() {
        true => assert_cpp(new, "#include <catch2/catch_test_macros.hpp>", test),
        false => assert_cpp(old, "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>", test),
    }
}

#[test]
fn a_python_file_of_any_name_is_tested_and_a_missing_function_costs_only_its_tests() {
    let course = course(("test_sums.py", &unittest()), &[("sums.py", PYTHON)]);
    course.write("class/renamed.py", &format!("{PYTHON}print(half(int(input())))\n"));
    course.write("class/unfinished.py", &edited(PYTHON, "def half", "def other"));
    course.write("class/segfaults.py", &edited(PYTHON, "return n // 2", "__import__('ctypes').string_at(0)"));
    let class = course.grade();
    assert_marked(&class["renamed"], 8.0, &[]);
    assert_marked(&class["unfinished"], 6.0, &[("test-failed", "")]);
    assert_marked(&class["segfaults"], 6.0, &[("crash", "")]);
}

#[test]
fn a_test_may_have_marks_of_its_own() {
    let course = course(("test_sums.py", &unittest()), &[("sums.py", PYTHON)]);
    course.edit("rubric.toml", "passed = 8", "passed = 3, test_two = 7, test_four = 0");
    assert_eq!(course.mark(&edited(PYTHON, "// 2", "// 3")).0, 3.0);
    assert_eq!(course.mark(&edited(PYTHON, "2 * n", "2 * abs(n)")).0, 10.0);
    assert_eq!(course.mark(&edited(PYTHON, "2 * n", "2 * n or 1")).0, 8.5);
}

#[test]
fn a_suite_that_cannot_mark_is_the_rubrics_error() {
    let faults = [
        (
            "rubric.toml",
            "passed = 8",
            "test_five = 8",
            "line 7: parts.sums.marks.test_five: the suite has no test called",
        ),
        (
            "model/sums.py",
            "// 2",
            "// 3",
            "line 6: parts.sums.suite: the model solution fails Sums.test_two in test_sums.py: 2 != 4",
        ),
        ("test_sums.py", "def test_", "def check_", "test_sums.py has no tests"),
        ("test_sums.py", "unittest", "nose", "uses none of pytest, unittest"),
        ("test_sums.py", "(self):", "(self)", "test_sums.py cannot be loaded: SyntaxError"),
        (
            "rubric.toml",
            "seed = 5",
            "languages = ['python', 'c']",
            "the rubric accepts C, which test_sums.py cannot test",
        ),
    ];
    for (file, old, new, cause) in faults {
        let course = course(("test_sums.py", &unittest()), &[("sums.py", PYTHON)]);
        course.edit(file, old, new);
        let (_, error) = course.run("rubric check rubric.toml", 2);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_suite_that_cannot_start_is_not_said_to_have_no_tests() {
    if !has("g++", "suites in C++") || !has_file("/usr/include/gtest/gtest.h", "a suite in C++") {
        return;
    }
    let opening =
        "#include <gtest/gtest.h>\n#include \"sums.h\"\nint early = (fputs(\"no data\", stderr), exit(3), 0);\n";
    let tests = suite(opening, "TEST(Sums, NAME) { EXPECT_EQ(PAIR); }\n", "");
    let course = course(("tests.cpp", &tests), &[("sums.h", HEADER), ("sums.cpp", CPP)]);
    let (_, error) = course.run("rubric check rubric.toml", 2);
    assert!(error.contains("cannot be loaded: it ended with exit code 3. no data"), "{error}");
}

#[test]
fn a_missing_framework_says_what_to_install() {
    let course = course(
        ("test_sums.py", "from sums import half\ndef test_half():\n    assert half(2) == 1\n"),
        &[("sums.py", PYTHON)],
    );
    let made =
        std::process::Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(course.path("bare")).status();
    assert!(made.unwrap().success());
    let (_, error) = course.run("rubric check rubric.toml --python bare/bin/python", 2);
    assert!(error.contains("needs pytest, which is not installed") && error.contains("pip install pytest"), "{error}");
}

#[test]
fn a_suite_that_does_not_compile_costs_its_own_part() {
    if !has("g++", "suites in C++") || !has_file("/usr/include/doctest/doctest.h", "a suite in C++") {
        return;
    }
    let tests = suite(
        "#include <doctest/doctest.h>\n#include \"sums.h\"\n",
        "TEST_CASE(\"NAME\") { CHECK(CHECK_EQUAL); }\n",
        "",
    );
    let course = course(("tests.cpp", &tests), &[("sums.h", HEADER), ("sums.cpp", CPP)]);
    let calls =
        "[parts.twice]\nid = 'B'\ntitle = 'Twice'\nfunction = 'twice'\ncalls = [[1], [2]]\nmarks = { correct = 2 }\n";
    course.write("rubric.toml", &(course.read("rubric.toml") + calls));
    course.write("class/renames/sums.h", &HEADER.replace("half", "halve"));
    course.write("class/renames/sums.cpp", &CPP.replace("half", "halve"));
    let student = &course.grade()["renames"];
    assert_marked(student, 2.0, &[("cannot-call", "")]);
    let message = student["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("tests.cpp, line 4") && message.contains("half"), "{message}");
}
