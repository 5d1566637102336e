//! Builds a student's Java, with a `main` that calls their method if it needs one, on their own machine.

use super::grammar::GRAMMAR;
use super::signature::class_of;
use super::sources::demanded_name;
use crate::languages::at_home::{AtHome, Commands, TRY_IT, as_word, words};
use crate::runtime::{Callee, Invocation};
use crate::syntax::{Outline, Tree};

const CALLER: &str = "TryIt";
const FOR_DRIVERS: &str = "static void visit(int row, int col) {} static void showMaze(String text) {}";

pub fn prepare(home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
    let program = home.request.program().filter(|program| program.suite.is_none())?;
    let mut sources: Vec<String> =
        program.sources.iter().map(|path| for_javac(home, path, commands)).collect::<Option<_>>()?;
    let driver = program.callee.as_ref().and_then(|callee| callee.driver.as_ref());
    let text = driver.map(|driver| &*driver.text).or(home.text_of(&program.entry))?;
    let outline = Outline::read(&GRAMMAR, &Tree::of(&GRAMMAR, text));
    let class = match &program.callee {
        Some(callee) => {
            if let Some(driver) = driver {
                let (class, _) = driver.text.rsplit_once('}')?;
                commands.write(&driver.name, &format!("{class}    {FOR_DRIVERS}\n}}\n"))?;
                sources.push(as_word(&driver.name));
            }
            sources.push(format!("{CALLER}.java"));
            commands.write(&format!("{CALLER}.java"), &calling(home, callee, text, &outline)?)?;
            CALLER.into()
        }
        None => outline.definitions.iter().find(|method| method.name == "main")?.class.clone()?,
    };
    let folders = program.entry.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let options = ["-sourcepath".into(), as_word(folders)].into_iter().chain(home.flags.iter().cloned());
    commands
        .run(&words(&format!("javac -d {TRY_IT}")).into_iter().chain(options).chain(sources).collect::<Vec<_>>())?;
    let class = outline.package.iter().fold(class, |class, package| format!("{package}.{class}"));
    Some(words(&format!("java -cp {TRY_IT}")).into_iter().chain([class]).collect())
}

/// The file to compile: the student's own, or a copy if it lacks the prelude or the name of its class.
fn for_javac(home: &AtHome, path: &str, commands: &mut Commands) -> Option<String> {
    let (own_name, tree) = (path.rsplit('/').next()?, Tree::of(&GRAMMAR, home.text_of(path)?));
    let outline = Outline::read(&GRAMMAR, &tree);
    let name = demanded_name(&tree, &outline).unwrap_or_else(|| own_name.into());
    let prelude = if outline.package.is_some() { String::new() } else { home.prelude.replace('\n', " ") };
    if name == own_name && prelude.is_empty() {
        return Some(as_word(path));
    }
    let copy = format!("{TRY_IT}/{name}");
    commands.run(&words(&format!("mkdir -p {TRY_IT}")))?;
    commands.copy(&prelude, path, &copy)?;
    Some(copy)
}

fn calling(home: &AtHome, Callee { function, .. }: &Callee, text: &str, outline: &Outline) -> Option<String> {
    let Invocation::Call { calls, .. } = &home.request.invocation else { return None };
    let class = class_of(&outline.definitions, function)?.replace('$', ".");
    let is_static = text.lines().nth(function.at.line - 1)?.contains("static ");
    let owner = if is_static { class } else { format!("new {class}()") };
    let call = format!("{owner}.{}", function.written_call(&calls.last()?.arguments, home.request.size, |_| None));
    let package = outline.package.as_ref().map_or(String::new(), |package| format!("package {package};\n"));
    let body = match function.signature.as_ref()?.text.starts_with("void ") {
        true => format!("{call};"),
        false => format!(
            "Object answer = {call};\n        \
             Object shown = answer instanceof Collection ? ((Collection<?>) answer).toArray() : answer;\n        \
             System.out.println(Arrays.deepToString(new Object[] {{shown}}));"
        ),
    };
    Some(format!(
        "{package}import java.util.*;\n\nclass {CALLER} {{\n    public static void main(String[] words) throws Exception {{\n        \
         {body}\n    }}\n}}\n"
    ))
}
