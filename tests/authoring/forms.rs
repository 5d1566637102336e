//! Each form of answer, and each way of writing a maze, from a rubric alone.

use crate::course_folder::CourseFolder;

const SEARCH: &str = "
def search(is_open, size, start, goal):
    paths = {start: ''} if is_open(*start) else {}
    for row, col in (todo := list(paths)):
        for letter, step in zip('NSWE', [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]):
            if 0 <= step[0] < size[0] and 0 <= step[1] < size[1] and is_open(*step) and step not in paths:
                paths[step] = paths[row, col] + letter
                todo.append(step)
    return paths.get(goal)
";

fn course(maze: &str, part: &str, model: &str) -> CourseFolder {
    let rubric = format!(
        "extends = 'blank'\nseed = 5\n[maze]\n{maze}\n[parts.one]\nid = 'A'\ntitle = 'One'\nfunction = 'f'\n{part}"
    );
    let course = CourseFolder::with(&[("rubric.toml", &rubric), ("model.py", model)]);
    course.run("rubric check rubric.toml", 0);
    course
}

#[test]
fn moves_through_a_matrix_of_numbers_from_corner_to_corner() {
    let model = format!(
        "{SEARCH}\ndef f(m, rows, cols):\n    return search(lambda r, c: m[r][c] == 1, (rows, cols), (0, 0), (rows - 1, cols - 1))\n"
    );
    let part = "arguments = ['grid', 'rows', 'cols']\nanswer = 'moves'\nletters = { up = 'N', down = 'S', left = 'W', right = 'E' }\n\
                marks = { interface = 10, legal = 60, no-path = 30 }\n\
                cases = [{ size = [7, 9] }, { size = [8, 6] }, { size = [9, 9], tests = 'loops' }, { size = [7, 7], tests = 'blocked-start' }, { size = [7, 7], tests = 'blocked-goal' }]";
    let course = course("encoding = 'numbers'\nwall = 0\nopen = 1\nends = 'corners'", part, &model);
    assert_eq!(course.mark(&model.replace("'NSWE'", "'UDLR'")), (95.0, vec!["path-form".into()]));
    assert_eq!(course.mark(&model.replace("(m, rows, cols)", "(m, cols, rows)")), (95.0, vec!["parameters".into()]));
    assert_eq!(course.mark(&model.replace(" if is_open(*start) else {}", "")), (85.0, vec!["false-path".into()]));
}

#[test]
fn a_truth_that_is_printed_for_ends_that_are_given() {
    let model = format!(
        "{SEARCH}\ndef f(m, a, b):\n    found = search(lambda r, c: m[r][c] != '#', (len(m), len(m[0])), a, b)\n    print('Solvable:', found is not None, 'after 3 tries')\n"
    );
    let part = "arguments = ['strings', 'start', 'goal']\nanswer = 'boolean'\npattern = 'Solvable: (\\w+)'\nmarks = { correct = 10 }\n\
                cases = [{ size = [7, 9] }, { size = [9, 9], tests = 'no-path' }, { size = [9, 7] }, { size = [7, 7], tests = 'no-path' }]";
    let course = course("ends = 'arguments'", part, &model);
    assert_eq!(course.mark("def f(m, a, b):\n    print('Solvable: True')\n"), (0.0, vec!["constant-report".into()]));
}

#[test]
fn a_maze_that_the_student_draws() {
    let model = "import random
def f(width, height):
    grid = [['#'] * width for _ in range(height)]
    for row in range(1, height, 2):
        for col in range(1, width, 2):
            grid[row][col] = '.'
            ways = [(row - 1, col)] * (row > 1) + [(row, col - 1)] * (col > 1)
            for r, c in random.sample(ways, min(len(ways), 1)):
                grid[r][c] = '.'
    grid[1][1], grid[-2][-2] = 'S', 'E'
    return '\\n'.join(map(''.join, grid))
";
    let part = "arguments = ['width', 'height']\nanswer = 'maze-text'\ncases = [{ size = [11, 15] }, { size = [13, 9] }]\n\
                marks = { interface = 10, size = 10, solvable = 20, connected = 20, perfect = 30, varies = 10 }";
    let course = course("", part, model);
    assert_eq!(
        course.mark(&model.replace("min(len(ways), 1)", "min(len(ways), 1 + (row == col == 3))")).1,
        ["maze-has-loops"]
    );
    assert_eq!(course.mark(&model.replace("'.'", "' '")), (95.0, vec!["maze-symbols".into()]));
    assert_eq!(
        course.mark(&model.replace("    grid = [[", "    random.seed(1)\n    grid = [[")),
        (90.0, vec!["same-every-time".into()])
    );
    assert_eq!(course.mark(&model.replace("['#'] * width", "['.'] * width")), (20.0, vec!["not-a-maze".into()]));
}
