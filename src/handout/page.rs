//! The Markdown that is made from a rubric: the body of a handout, or a marking scheme alone.

use super::terms::{self, escaped};
use crate::engine::CompiledRubric;
use crate::rubric::{PartRubric, Rubric, StaffFile, showing};
use crate::syntax::Outline;
use crate::types::{Marking, Points, Transcript};

/// A longer example would hide the rest of the page.
const MOST_EXAMPLE_LINES: usize = 40;

/// `examples` is the model's marking on the practice mazes, and `check` the command that students check their work with.
pub fn page(compiled: &CompiledRubric, starter: &[StaffFile], examples: &Marking, check: &str) -> String {
    let rubric = &compiled.rubric;
    let mut text = format!("The assignment is marked out of {}.\n", total(rubric));
    if !starter.is_empty() {
        let names: Vec<String> = starter.iter().map(|file| format!("`{}`", file.name)).collect();
        text += &format!("\n## What you are given\n\nThe starter code is {}.", names.join(", "));
        text +=
            if rubric.languages().len() > 1 { " Use one language, and delete the files of any other.\n" } else { "\n" };
    }
    if let Some(maze) = &rubric.maze {
        text += &format!("\n## The maze\n\n{}", bullets(terms::maze(maze)));
    }
    text += &parts(compiled, |key, part| {
        let cases = examples.parts.iter().filter(|marked| marked.id == part.id).flat_map(|marked| &marked.cases);
        let example = cases.filter_map(|case| example(part, case.transcript.as_deref()?)).next();
        [task(compiled, key, part, starter), terms::answer(part), example.unwrap_or_default()].join("\n\n")
    });
    text += &format!("\n## Check your work\n\nRun this in the folder that holds your code:\n\n{}\n", fenced(check));
    text + "\nIt uses practice mazes. Your mark comes from other mazes of the same kinds.\n"
}

/// Says nothing of the seed or the cases.
pub fn marking_scheme(compiled: &CompiledRubric) -> String {
    let rubric = &compiled.rubric;
    let mut text =
        format!("# {}: marking scheme\n\nThe assignment is marked out of {}.\n", escaped(&rubric.title), total(rubric));
    text += &parts(compiled, |_, part| match (&part.program, &part.suite) {
        (Some(name), _) => format!("Program: `{name}`"),
        (_, Some(_)) => "Marked by the course's own tests.".into(),
        _ => format!("Function: `{}`", part.function),
    });
    if !rubric.settings.is_empty() {
        text += "\n## Settings\n\n```toml\n";
        showing::section(&mut text, "", &rubric.settings);
        text += "```\n";
    }
    text
}

fn total(rubric: &Rubric) -> Points {
    rubric.max() + rubric.hand_parts.iter().map(|hand| hand.part.max).sum()
}

/// Each part with its marks, and then the rules. `about` says what a part asks for.
fn parts(compiled: &CompiledRubric, about: impl Fn(&str, &PartRubric) -> String) -> String {
    let (rubric, mut text) = (&compiled.rubric, String::new());
    let mut add = |id: &str, title: &str, about: &str, marks: Vec<(&str, Points)>| {
        let about: Vec<&str> = about.split("\n\n\n").map(str::trim).filter(|text| !text.is_empty()).collect();
        let max: Points = marks.iter().map(|(_, marks)| *marks).sum();
        text += &format!("\n## PART {id}: {} ({max} marks)\n\n{}\n\n", escaped(title), about.join("\n\n"));
        text += "| criterion | marks |\n| --- | ---: |\n";
        text.extend(marks.iter().map(|(title, marks)| format!("| {} | {marks} |\n", escaped(title))));
    };
    for (key, part) in rubric.enabled_parts() {
        let marks = compiled.criteria(key).into_iter().map(|(check, title)| (title, part.marks[check]));
        add(&part.id, &part.title, &about(key, part), marks.collect());
    }
    for part in rubric.hand_parts.iter().map(|hand| &hand.part) {
        add(&part.id, &part.title, "Marked by hand.", part.criteria.iter().map(|one| (&*one.title, one.max)).collect());
    }
    text + &format!("\n## Rules\n\n{}", bullets(terms::rules(rubric)))
}

fn task(compiled: &CompiledRubric, key: &str, part: &PartRubric, starter: &[StaffFile]) -> String {
    match (&part.program, &part.suite) {
        (Some(name), _) => format!("Write a whole program called `{name}`."),
        (_, Some(_)) => "The course's own tests mark this part.".into(),
        _ => {
            let place = part.file.as_ref().map_or(String::new(), |file| format!(", in `{file}`"));
            let parameters = compiled.parameters(key).filter(|_| part.driver.is_none() && part.calls.is_empty());
            let given = parameters
                .map_or(String::new(), |words| format!(" It is given {}.", words.trim_start_matches("only ")));
            let own = starter.iter().filter(|file| part.file.iter().all(|name| *name == file.name));
            let headings: Vec<String> = own.filter_map(|file| heading_of(&part.function, file)).collect();
            let headings =
                if headings.is_empty() { String::new() } else { format!("\n\n{}", fenced(&headings.join("\n"))) };
            format!("Write `{}`{place}.{given}{headings}", part.function)
        }
    }
}

fn heading_of(name: &str, file: &StaffFile) -> Option<String> {
    let grammar = crate::languages::of(&file.name)?.grammar();
    let found = Outline::of(grammar, &file.text).definitions.into_iter().find(|found| found.name == name)?;
    let heading = file.text[found.bytes].split(if grammar.is_indented { '\n' } else { '{' }).next()?;
    Some(crate::text::single_spaced(heading))
}

/// What a driver hands on is in the grader's own terms, and not in the student's.
fn example(part: &PartRubric, Transcript { given, came_back, .. }: &Transcript) -> Option<String> {
    let shown: Vec<&(String, String)> = given.iter().chain(came_back).collect();
    let is_short = shown.iter().map(|(_, text)| text.lines().count()).sum::<usize>() <= MOST_EXAMPLE_LINES;
    let blocks: Vec<String> = shown.iter().map(|(title, text)| format!("{title}:\n\n{}", fenced(text))).collect();
    (is_short && part.driver.is_none() && !came_back.is_empty())
        .then(|| format!("### An example, with one right answer\n\n{}", blocks.join("\n\n")))
}

fn bullets(sentences: Vec<String>) -> String {
    sentences.iter().map(|sentence| format!("- {sentence}\n")).collect()
}

fn fenced(text: &str) -> String {
    let fence = if text.contains("```") { "~~~~~~~~" } else { "```" };
    format!("{fence}text\n{}\n{fence}", text.trim_end_matches('\n'))
}
