//! Slow searches finish, and endless ones are stopped early.

use super::*;

const ROOM: &str = "from collections import deque
def near(square, n):
    r, c = square
    return [(a, b) for a, b in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)) if 0 <= a < n and 0 <= b < n]
";

/// A corridor that winds through the grid, listed from its far end.
const WINDING: &str = "def solve(n):
    way = [(r, c if r % 2 else n - 1 - c) for r in range(n) for c in range(n)]
    edges = list(zip(way[1:], way))
";

fn in_a_room(source: &str, side: usize) -> Observation {
    solve(&format!("{ROOM}{source}"), &[json!(side)], sized(side, side))
}

#[test]
fn a_search_that_marks_squares_as_they_leave_the_queue_finishes() {
    let search = "def solve(n):
    queue, seen = deque([((0, 0), 0)]), set()
    while queue:
        square, far = queue.popleft()
        if square == (n - 1, n - 1): return far
        seen.add(square)
        for step in near(square, n):
            if step not in seen: queue.append((step, far + 1))";
    let seen = in_a_room(search, 11);
    assert_eq!(seen.value(), 20, "{:?}", seen.ending);
}

#[test]
fn a_table_that_is_relaxed_until_it_settles_finishes() {
    for (table, at) in [("{it: 10**6 for it in way}", "far[#]"), ("[[1e999] * n for _ in range(n)]", "far[#[0]][#[1]]")]
    {
        let [a, b, start, goal] = ["a", "b", "way[-1]", "way[0]"].map(|square| at.replace('#', square));
        let relax = format!(
            "{WINDING}    edges.sort(key=lambda edge: way.index(edge[0]))
    far, changed = {table}, True
    {start} = 0
    while changed:
        changed = False
        for a, b in edges:
            if {a} + 1 < {b}: {b}, changed = {a} + 1, True
    return {goal}"
        );
        let seen = in_a_room(&relax, 32);
        assert_eq!(seen.value(), 32 * 32 - 1, "{table}: {:?}", seen.ending);
    }
}

#[test]
fn an_endless_loop_is_stopped_soon_and_always_at_the_same_step() {
    for body in [
        "pass",
        "count += 1; table[1][1] = count",
        "path.append(near((count, 1), n)[0]); count = 1 - count",
        "path += [(it, len(path)) for it in near((1, 1), n)]; path.pop(0)",
    ] {
        let source = format!(
            "def solve(n):\n    count, path, table = 0, [], [[0] * n for _ in range(n)]\n    while True:\n        {body}; print('.')"
        );
        let [first, second] = [(); 2].map(|()| in_a_room(&source, 15));
        assert!(matches!(first.ending, Termination::Stalled { .. }), "{body}: {:?}", first.ending);
        assert!(first.advanced_at < 100_000, "{body}: {}", first.advanced_at);
        assert_eq!((first.advanced_at, first.output), (second.advanced_at, second.output));
    }
}

#[test]
fn a_stalled_run_that_is_given_longer_is_stopped_by_its_steps_however_slow_they_are() {
    // The second try lasts several of the harness's alarms. Were each a reprieve, it would count to the end and return.
    let slow = "def solve(n):\n    for count in range(400_000): sum(range(400))\n    return count";
    assert!(matches!(in_a_room(slow, 15).ending, Termination::Stalled { .. }));
}
