//! A maze and its walk as SVG. One unit is one square, and a square's centre is at (column, row).

use std::fmt::{self, Write};

use super::layer::{Layer, find_all, is_in_cells, is_numbered, moves_of, number};
use super::plain;
use crate::maze::{Moves, Square, squares};
use crate::types::{BLANK, Cost, GOAL, Picture, START};

const PIXELS_A_SQUARE: f64 = 18.0;
// Attributes and not a style sheet, which slide programs drop. Pages restyle each class for the dark.
const INK: &str = "#2b3445";
const WALL: &str = "#667085";
const PATH: &str = r##"class="path" stroke="#a9d1f7" stroke-width="1.1""##;
const WALK: &str = r##"class="walk" stroke="#c2490a" stroke-width=".44""##;

/// A document of its own, for handouts and slides, with a legend for whatever is drawn on the maze.
pub fn picture(picture: &Picture) -> String {
    Drawing { picture, standalone: true }.to_string()
}

/// An element for a page, with its rows and columns numbered.
pub(super) fn inline(picture: &Picture) -> impl fmt::Display {
    Drawing { picture, standalone: false }
}

/// Whether a drawing of it has blocks of wall, which need a word in the legend.
pub(super) fn has_solid_walls(picture: &Picture) -> bool {
    let walls = walls_of(picture);
    [solid_walls(&walls), blocks(picture, &walls)].into_iter().flatten().any(|drawn| !drawn.is_empty())
}

fn walls_of(picture: &Picture) -> Layer<bool> {
    Layer::over(picture, |square| !matches!(square, BLANK | START | GOAL))
}

struct Drawing<'a> {
    picture: &'a Picture,
    standalone: bool,
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Drawing { picture, standalone } = *self;
        let walls = walls_of(picture);
        let (rows, cols) = walls.size();
        // Lettering grows with a large maze, which is shown shrunk.
        let scale = (cols.max(rows) as f64 / 50.0).max(1.0).round();
        let trails = [(PATH, "path", &picture.path), (WALK, "searched", &picture.walk)];
        let legend: Vec<_> = trails.iter().filter(|(.., trail)| standalone && !trail.0.is_empty()).collect();
        let numbered = !standalone && is_numbered(picture);
        let margin = if numbered { 1.0 + 2.0 * scale } else { 1.0 };
        let width = (cols as f64).max(7.0 * scale * legend.len() as f64) + margin + scale - 1.0;
        let height = rows as f64 + margin + if legend.is_empty() { 0.0 } else { 2.0 * scale };
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{margin} -{margin} {width} {height}" width="{}" height="{}" role="img" aria-label="A maze of {rows} rows and {cols} columns" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">"#,
            width * PIXELS_A_SQUARE,
            height * PIXELS_A_SQUARE,
        )?;
        if standalone {
            write!(out, r##"<rect x="-1" y="-1" width="{width}" height="{height}" fill="#fff"/>"##)?;
        }
        if numbered {
            numbers(out, picture, Square(rows, cols), scale)?;
        }
        if picture.legend.is_some() && has_open_corner(&walls) {
            write!(
                out,
                r#"<rect class="wall" x="-.5" y="-.5" width="{cols}" height="{rows}" stroke="{WALL}" stroke-width=".06"/>"#
            )?;
        }
        if !picture.path.0.is_empty() {
            write!(out, r#"<path {PATH} d="{}"/>"#, trail(picture, &picture.path.0)?)?;
        }
        write!(out, r#"<path class="wall" stroke="{WALL}" stroke-width=".18" d="{}"/>"#, wall_lines(&walls)?)?;
        let solid = solid_walls(&walls)? + &blocks(picture, &walls)?;
        if !solid.is_empty() {
            write!(out, r#"<path class="solid" fill="{WALL}" d="{solid}"/>"#)?;
        }
        if !picture.walk.0.is_empty() {
            write!(out, r#"<path {WALK} d="{}"/>"#, trail(picture, &picture.walk.0)?)?;
        }
        answer(out, picture, Square(rows, cols))?;
        landmarks(out, picture, Square(rows, cols), scale)?;
        costs(out, picture)?;
        for (at, (style, label, _)) in legend.into_iter().enumerate() {
            write!(
                out,
                r#"<g transform="translate(0 {}) scale({scale})"><path {style} d="M{}.5 0h1"/><text x="{}.4" y=".3" font-size=".9" fill="{INK}">{label}</text></g>"#,
                rows as f64 + 0.5 * scale,
                6 * at,
                6 * at + 2,
            )?;
        }
        out.write_str(if standalone { "</svg>\n" } else { "</svg>" })
    }
}

/// Such a maze has no border to show where it ends.
fn has_open_corner(walls: &Layer<bool>) -> bool {
    let (rows, cols) = walls.size();
    let (bottom, right) = (rows.saturating_sub(1), cols.saturating_sub(1));
    [Square(0, 0), Square(0, right), Square(bottom, 0), Square(bottom, right)]
        .into_iter()
        .any(|corner| walls.get(corner) == Some(false))
}

fn numbers(out: &mut impl Write, picture: &Picture, Square(rows, cols): Square, scale: f64) -> fmt::Result {
    let (class, every) = if is_in_cells(picture) { ("numbers cells", 2) } else { ("numbers", 5) };
    let labels = |count| {
        let numbered = (0..count).filter_map(|index| Some((index, number(picture, index)?)));
        numbered.step_by(every * scale as usize)
    };
    write!(out, r#"<g class="{class}" font-size="{:.1}" text-anchor="middle">"#, 0.8 * scale)?;
    for (col, label) in labels(cols) {
        write!(out, r#"<text x="{col}" y="-{scale}">{label}</text>"#)?;
    }
    for (row, label) in labels(rows) {
        write!(out, r#"<text x="-{:.1}" y="{row}" dy=".35em">{label}</text>"#, 1.6 * scale)?;
    }
    out.write_str("</g>")
}

/// The path that was given, and its first step that is not legal.
fn answer(out: &mut impl Write, picture: &Picture, Square(rows, cols): Square) -> fmt::Result {
    let Some(Square(row, col)) = picture.answer.0.last() else { return Ok(()) };
    let points: Vec<String> = picture.answer.0.iter().map(|Square(row, col)| format!("{col} {row}")).collect();
    write!(out, r#"<path class="answer" stroke="{INK}" stroke-width=".12" d="M{}"/>"#, points.join("L"))?;
    let Some((to_row, to_col)) = picture.bad_step else { return Ok(()) };
    let (to_row, to_col) = (to_row.clamp(-1, rows as isize), to_col.clamp(-1, cols as isize));
    write!(
        out,
        r##"<path class="bad-step" stroke="#a3124f" stroke-width=".24" stroke-dasharray="0 .32" d="M{col} {row}L{to_col} {to_row}"/>"##
    )
}

/// Each on its square, or between the two that its move joins. It stands aside for a landmark.
fn costs(out: &mut impl Write, picture: &Picture) -> fmt::Result {
    let landmarks: Vec<Square> =
        find_all(picture, START).chain(find_all(picture, GOAL)).chain(picture.wrong_at).collect();
    for Cost(squares, cost) in &picture.costs {
        let (Some(one), Some(other)) = (squares.0.first(), squares.0.last()) else { continue };
        let aside = if one == other && landmarks.contains(one) { 0.45 } else { 0.0 };
        let middle = |one: usize, other: usize| (one as f64 + other as f64) / 2.0 + aside;
        write!(
            out,
            r##"<g class="cost" transform="translate({} {})"><circle r=".34" fill="#fff"/><text y=".22" font-size=".62" text-anchor="middle" fill="{INK}">{cost}</text></g>"##,
            middle(one.1, other.1),
            middle(one.0, other.0),
        )?;
    }
    Ok(())
}

/// The start, the goal, and a crossed ring where the walk went wrong.
fn landmarks(out: &mut impl Write, picture: &Picture, corner: Square, scale: f64) -> fmt::Result {
    // Without a legend the maze is as a student drew it, and may be full of these symbols.
    let most = if picture.legend.is_some() { usize::MAX } else { 1 };
    let ends = [START, GOAL].map(|symbol| find_all(picture, symbol).take(most).map(move |square| (symbol, square)));
    // On a maze of whole squares, a landmark leaves its neighbours and its own wall in view.
    let scale = if picture.legend.is_some() && !is_in_cells(picture) { 0.6 * scale } else { scale };
    for (symbol, Square(row, col)) in ends.into_iter().flatten() {
        let symbol = match picture.shown(symbol) {
            markup @ ('<' | '>' | '&') => format!("&#{};", u32::from(markup)),
            other => plain(&other.to_string()),
        };
        write!(
            out,
            r##"<g class="end" transform="translate({col} {row}) scale({scale})"><circle r=".75" fill="{INK}"/><text y=".34" font-size="1" font-weight="bold" text-anchor="middle" fill="#fff">{symbol}</text></g>"##
        )?;
    }
    let Some(Square(row, col)) = picture.wrong_at else { return Ok(()) };
    // A walk that left the maze is marked at the edge.
    let (row, col) = (row.min(corner.0.saturating_sub(1)), col.min(corner.1.saturating_sub(1)));
    write!(
        out,
        r##"<g class="wrong" transform="translate({col} {row}) scale({scale})" stroke="#a3124f" stroke-width=".22"><circle r=".8" fill="#fff"/><path d="M-.33-.33l.66.66m0-.66l-.66.66"/></g>"##
    )
}

/// One stroke for each straight run of wall, and a dot for a wall square that stands alone.
fn wall_lines(walls: &Layer<bool>) -> Result<String, fmt::Error> {
    let is_wall = |square| walls.get(square) == Some(true);
    let mut lines = String::new();
    for (row, squares) in walls.rows().iter().enumerate() {
        for col in (0..squares.len()).filter(|&col| squares[col]) {
            let wall_left = col > 0 && squares[col - 1];
            let wall_above = row > 0 && is_wall(Square(row - 1, col));
            let across = if wall_left { 0 } else { squares[col + 1..].iter().take_while(|&&wall| wall).count() };
            let down = if wall_above { 0 } else { (row + 1..).take_while(|&row| is_wall(Square(row, col))).count() };
            match (across, down) {
                (0, 0) if wall_left || wall_above => {}
                (_, 0) => write!(lines, "M{col} {row}h{across}")?,
                (0, _) => write!(lines, "M{col} {row}v{down}")?,
                _ => write!(lines, "M{col} {}v-{down}h{across}", row + down)?,
            }
        }
    }
    Ok(lines)
}

/// A whole square for each end that is a wall. In a maze with a wall that joins no other, every wall is one, since
/// strokes would leave gaps where there is no way through.
fn blocks(picture: &Picture, walls: &Layer<bool>) -> Result<String, fmt::Error> {
    let is_wall = |square: &Square| walls.get(*square) == Some(true);
    let mut all: Vec<Square> = squares(walls.size()).filter(is_wall).collect();
    let is_alone = |wall: &Square| !wall.neighbours().any(|near| is_wall(&near));
    if picture.legend.is_none() || is_in_cells(picture) || !all.iter().any(is_alone) {
        all.clear();
    }
    let mut blocks = String::new();
    for Square(row, col) in all.iter().chain(&picture.blocked.0) {
        write!(blocks, "M{col} {row}m-.5-.5h1v1h-1z")?;
    }
    Ok(blocks)
}

/// Fills walls more than one square thick, whose strokes alone would look like tiny rooms.
fn solid_walls(walls: &Layer<bool>) -> Result<String, fmt::Error> {
    let mut blocks = String::new();
    for (row, (upper, lower)) in walls.rows().iter().zip(walls.rows().iter().skip(1)).enumerate() {
        let mut run = 0;
        for (col, thick) in upper.iter().zip(lower).map(|(&upper, &lower)| upper && lower).chain([false]).enumerate() {
            if !thick && run > 1 {
                write!(blocks, "M{} {row}h{width}v1h-{width}z", col - run, width = run - 1)?;
            }
            run = if thick { run + 1 } else { 0 };
        }
    }
    Ok(blocks)
}

/// The moves in order, as M, h, v and l commands, which the replay control reads back.
fn trail(picture: &Picture, squares: &[Square]) -> Result<String, fmt::Error> {
    let mut commands = String::new();
    let mut pen = None;
    let moves = moves(picture, squares);
    let heading = |&(from, to): &(Square, Square)| (to.0.cmp(&from.0) as isize, to.1.cmp(&from.1) as isize);
    for run in moves.chunk_by(|one, next| one.1 == next.0 && heading(one) == heading(next)) {
        let (from, to) = (run[0].0, run[run.len() - 1].1);
        if pen != Some(from) {
            write!(commands, "M{} {}", from.1, from.0)?;
        }
        match heading(&run[0]) {
            (0, right) => write!(commands, "h{}", right * run.len() as isize)?,
            (down, 0) => write!(commands, "v{}", down * run.len() as isize)?,
            (down, right) => write!(commands, "l{} {}", right * run.len() as isize, down * run.len() as isize)?,
        }
        pen = Some(to);
    }
    Ok(commands)
}

/// Pairs each square with the one that it was entered from: its neighbour reached last, or else itself.
fn moves(picture: &Picture, squares: &[Square]) -> Vec<(Square, Square)> {
    let allowed = moves_of(picture);
    let (forward_only, steps) =
        (allowed == Moves::Two, if allowed.has_diagonals() { allowed } else { Moves::Four }.steps());
    let mut reached = Layer::over(picture, |square| u32::from(square == START));
    let mut moves = Vec::with_capacity(squares.len());
    for (&square, time) in squares.iter().zip(2..) {
        let Some(before) = reached.get_mut(square).map(|slot| std::mem::replace(slot, time)) else { continue };
        let time_at = |near| reached.get(near).unwrap_or(0);
        let earlier = steps.iter().filter_map(|step| square.offset(*step)).filter(|&near| time_at(near) > 0);
        match earlier.max_by_key(|&near| (forward_only && near < square, time_at(near))) {
            Some(from) if before == 0 || time_at(from) == time - 1 => moves.push((from, square)),
            None if before == 0 => moves.push((square, square)),
            _ => {}
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Symbols;
    use crate::types::Trail;

    fn drawn(rows: &[&str], walk: &str) -> Picture {
        let maze = rows.iter().map(|row| row.to_string()).collect();
        Picture { maze, walk: Trail::try_from(walk.to_string()).unwrap(), ..Picture::default() }
    }

    #[test]
    fn a_walk_that_goes_back_is_joined_to_its_fork() {
        let picture = drawn(&["-----", "@   |", "| |#|", "| | |"], "1,1 2,1 3,1 1,2 1,3");
        assert_eq!(trail(&picture, &picture.walk.0).unwrap(), "M0 1h1v2M1 1h2");
    }

    #[test]
    fn a_search_of_a_doubled_row_never_seems_to_move_up() {
        let picture = drawn(&["@  ", "|  "], "0,0 0,1 1,1 1,2 0,2");
        assert_eq!(trail(&picture, &picture.walk.0).unwrap(), "M0 0h1v1h1M1 0h1");
    }

    #[test]
    fn a_maze_without_a_start_is_walked_in_every_direction() {
        let picture = drawn(&["  ", "  "], "1,1 1,0 0,0");
        assert_eq!(trail(&picture, &picture.walk.0).unwrap(), "M1 1h0h-1v-1");
    }

    #[test]
    fn an_assignments_own_moves_and_symbols_are_drawn() {
        let mut maze = crate::maze::drawn("S## #.# ##E");
        maze.moves = Moves::Eight;
        let symbols = Symbols::marked('#', '.', '<', 'B');
        let walk = Trail::try_from("1,1 2,2".to_string()).unwrap();
        let svg = picture(&Picture { walk, ..Picture::in_symbols(&maze, &symbols) });
        assert!(svg.contains(r#"d="M0 0l2 2""#) && svg.contains(">&#60;</text>") && svg.contains(">B<"), "{svg}");
    }

    #[test]
    fn cells_are_numbered_as_the_student_counts_them() {
        let (maze, _) = crate::maze::cells::read(&[vec![13, 5, 7]]);
        let symbols = Symbols::unmarked('#', '.');
        let svg = inline(&Picture::in_symbols(&maze, &symbols)).to_string();
        assert!(svg.contains(r#"<text x="1" y="-1">0</text><text x="5" y="-1">2</text>"#), "{svg}");
        assert!(!svg.contains("<rect"), "{svg}");
    }

    #[test]
    fn a_maze_with_no_border_is_framed() {
        let symbols = Symbols::unmarked('#', '.');
        let svg = inline(&Picture::in_symbols(&crate::maze::drawn("S.# #.E"), &symbols)).to_string();
        assert!(svg.contains(r#"x="-.5" y="-.5" width="3" height="2""#), "{svg}");
    }

    #[test]
    fn walls_are_strokes_dots_and_blocks() {
        let walls = Layer::over(&drawn(&["+++ +", "++", "+"], ""), |square| square == '+');
        assert_eq!(wall_lines(&walls).unwrap(), "M0 2v-2h2M1 0v1M4 0h0M0 1h1");
        assert_eq!(solid_walls(&walls).unwrap(), "M0 0h1v1h-1z");
    }

    #[test]
    fn squares_outside_the_maze_are_not_drawn() {
        let mut stray = drawn(&["@ <", ""], &format!("0,1 7,7 {0},{0}", usize::MAX));
        stray.wrong_at = Some(Square(usize::MAX, 9));
        let svg = picture(&stray);
        assert!(svg.contains(r#"d="M0 0h1""#) && svg.contains("translate(2 1)"), "{svg}");
    }
}
