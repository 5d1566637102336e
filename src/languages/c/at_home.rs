//! Builds a student's C or C++, with a `main` that calls their function if it needs one, on their own machine.

use serde_json::Value;

use super::signature::{Declared, Level, Parameter};
use crate::languages::at_home::{AtHome, Commands, TRY_IT, as_word, words};
use crate::languages::literals::in_braces;
use crate::languages::{self, Language};
use crate::runtime::{Callee, Invocation, Passed, Program};
use crate::syntax::Tree;

const ROOM_FOR_AN_ANSWER: usize = 20_000;
/// C++ that prints a square, a plain value, or a container of any of these.
const PRINT_IT: &str = r#"#include <iostream>
template <class T> void print_it(const T &square, ...) { auto [row, col] = square; printf("(%d, %d) ", (int)row, (int)col); }
template <class T> auto print_it(const T &value, int) -> decltype(void(std::cout << value)) { std::cout << value << ' '; }
template <class T> auto print_it(const T &all, long) -> decltype(void(all.begin())) { for (auto one : all) print_it(one, 0); puts(""); }
"#;

pub fn prepare(language: &dyn Language, compiler: &str, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
    let program = home.request.program().filter(|program| program.suite.is_none())?;
    let mut sources: Vec<String> = program.sources.iter().filter(|path| !languages::is_header(path)).cloned().collect();
    if let Some(callee) = &program.callee {
        let name = format!("{TRY_IT}.{}", language.extensions()[0]);
        commands.write(&name, &calling(language, home, program, callee)?)?;
        sources.retain(|path| *path != program.entry);
        sources.insert(0, name);
    }
    let headers = home.work.files.iter().filter(|file| languages::is_header(&file.path));
    let mut folders: Vec<&str> =
        headers.map(|file| file.path.rsplit_once('/').map_or(".", |(folder, _)| folder)).collect();
    folders.dedup();
    let options = folders.iter().map(|folder| format!("-I{folder}")).chain(home.flags.iter().cloned());
    let sources = sources.iter().map(|path| as_word(path));
    let rest: Vec<String> = options.chain(sources).chain(words(&format!("-lm -o {TRY_IT}"))).collect();
    let line = |checks: &str| [words(&format!("{compiler} -g{checks}")), rest.clone()].concat();
    match home.checks_memory {
        // The compilers for Windows have no sanitizer.
        true => commands.run_either(&line(" -fsanitize=address"), &line(""))?,
        false => commands.run(&line(""))?,
    }
    Some(vec![format!("./{TRY_IT}")])
}

fn calling(language: &dyn Language, home: &AtHome, program: &Program, callee: &Callee) -> Option<String> {
    let Invocation::Call { calls, .. } = &home.request.invocation else { return None };
    let (function, driver) = (&callee.function, callee.driver.as_ref().map(|driver| &*driver.text));
    let tree = Tree::of(language.grammar(), driver.or(home.text_of(&function.at.file))?);
    let declared = Declared::all(language.grammar(), &tree).into_iter().find(|declared| declared.is(function))?;
    let passed = function.passed(&calls.last()?.arguments, home.request.size);
    let names: Vec<&str> = declared
        .parameters
        .iter()
        .take(passed.len())
        .map(|parameter| Some(parameter.name?.text()))
        .collect::<Option<_>>()?;
    let variable = |((parameter, passed), name): ((&Parameter, &Passed), &&str)| variable(parameter, name, passed);
    let mut lines: Vec<String> = declared.parameters.iter().zip(&passed).zip(&names).flat_map(variable).collect();

    let (steps, result) = (declared.full_name(), declared.result_type());
    let (name, scopes) = steps.split_last()?;
    let callee = if function.owner.is_some() { format!("{}().{name}", scopes.join("::")) } else { steps.join("::") };
    let named = |wanted: Passed| passed.iter().position(|own| *own == wanted).map(|place| names[place]);
    let buffer =
        named(Passed::Buffer).zip(passed.iter().zip(&declared.parameters).find(|(own, _)| **own == Passed::Buffer));
    lines.extend(printing(language, result, &format!("{callee}({})", names.join(", "))));
    lines.extend(buffer.map(|(name, (_, parameter))| match (parameter.levels.len(), named(Passed::Count)) {
        (1, _) if parameter.base == "char" => format!("puts({name});"),
        (levels, count) => {
            let count = count.map_or("answer".into(), |count| format!("*{count}"));
            let square = if levels == 1 {
                format!("{name}[2 * i], {name}[2 * i + 1]")
            } else {
                format!("{name}[i][0], {name}[i][1]")
            };
            format!("for (int i = 0; i < {count}; i++) printf(\"(%d, %d) \", {square});")
        }
    }));

    let streams = if language.returns_lists() { PRINT_IT } else { "" };
    let driver = driver.map_or(String::new(), |text| {
        format!("#define visit(row, col) (void)0\n#define show_maze(text) (void)0\n{text}")
    });
    let head = format!(
        "#include <stdio.h>\n{streams}{}",
        if home.prelude.is_empty() { String::new() } else { format!("{}\n", home.prelude) }
    );
    let own = Value::from(&*program.entry);
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    Some(format!(
        "{head}#define main my_own_main\n#include {own}\n#undef main\n{driver}\nint main(void) {{\n{body}}}\n"
    ))
}

/// The lines that declare a variable which can be given to `parameter`.
fn variable(parameter: &Parameter, name: &str, passed: &Passed) -> Vec<String> {
    let (base, declared) = (parameter.base, parameter.declaration.text());
    let value = match passed {
        Passed::Argument(_, value) | Passed::Supplied(value) => value,
        Passed::Count => return vec![format!("{base} {name}[1] = {{0}};")],
        Passed::Buffer => {
            let pairs = if parameter.levels.len() == 2 { "[2]" } else { "" };
            return vec![format!("static {base} {name}[{ROOM_FOR_AN_ANSWER}]{pairs};")];
        }
    };
    let rows = value.as_array().map_or(&[][..], Vec::as_slice);
    match parameter.levels[..] {
        [] => vec![format!("{base} {name} = {};", in_braces(value, base))],
        [_] if value.is_number() => vec![format!("{base} {name}[] = {{{value}}};")],
        [_] => vec![format!("{base} {name}[] = {};", in_braces(value, declared))],
        [_, Level::Pointer] => {
            let row = |(place, row)| format!("{base} {name}_{place}[] = {};", in_braces(row, declared));
            let pointers: Vec<String> = (0..rows.len()).map(|place| format!("{name}_{place}")).collect();
            let constant = if declared.starts_with("const ") { "const " } else { "" };
            let all = format!("{constant}{base} *{name}[] = {{{}}};", pointers.join(", "));
            rows.iter().enumerate().map(row).chain([all]).collect()
        }
        _ => {
            // A width that is another parameter cannot size an array that has a value.
            let own_width =
                rows.first().map_or(0, |row| row.as_array().map_or(row.as_str().map_or(0, str::len), Vec::len));
            let stated = declared.rsplit(['[', ']']).nth(1).filter(|width| !width.contains(char::is_lowercase));
            let width = stated.map_or(own_width.to_string(), String::from);
            vec![format!("{base} {name}[][{width}] = {};", in_braces(value, "<char>"))]
        }
    }
}

/// The lines that make the `call`, and print its result.
fn printing(language: &dyn Language, result: &str, call: &str) -> Vec<String> {
    if result.contains("void") {
        vec![format!("{call};")]
    } else if language.returns_lists() {
        vec![format!("auto answer = {call};"), "print_it(answer, 0);".into()]
    } else if result.contains('*') {
        vec![format!("puts({call});")]
    } else {
        vec![format!("int answer = {call};"), "printf(\"%d\\n\", answer);".into()]
    }
}
