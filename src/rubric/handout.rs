//! A rubric written out: whole for staff, or as a marking scheme for students.

use anyhow::Result;
use toml::{Table, Value};

use super::{Credit, Rubric, Slips};

/// TOML that reads back as the same rubric, with one case a line.
pub fn toml(rubric: &Rubric) -> Result<String> {
    // Through text, which turns a date back into one.
    let mut table: Table = toml::to_string(rubric)?.parse()?;
    super::hand::put_back(&mut table, &rubric.hand_parts)?;
    let mut text = String::new();
    section(&mut text, "", &table);
    Ok(text)
}

fn section(text: &mut String, path: &str, table: &Table) {
    if !path.is_empty() && table.values().any(|value| !value.is_table()) {
        *text += &format!("\n[{path}]\n");
    }
    for (key, value) in table {
        let key = toml_edit::Key::new(key);
        match value {
            Value::Table(_) => {}
            Value::Array(items) if items.iter().any(|item| item.is_table() || item.is_str()) => {
                *text +=
                    &format!("{key} = [\n{}]\n", items.iter().map(|item| format!("    {item},\n")).collect::<String>());
            }
            _ => *text += &format!("{key} = {value}\n"),
        }
    }
    for (key, inner) in table.iter().filter_map(|(key, value)| Some((key, value.as_table()?))) {
        section(text, format!("{path}.{}", toml_edit::Key::new(key)).trim_start_matches('.'), inner);
    }
}

/// Says nothing of the seed or the cases. `criteria` gives the keys and titles of those with marks, for a part's key.
pub fn markdown<'a>(rubric: &Rubric, criteria: impl Fn(&str) -> Vec<(&'a str, &'a str)>) -> String {
    let parts = rubric.enabled_parts();
    let total = rubric.max() + rubric.hand_parts.iter().map(|hand| hand.part.max).sum();
    let mut text =
        format!("# {}: marking scheme\n\nThe assignment is marked out of {total}.\n", escaped(&rubric.title));
    for (key, part) in parts {
        let marks = part.max();
        text += &format!("\n## PART {}: {} ({marks} marks)\n\n", part.id, escaped(&part.title));
        let what = match (&part.program, &part.suite) {
            (Some(name), _) => format!("Program: `{name}`"),
            (_, Some(_)) => "Marked by the course's own tests.".into(),
            _ => format!("Function: `{}`", part.function),
        };
        text += &format!("{what}\n\n| criterion | marks |\n| --- | ---: |\n");
        for (id, title) in criteria(key) {
            text += &format!("| {} | {} |\n", escaped(title), part.marks[id]);
        }
    }
    for part in rubric.hand_parts.iter().map(|hand| &hand.part) {
        text += &format!("\n## PART {}: {} ({} marks)\n\n", part.id, escaped(&part.title), part.max);
        text += "Marked by hand.\n\n| criterion | marks |\n| --- | ---: |\n";
        text.extend(
            part.criteria.iter().map(|criterion| format!("| {} | {} |\n", escaped(&criterion.title), criterion.max)),
        );
    }
    text += "\n## Rules\n\n";
    text.extend(rules(rubric).iter().map(|rule| format!("- {rule}\n")));
    if !rubric.settings.is_empty() {
        text += "\n## Settings\n\n```toml\n";
        section(&mut text, "", &rubric.settings);
        text += "```\n";
    }
    text
}

fn rules(rubric: &Rubric) -> Vec<String> {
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

fn escaped(text: &str) -> String {
    let escape =
        |symbol: char| if r"\`*_[]<>|#&".contains(symbol) { format!("\\{symbol}") } else { symbol.to_string() };
    text.replace('\n', " ").chars().map(escape).collect()
}
