//! What a rubric asks for, in sentences for students.

use crate::maze::Moves;
use crate::rubric::{
    Border, Coordinates, CostsOn, Credit, Encoding, Ends, MazeRubric, PartRubric, Rubric, Slips, Symbol, Walls,
};

fn code(symbol: &Symbol) -> String {
    match symbol {
        Symbol::Character(' ') => "a space".into(),
        Symbol::Character('`') => "`` ` ``".into(),
        Symbol::Character(symbol) => format!("`{symbol}`"),
        Symbol::Number(number) => format!("`{number}`"),
    }
}

pub fn maze(maze: &MazeRubric) -> Vec<String> {
    let walls = match &maze.wall {
        Walls::One(wall) => code(wall),
        Walls::Several(walls) => walls.iter().map(code).collect::<Vec<_>>().join(" or "),
    };
    let (start, goal) = (code(&maze.start), code(&maze.goal));
    let squares = match maze.encoding {
        Encoding::Walls => "The maze is a grid of cells. Each side of a cell has a wall, or is open.".into(),
        _ => format!("A wall is {walls}, and an open square is {}.", code(&maze.open)),
    };
    let ends = match maze.ends {
        Ends::Marked => format!("The start is {start}, and the goal is {goal}."),
        Ends::Corners => "The start is at the top left, and the goal is at the bottom right.".into(),
        Ends::Arguments => "The start and any goal are not marked. You are told where they are.".into(),
        Ends::Gaps => format!("The start is {start}. Any gap in the outer wall is a way out."),
        Ends::Sides => "The start is the gap in the left wall, and the goal is the gap in the right wall.".into(),
        Ends::Farthest => {
            "The start is at the top left. The goal is the place in the last row that is the most moves away.".into()
        }
    };
    let moves = match maze.moves {
        Moves::Two => "A move goes one step right or down.",
        Moves::Four => "A move goes one step up, down, left or right.",
        Moves::Eight => "A move goes one step in any of eight directions. A diagonal move may pass between two walls.",
        Moves::EightNoSqueezing => {
            "A move goes one step in any of eight directions. A diagonal move may not pass between two walls."
        }
    };
    let border = match maze.border {
        _ if maze.ends.are_gaps() || maze.encoding == Encoding::Walls => "",
        Border::Always => "There is always a wall all round the maze.",
        Border::Sometimes | Border::Never => "There may be no wall round the maze, and a move may not leave it.",
    };
    let costs = match maze.costs {
        None => "",
        Some(CostsOn::Squares) => "Each square has its own cost to enter.",
        Some(CostsOn::Moves) => "Each move has its own cost.",
        Some(CostsOn::Diagonals) => "A straight move costs 10, and a diagonal one 15.",
    };
    [&squares, &ends, moves, border, costs].into_iter().filter(|text| !text.is_empty()).map(String::from).collect()
}

/// Empty for an answer that only the author's own words can describe.
pub fn answer(part: &PartRubric) -> String {
    let pair = match part.coordinates {
        None | Some(Coordinates::RowCol) => "(row, column), counted from 0",
        Some(Coordinates::ColRow) => "(column, row), counted from 0",
        Some(Coordinates::XY) => "(x, y), counted from 0 at the bottom left",
    };
    let letters =
        part.letters.iter().map(|(way, letter)| format!("`{letter}` for {way}")).collect::<Vec<_>>().join(", ");
    let mut text = match part.answer.as_deref().unwrap_or_default() {
        "squares" if part.includes_start == Some(false) => {
            format!("The answer is the path's squares after the start, each as {pair}.")
        }
        "squares" => format!("The answer is the path's squares from the start to the goal, with both. Each is {pair}."),
        "moves" if letters.is_empty() => {
            "The answer is the path's moves, by their initials, such as `U` for up.".into()
        }
        "moves" => format!("The answer is the path's moves: {letters}."),
        "turns" => {
            "The answer is `F` for a step forward, and `L` and `R` to turn on the spot. You begin facing right.".into()
        }
        "refusal" => "It is given text that is not a maze, and must report an error.".into(),
        _ => String::new(),
    };
    text.extend(part.mark.iter().map(|mark| format!(" Mark the squares of your path with {}.", code(mark))));
    text.extend(part.tried.iter().map(|tried| format!(" Mark the other squares that you tried with {}.", code(tried))));
    match &part.no_path {
        Some(words) => text += &format!(" If there is no path, the answer is `{words}`."),
        None if part.has_marks_for("no-path") && part.is_function() && part.driver.is_none() => {
            text += " If there is no path, return nothing: `None`, `null`, an empty list or a length of 0.";
        }
        None => {}
    }
    text.trim().into()
}

pub fn rules(rubric: &Rubric) -> Vec<String> {
    let Credit { partial, script, minor_slip, slips } = rubric.credit;
    let [partial, script, minor_slip] = [partial, script, minor_slip].map(|share| (share * 100.0).round());
    let limits = &rubric.limits;
    let languages = if rubric.has_programs() { rubric.program_languages() } else { rubric.function_languages() };
    let languages = languages.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ");
    let mut rules = vec![
        match rubric.has_programs() {
            true => {
                format!("Each program is run from its source, with input that we supply. It may be in {languages}.")
            }
            false => {
                format!("Each function is called on its own, with input that we supply. It is to be in {languages}.")
            }
        },
        format!(
            "Unfinished work earns partial marks. A wrong path, or a maze with loops, earns up to {partial}% of that criterion."
        ),
        match slips {
            Slips::Lenient => {
                format!("A small slip, such as a respelled name, costs {minor_slip}% of one criterion, once.")
            }
            Slips::Strict => "Names, parameters and results must be exactly as the handout gives them.".into(),
        },
        format!(
            "One run may use {} seconds of processor time and {} MB of memory, and all runs together {} seconds.",
            limits.cpu_seconds, limits.memory_mb, limits.total_seconds
        ),
    ];
    rules.extend(rubric.rules.iter().map(|rule| escaped(&rule.terms())));
    if !rubric.functions().is_empty() {
        rules.insert(3, format!("A part whose work is not in a function earns at most {script}% of its marks."));
    }
    rules.extend(rubric.late.as_ref().map(|late| late.terms()));
    rules
}

pub fn escaped(text: &str) -> String {
    let escape =
        |symbol: char| if r"\`*_[]<>|#&".contains(symbol) { format!("\\{symbol}") } else { symbol.to_string() };
    text.replace('\n', " ").chars().map(escape).collect()
}
