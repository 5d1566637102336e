//! Starts a student's Python, or calls their function, on their own machine.

use std::collections::BTreeSet;

use serde_json::Value;

use super::grammar::GRAMMAR;
use super::literals::literal;
use crate::languages::at_home::{AtHome, Commands, TRY_IT, as_word};
use crate::languages::literals::joined;
use crate::runtime::{Argument, Call, Invocation, Scope, Supplied};
use crate::syntax::{Graph, Id, Kind, Program, SourceFile};

const DRIVER: &str = "try_driver";
const STATEMENT_BY_STATEMENT: &str = r#"import ast, types
mine = types.ModuleType("mine")
# This loads your file without running its main program, and goes on after a line that fails.
for line in ast.parse(open(path, "rb").read()).body:
    names = [getattr(word, "id", "") for word in ast.walk(line)]
    if hasattr(line, "name") or not any(name in starters for name in names):
        try:
            exec(compile(ast.Module([line], []), path, "exec"), vars(mine))
        except (Exception, SystemExit) as error:
            print("Line", line.lineno, "failed with", repr(error))"#;

pub fn prepare(home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
    let (script, arguments) = match &home.request.invocation {
        Invocation::Program(launch) => (script_to_start(home, &launch.program.entry), &[][..]),
        // Where the grader changed what the script's functions return, it is not the student's own run.
        Invocation::Script { substitutes } if substitutes.is_empty() => {
            (script_to_start(home, &home.work.entry), &home.request.environment.argv[..])
        }
        Invocation::Script { .. } | Invocation::Suite { .. } => return None,
        Invocation::Call { calls, driver, .. } => {
            driver.iter().try_for_each(|driver| commands.write(&format!("{DRIVER}.py"), &driver.text))?;
            (Script::Ours(calling(home, calls, driver.as_ref())?), &home.request.environment.argv[..])
        }
    };
    let file = match script {
        Script::Theirs(path) => as_word(path),
        Script::Ours(lines) => {
            commands.write(&format!("{TRY_IT}.py"), &lines.join("\n"))?;
            format!("{TRY_IT}.py")
        }
    };
    let arguments = if home.mentions("argv") { arguments } else { &[] };
    Some([&["python3".into(), file], arguments].concat())
}

/// What Python is told to run: the student's file at this path, or these lines.
enum Script<'a> {
    Theirs(&'a str),
    Ours(Vec<String>),
}

/// A program that draws random numbers is started with the ones that it had here.
fn script_to_start<'a>(home: &AtHome, path: &'a str) -> Script<'a> {
    let run = format!("import runpy\nrunpy.run_path({}, run_name=\"__main__\")", Value::from(path));
    match seed_lines(home) {
        Some(seed) => Script::Ours(search_path_lines(path).into_iter().chain([seed, run]).collect()),
        None => Script::Theirs(path),
    }
}

fn seed_lines(home: &AtHome) -> Option<String> {
    home.mentions("random").then(|| format!("import random\nrandom.seed({})", home.request.seed))
}

/// The lines that let Python find the modules in this file's folder.
fn search_path_lines(path: &str) -> Option<String> {
    let (folder, _) = path.rsplit_once('/')?;
    Some(format!("import sys\nsys.path.insert(0, {})", Value::from(folder)))
}

fn calling(home: &AtHome, calls: &[Call], driver: Option<&Supplied>) -> Option<Vec<String>> {
    let marked = &calls.last()?.function;
    let mut lines = importing(home, &marked.at.file);
    lines.extend(seed_lines(home));
    for Call { function, arguments, keep_arguments } in calls {
        let callee = match (function.scope, &function.owner) {
            (Scope::Module | Scope::Alias, _) => format!("mine.{}", function.name),
            (Scope::Method, Some(class)) => format!("mine.{class}().{}", function.name),
            _ => return None,
        };
        let mut given: Vec<String> = arguments.iter().map(argument).collect();
        // A function may give its answer by changing its maze.
        let changed = given.iter_mut().find(|given| *keep_arguments && given.starts_with("[\n"));
        let maze = changed.map(|given| std::mem::replace(given, "maze".into()));
        lines.extend(maze.iter().map(|maze| format!("maze = {maze}")));
        if driver.is_some() {
            lines.push(format!(
                "import types, {DRIVER}\nstudent = types.SimpleNamespace(function={callee}, module=mine, \
                 visit=lambda row, col: None, show_maze=print)"
            ));
            given.insert(0, "student".into());
        }
        let callee = if driver.is_some() { format!("{DRIVER}.drive") } else { callee };
        lines.push(format!("answer = {callee}({})", given.join(", ")));
        lines.extend(maze.map(|_| "for row in maze:\n    print(*row)".into()));
        lines.extend((function == marked).then(|| "print(answer)".into()));
    }
    Some(lines)
}

/// Lines that give the student's module the name `mine`.
fn importing(home: &AtHome, path: &str) -> Vec<String> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let (module, mut lines) = (name.strip_suffix(".py").unwrap_or(name), Vec::new());
    if !home.prelude.is_empty() {
        lines.push(format!("import builtins\nexec({}, vars(builtins))", Value::from(home.prelude)));
    }
    lines.extend(search_path_lines(path));
    let is_name =
        module.chars().all(|letter| letter.is_alphanumeric() || letter == '_') && !module.starts_with(char::is_numeric);
    let (starters, runs_when_imported) =
        starters(path, home.text_of(path).unwrap_or_default(), &home.request.watch.functions);
    lines.push(if home.has_failing_statements || runs_when_imported {
        format!("path, starters = {}, {}\n{STATEMENT_BY_STATEMENT}", Value::from(path), Value::from(starters))
    } else if is_name {
        format!("import {module} as mine")
    } else {
        format!("mine = __import__({})", Value::from(module))
    });
    lines
}

/// The functions that are marked or that lead to one, and whether importing the file would call any of them.
fn starters(path: &str, text: &str, marked: &[String]) -> (Vec<String>, bool) {
    let program = Program::of(&[SourceFile { path, text, grammar: &GRAMMAR }], &[path.into()]);
    let is_marked = |id: &Id| marked.contains(&program.item(*id).name);
    let callers = Graph::of(&program).outermost_callers(program.ids().filter(is_marked));
    let (definitions, statements): (Vec<_>, Vec<_>) = callers
        .into_iter()
        .map(|id| program.item(id))
        .partition(|item| item.is_function() || item.kind == Kind::Class || marked.contains(&item.name));
    let names: BTreeSet<&String> = definitions.iter().map(|item| &item.name).chain(marked).collect();
    (names.into_iter().cloned().collect(), !statements.is_empty() && !text.contains("__main__"))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_call_at_the_top_level_starts_the_marked_function() {
        let defined =
            "def solve(m): pass\nclass App:\n    def go(self): solve(1)\ndef main(): App().go()\ndef resolve(): pass\n";
        let starts = |last_line: &str| starters("a.py", &format!("{defined}{last_line}\n"), &["solve".into()]);
        assert_eq!(starts("").0, ["App", "main", "solve"]);
        for line in ["main()", "answer = solve(2)", "for n in range(3): print(App().go())"] {
            assert!(starts(line).1, "{line}");
        }
        for line in
            ["resolve()", "# solve(2)", "print('solve(2)')", "find = solve", "if __name__ == '__main__': main()"]
        {
            assert!(!starts(line).1, "{line}");
        }
    }
}
