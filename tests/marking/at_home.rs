//! Each finding's `reproduce` command shows the failure that the finding speaks of.

use std::fs;
use std::process::{Command, Stdio};

use regex::Regex;
use serde_json::Value;

use crate::labels::{Class, codes, each, shown_case};

/// Stops the student's program as they would with Ctrl-C, and keeps what it printed. Addresses are as low as in the grader.
const LIMITED: &str = r#"limited() {
    (ulimit -t 2; ulimit -f 4000; ulimit -v "$MEMORY"; exec "$@") >printed 2>&1
    echo $? >status
}
gcc() { command gcc -no-pie "$@"; }"#;
/// What a course gives its students.
const GIVEN: [&str; 2] = ["util.py", "game.py"];

/// Whether the command's program ends normally, and all that is printed, in a folder that holds the work.
fn run_at_home(graded: &Value, command: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    for name in GIVEN {
        fs::copy(format!("rubrics/search-problem/{name}"), folder.path().join(name)).unwrap();
    }
    for source in each(graded, "sources") {
        let path = folder.path().join(source["path"].as_str().unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source["text"].as_str().unwrap()).unwrap();
    }
    // Java and the sanitizer reserve more than they use, and have limits of their own.
    let memory = if command.contains("javac") || command.contains("-fsanitize") { "unlimited" } else { "1000000" };
    let command = Regex::new(r"(?m)^(python3|java|\./try_it)\b").unwrap().replace_all(command, "limited $1");
    let limits = [("MEMORY", memory), ("JAVA_TOOL_OPTIONS", "-Xmx256m"), ("ASAN_OPTIONS", "hard_rss_limit_mb=1000")];
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{LIMITED}\n{command}")]).current_dir(&folder).envs(limits).env_remove("DISPLAY");
    let run = shell.stdin(Stdio::null()).output().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let printed = String::from_utf8_lossy(&[run.stderr, read("printed"), run.stdout].concat()).into();
    (read("status") == b"0\n", printed)
}

/// Without the punctuation in which languages differ.
fn squeezed(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric() || "#@*|+".contains(*letter)).collect()
}

fn shows_the_same(graded: &Value, finding: &Value, is_normal: bool, printed: &str) -> bool {
    let case = shown_case(graded, finding).unwrap();
    let uses = |word: &str| each(graded, "sources").any(|source| source["text"].as_str().unwrap().contains(word));
    let is_generator = !finding["reproduce"]["input"].as_str().unwrap().contains('\n');
    let actual = case["actual"].as_str().map(|text| text.trim_start_matches("returned: "));
    match (case["ending"].as_str(), actual, case["picture"]["answer"].as_str()) {
        (Some(ending), ..) => {
            let error = Regex::new(r"\w+(Error|Exception)").unwrap().find(ending);
            !is_normal && error.is_none_or(|error| printed.contains(error.as_str()))
        }
        // Python stops at these faults, which the grader gets past.
        _ if ["mixed-tabs", "python-2"].iter().any(|code| codes(graded).contains(*code)) && !is_normal => true,
        // A maze that is drawn from the clock or an address is another at home, and one in other symbols is shown in the handout's.
        (_, Some(actual), _)
            if is_generator && (uses("srand(") || uses("time.time()")) || finding["code"] == "grid-values" =>
        {
            is_normal && squeezed(printed).len() >= squeezed(actual).len() / 2
        }
        (_, Some(actual), _) => actual.lines().all(|line| squeezed(printed).contains(&squeezed(line))),
        (.., Some(path)) => {
            let moves = Regex::new("North|South|East|West").unwrap().find_iter(printed).count();
            is_normal && (squeezed(printed).contains(&squeezed(path)) || moves + 1 == path.split(' ').count())
        }
        _ => is_normal,
    }
}

pub fn assert_reproduced(class: &Class) {
    let mut report = String::new();
    for (id, graded) in class.iter().filter(|_| cfg!(unix)) {
        for finding in each(graded, "findings").filter(|finding| finding["cases"][0].is_string()) {
            let Some(command) = finding["reproduce"]["command"].as_str() else {
                // A script that the grader fed its own mazes to is flagged, and only the grader can run it so.
                assert_eq!(graded["needs_review"], true, "{id} has no command for {}", finding["message"]);
                continue;
            };
            let (is_normal, printed) = run_at_home(graded, command);
            let needs_a_screen = printed.contains("tkinter");
            if !needs_a_screen && !shows_the_same(graded, finding, is_normal, &printed) {
                let (case, end) = (shown_case(graded, finding).unwrap(), printed.len().saturating_sub(300));
                let printed = &printed[printed.floor_char_boundary(end)..];
                report +=
                    &format!("{id}: {} {} {}, but {printed:?}\n", finding["message"], case["ending"], case["actual"]);
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}
