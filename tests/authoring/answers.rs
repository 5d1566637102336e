//! The answers and mazes that particular handouts have: walks, marks beside a truth, refusals, and odd mazes.

use crate::course_folder::{CourseFolder, assert_marked, edited};
use crate::tools::has;

/// `top` holds top-level keys, and `part` the rest of part A.
fn course(top: &str, part: &str, model: &str) -> CourseFolder {
    let rubric = format!("extends = 'blank'\nseed = 5\n{top}\n[parts.a]\nid = 'A'\ntitle = 'A'\n{part}\n");
    CourseFolder::with(&[("rubric.toml", &rubric), ("model.py", model)])
}

const WALK: &str = "def walk(grid):
    r, c = next((r, row.index('S')) for r, row in enumerate(grid) if 'S' in row)
    dr, dc, squares = 0, 1, [(r, c)]
    while grid[r][c] != 'E':
        dr, dc = dc, -dr
        while grid[r + dr][c + dc] == '#':
            dr, dc = -dc, dr
        r, c = r + dr, c + dc
        squares.append((r, c))
    return squares
";

#[test]
fn a_returned_walk_keeps_its_dead_ends() {
    let part = "function = 'walk'\nanswer = 'walk'\nmarks = { legal = 5, follows-wall = 5 }\n\
        cases = [{ maze = \"#####\\n#S.E#\\n##.##\\n#####\" }]";
    let course = course("", part, WALK);
    course.write("class/right.py", WALK);
    course.write("class/short_cut.py", &edited(WALK, "return squares", "return [(1, 1), (1, 2), (1, 3)]"));
    course.write("class/jumps_back.py", &edited(WALK, "return squares", "return list(dict.fromkeys(squares))"));
    let class = course.grade();
    assert_marked(&class["right"], 10.0, &[]);
    assert_marked(&class["short_cut"], 7.5, &[("leaves-wall", "")]);
    assert_eq!(class["jumps_back"]["findings"][0]["code"], "keeps-dead-ends");
}

#[test]
fn a_walk_is_read_from_its_pictures() {
    let course = CourseFolder::copy_of("rubrics/examples/wall-follower");
    let model = course.read("model.py");
    let shows = "print(\"\\n\".join(\" \".join(line) for line in maze), end=\"\\n\\n\")";
    course.write("class/rubs_out.py", &edited(&model, shows, &format!("{shows}\n        maze[row][col] = '.'")));
    course.write("class/waits.py", &edited(&model, shows, &format!("{shows}\n        input('Press Enter to go on')")));
    course.write("class/at_the_end.py", &edited(&model, shows, &format!("col == 11 and {shows}")));
    course.write("class/crashes.py", &edited(&model, shows, &format!("{shows}\n        maze[row + 2]")));
    let class = course.grade();
    assert_marked(&class["rubs_out"], 100.0, &[]);
    assert_marked(&class["waits"], 100.0, &[]);
    assert_marked(&class["at_the_end"], 90.0, &[("moves-not-shown", "")]);
    assert_marked(&class["crashes"], 32.34, &[("crash", "row + 2")]);
}

const MARKS: &str = "def go(grid, r=0, c=0):
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] != 1:
        return False
    grid[r][c] = 3
    done = (r, c) == (len(grid) - 1, len(grid[0]) - 1)
    if done or go(grid, r + 1, c) or go(grid, r, c + 1) or go(grid, r - 1, c) or go(grid, r, c - 1):
        grid[r][c] = 7
        return True
    return False
";
const MARKS_IN_C: &str = "static int from(int rows, int cols, int grid[][16], int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] != 1) return 0;
    grid[r][c] = 3;
    int done = r == rows - 1 && c == cols - 1;
    for (int way = 0; way < 4 && !done; way++) done = from(rows, cols, grid, r + (way == 0) - (way == 1), c + (way == 2) - (way == 3));
    if (done) grid[r][c] = 7;
    return done;
}
int go(int rows, int cols, int grid[][16]) { return from(rows, cols, grid, 0, 0); }
";
const NUMBERS: &str =
    "languages = ['python', 'c']\nmaze = { encoding = 'numbers', wall = 0, open = 1, ends = 'corners' }";
const CASES: &str = "function = 'go'\ncases = [{ size = [7, 9], tests = 'one-route' }, { size = [15, 15], tests = 'one-route' }, { size = [7, 9], tests = 'no-path' }]";

#[test]
fn a_path_is_read_from_marks_beside_a_truth() {
    let part =
        format!("{CASES}\nanswer = 'marks'\nmark = 7\ntried = 3\nmarks = {{ interface = 2, legal = 5, no-path = 3 }}");
    let course = course(NUMBERS, &part, MARKS);
    course.write("class/right.py", MARKS);
    course.write("class/marks_all.py", &edited(MARKS, "= 3", "= 7"));
    let has_c = has("gcc", "marks in C");
    if has_c {
        course.write("class/in_c.c", MARKS_IN_C);
    }
    let class = course.grade();
    assert_marked(&class["right"], 10.0, &[]);
    assert_eq!(class["marks_all"]["findings"][0]["code"], "keeps-dead-ends");
    if has_c {
        assert_marked(&class["in_c"], 10.0, &[]);
    }
}

#[test]
fn the_squares_that_were_tried_may_have_marks_of_their_own() {
    let course = course(NUMBERS, &format!("{CASES}\nanswer = 'boolean'\nmarks = {{ correct = 6, tried = 3 }}"), MARKS);
    course.write("class/right.py", MARKS);
    let on_a_copy =
        format!("{}def go(grid):\n    return search([row[:] for row in grid])\n", MARKS.replace("go(", "search("));
    course.write("class/copies.py", &on_a_copy);
    let class = course.grade();
    assert_marked(&class["right"], 9.0, &[]);
    assert_marked(&class["copies"], 6.0, &[("squares-not-marked", "")]);
}

const CHECKS: &str = "import sys
rows = sys.stdin.read().split()
if len(set(map(len, rows))) != 1 or ''.join(rows).count('S') != 1:
    print('Error: not a maze')
    sys.exit(3)
print('fine')
";

#[test]
fn a_bad_maze_must_be_refused_and_a_good_one_must_not() {
    let part = "program = 'read'\nanswer = 'refusal'\npattern = '^Error'\nexit_code = 3\nmarks.refuses = 8\n\
        cases = [{ maze = \"S.\\n.\", bad = true, title = 'a short row' }, { maze = '..E', bad = true, title = 'no start' }]";
    let course = course("programs.read.stdin = '{maze}'", part, CHECKS);
    course.write("class/right.py", CHECKS);
    course.write("class/ignores_rows.py", &edited(CHECKS, "len(set(map(len, rows))) != 1 or ", ""));
    course.write("class/exits_with_0.py", &edited(CHECKS, "exit(3)", "exit()"));
    course.write("class/refuses_all.py", &edited(CHECKS, "if len", "if True or len"));
    course.write("class/crashes.py", "rows = open(0).read().split()\nprint(rows[0].index('S'), rows[1][1])\n");
    let class = course.grade();
    assert_marked(&class["right"], 8.0, &[]);
    assert_marked(&class["ignores_rows"], 4.0, &[("accepts-bad-maze", "")]);
    assert_marked(&class["exits_with_0"], 4.0, &[("accepts-bad-maze", "")]);
    assert_marked(&class["refuses_all"], 0.0, &[("refuses-good-maze", "")]);
    assert_eq!(class["crashes"]["score"], 0.0);
}

#[test]
fn a_maze_of_one_square_takes_no_moves() {
    let model = "def solve(grid, start, goal):\n    return 'R' * (goal[1] - start[1]) + 'L' * (start[1] - goal[1])\n";
    let part = "function = 'solve'\narguments = ['grid', 'start', 'goal']\nanswer = 'moves'\nmarks.legal = 4\n\
        cases = [{ size = [1, 1] }, { size = [1, 9], tests = 'one-row' }]";
    let course = course("maze.ends = 'arguments'", part, model);
    assert_eq!(course.mark(model).0, 4.0);
    assert_eq!(course.mark(&edited(model, "start[1] - goal[1])", "start[1] - goal[1]) or None")).0, 2.0);
}

#[test]
fn several_symbols_draw_the_walls() {
    let part = "function = 'solve'\nanswer = 'squares'\nmarks.legal = 1\ncases = [{ size = [5, 7] }, { maze = \"-S|\\n+E+\" }]";
    let course = course("maze = { wall = ['+', '-', '|'], border = 'always' }", part, "");
    course.run("fixtures --rubric rubric.toml --out set", 0);
    let drawn = course.read("set/A1.txt");
    assert!(drawn.starts_with("+-") && drawn.lines().nth(1).unwrap().starts_with('|'), "{drawn}");
    assert_eq!(course.read("set/A2.txt"), "-S|\n+E+\n");
}

#[test]
fn prg469_is_marked_at_15_to_25_columns() {
    let cases = "[{ size = [15, 15] }, { size = [18, 16] }, { size = [21, 25] }]";
    let parts = ["generate", "matrix", "traverse"].map(|part| format!("parts.{part}.cases = {cases}\n")).concat();
    let course =
        CourseFolder::with(&[("rubric.toml", &format!("seed = 5\nsettings.program_size = [15, 17]\n{parts}"))]);
    assert!(course.run("rubric check rubric.toml", 0).0.contains("a model solution gets 100 / 100, on 5 seeds"));
}
