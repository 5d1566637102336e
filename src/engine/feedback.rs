//! Mistakes in plain words: what one is made of, and the kinds that any assignment can meet.

use serde_json::Value;

use super::read::values::describe;
use crate::languages::SCRIPTING;
use crate::runtime::{Cause, Line, Observation, Termination};

/// What is the same about a mistake whoever makes it. A hint says where to look, never what to write.
#[derive(Debug, PartialEq)]
pub struct MistakeKind {
    pub code: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
}

/// What was observed, and never a guess at its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: &'static MistakeKind,
    pub message: String,
    pub at: Option<Line>,
    /// What was wanted, and what came.
    pub versus: Option<(String, String)>,
    /// Whether it lies in the answer, so that the `return` or the `print` that gave it is the line to show.
    pub in_answer: bool,
    /// The text that the wrong value was read from.
    pub read_from: Option<String>,
    /// Whether it may tell something of a hidden case.
    pub is_hidden: bool,
    /// Whether it is a finding of its own, even beside others of its kind at its line.
    pub stands_alone: bool,
}

impl MistakeKind {
    pub fn says(&'static self, message: impl Into<String>) -> Mistake {
        let (at, versus, in_answer, read_from, is_hidden, stands_alone) = Default::default();
        Mistake { kind: self, message: message.into(), at, versus, in_answer, read_from, is_hidden, stands_alone }
    }
}

impl Mistake {
    /// Whether the two are one mistake, seen in different cases.
    pub fn is_like(&self, other: &Mistake) -> bool {
        let is_same = self.kind == other.kind && self.at == other.at && self.is_hidden == other.is_hidden;
        is_same && (!self.stands_alone || self.message == other.message)
    }

    pub fn at(self, line: Option<&Line>) -> Mistake {
        Mistake { at: line.cloned().or(self.at), ..self }
    }

    pub fn versus(self, expected: impl ToString, got: impl ToString) -> Mistake {
        Mistake { versus: Some((expected.to_string(), got.to_string())), ..self }
    }

    pub fn in_answer(self) -> Mistake {
        Mistake { in_answer: true, ..self }
    }

    pub fn read_from(self, text: Option<&str>) -> Mistake {
        Mistake { in_answer: true, read_from: text.map(String::from), ..self }
    }
}

/// Declares kinds as `NAME: "code", "title", "hint";`, and `KINDS` as the list of them.
macro_rules! mistake_kinds {
    ($($name:ident: $code:literal, $title:literal, $hint:literal;)*) => {
        $(pub static $name: $crate::engine::feedback::MistakeKind =
            $crate::engine::feedback::MistakeKind { code: $code, title: $title, hint: $hint };)*
        pub static KINDS: &[&$crate::engine::feedback::MistakeKind] = &[$(&$name),*];
    };
}
pub(crate) use mistake_kinds;

mistake_kinds! {
    NO_PROGRAM: "no-program", "Nothing to run", "Hand in the source of your program.";
    EMPTY: "empty-file", "The file has no code", "Check that you saved your work, and handed in the right file.";
    TROUBLE: "grader-trouble", "The grader could not run it", "This is not a fault that was found in your program. An instructor will look at it.";
    SYNTAX: "syntax-error", "Syntax error", "Run the file yourself, and read what Python says. Look at the line above it too.";
    COMPILE_ERROR: "compile-error", "Does not compile", "Compile it yourself, and fix the first error. The later ones often come from it.";
    CANNOT_CALL: "cannot-call", "Cannot be called as the handout says", "Compare each name, parameter and type with the handout's. Is everything that it names public?";
    PYTHON_2: "python-2", "Python 2 code", "This is marked with Python 3. Look up what changed between the two.";
    DIVISION: "true-division", "Division gives a float", "Print the numbers that you use as indexes and sizes. Which division made one of them a float?";
    TABS: "mixed-tabs", "Tabs mixed with spaces", "Have your editor show white space, and indent with one kind only.";
    IMPORT: "missing-import", "An import is not installed", "Use the standard library, and hand in every file of your own that you import.";
    MISSING: "missing-function", "A function is missing", "The handout gives each function's name and parameters.";
    NOT_ATTEMPTED: "not-attempted", "Not attempted", "Replace the starter code with your own.";
    NAME: "function-name", "A function has another name", "Names must match the handout letter for letter, capitals included.";
    PLACE: "function-place", "A function is inside something else", "Other code should be able to call it by its name alone.";
    PARAMETERS: "parameters", "The parameters differ from the handout's", "Compare your function's parameters with those that the handout lists, and their order.";
    IGNORES_PARAMETERS: "ignores-parameters", "A function does not rely on its parameters", "What would it do if another program imported it and called it?";
    TIED: "tied-to-program", "A function works only inside its own program", "Look for a global variable or a fixed size that it uses in place of its parameters.";
    PRINTS: "prints-not-returns", "Prints instead of returning", "Printing shows a value to a person; it gives nothing back to the code that made the call.";
    RETURN_FORM: "return-form", "Returns the wrong kind of value", "The handout says what kind of value this function gives back.";
    HUGE_VALUE: "huge-value", "Returns a huge value", "Look for a loop that keeps adding to what is returned.";
    NO_RESULT: "no-result", "Returns nothing", "Follow each branch of the function. Does every one end in a return?";
    SCRIPT: "no-functions", "The work is not in a function", "The handout asks for this part as a function of its own.";
    CRASH: "crash", "Crashes", "Read the error, then print the values that the line uses just before it runs.";
    ENDLESS: "endless-loop", "Never finishes", "What has to change for the loop to end? Check that it changes on every pass.";
    KEEPS_ASKING: "keeps-asking", "Keeps asking for input", "The marker types sizes, and answers menus and yes or no. Does your program need anything else?";
    LIMIT: "over-limit", "Stopped at a limit", "A maze program needs little time, memory or disk. Look for something that grows or waits without end.";

    WRONG_SIZE: "maze-size", "The maze is the wrong size", "Count the lines of a small maze, and the characters in each. Try an odd size and an even one.";
    NO_NEWLINES: "no-newlines", "The maze's rows are not on separate lines", "Print the string that your function gives back. What should end each row?";
    SAME_EVERY_TIME: "same-every-time", "The same maze every time", "Call it twice and compare. Where do its random choices come from?";
    SYMBOLS: "maze-symbols", "The maze is drawn with other symbols", "The handout says what stands for each kind of square.";
    UNSOLVABLE: "unsolvable-maze", "The maze cannot be solved", "Print a small maze, and try to get from its start to its goal by hand.";
    CUT_OFF: "cut-off-squares", "Part of the maze cannot be reached", "When you open a square, what joins it to those that are already open?";
    LOOPS: "maze-has-loops", "The maze has loops", "Open a way only to a place that has not been visited. A second way to it makes a loop.";
    NOT_A_MAZE: "not-a-maze", "The grid is not a maze", "Print it. A maze has corridors, with walls between them.";

    NO_BACKTRACKING: "no-backtracking", "Stops at a dead end", "What did the search need to remember at the fork, and when should it use it?";
    STOPS_EARLY: "stops-early", "Stops before reaching the goal", "Print your row and column at each move, and look at the squares around the last one.";
    PASSES_GOAL: "passes-goal", "Does not stop at the goal", "What happens when the next square is the goal? How does the rest of your code find out?";
    THROUGH_WALL: "through-wall", "Walks through a wall", "Is the square that you test the same as the square that you then move to?";
    NO_WALK: "no-walk", "Does not walk the maze", "A search begins at the start and moves one open square at a time.";
    CONSTANT: "constant-report", "The same answer for every maze", "Try it on two different mazes. Which line decides the answer, and does that line use the maze?";
    STORED_ANSWERS: "stored-answers", "Answers only the tests that could be known", "Your program must work out each answer from what it is given. Try it on a maze that you draw yourself.";
    KEEPS_DEAD_ENDS: "keeps-dead-ends", "The path keeps its dead ends", "When the search goes back to a fork, what should happen to the moves made since then?";
    WRONG_PATH: "wrong-path", "The path is wrong", "Follow your path by hand on a small maze, from the start.";
    PATH_FORM: "path-form", "The path is written another way", "Compare your path for a small maze with the handout's example: its first item, its last, and their order.";
    LETTERS: "direction-letters", "The path is written another way", "The handout says which letter stands for each direction.";
    NOT_SHOWN: "not-reported", "Part of the answer is missing", "Compare what you give back or print with the handout's example, value by value.";
    NOT_SHORTEST: "not-shortest", "The path is legal, but not the shortest", "Which square does your search go on from next? Could a square be reached sooner by a way that it tries later?";
    WRAPS_ROUND: "wraps-round", "Index -1 wraps round the edge", "What does Python give for row -1 or column -1 of a list? Try a maze with no wall round it.";
    NO_VISITED_SET: "no-visited-set", "Searches the same squares again and again", "How does your search know that it has been to a square before?";
    CRASH_WITHOUT_PATH: "crash-without-path", "Fails when there is no path", "Try a maze whose goal is walled off. What does your code do once it has run out of squares to try?";
    FALSE_PATH: "false-path", "Gives a path where there is none", "Try a maze whose goal is walled off. How does your code know that its search succeeded?";
    WRONG_VALUE: "wrong-value", "The answer is wrong", "Work out the answer to the smallest maze by hand, then print what your code has at each step.";
    WRONG_RESULT: "wrong-result", "A call gives the wrong result", "Make this call yourself, and print what your code has at each step.";
    TEST_FAILED: "test-failed", "One of the course's tests fails", "Find out what the test calls, make the same calls yourself, and print the results.";
    LEAVES_WALL: "leaves-wall", "Does not keep its hand on the wall", "At each square, which way must you try first? That depends on the way that you are facing.";
    UNSHOWN_MOVES: "moves-not-shown", "Does not show each move", "Print the maze once after every move.";
    NOT_MARKED: "squares-not-marked", "Does not mark the squares that it tried", "Print the maze after the search. Is it the maze that was given that you change, or a copy?";
    ACCEPTS_BAD_MAZE: "accepts-bad-maze", "Does not refuse a bad maze", "Check the maze before you search it. The handout says what a maze must have, and what to do if it does not.";
    REFUSES_GOOD_MAZE: "refuses-good-maze", "Refuses a good maze", "Print which of your checks fails on the handout's own example.";
    MEMORY_LEAK: "memory-leak", "Does not free its memory", "Follow each way out of the code, early returns included. Is everything that it allocated freed on that way?";
    MEMORY_FAULT: "memory-fault", "Uses memory that is not its own", "Build it with -g -fsanitize=address, run it, and read the first lines of the report.";
    INEFFICIENT: "inefficient", "Slows down too much on large mazes", "Look for work inside the search that grows with the maze, such as looking through a list for a square.";
    OFF_BY_ONE: "off-by-one", "The answer is always out by one", "Work out the answer by hand for a maze whose goal is beside its start.";
}

/// The mistake behind a run that did not end normally. `who` is the sentence's subject.
pub fn of_ending(who: &str, ending: &Termination) -> Option<Mistake> {
    let says = |kind: &'static MistakeKind, more: &str| {
        kind.says(format!("{who} {ending}.{more}")).at(ending.at()).versus("it finishes", format!("it {ending}"))
    };
    let kind = match ending {
        _ if ending.is_normal() => return None,
        Termination::Raised { error, message, .. } if let Some(change) = SCRIPTING.change_behind(error, message) => {
            return Some(says(&PYTHON_2, &format!(" {change}")));
        }
        Termination::Raised { cause: Cause::Import, .. } => &IMPORT,
        Termination::Raised { cause: Cause::Refused, message, .. } => {
            let refused = format!(
                "{who} was stopped by the sandbox that it is marked in, which refused it something ({message})."
            );
            return Some(TROUBLE.says(refused).at(ending.at()).versus("it finishes", "it was stopped"));
        }
        Termination::Trouble { .. } => &TROUBLE,
        Termination::Raised { cause: Cause::Call, message, .. } => {
            // A driver may also fail once the call has been made, over what it finds.
            let is_of_parameters = message.contains("argument") || message.contains("parameter");
            let (kind, verb) = if is_of_parameters { (&PARAMETERS, "called") } else { (&CANNOT_CALL, "used") };
            return Some(kind.says(format!("{who} could not be {verb} as the handout says: {message}.")));
        }
        Termination::Raised { .. } | Termination::Died => &CRASH,
        Termination::Unreadable { .. } => &SYNTAX,
        Termination::Uncompiled { .. } => &COMPILE_ERROR,
        Termination::Missing => &MISSING,
        Termination::Unanswered { .. } => &KEEPS_ASKING,
        _ if ending.is_endless() => &ENDLESS,
        _ => &LIMIT,
    };
    Some(says(kind, ""))
}

/// Why a call gave nothing that could be marked. `wanted` is what it should have given, such as "a maze".
pub fn of_no_result(who: &str, seen: &Observation, wanted: &str) -> Mistake {
    of_ending(who, &seen.ending).unwrap_or_else(|| match (&seen.ending, seen.value()) {
        (Termination::Exited { at }, _) => NO_RESULT
            .says(format!("{who} quit without giving back {wanted}."))
            .at(at.as_ref())
            .versus(wanted, "it quit"),
        (_, value) => {
            let kind = if *value == Value::Null { &NO_RESULT } else { &RETURN_FORM };
            let got = describe(value);
            kind.says(format!("{who} returned {got}, and should return {wanted}.")).versus(wanted, got).in_answer()
        }
    })
}

/// For a function that prints `what`, such as "the maze", where it should return `wanted`.
pub fn prints_instead(who: &str, what: &str, wanted: &str) -> Mistake {
    let mistake = PRINTS.says(format!("{who} prints {what}, and should return it."));
    mistake.versus(format!("it returns {wanted}"), format!("it prints {what}"))
}

pub fn raised(ending: &Termination, wanted: &str) -> bool {
    matches!(ending, Termination::Raised { error, .. } if error == wanted)
}
