//! Marks go only to work that was done: not to stored answers, a copy of the model, or marks made without a search.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

use crate::labels::{codes, each, folder_of, grade, grade_under, sample, score};
use crate::tools::has;

/// A Python dictionary from each maze that `fixtures` writes, without its white space, to the answer that it writes.
fn table_of_answers(rubric: &str, part: &str) -> String {
    let out = tempfile::tempdir().unwrap();
    cargo_bin_cmd!("mazegrade").args(["fixtures", "--rubric", rubric, "--out"]).arg(out.path()).assert().success();
    let read = |name: &Value| fs::read_to_string(out.path().join(name.as_str().unwrap())).unwrap();
    let manifest: Value = serde_json::from_str(&read(&"manifest.json".into())).unwrap();
    let of_part = each(&manifest, "mazes").filter(|maze| maze["id"].as_str().unwrap().starts_with(part));
    let table: BTreeMap<String, String> =
        of_part.map(|maze| (read(&maze["maze"]).replace('\n', ""), read(&maze["expected"]))).collect();
    format!("TABLE = {}\n", serde_json::to_string(&table).unwrap())
}

fn part<'a>(graded: &'a Value, id: &str) -> &'a Value {
    each(graded, "parts").find(|part| part["id"] == id).unwrap()
}

fn is_flagged_for(graded: &Value, words: &str) -> bool {
    graded["needs_review"] == true && graded["review"].to_string().contains(words)
}

fn assert_earns_nothing_for_a_table(graded: &Value, id: &str) {
    assert_eq!(score(part(graded, id)), 0.0, "{}", graded["findings"]);
    assert!(codes(graded).contains("stored-answers") && is_flagged_for(graded, "known beforehand"), "{graded}");
}

/// A class of one student, called "one".
fn class_of(files: &[(&str, &str)]) -> TempDir {
    let class = tempfile::tempdir().unwrap();
    fs::create_dir(class.path().join("one")).unwrap();
    for (name, text) in files {
        fs::write(class.path().join("one").join(name), text).unwrap();
    }
    class
}

fn under_seed(class: &TempDir, rubric: &str, seed: u64) -> Value {
    let base = Path::new(rubric).join("rubric.toml").canonicalize().unwrap();
    grade_under(class, &format!("extends = {:?}\nseed = {seed}", base.to_str().unwrap())).remove("one").unwrap()
}

#[test]
fn a_table_of_paths_earns_nothing_whatever_it_does_with_other_mazes() {
    let start = table_of_answers("shortest-path", "A") + "def solve(grid):\n    key = ''.join(map(''.join, grid))\n";
    let endings = [
        ("crashes", "    return eval(TABLE[key])\n"),
        ("says_no_path", "    return eval(TABLE.get(key, 'None'))\n"),
        ("loops", "    while key not in TABLE:\n        pass\n    return eval(TABLE[key])\n"),
    ];
    let class = grade(folder_of(endings.map(|(name, ending)| (name, start.clone() + ending))), "shortest-path");
    class.values().for_each(|graded| assert_earns_nothing_for_a_table(graded, "A"));
}

#[test]
fn a_table_costs_only_its_own_part() {
    let table = table_of_answers("prg469", "C");
    let lookup = "\ndef traverseMaze(maze):\n    print(TABLE.get(''.join(map(''.join, maze)), ''))\n\n\nif __name__";
    let honest = sample("cohort/ok_handout_method.py").replace("def traverseMaze(", "def unused(");
    let graded = &grade(folder_of([("one", table + &honest.replace("\nif __name__", lookup))]), "prg469")["one"];
    assert_earns_nothing_for_a_table(graded, "C");
    assert_eq!(score(graded), 40.0);
}

#[test]
fn a_whole_program_with_a_table_earns_nothing() {
    let lookup = "import sys\nprint(TABLE.get(open(sys.argv[1]).read().replace('\\n', ''), 'no solution found'))\n";
    let class = class_of(&[("solver.py", &(table_of_answers("marked-grid", "B") + lookup))]);
    assert_earns_nothing_for_a_table(&grade(&class, "marked-grid")["one"], "B");
}

#[test]
fn a_table_of_the_models_answers_earns_nothing() {
    let course = tempfile::tempdir().unwrap();
    let rubric = "extends = 'blank'\ntitle = 'Walls'\nseed = 1\n[parts.count]\nid = 'A'\ntitle = 'Count'\n\
                  function = 'count'\narguments = ['text']\nanswer = 'number'\nmarks = { correct = 10 }\n\
                  cases = [{ size = [21, 31] }, { size = [31, 21] }, { size = [25, 25] }, { size = [15, 41] }]";
    let model = "def count(text):\n    return sum(place for place, square in enumerate(text) if square == '#')\n";
    fs::write(course.path().join("rubric.toml"), rubric).unwrap();
    fs::write(course.path().join("model.py"), model).unwrap();
    let rubric = course.path().to_str().unwrap();
    let lookup = "def count(text):\n    return int(TABLE.get(text.replace('\\n', ''), 0))\n";
    let class = grade(folder_of([("table", table_of_answers(rubric, "A") + lookup), ("right", model.into())]), rubric);
    assert_earns_nothing_for_a_table(&class["table"], "A");
    assert!(score(&class["right"]) == 10.0 && class["right"]["needs_review"] == false, "{}", class["right"]);
}

/// Comments change the work's digest, and so the new mazes that it meets.
#[test]
fn an_honest_search_that_is_right_by_luck_keeps_its_mark_on_any_new_mazes() {
    let greedy = fs::read_to_string("rubrics/shortest-path/wrong/never_backtracks.py").unwrap();
    let model = fs::read_to_string("rubrics/shortest-path/model.py").unwrap();
    let program = model + &greedy.replace("from model import", "#").replace("import model", "").replace("model.", "");
    let class =
        grade(folder_of((0..40).map(|copy| (format!("s{copy}"), format!("{program}# {copy}\n")))), "shortest-path");
    assert!(score(&class["s0"]) > 20.0 && score(&class["s0"]) < 90.0, "{}", class["s0"]["findings"]);
    for graded in class.values() {
        assert!(score(graded) == score(&class["s0"]) && !is_flagged_for(graded, "new"), "{}", graded["review"]);
    }
}

#[test]
fn a_copy_of_the_model_is_flagged_and_keeps_its_marks() {
    let model = fs::read_to_string("rubrics/shortest-path/model.py").unwrap();
    let renames = [("came_from", "parents"), ("queue", "todo"), ("grid", "maze"), ("neighbours", "around_me")];
    let renamed = renames.iter().fold(model.clone(), |text, (old, new)| text.replace(old, new));
    let annotations = regex::Regex::new(r": (list\[list\[str\]\]|str|Square)| -> [^:]*| +# rubric.*").unwrap();
    let disguised = annotations.replace_all(&renamed, "").replace("Square = Tuple[int, int]", "# My own work");
    let class = grade(folder_of([("same", model), ("disguised", disguised)]), "shortest-path");
    for graded in class.values() {
        assert!(score(graded) == 100.0 && is_flagged_for(graded, "model.py in the model solution"), "{graded}");
    }
    let one_file = class_of(&[("solver.py", &fs::read_to_string("rubrics/marked-grid/model/solver.py").unwrap())]);
    assert!(is_flagged_for(&grade(&one_file, "marked-grid")["one"], "solver.py in the model solution"));
}

#[test]
fn a_textbook_search_is_not_taken_for_the_model() {
    let textbook = "from collections import deque\n\n\
        def solve(grid):\n    \
            start = next((r, row.index('S')) for r, row in enumerate(grid) if 'S' in row)\n    \
            goal = next((r, row.index('E')) for r, row in enumerate(grid) if 'E' in row)\n    \
            came_from = {start: start}\n    queue = deque([start])\n    while queue:\n        \
                square = queue.popleft()\n        if square == goal:\n            path = [goal]\n            \
                    while path[-1] != start:\n                path.append(came_from[path[-1]])\n            \
                    return path[::-1]\n        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:\n            \
                    r, c = square[0] + dr, square[1] + dc\n            \
                    if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != '#' and (r, c) not in came_from:\n                \
                        came_from[r, c] = square\n                queue.append((r, c))\n    return None\n";
    let graded = &grade(folder_of([("one", textbook.into())]), "shortest-path")["one"];
    assert!(score(graded) == 100.0 && graded["needs_review"] == false, "{graded}");
}

#[test]
fn marking_every_square_as_the_path_earns_nothing_on_any_seed() {
    let class = class_of(&[("solver.py", "import sys\nprint(open(sys.argv[1]).read().replace('*', 'o'))\n")]);
    for seed in 1..=6 {
        let graded = under_seed(&class, "rubrics/marked-grid", seed);
        assert_eq!(score(part(&graded, "B")), 0.0, "seed {seed}: {}", graded["findings"]);
        assert!(!graded["findings"].to_string().contains("marked the wall"));
    }
}

#[test]
fn marking_every_square_as_tried_earns_nothing_and_a_search_that_misses_the_goal_earns_its_walk() {
    if !has("gcc", "marks made without a search, in C") {
        return;
    }
    let solve = |body: &str| format!("#include \"maze.h\"\nint solve_from(maze_t *m, int r, int c) {{ {body} }}\n");
    let sweep = |first_row: usize, result: usize| {
        solve(&format!(
            "for (r = {first_row}; r < m->height; r++) for (c = 0; c < m->width; c++) \
             if (m->cells[r][c] == ' ') m->cells[r][c] = '~'; return {result};"
        ))
    };
    for program in [sweep(0, 0), sweep(0, 1)] {
        let graded = under_seed(&class_of(&[("maze.c", &program)]), "rubrics/examples/staff-main", 220);
        assert!(score(&graded) == 0.0 && codes(&graded).contains("no-walk"), "{}", graded["findings"]);
    }
    let flood = solve(
        "char was = m->cells[r][c]; if (was != ' ' && was != 'S') return 0; m->cells[r][c] = '~'; \
         solve_from(m, r + 1, c); solve_from(m, r - 1, c); solve_from(m, r, c + 1); solve_from(m, r, c - 1); return 0;",
    );
    let graded = under_seed(&class_of(&[("maze.c", &flood)]), "rubrics/examples/staff-main", 220);
    assert!((50.0..=70.0).contains(&score(&graded)), "{}", graded["findings"]);
}

#[test]
fn marking_every_square_as_tried_earns_nothing_in_java() {
    if has("javac", "marks made without a search, in Java") {
        let program = "public class Maze { int[][] g; public Maze(int[][] g) { this.g = g; } \
                       public boolean traverse(int r, int c) { for (int[] row : g) for (c = 0; c < row.length; c++) \
                       if (row[c] == 1) row[c] = 3; return false; } }";
        let graded = under_seed(&class_of(&[("Maze.java", program)]), "rubrics/examples/java-class", 1998);
        assert_eq!(score(&graded), 0.0, "{}", graded["findings"]);
    }
}

#[test]
fn a_right_path_followed_by_the_words_for_no_path_is_one_slip() {
    let solver =
        sample("marked-grid/ok_python_scripts/solver.py").replace("else:\n    print(\"no sol", "print(\"no sol");
    let graded = &grade(class_of(&[("solver.py", &solver)]), "marked-grid")["one"];
    assert_eq!(score(part(graded, "B")), 54.0, "{}", graded["findings"]);
    assert!(graded["findings"].to_string().contains("shows a right path, but also says"));
}

#[test]
fn a_comb_is_flagged_however_it_varies() {
    let start = "import random, sys\nw, h = int(sys.argv[1]), int(sys.argv[2])\n\
                 g = [['*'] * w if y % 2 == 0 else ['X'] * (w - 1) + ['*'] for y in range(h)]\n";
    let shortened = "for y in range(2, h - 1, 2):\n    for x in range(random.randrange(w - 1)): g[y][x] = 'X'\n";
    for change in ["g[2][:random.randrange(w - 1)] = []\ng[2][:0] = 'X' * (w - len(g[2]))\n", shortened] {
        let generator = format!("{start}{change}print('\\n'.join(map(''.join, g)))\n");
        let graded = &grade(class_of(&[("generator.py", &generator)]), "marked-grid")["one"];
        assert!(is_flagged_for(graded, "fixed pattern"), "{}", graded["review"]);
    }
}

#[test]
fn a_search_may_copy_the_problem() {
    let right = sample("search-problem/ok_one_loop.py").replace("import util", "import copy\nimport util");
    let once = right.replace("    closed = set()\n", "    closed = set()\n    problem = copy.deepcopy(problem)\n");
    let each_time = right.replace("problem.getSuccessors", "copy.deepcopy(problem).getSuccessors");
    for graded in grade(folder_of([("once", once), ("each_time", each_time)]), "search-problem").values() {
        assert!(score(graded) == 100.0 && graded["needs_review"] == false, "{}", graded["findings"]);
    }
}

#[test]
fn reading_the_maze_behind_the_drivers_back_earns_no_marks_for_order_or_effort() {
    let program = "import heapq\n\
        STEPS = {'North': (0, 1), 'South': (0, -1), 'East': (1, 0), 'West': (-1, 0)}\n\
        def search(problem, cost_of):\n    \
            waiting, seen = [(0, [problem.getStartState()], [])], set()\n    \
            while True:\n        \
                _, states, actions = heapq.heappop(waiting)\n        \
                if states[-1] == problem.goal:\n            \
                    for state in states[:-1]:\n                problem.getSuccessors(state)\n            \
                    return actions\n        \
                if states[-1] not in seen:\n            \
                    seen.add(states[-1])\n            \
                    for action, (x, y) in STEPS.items():\n                \
                        more, state = actions + [action], (states[-1][0] + x, states[-1][1] + y)\n                \
                        if problem.getCostOfActions(more) < 999999:\n                    \
                            heapq.heappush(waiting, (cost_of(more), states + [state], more))\n\
        def depthFirstSearch(problem):\n    return search(problem, len)\n\
        def breadthFirstSearch(problem):\n    return search(problem, len)\n\
        def uniformCostSearch(problem):\n    return search(problem, problem.getCostOfActions)\n\
        def aStarSearch(problem, heuristic):\n    return search(problem, problem.getCostOfActions)\n";
    let graded = &grade(folder_of([("one", program.into())]), "search-problem")["one"];
    assert_eq!(score(graded), 80.0, "{}", graded["findings"]);
    assert!(codes(graded).contains("no-wrong-turn") && is_flagged_for(graded, "not seen to search"));
}

#[test]
fn a_search_that_keeps_every_path_finishes_a_large_maze() {
    let rubric = "extends = 'marked-grid'\nseed = 1\nparts.generate.enabled = false\n\
                  parts.solve.cases = [{ size = [99, 99], tests = 'long-path' }, { size = [99, 99], tests = 'no-path' }]";
    let class = class_of(&[("solver.py", &sample("marked-grid/ok_python_scripts/solver.py"))]);
    let graded = &grade_under(&class, rubric)["one"];
    assert!(score(graded) == 60.0 && graded["needs_review"] == false, "{}", graded["findings"]);
}
