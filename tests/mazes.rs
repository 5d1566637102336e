//! The commands that need no submissions: `generate`, `solve`, `fixtures` and `rubric`.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// Runs `line` in `folder`, checks its exit code, and gives its standard output and standard error.
fn run_in(folder: &Path, line: &str, input: impl Into<Vec<u8>>, code: i32) -> (String, String) {
    let mut command = cargo_bin_cmd!();
    let done = command.current_dir(folder).args(line.split(' ')).write_stdin(input).assert().code(code);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&done.get_output().stdout), text(&done.get_output().stderr))
}

fn piped(line: &str, input: impl Into<Vec<u8>>) -> String {
    run_in(Path::new("."), line, input, 0).0
}

fn output(line: &str) -> String {
    piped(line, "")
}

fn assert_refused(folder: &Path, line: &str, input: &str, cause: &str) {
    let (out, error) = run_in(folder, line, input, 2);
    assert!(out.is_empty() && error.contains(cause), "{line}: {error}");
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_seed_always_gives_the_same_maze() {
    for (arguments, golden) in [
        ("11 21 --seed 1", "seed-1-11x21"),
        ("10 20 --seed 2", "seed-2-10x20"),
        ("12 21 --seed 3", "seed-3-12x21"),
        ("11 22 --seed 18446744073709551615", "seed-largest-11x22"),
        ("9 4 --algorithm recursive --seed 1", "seed-1-recursive-9x4"),
    ] {
        assert_eq!(output(&format!("generate {arguments}")), read(format!("fixtures/golden/{golden}.txt")));
    }
}

#[test]
fn a_maze_without_a_seed_can_be_made_again() {
    let (maze, note) = run_in(Path::new("."), "generate 21 35", "", 0);
    assert_eq!(output(&format!("generate 21 35 --seed {}", note.trim().strip_prefix("seed: ").unwrap())), maze);
    assert_ne!(output("generate 21 35"), maze);
}

#[test]
fn solve_prints_the_handouts_reports() {
    assert_eq!(
        output("solve fixtures/golden/example-30x55.txt"),
        "maze dimensions: (30x55)\n\
         found # at coords: (5, 21) path: NNNNNNNNNNNNNNNNNNNEEEENN\n\
         total searches: (459/791) 58.0278% of maze\n"
    );
    assert_eq!(
        output("solve fixtures/golden/example-20x35.txt"),
        "maze dimensions: (20x35)\n\
         found # at coords: (11, 17) path: NNNNNNNNNNNNNEEEENNEEEENNEE\n\
         total searches: (216/327) 66.0550% of maze\n"
    );
}

#[test]
fn a_maze_reads_the_same_however_it_was_saved() {
    let maze = read("fixtures/golden/example-20x35.txt");
    let report = piped("solve -", maze.clone());
    let utf16 = format!("\u{feff}{maze}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let indented: String = maze.lines().map(|line| format!("    {line} \n\n")).collect();
    let texts = [maze.replace('\n', "\r\n"), maze.replace('\n', "\r"), maze.replace(' ', "\u{a0}"), indented];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(piped("solve -", bytes), report);
    }
}

#[test]
fn show_draws_the_path_and_every_square_searched() {
    let shown = output("solve fixtures/golden/example-20x35.txt --show");
    let maze: String = shown.lines().take(20).collect();
    assert_eq!((maze.matches('*').count(), maze.matches(['*', '.']).count()), (26, 216));
    assert!(shown.ends_with(&output("solve fixtures/golden/example-20x35.txt")));
}

#[test]
fn pictures_mark_a_goal_only_where_there_is_one() {
    let (solved, recursive) =
        (output("solve fixtures/golden/example-20x35.txt --svg"), output("generate 4 3 --algorithm recursive --svg"));
    assert!(solved.starts_with("<svg ") && solved.contains(">#</text>") && solved.contains("class=\"walk\""));
    assert!(recursive.contains("7 rows and 9 columns") && !recursive.contains("</text>"), "{recursive}");
}

#[test]
fn a_route_is_found_in_any_two_characters() {
    let wanted = "maze dimensions: (5x5)\nroute from (1, 1) to (3, 1): RRDDLL\ntotal steps: 6\n";
    let maze = "#####\n#   #\n### #\n#   #\n#####\n";
    for text in [maze.into(), maze.replace('#', "█").replace(' ', "."), maze.replace('#', "0").replace(' ', "1")] {
        assert_eq!(piped("solve - --from 1,1 --to 3,1", text), wanted);
    }
    assert!(piped("solve - --from 3,1 --to 1,1", maze).contains(": RRUULL\n"));
    assert!(piped("solve - --from 1,1 --to 3,1 --show", maze).starts_with("+++++\n+***+\n+++*+\n+***+\n"));
    assert!(piped("solve - --from 0,0 --to 2,0 --hall #", maze).contains(": DD\n"));
    let usual = output("generate 6 4 --algorithm recursive --seed 5");
    let chosen = output("generate 6 4 --algorithm recursive --seed 5 --wall X --hall .");
    assert_eq!(chosen, usual.replace('#', "X").replace(' ', "."));
}

#[test]
fn a_maze_far_deeper_than_any_stack_is_made_and_solved() {
    let maze = output("generate 500 400 --algorithm recursive --seed 1");
    assert_eq!((maze.lines().count(), maze.matches(' ').count()), (801, 2 * 500 * 400 - 1));
    assert!(piped("solve - --from 1,1 --to 799,999", maze).contains("total steps: "));
}

#[test]
fn bad_sizes_and_mazes_are_refused_with_their_cause() {
    for (line, input, cause) in [
        ("generate 9 20", "", "10 to 4001 rows"),
        ("generate 99999999999 99999999999", "", "10 to 4001 rows"),
        ("generate 0 5 --algorithm recursive", "", "1 to 4000 junctions"),
        ("generate 5 5 --algorithm recursive --hall #", "", "different characters"),
        ("generate 11 21 --wall X", "", "need --algorithm recursive"),
        ("solve no-such-maze.txt", "", "no-such-maze.txt"),
        ("solve -", "\n", "is empty"),
        ("solve -", "---+\n@ #|\n--+\n", "line 3 has 3"),
        ("solve -", "---+\n@  |\n---+\n", "no '#'"),
        ("solve -", "---+\n@|#|\n---+\n", "no route"),
        ("solve -", "---+\n@@#|\n---+\n", "2 '@'"),
        ("solve -", "###\n# #\n###\n", "--from and --to"),
        ("solve - --from 0,0 --to 1,1", "###\n# #\n###\n", "(0, 0) is a wall"),
        ("solve - --from 1,1 --to 9,9", "###\n# #\n###\n", "outside the maze"),
        ("solve - --from 1,1 --to 1,3", "#####\n# # #\n#####\n", "no route"),
        ("solve - --from 1,1 --to 1,2", "####\n#ab#\n####\n", "--hall"),
    ] {
        assert_refused(Path::new("."), line, input, cause);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
    command.args(["generate", "999", "999", "--seed", "1"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
}

#[test]
fn the_published_sets_are_what_the_rubrics_give() {
    for assignment in ["prg469", "recursive", "shortest-path", "search-problem"] {
        output(&format!("fixtures --verify --out fixtures/sets/{assignment} --rubric {assignment}"));
    }
}

#[test]
fn a_batch_holds_what_generate_and_solve_give() {
    let folder = tempdir().unwrap();
    for (rubric, size) in [("prg469", "12x21"), ("recursive", "5x3")] {
        run_in(
            folder.path(),
            &format!("fixtures --out {rubric} --rubric {rubric} --count 3 --size {size} --svg"),
            "",
            0,
        );
        let file = |name: &Value| read(folder.path().join(rubric).join(name.as_str().unwrap()));
        let manifest: Value = serde_json::from_str(&file(&"manifest.json".into())).unwrap();
        assert_eq!((&manifest["format"], manifest["mazes"].as_array().unwrap().len()), (&1.into(), 3));
        for maze in manifest["mazes"].as_array().unwrap() {
            let made =
                output(&format!("generate {} --algorithm {rubric} --seed {}", size.replace('x', " "), maze["seed"]));
            let expected = if rubric == "recursive" { made } else { piped("solve -", made) };
            assert_eq!(file(&maze["expected"]), expected);
            assert!(file(&maze["picture"]).starts_with("<svg "));
        }
    }
}

#[test]
fn verify_shows_what_changed_and_only_force_replaces_it() {
    let folder = folder_with(&[("set/notes.md", "mine")]);
    let (at, file) = (folder.path(), |name: &str| folder.path().join("set").join(name));
    run_in(at, "fixtures --out set --count 3 --size 11x21 --seed 4", "", 0);
    run_in(at, "fixtures --out set --count 3 --size 11x21 --seed 4", "", 0);
    fs::write(file("maze-1.txt"), read(file("maze-1.txt")).replace('\n', "\r\n")).unwrap();
    run_in(at, "fixtures --out set --verify", "", 0);
    run_in(at, "fixtures --out set --verify --seed 5", "", 1);

    let edited = read(file("maze-2.expected.txt")).replace("11x21", "21x11");
    fs::write(file("maze-2.expected.txt"), &edited).unwrap();
    fs::rename(file("maze-1.txt"), file("other.txt")).unwrap();
    let (diff, _) = run_in(at, "fixtures --out set --verify", "", 1);
    for line in ["-maze dimensions: (21x11)", "+maze dimensions: (11x21)", "maze-1.txt is missing", "other.txt is not"]
    {
        assert!(diff.contains(line), "{diff}");
    }
    assert_refused(at, "fixtures --out set --count 2 --size 11x21 --seed 4", "", "--force");
    assert!(read(file("maze-2.expected.txt")) == edited && !file("maze-1.txt").exists());
    run_in(at, "fixtures --out set --count 2 --size 11x21 --seed 4 --force", "", 0);
    assert!(!file("maze-3.txt").exists() && file("other.txt").exists() && file("notes.md").exists());
    fs::remove_file(file("other.txt")).unwrap();
    run_in(at, "fixtures --out set --verify", "", 0);

    fs::write(file("manifest.json"), r#"{"format": 2}"#).unwrap();
    assert_refused(at, "fixtures --out set --verify", "", "its format is 2");
    assert_refused(at, "fixtures --out nowhere --verify", "", "manifest.json");
    assert_refused(at, "fixtures --out big --count 9999 --size 999x999", "", "the limit is");
    assert_refused(at, "fixtures --out none --count 0 --size 11x21", "", "1 to 10000");
}

#[test]
fn staff_mazes_join_the_cases_once_they_are_valid() {
    let (square, tree) = (read("fixtures/golden/seed-1-11x21.txt"), read("fixtures/golden/seed-1-recursive-9x4.txt"));
    for (base, maze, broken, cause) in [
        ("prg469", &square, square.replace('#', " "), "no '#'"),
        ("recursive", &tree, tree.replacen(" # ", "   ", 1), "has a loop"),
    ] {
        let rubric = format!("extends = '{base}'\nfixtures = 'own'\n");
        let folder = folder_with(&[("course/r.toml", &rubric), ("course/own/tricky.txt", maze)]);
        let at = folder.path();
        run_in(at, "fixtures --out set --rubric course/r.toml", "", 0);
        assert!(read(at.join("set/manifest.json")).contains("tricky.txt"));
        run_in(at, "fixtures --out set --rubric course/r.toml --verify", "", 0);
        run_in(at, "rubric check course/r.toml", "", 0);
        assert_refused(at, "fixtures --out set --verify", "", "--rubric");
        assert_refused(at, "fixtures --out course/own --rubric course/r.toml", "", "somewhere else");
        fs::write(at.join("course/own/tricky.txt"), broken).unwrap();
        assert_refused(at, "rubric check course/r.toml", "", "line 2: fixtures: tricky.txt: ");
        assert_refused(at, "rubric check course/r.toml", "", cause);
    }
}

const LATE: &str = "[late]\ndue = 2026-03-02T23:59:00\nzone = 'UTC'\npercent_per_day = 10\n";

#[test]
fn a_shown_rubric_reads_back_the_same() {
    let own = format!("extends = 'recursive'\nseed = 918273\ntitle = 'A | \"B\"'\nparts.make.marks.grid = 6.5\n{LATE}");
    let folder = folder_with(&[("own.toml", &own), ("variant.toml", &read("rubrics/examples/load-and-solve.toml"))]);
    let show = |rest: &str| run_in(folder.path(), &format!("rubric show {rest}"), "", 0).0;
    for rubric in ["prg469", "own.toml", "variant.toml"] {
        fs::write(folder.path().join("shown.toml"), show(rubric)).unwrap();
        assert_eq!(show("--rubric shown.toml"), show(rubric));
    }
    assert!(show("own.toml").contains("seed = 918273\n") && show("own.toml").contains("reached = 16"));
    let scheme = show("own.toml --markdown");
    for wanted in ["out of 100.5", "## PART A: Make a maze (40.5 marks)", "| no loops | 10 |", "2026-03-02 23:59"] {
        assert!(scheme.contains(wanted), "{scheme}");
    }
    assert!(!scheme.contains("918273") && !show("variant.toml --markdown").contains("mazeGen"));
}

#[test]
fn check_passes_sound_rubrics_and_says_what_is_wrong_with_others() {
    let folder = folder_with(&[
        ("variant.toml", &read("rubrics/examples/load-and-solve.toml")),
        ("swapped.toml", "extends = 'recursive'\nparts.make.function = 'mazeString'\nparts.string.function = 'draw'"),
        ("easy.toml", "challenge = 0\nparts.traverse.cases = [{ size = [35, 21], tests = 'no-backtracking' }]"),
        ("tight.toml", "extends = 'recursive'\nlimits.steps = 300"),
    ]);
    let check = |rubric: &str, code| run_in(folder.path(), &format!("rubric check {rubric}"), "", code);
    for rubric in ["prg469", "recursive", "variant.toml", "swapped.toml"] {
        let (out, warnings) = check(rubric, 0);
        assert!(out.contains("solution gets 100 / 100") && out.contains("file gets 0 / 100"), "{out}");
        assert!(!warnings.contains("backtracks"), "{rubric}: {warnings}");
    }
    assert!(check("easy.toml", 0).1.contains("would not catch a search that never backtracks"));
    assert!(check("tight.toml", 2).0.contains("FAILED  a model solution"));
}

#[test]
fn a_bad_rubric_is_refused_at_its_line() {
    for (line, cause) in [
        ("sede = 1", "unknown field"),
        ("credit.partial = 60", "between 0 and 1"),
        ("parts.make.marks.style = 5", "unknown key"),
        ("parts.make.cases = [{ size = [40, 40] }]", "recursion limit"),
        ("parts.recurse.cases = [{ size = [6, 6], tests = 'fil' }]", "expected one of"),
        ("parts.recurse.cases = [{ size = [6, 6], tests = 'fill' }]", "need an edge"),
        ("parts.string.cases = [{ size = [4, 4], tests = '##' }]", "two different characters"),
        ("settings.first = 'down'", "unknown field"),
    ] {
        let folder = folder_with(&[("r.toml", &format!("extends = 'recursive'\n\n{line}\n"))]);
        assert_refused(folder.path(), "rubric show r.toml", "", cause);
        assert_refused(folder.path(), "rubric show r.toml", "", "r.toml, line 3: ");
    }
}

#[test]
fn an_empty_or_pasted_rubric_is_refused_with_its_cause() {
    for (text, cause) in [("# Nothing yet.\n", "r.toml is empty"), ("extends = “recursive”", "plain spaces and quotes")]
    {
        assert_refused(folder_with(&[("r.toml", text)]).path(), "rubric show r.toml", "", cause);
    }
}

/// Every key's name, at any depth.
fn gather_keys(value: &toml::Value, keys: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| gather_keys(item, keys));
    for (key, inner) in value.as_table().into_iter().flatten() {
        keys.insert(key.clone());
        gather_keys(inner, keys);
    }
}

#[test]
fn the_reference_has_every_key_and_every_kind_of_case() {
    let mut names = BTreeSet::from(["extends".to_string()]);
    for base in ["prg469", "recursive", "shortest-path"] {
        let folder = folder_with(&[("late.toml", &format!("extends = '{base}'\n{LATE}"))]);
        let shown: toml::Value = toml::from_str(&run_in(folder.path(), "rubric show late.toml", "", 0).0).unwrap();
        gather_keys(&shown, &mut names);
        // Optional keys and the kinds of case are listed by the errors that refuse others.
        let cases = shown["parts"].as_table().unwrap().keys().map(|part| {
            let cases =
                ["tests = 'nonsense'", "nonsense = 1"].map(|it| format!("cases = [{{ size = [11, 21], {it} }}]"));
            let others = ["nonsense = 1", "answer = 'nonsense'", "arguments = ['nonsense']"].map(String::from);
            cases.into_iter().chain(others).map(move |line| format!("parts.{part}.{line}"))
        });
        for line in cases.flatten().chain(
            [
                "nonsense = 1",
                "late.nonsense = 1",
                "settings.nonsense = 1",
                "maze.nonsense = 1",
                "build.nonsense = 1",
                "programs.p.nonsense = 1",
            ]
            .map(String::from),
        ) {
            fs::write(folder.path().join("r.toml"), format!("extends = '{base}'\n{line}")).unwrap();
            let (_, error) = run_in(folder.path(), "rubric show r.toml", "", 2);
            let listed = error.split_once("expected one of ").map_or("", |(_, listed)| listed.trim());
            names.extend(listed.split_terminator(", ").map(|name| name.trim_matches('`').to_string()));
        }
    }
    assert!(
        ["fixtures", "cap_percent", "doubled-row", "step-up"].iter().all(|name| names.contains(*name)),
        "{names:?}"
    );
    let page = read("docs/rubric.md") + &read("docs/built-ins.md");
    let explained =
        |name: &&String| page.lines().any(|line| line.starts_with(['|', '#']) && line.contains(&format!("`{name}`")));
    assert_eq!(names.iter().filter(|name| !explained(name)).collect::<Vec<_>>(), Vec::<&String>::new());
}
