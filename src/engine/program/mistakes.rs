//! The kinds of mistake that only a whole program can make, and the words for a build that failed.

use crate::engine::feedback::{CANNOT_CALL, COMPILE_ERROR};
use crate::engine::feedback::{Mistake, mistake_kinds};
use crate::runtime::{BuildError, BuildErrorKind};

mistake_kinds! {
    MISSING_PROGRAM: "missing-program", "A program is missing", "Hand in the source of each program, under the name that the handout gives it.";
    PROGRAM_NAME: "program-name", "A program has another name", "The handout says what each program's file or folder is called.";
    LINK_ERROR: "link-error", "Does not link", "Is each function that you call defined once, under exactly that name, in a file that you handed in?";
    MISSING_LIBRARY: "missing-library", "A header or package is not installed", "Use the standard library, and hand in every file of your own that you include or import.";
    OUTSIDE_INCLUDE: "outside-include", "Includes a file from outside the submission", "Name your own headers by where they are in what you hand in, and not by where they are on your machine.";
    BUILD_LIMIT: "build-limit", "The build was stopped at a limit", "Look for a macro, a template, an include or a build rule that leads back to itself.";
    BUILD_FAILED: "build-failed", "The build command fails", "Run the handout's build command in a fresh copy of what you handed in.";
    REPAIRED: "built-with-help", "Builds only with some compilers", "This cost no marks. Standard code builds on every machine.";
    NO_ANSWER: "no-answer", "Gives no answer", "Run it exactly as the handout does, and compare what comes out with the handout's example.";
    OUTPUT_FORM: "output-form", "The answer is written another way", "Compare your output for a small maze with the handout's example, character by character.";
    EXIT_CODE: "exit-code", "Ends with the wrong exit code", "The handout says what the program's exit code should be.";
    LATE_CRASH: "crash-after-answer", "Crashes after its answer", "Look at what the program does once it has printed, such as freeing memory.";
    FALSE_NO_PATH: "false-no-path", "Says that there is no path where there is one", "Print each square that your search reaches. Which open square beside them does it never try?";
    OPEN_BORDER: "open-border", "The border has a gap", "Which walls may a cell on the edge of the maze lose?";
    UNREPEATABLE: "unrepeatable", "One seed gives different mazes", "Does every random choice come from the seed that was given, and is it set before the first of them?";
    OTHER_SIDES: "walls-on-other-sides", "The walls are on other sides than the handout's", "Take one cell with one wall. Which side is that wall on in your code, and which in the handout?";
    WRONG_ENDS: "wrong-ends", "The start or the goal is not the one asked for", "Try ends whose two numbers differ. Which of them is the column?";
}

/// `label` is what feedback calls the program or the function.
pub fn of_build_error(label: &str, BuildError { why, message, at }: &BuildError) -> Mistake {
    let place = at.as_ref().map(|at| format!("line {} of {}", at.line, at.file));
    let subject = place.as_ref().map_or("It".into(), |place| format!("At {place} it"));
    let (kind, what) = match why {
        BuildErrorKind::Error => {
            let place = place.map(|place| format!(", at {place},")).unwrap_or_default();
            (&COMPILE_ERROR, format!("The compiler's first error{place} is: {message}"))
        }
        BuildErrorKind::Linking => (&LINK_ERROR, format!("The linker says: {message}")),
        BuildErrorKind::NotInstalled => {
            (&MISSING_LIBRARY, format!("{subject} needs {message}, which was not handed in and is not installed here"))
        }
        BuildErrorKind::Outside => (
            &OUTSIDE_INCLUDE,
            format!("{subject} includes {message}, which is outside the submission and the toolchain"),
        ),
        BuildErrorKind::Call => (
            &CANNOT_CALL,
            format!("No error was found in its own lines, but the staff's code does not fit it: {message}"),
        ),
        BuildErrorKind::Limit => (&BUILD_LIMIT, format!("The build {message}")),
        BuildErrorKind::Command => (&BUILD_FAILED, format!("The build command failed: {message}")),
    };
    let mistake = kind.says(format!("{label} could not be built. {}.", what.trim_end_matches('.')));
    mistake.at(at.as_ref()).versus("it builds", message)
}
