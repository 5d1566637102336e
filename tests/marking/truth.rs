//! What is said of a program is what was seen of it, and a doubt is a flag.

use serde_json::Value;

use crate::labels::{Class, assert_as_labelled, codes, each, folder_of, grade, sample, score, table};

const CORRECT: &str = "cohort/ok_handout_method.py";

fn part(class: &Class, id: &str, index: usize) -> f64 {
    score(&class[id]["parts"][index])
}

fn finding<'a>(graded: &'a Value, code: &str) -> &'a Value {
    each(graded, "findings").find(|it| it["code"] == code).unwrap_or_else(|| panic!("no {code} in {:?}", codes(graded)))
}

fn marked(source: String, rubric: &str) -> Value {
    grade(folder_of([("one", source)]), rubric).remove("one").unwrap()
}

/// The correct program, with `traverseMaze` wrapped by `body`, where `right` is the function as it was.
fn with_search(body: &str) -> String {
    let source = sample(CORRECT).replace("def traverseMaze(", "def right(");
    source.replace("\nif __name__", &format!("\ndef traverseMaze(maze):\n{body}\n\n\nif __name__"))
}

#[test]
fn an_honest_attempt_outranks_an_empty_one() {
    let class = grade("tests/samples/prg469-habits", "prg469");
    assert_as_labelled("prg469-habits", &class, &table("prg469-habits"));
    for idle in ["looks_goal_up", "ignores_walls_and_spins"] {
        assert!(part(&class, idle, 2) < part(&class, "stops_at_first_dead_end", 2), "{idle}");
    }
    assert!(part(&class, "generates_noise", 0) < part(&class, "generates_a_box", 0));
}

#[test]
fn a_maze_in_another_form_is_marked_as_a_maze() {
    let class = grade("tests/samples/recursive-habits", "recursive");
    assert_as_labelled("recursive-habits", &class, &table("recursive-habits"));
    assert!(score(&class["never_recurses"]) < score(&class["divides_with_one_slash"]));
}

#[test]
fn a_generator_at_double_width_is_charged_once() {
    let source = sample(CORRECT).replace("def mazeGen(", "def narrow(");
    let wide = "\ndef mazeGen(rows, cols):\n    twice = {'@': '@ ', '#': '# ', '\\n': '\\n'}\n    \
                return ''.join(twice.get(it, it * 2) for it in narrow(rows, cols))\n\n\nif __name__";
    let graded = marked(source.replace("\nif __name__", wide), "prg469");
    assert!((17.0..20.0).contains(&score(&graded["parts"][0])), "{}", graded["findings"]);
    assert_eq!(each(&graded, "findings").filter(|it| it["part"] == "A").count(), 1, "{}", graded["findings"]);
}

#[test]
fn an_empty_file_is_told_so_and_a_long_one_that_earns_nothing_is_flagged() {
    let long = (0..40).map(|line| format!("value{line} = {line}\n")).collect();
    let class = grade(folder_of([("blank", " \n\n".into()), ("long", long), ("short", "x = 1".into())]), "prg469");
    assert_eq!(Vec::from_iter(codes(&class["blank"])), ["empty-file"]);
    assert_eq!(class.values().map(|it| it["needs_review"] == true).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_huge_return_value_is_called_that() {
    let graded = marked(with_search("    return 'x' * 50_000_000"), "prg469");
    let said = graded["findings"].to_string() + &graded["review"].to_string();
    assert!(said.contains("too large") && !said.contains("interfere"), "{said}");
}

#[test]
fn a_syntax_error_names_the_python_that_found_it() {
    let graded = marked(sample(CORRECT).replace("def traverseMaze(", "def traverseMaze(("), "prg469");
    assert!(finding(&graded, "syntax-error")["message"].as_str().unwrap().contains("Python 3."));
}

#[test]
fn a_wrong_value_points_at_the_line_that_printed_it() {
    let body = "    a, b = len(maze) - 2, len(maze[0]) - 2\n    print(f'maze dimensions: ({a}x{b})')\n    \
                print(f'found # at coords: ({b}, {a}) path: N')\n    print(f'total searches: ({a}/{b}) 1% of maze')";
    let quietly = "    import contextlib\n    with contextlib.redirect_stdout(None):\n        right(maze)";
    let graded = marked(with_search(&format!("{quietly}\n{body}")), "prg469");
    for (code, text) in [("dimensions", "dimensions"), ("coordinates", "coords"), ("search-count", "searches")] {
        let line = finding(&graded, code)["location"]["text"].as_str().unwrap();
        assert!(line.contains("print(") && line.contains(text), "{code} points at {line}");
    }
}

#[test]
fn a_crash_that_follows_from_an_earlier_part_is_not_blamed_on_its_line() {
    let source = sample(CORRECT).replace("def createMazeMatrix(", "def unused(");
    let empty = "\ndef createMazeMatrix(maze, rows, cols):\n    return []\n\n\nif __name__";
    let graded = marked(source.replace("\nif __name__", empty), "prg469");
    let in_search: Vec<&Value> = each(&graded, "findings").filter(|it| it["part"] == "C").collect();
    assert!(score(&graded["parts"][2]) >= 57.0 && in_search.iter().all(|it| it["location"].is_null()), "{in_search:?}");
}

#[test]
fn a_search_with_other_names_for_everything_is_found_and_flagged() {
    let source = "def ruta(plano, desde, hasta):\n    cola, antes = [desde], {desde: None}\n    for f, c in cola:\n        \
                  for p in (f + 1, c), (f - 1, c), (f, c + 1), (f, c - 1):\n            \
                  if 0 <= p[0] < len(plano) and 0 <= p[1] < len(plano[0]) and plano[p[0]][p[1]] != '#' and p not in antes:\n                \
                  antes[p] = f, c\n                cola.append(p)\n    \
                  if hasta in antes:\n        ida = [hasta]\n        while antes[ida[0]]:\n            \
                  ida.insert(0, antes[ida[0]])\n        return ida\n";
    let graded = marked(source.into(), "shortest-path");
    assert_eq!(Vec::from_iter(codes(&graded)), ["function-name", "parameters"]);
    assert!(score(&graded) >= 90.0 && graded["needs_review"] == true);
}

#[test]
fn a_walk_is_kept_in_the_order_that_the_program_took() {
    let body = "    todo, seen = [(1, 0)], []\n    for r, c in todo:\n        seen.append(f'{r},{c}')\n        \
                if maze[r][c] == '#':\n            raise ValueError(' '.join(seen))\n        \
                todo += [it for it in ((r + 1, c), (r, c + 1)) if maze[it[0]][it[1]] in ' #' and it not in todo]";
    let graded = marked(with_search(body), "prg469");
    let crash = finding(&graded, "crash");
    let (walk, message) = (crash["smallest"]["picture"]["walk"].as_str().unwrap(), crash["message"].as_str().unwrap());
    assert!(walk.len() > 15 && message.contains(&format!("ValueError: {walk}.")), "{walk} is not in {message}");
}

/// Reads the snapshots, which the other tests hold to what the grader gives.
#[test]
fn few_correct_programs_are_flagged() {
    let sets =
        ["cohort", "prg469", "prg469-mutants", "prg469-habits", "recursive", "recursive-mutants", "shortest-path"];
    let read = |set| std::fs::read_to_string(format!("tests/marking/snapshots/{set}.snap")).unwrap();
    let snapshots = sets.map(read).concat();
    let total = |line: &str| line.split(' ').filter_map(|word| word.parse::<f64>().ok()).sum::<f64>();
    let correct: Vec<&str> = snapshots.lines().filter(|line| total(line) == 100.0).collect();
    let flagged: Vec<&&str> = correct.iter().filter(|line| line.contains("FLAGGED")).collect();
    assert!(correct.len() >= 50 && flagged.len() * 50 <= correct.len(), "{flagged:?} of {}", correct.len());
}
