//! Starts a student's Python, or calls their function, on their own machine.

use serde_json::Value;

use super::literals::literal;
use crate::languages::at_home::{AtHome, Commands, TRY_IT, as_word};
use crate::languages::literals::joined;
use crate::runtime::{Argument, Call, Invocation, Scope, Supplied};

const DRIVER: &str = "try_driver";

pub fn prepare(home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
    let file = match &home.request.invocation {
        Invocation::Program(launch) => return Some(vec!["python3".into(), as_word(&launch.program.entry)]),
        Invocation::Suite { .. } => return None,
        // Where the grader changed what the script's functions return, it is not the student's own run.
        Invocation::Script { substitutes } => as_word(Some(&home.work.entry).filter(|_| substitutes.is_empty())?),
        Invocation::Call { calls, driver, .. } => {
            driver.iter().try_for_each(|driver| commands.write(&format!("{DRIVER}.py"), &driver.text))?;
            commands.write(&format!("{TRY_IT}.py"), &calling(home, calls, driver.as_ref())?)?;
            format!("{TRY_IT}.py")
        }
    };
    let arguments = home.request.environment.argv.iter().filter(|_| home.mentions("argv")).cloned();
    Some(["python3".into(), file].into_iter().chain(arguments).collect())
}

fn calling(home: &AtHome, calls: &[Call], driver: Option<&Supplied>) -> Option<String> {
    let mut lines = importing(&calls.last()?.function.at.file, home.prelude);
    if home.mentions("random") {
        lines.extend(["import random".into(), format!("random.seed({})", home.request.seed)]);
    }
    for Call { function, arguments, .. } in calls {
        let callee = match (function.scope, &function.owner) {
            (Scope::Module | Scope::Alias, _) => format!("mine.{}", function.name),
            (Scope::Method, Some(class)) => format!("mine.{class}().{}", function.name),
            _ => return None,
        };
        let mut given: Vec<String> = arguments.iter().map(argument).collect();
        if driver.is_some() {
            lines.push(format!(
                "import types, {DRIVER}\nstudent = types.SimpleNamespace(function={callee}, module=mine, \
                 visit=lambda row, col: None, show_maze=print)"
            ));
            given.insert(0, "student".into());
        }
        let callee = if driver.is_some() { format!("{DRIVER}.drive") } else { callee };
        lines.push(format!("answer = {callee}({})", given.join(", ")));
    }
    Some(lines.join("\n") + "\nprint(answer)\n")
}

/// Lines that give the student's module the name `mine`.
fn importing(path: &str, prelude: &str) -> Vec<String> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (module, mut lines) = (name.strip_suffix(".py").unwrap_or(name), Vec::new());
    if !prelude.is_empty() {
        lines.push(format!("import builtins\nexec({}, vars(builtins))", Value::from(prelude)));
    }
    if !folder.is_empty() {
        lines.push(format!("import sys\nsys.path.insert(0, {})", Value::from(folder)));
    }
    let is_name =
        module.chars().all(|letter| letter.is_alphanumeric() || letter == '_') && !module.starts_with(char::is_numeric);
    lines.push(if is_name {
        format!("import {module} as mine")
    } else {
        format!("mine = __import__({})", Value::from(module))
    });
    lines
}

/// A maze has a line for each row.
fn argument(argument: &Argument) -> String {
    let in_lines =
        |items: Vec<String>| format!("[\n{}]", items.iter().map(|item| format!("    {item},\n")).collect::<String>());
    match argument {
        Argument::Lists(rows) => in_lines(rows.iter().map(|row| format!("list({})", Value::from(&**row))).collect()),
        Argument::Value(Value::Array(rows)) if rows.iter().all(|row| row.is_array() || row.is_string()) => {
            in_lines(rows.iter().map(literal).collect())
        }
        Argument::Value(value) => literal(value),
        Argument::Tuple(items) => format!("({})", joined(items, literal)),
        Argument::Pairs(pairs) => {
            format!("[{}]", pairs.iter().map(|(row, col)| format!("({row}, {col})")).collect::<Vec<_>>().join(", "))
        }
        Argument::Previous => "answer".into(),
    }
}
