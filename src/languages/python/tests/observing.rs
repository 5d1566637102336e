//! What a run reports: parameters, touches, lines and values.

use super::*;

fn recording(rows: usize, cols: usize) -> Request {
    watching(true, false, sized(rows, cols))
}

/// Row, column, times and line.
fn touched(seen: &Observation) -> Vec<(i16, i16, u32, usize)> {
    seen.trace
        .touches
        .iter()
        .map(|touch| (touch.row, touch.col, touch.times, seen.trace.sites[&touch.site].line))
        .collect()
}

#[test]
fn parameters_are_named_without_self() {
    let source = "def f(a, /, b=1, *c, d=2): pass
class K:
    def m(self, grid): pass
    @staticmethod
    def s(start): pass";
    let functions = with_session(&[("main.py", source)], |session| session.outline.functions.clone());
    let names: Vec<String> = functions.iter().map(|function| function.parameters.join(" ")).collect();
    assert_eq!(names, ["a b", "grid", "start"]);
}

#[test]
fn a_computed_negative_index_is_recorded_and_a_literal_one_is_not() {
    let source = "def solve(grid):
    r = 0
    for _ in range(3): grid[r - 1][2]
    grid[0][-1]
    grid[-1][1]
    (r, r - 1) in set()";
    let seen = solve(source, &[json!(vec![vec![0; 9]; 8])], recording(8, 9));
    assert_eq!(touched(&seen), [(-1, 2, 3, 3), (7, 1, 1, 5), (0, -1, 1, 6)]);
}

#[test]
fn circling_cuts_short_only_a_run_that_is_known_to_get_nowhere() {
    let source = "def solve(grid):
    for _ in range(2000): grid[1][1]
    grid[2][2]";
    let within = |steps| {
        let request = Request { most_steps: Some(steps), ..recording(8, 9) };
        touched(&solve(source, &[json!(vec![vec![0; 9]; 8])], request))
    };
    assert_eq!(within(4096), [(1, 1, 513, 2)]);
    assert_eq!(within(5120), [(1, 1, 2000, 2), (2, 2, 1, 3)]);
}

#[test]
fn thin_grids_of_any_kind_are_recorded_and_nothing_else_is() {
    let source = "def solve(grid):
    moves, here = [(0, 1), (1, 0), (0, -1)], (0, 0)
    moves[1][0], here[1]
    grid[len(grid) - 1][len(grid[0]) - 1]";
    for (rows, cols) in [(1, 4), (4, 1), (3, 3), (1, 12), (12, 1)] {
        let (numbers, lists) = (json!(vec![vec![1; cols]; rows]), json!(vec![vec!["."; cols]; rows]));
        for grid in [numbers, lists, json!(vec![".".repeat(cols); rows])] {
            let seen = solve(source, std::slice::from_ref(&grid), recording(rows, cols));
            assert_eq!(touched(&seen), [(rows as i16 - 1, cols as i16 - 1, 1, 4)], "{grid}");
        }
    }
}

const LOCATED: &str = "def helper():
    return 1
def solve(n):
    for word in 'ab': print(word, n)
    print(helper())
    if n == 1:
        return helper()
    if n == 2: return
    if n == 3: return solve(1)
if __name__ == '__main__':
    solve(3)
    helper()
    print('end')";

#[test]
fn the_return_and_the_prints_of_a_call_are_located() {
    for record in [false, true] {
        for (n, line) in [(0, None), (1, Some(7)), (2, Some(8)), (3, Some(9))] {
            let seen = solve(LOCATED, &[json!(n)], watching(record, true, sized(9, 9)));
            assert_eq!(seen.origins.returned_at.map(|at| at.line), line);
            assert_eq!(
                (seen.origins.printed[0].at.line, &seen.origins.printed[0].text),
                (4, &format!("a {n}\nb {n}\n"))
            );
        }
    }
    let plain = solve(LOCATED, &[json!(1)], sized(9, 9));
    assert!(plain.origins.returned_at.is_none() && plain.origins.printed.is_empty());
}

#[test]
fn a_whole_program_is_located_too() {
    let seen = run_program(&[("main.py", LOCATED)], watching(true, true, sized(9, 9)));
    assert_eq!(seen.origins.returned_at.unwrap().line, 9);
    assert_eq!(seen.origins.printed.iter().map(|printed| printed.at.line).collect::<Vec<_>>(), [4, 5, 4, 5, 13]);
}

#[test]
fn a_call_that_does_not_fit_is_ours() {
    let source = "def solve(a):\n    len(a, a)";
    let ending = |arguments: &[Value]| solve(source, arguments, sized(9, 9)).ending;
    assert!(matches!(ending(&[]), Termination::Raised { cause: Cause::Call, at: None, .. }));
    assert!(matches!(ending(&[json!(1)]), Termination::Raised { cause: Cause::Bug, at: Some(_), .. }));
}

#[test]
fn values_keep_their_meaning() {
    let source = "from collections import namedtuple\ndef solve(text): return eval(text)";
    for (text, value) in [
        ("frozenset([(1, 2)])", json!({ "<type>": "set", "<items>": [[1, 2]] })),
        ("namedtuple('P', 'r c')(1, 2)", json!([1, 2])),
        ("[float('inf')]", json!([{ "<type>": "inf" }])),
        ("[(1, 2)] * 2000", json!(vec![[1, 2]; 2000])),
        ("[0] * 10**6", json!({ "<type>": "list", "<huge>": true })),
        ("[set()] * 20_000", json!({ "<type>": "list", "<huge>": true })),
        ("10**99", json!({ "<type>": "int", "<huge>": true })),
    ] {
        assert_eq!(solve(source, &[json!(text)], sized(9, 9)).value(), &value, "{text}");
    }
}
