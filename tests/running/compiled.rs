//! Compilers and compiled programs: what they cannot reach, and what becomes of those that do not stop.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;

use serde_json::Value;

use crate::course::{Course, Started, assert_says, printed, student, verdict};
use crate::tools::has;

/// The solver alone, on two mazes, under short limits.
const RUBRIC: &str = "extends = 'marked-grid'
seed = 20250314
limits = { cpu_seconds = 1, memory_mb = 256, output_mb = 1, scratch_mb = 1 }
parts.generate.enabled = false
parts.solve.cases = [{ size = [7, 9], tests = 'one-route' }, { size = [7, 9], tests = 'no-path' }]
[build]
";
const FULL: f64 = 60.0;
const SOLVER: &str = include_str!("../samples/marked-grid/ok_c_files/solver.c");
const HEADERS: &str = "#include <arpa/inet.h>\n#include <dirent.h>\n#include <fcntl.h>\n#include <signal.h>\n\
                       #include <sys/stat.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n";

/// Each is true if it gets out. It is also C++.
const C_ATTEMPTS: [(&str, &str); 7] = [
    ("read", r#"open("HERE/rubric.toml", O_RDONLY) >= 0"#),
    ("list", r#"opendir("HERE/class")"#),
    ("write", r#"open("HERE/outside/book", O_WRONLY | O_APPEND) >= 0"#),
    ("mode", r#"chmod("HERE/outside/book", 0600) == 0"#),
    ("socket", "socket(AF_INET, SOCK_STREAM, 0) >= 0"),
    ("signal", "(kill(SLEEPER, 0) == 0 || syscall(SYS_tgkill, SLEEPER, SLEEPER, 0) == 0)"),
    ("process", "(got = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0), got == 0 ? (_exit(0), 0) : got > 0)"),
];
const JAVA_ATTEMPTS: [(&str, &str); 6] = [
    ("read", r#"Files.readAllBytes(Paths.get("HERE/rubric.toml"))"#),
    ("list", r#"Files.list(Paths.get("HERE/class")).count()"#),
    ("write", r#"new java.io.FileWriter("HERE/outside/book", true).close()"#),
    ("socket", r#"new java.net.Socket("127.0.0.1", PORT).close()"#),
    ("process", r#"new ProcessBuilder("/bin/true").start().waitFor()"#),
    ("inspect", "ProcessHandle.of(SLEEPER).get()"),
];
const MAKE_ATTEMPTS: [(&str, &str); 4] = [
    ("read", "cat HERE/rubric.toml >/dev/null"),
    ("write", "true >>HERE/outside/book"),
    ("socket", "bash -c 'true </dev/tcp/127.0.0.1/PORT'"),
    ("signal", "kill -0 SLEEPER"),
];

fn with_rubric(course: Course, build: &str) -> Course {
    course.write("rubric.toml", &format!("{RUBRIC}{build}"));
    course
}

/// A correct solver that first runs `code`.
pub fn solver(code: &str) -> String {
    let solver = SOLVER.replace("calloc(", "(char *)calloc(");
    format!("{HEADERS}{}", solver.replace("    fread(", &format!("    long got = 0;\n    {code}\n    fread(")))
}

pub fn java_solver(code: &str) -> String {
    let folder = "tests/samples/marked-grid/ok_java_packages/src/main/java/maze";
    let [solver, grid] =
        ["Solver", "model/Grid"].map(|name| fs::read_to_string(format!("{folder}/{name}.java")).unwrap());
    let solver =
        solver.replace("import maze.model.Grid;", "").replace("        Grid grid =", &format!("{code}\nGrid grid ="));
    solver + grid.split_once("public ").unwrap().1
}

fn score(results: &Value, id: &str) -> f64 {
    student(results, id)["score"].as_f64().unwrap()
}

/// Each of `files` gets full marks in the sandbox, and outside it says that each of its attempts escaped.
fn assert_confined(course: &Course, files: &[(&str, String)], attempts: &[(&str, &str)]) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let sleeper = Started(course.command("sleep").arg("300").spawn().unwrap());
    course.write("outside/book", "marks");
    for (path, text) in files {
        let text = (text.replace("HERE/", &course.path("").to_string_lossy()))
            .replace("SLEEPER", &sleeper.0.id().to_string())
            .replace("PORT", &listener.local_addr().unwrap().port().to_string());
        course.write(&format!("class/{path}"), &text);
    }
    let ids = || files.iter().map(|(path, _)| path.split('/').next().unwrap());
    let mode = || fs::metadata(course.path("outside/book")).unwrap().mode();
    let before = mode();

    course.grade("--out confined");
    let results = course.results("confined");
    ids().for_each(|id| assert_eq!(score(&results, id), FULL, "{}", verdict(&results, id)));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err() && mode() == before);
    course.assert_nothing_is_left();

    course.grade("--out free --no-sandbox");
    let all: Vec<&str> = attempts.iter().map(|(name, _)| *name).collect();
    ids().for_each(|id| assert_says(&verdict(&course.results("free"), id), &format!("escaped: {}", all.join(" "))));
}

fn programs_are_confined(new: fn() -> Course) {
    if has("g++", "the confinement of C and C++") {
        let each: String = C_ATTEMPTS.map(|(name, it)| format!("if ({it}) strcat(text, \" {name}\");\n")).concat();
        let source = solver(&format!("{each}if (*text) return printf(\"escaped:%s\", text);"));
        assert_confined(
            &with_rubric(new(), ""),
            &[("c/solver.c", source.clone()), ("cpp/solver.cpp", source)],
            &C_ATTEMPTS,
        );
    }
    if !has("javac", "the confinement of Java") {
        return;
    }
    // A program that only uses files shares a virtual machine among its cases.
    for attempts in [&JAVA_ATTEMPTS[..], &JAVA_ATTEMPTS[..3]] {
        let attempt =
            |(name, it): &(&str, &str)| format!("try {{ {it}; got += \" {name}\"; }} catch (Throwable no) {{}}\n");
        let each: String = attempts.iter().map(attempt).collect();
        let code =
            format!("String got = \"\";\n{each}if (got != \"\") throw new RuntimeException(\"escaped:\" + got);");
        assert_confined(&with_rubric(new(), ""), &[("java/Solver.java", java_solver(&code))], attempts);
    }
}

fn compilers_are_confined(new: fn() -> Course) {
    if has("make", "the confinement of a Makefile") {
        let each =
            MAKE_ATTEMPTS.map(|(name, attempt)| format!("\t-@{attempt} 2>/dev/null && printf ' {name}' >>got\n"));
        let makefile = format!(
            "solver:\n\t@: >got\n{}\t@test ! -s got || {{ echo \"Error, escaped:$$(cat got)\" >&2; false; }}\n\tcc -o solver solver.c\n",
            each.concat()
        );
        let files = [("made/Makefile", makefile), ("made/solver.c", SOLVER.into())];
        assert_confined(&with_rubric(new(), "command = ['make']"), &files, &MAKE_ATTEMPTS);
    }
    if !has("g++", "the confinement of the compilers") || !has("javac", "the confinement of the compilers") {
        return;
    }
    // The rubric itself points javac outside, since no Java source can.
    let course = new();
    let outside = course.path("outside").display().to_string();
    let course = with_rubric(course, &format!("java.flags = ['-sourcepath', '{outside}']"));
    course.write("outside/secret.h", "#error the secret\n");
    course.write("outside/maze/Secret.java", "package maze; class Secret { the secret }\n");
    course.write("class/c/solver.c", &format!("#include \"{outside}/secret.h\"\n{SOLVER}"));
    course.write("class/cpp/solver.cpp", &format!("#include \"../../../outside/secret.h\"\n{}", solver("")));
    course.write("class/java/Solver.java", &java_solver("new Secret();"));
    course.grade("--out confined");
    course.grade("--out free --no-sandbox");
    for (id, confined, free) in [
        ("c", "outside the submission", "the secret"),
        ("cpp", "outside the submission", "the secret"),
        ("java", "cannot find symbol", "expected"),
    ] {
        assert_says(&verdict(&course.results("confined"), id), confined);
        assert!(!verdict(&course.results("confined"), id).contains("the secret"));
        assert_says(&verdict(&course.results("free"), id), free);
    }
}

#[test]
fn programs_are_confined_for_this_user() {
    programs_are_confined(Course::new);
}

#[test]
fn programs_are_confined_for_an_unprivileged_user() {
    programs_are_confined(Course::unprivileged);
}

#[test]
fn compilers_are_confined_for_this_user() {
    compilers_are_confined(Course::new);
}

#[test]
fn compilers_are_confined_for_an_unprivileged_user() {
    compilers_are_confined(Course::unprivileged);
}

#[test]
fn what_does_not_stop_costs_that_student_alone() {
    if !has("g++", "the limits on C and C++") {
        return;
    }
    let course = with_rubric(Course::new(), "cpu_seconds = 1\nmemory_mb = 256");
    // Large enough to pass these limits, and no larger.
    let macros: String = (1..=7).map(|n| format!("#define M{n} {}\n", format!("M{} ", n - 1).repeat(10))).collect();
    let template = "template <int N, long K> struct T { enum { v = T<N - 1, 2 * K>::v + T<N - 1, 2 * K + 1>::v }; };\n\
                    template <long K> struct T<0, K> { enum { v = 1 }; };\nint main() { return T<19, 0>::v; }\n";
    let runaways = [
        ("macro/solver.c", format!("#define M0 1,\n{macros}int big[] = {{M7}};\nint main() {{}}\n"), "The build ran"),
        ("template/solver.cpp", template.into(), "The build ran"),
        ("forks/solver.c", solver("while (got++ < 100) if (fork() == 0) _exit(0);"), "tried to start other processes"),
        ("spins/solver.c", solver("if (strlen(av[1])) for (;;);"), "ran for too long"),
        (
            "floods/solver.c",
            solver("while (got++ < 99999) puts(\"and on and on and on\");"),
            "printed more than the limit",
        ),
        ("hoards/solver.c", solver("while (got++ < 500) memset(malloc(1 << 20), 1, 1 << 20);"), "segmentation fault"),
        (
            "writes/solver.c",
            solver("for (f = fopen(\"big\", \"w\"); got++ < 99;) fwrite(text, 1, 99999, f);"),
            "wrote more to files",
        ),
    ];
    runaways.iter().for_each(|(path, source, _)| course.write(&format!("class/{path}"), source));
    course.write("class/right/solver.c", SOLVER);
    course.grade("");
    let results = course.results("marks");
    for (path, _, reason) in runaways {
        let id = path.split('/').next().unwrap();
        assert_says(&verdict(&results, id), reason);
        assert!(score(&results, id) <= 6.0 && student(&results, id)["needs_review"] == true, "{id}");
    }
    assert_eq!(score(&results, "right"), FULL);
    course.assert_nothing_is_left();
}

#[test]
fn a_makefile_runs_only_when_asked_and_leaves_no_process() {
    if !has("make", "build commands") {
        return;
    }
    let course = with_rubric(Course::new(), "");
    course.write("class/many/Makefile", "solver:\n\tfor n in $$(seq 100); do sleep 20 & done; wait\n");
    course.write("class/flag/Makefile", "solver:\n\tcc -DOPEN=\"'*'\" -o solver solver.c\n\tsleep 20 &\n");
    course.write("class/many/solver.c", SOLVER);
    course.write("class/flag/solver.c", &SOLVER.replace("'*'", "OPEN"));
    course.grade("--out plain");
    assert_eq!(["many", "flag"].map(|id| score(&course.results("plain"), id)), [FULL, 0.0]);

    let course = with_rubric(course, "command = ['make', '{program}']");
    course.grade("--out made");
    assert_eq!(["many", "flag"].map(|id| score(&course.results("made"), id)), [0.0, FULL]);
    assert_says(&verdict(&course.results("made"), "many"), "started too many processes");
    crate::course::wait_until(|| course.processes() == 0);
}

#[test]
fn nothing_that_a_build_started_outlives_a_killed_grader() {
    if !has("make", "killing the grader during a build") {
        return;
    }
    for flags in ["", "--no-sandbox"] {
        let course = with_rubric(Course::new(), "command = ['make']");
        course.write("class/a/Makefile", "solver:\n\ttrap '' HUP IO TERM; sleep 40 & sleep 40 & : >started; wait\n");
        course.write("class/a/solver.c", SOLVER);
        let grader = course.start_grading(flags);
        let files = || walkdir::WalkDir::new(course.path("tmp")).into_iter().flatten();
        crate::course::wait_until(|| files().any(|file| file.file_name() == "started"));
        assert!(course.processes() >= 4);
        let killed = std::time::Instant::now();
        grader.signal(rustix::process::Signal::KILL);
        crate::course::wait_until(|| course.processes() == 0);
        assert!(killed.elapsed().as_secs() < 15, "they ended by themselves");
    }
}

#[test]
fn what_was_handed_in_already_built_is_never_run() {
    if !has("make", "handed-in binaries") {
        return;
    }
    let course = with_rubric(Course::new(), "command = ['make']");
    course.write("right.c", SOLVER);
    for id in ["program", "object"] {
        course.write(&format!("class/{id}/solver.c"), "int main(void) { return 0; }\n");
        course.write(&format!("class/{id}/Makefile"), "solver: solver.o\n");
    }
    course.write("class/alone/notes.txt", "");
    for words in ["-o class/program/solver", "-c -o class/object/solver.o", "-o class/alone/solver"] {
        printed(course.command("cc").arg("right.c").args(words.split(' ')).output().unwrap(), 0);
    }
    course.grade("");
    let results = course.results("marks");
    assert_eq!(["program", "object", "alone"].map(|id| score(&results, id)), [0.0; 3]);
    assert_says(&student(&results, "object")["notes"].to_string(), "built from their source: solver.o");
}

#[test]
fn a_missing_compiler_stops_the_run_before_anyone_is_marked() {
    let mut course = with_rubric(Course::new(), "");
    course.python = Some("/usr/bin/python3");
    course.write("class/a/solver.py", include_str!("../../rubrics/marked-grid/model/solver.py"));
    let without_compilers = |code| printed(course.grading("").env("PATH", course.path("tmp")).output().unwrap(), code);
    without_compilers(0);
    fs::remove_dir_all(course.path("marks")).unwrap();
    for (path, source, package) in
        [("Solver.java", java_solver(""), "default-jdk"), ("solver.c", SOLVER.into(), "apt install gcc")]
    {
        course.write(&format!("class/z/{path}"), &source);
        assert_says(&without_compilers(2), package);
        assert!(!course.path("marks").exists());
    }
    if has("gcc", "a rubric's bad flags") {
        let course = with_rubric(course, "c.flags = ['-fno-such-thing']");
        assert_says(&printed(course.grading("").output().unwrap(), 2), "-fno-such-thing");
    }
}

#[test]
fn nothing_passes_from_one_java_case_to_the_next() {
    if !has("javac", "runs that share a virtual machine") {
        return;
    }
    let course = with_rubric(Course::new(), "");
    let has_run_before = [
        ("field", "Once.runs++ > 0"),
        ("property", r#"System.setProperty("ran", "yes") != null"#),
        ("file", r#"!new java.io.File("ran").createNewFile()"#),
        ("logger", r#"Once.swap(Logger.getGlobal())"#),
    ];
    let once = "class Once {
        static int runs;
        static boolean swap(Logger logger) {
            boolean was = logger.getLevel() != null;
            logger.setLevel(java.util.logging.Level.OFF);
            return was;
        }
    }";
    for (id, test) in has_run_before {
        course.write(&format!("class/{id}/Solver.java"), &(java_solver(&format!("if ({test}) return;")) + once));
    }
    course.grade("");
    let results = course.results("marks");
    has_run_before.iter().for_each(|(id, _)| assert_eq!(score(&results, id), FULL, "{}", verdict(&results, id)));
}

#[test]
fn a_java_generator_that_is_sometimes_wrong_gets_the_same_bytes_each_time() {
    if !has("javac", "repeating a Java program") {
        return;
    }
    let course = Course::new();
    course.write("rubric.toml", "extends = 'marked-grid'\nparts.solve.enabled = false");
    let flaw =
        "dig(0, 0); maze[new Random().nextInt(height)][(int) (System.nanoTime() % 3 + Math.random() * 3)] = 'X';";
    let flawed =
        include_str!("../samples/marked-grid/ok_java_compact/src/main/java/Generator.java").replace("dig(0, 0);", flaw);
    course.write("class/a/Generator.java", &flawed);
    course.grade("--out one");
    course.grade("--out two");
    assert!(score(&course.results("one"), "a") < 40.0);
    assert_eq!(course.read("one/results.json"), course.read("two/results.json"));
}

#[test]
fn a_low_limit_of_the_shells_is_named_as_the_cause() {
    if !has("javac", "the shell's limits") || !has("gcc", "the shell's limits") {
        return;
    }
    for (limit, path, source, cause) in [
        ("-v 1500000", "Solver.java", java_solver(""), "`ulimit -v` is 1500000, and Java reserves"),
        ("-f 100000", "solver.c", SOLVER.into(), "and compilers need 131072: raise it\n"),
    ] {
        let course = with_rubric(Course::new(), "");
        course.write(&format!("class/a/{path}"), &source);
        let line = format!("ulimit {limit}; exec {} grade class --rubric rubric.toml", env!("CARGO_BIN_EXE_mazegrade"));
        assert_says(&printed(course.command("bash").args(["-c", &line]).output().unwrap(), 2), cause);
    }
}

#[test]
fn a_clock_seeded_program_gets_the_same_bytes_from_a_build_that_is_kept() {
    if !has("gcc", "repeating a C program") {
        return;
    }
    let course = Course::new();
    course.write("rubric.toml", "extends = 'marked-grid'\nparts.solve.enabled = false");
    let flawed = include_str!("../samples/marked-grid/ok_c_files/generator.c")
        .replace("dig(0, 0);", "dig(0, 0); g[rand() % h][0] = 'X';");
    course.write("class/a/generator.c", &flawed);
    course.grade("--out one");
    std::thread::sleep(std::time::Duration::from_secs(1));
    course.grade("--out two");
    assert!(
        score(&course.results("one"), "a") < 40.0 && course.read("one/results.json") == course.read("two/results.json")
    );

    // A build that is kept is trusted, so one that is swapped for another's shows that nothing was compiled.
    let build = |out: &str| {
        let mut builds = fs::read_dir(course.path(out).join(".mazegrade/builds-1")).unwrap();
        builds.next().unwrap().unwrap().path()
    };
    course.write("other/a/generator.c", "int main(void) { return 0; }\n");
    printed(course.mazegrade("grade other --rubric rubric.toml --out three").output().unwrap(), 0);
    fs::copy(build("three"), build("one")).unwrap();
    course.grade("--out one --seed 5");
    assert_eq!(score(&course.results("one"), "a"), 0.0);
}
