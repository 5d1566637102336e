//! The files that start a course off from a built-in assignment.

use anyhow::{Context, Result, ensure};

use super::built_in::{self, BLANK, RUBRIC_FILE};
use super::{MODEL_FILE, MODEL_FOLDER, Programs, StaffFile, WRONG_FOLDER};

/// A rubric that extends the built-in one.
pub fn edition(name: &str, seed: u64) -> Result<Vec<StaffFile>> {
    let opening = "# Your course's rubric. Whatever you delete from it comes from the built-in one.";
    Ok(vec![rubric(name, seed, opening, &format!("extends = \"{name}\""))?])
}

/// The whole assignment, standing on its own.
pub fn copy(name: &str, seed: u64) -> Result<Vec<StaffFile>> {
    ensure!(
        !built_in::model(name).is_empty(),
        "this copy of mazegrade is for students, and holds no model solutions. Staff need the full one for --from"
    );
    let opening =
        format!("# Your own copy of the {name} assignment. Change anything: it takes nothing from the built-in one.");
    let model = if built_in::text(name, MODEL_FILE).is_some() { MODEL_FILE } else { MODEL_FOLDER };
    let rubric = rubric(name, seed, &opening, &format!("extends = \"{BLANK}\"\nmodel = \"{model}\""))?;
    let beside = built_in::files(name).into_iter().filter(|file| file.name != RUBRIC_FILE);
    let inside = |folder: &'static str| {
        let files = built_in::files(&format!("{name}/{folder}")).into_iter();
        files.map(move |file| StaffFile { name: format!("{folder}/{}", file.name), ..file })
    };
    let files = beside.chain(inside(MODEL_FOLDER)).chain(inside(WRONG_FOLDER)).collect();
    let files = with_values(files, &rubric)?;
    Ok([rubric].into_iter().chain(files).collect())
}

/// Writes the rubric's values on the lines that follow them, so that the model also works as a student's program.
fn with_values(mut files: Vec<StaffFile>, rubric: &StaffFile) -> Result<Vec<StaffFile>> {
    let mut followed = Programs { model: files.clone(), ..Programs::default() };
    followed.follow(&rubric.text.parse()?)?;
    for (file, followed) in files.iter_mut().zip(followed.model) {
        let mut text = String::new();
        for (old, new) in file.text.lines().zip(followed.text.lines()) {
            // A line that gets a value loses its comment, and needs it to follow later changes.
            let comment = match old.find("  # rubric: ").or(old.find("  // rubric: ")) {
                Some(start) if old != new => &old[start..],
                _ => "",
            };
            text += &format!("{new}{comment}\n");
        }
        file.text = text;
    }
    Ok(files)
}

/// The built-in rubric's tables, comments and all, under a heading of the course's own.
fn rubric(name: &str, seed: u64, opening: &str, base: &str) -> Result<StaffFile> {
    let text = built_in::text(name, RUBRIC_FILE).context("there is no such rubric")?;
    let built_in: toml::Table = text.parse()?;
    let title = built_in.get("title").context("the built-in rubric has no title")?;
    let line = |key: &str| built_in.get(key).map_or(String::new(), |value| format!("\n{key} = {value}"));
    let loading = ["file", "accept_python_2", "languages"].map(line).concat();
    let tables = &text[text.find("\n[").context("the built-in rubric has no tables")?..];
    let text = format!(
        r#"{opening}
# After a change, test it with: mazegrade rubric check {RUBRIC_FILE}

format = 1
{base}
title = {title}{loading}

# Chooses the mazes. Keep it from students.
seed = {seed}

# The Python that you teach. Kits install it, and `grade` and `check` say when theirs differs.
# python = "3.12"

# For a late penalty, take the # signs off the starts of these lines.
# [late]
# due = "2026-03-09 23:59"
# zone = "America/Toronto"
# grace_minutes = 15
# percent_per_day = 10  # of the maximum mark, for each day begun
# cap_percent = 50
{tables}"#
    );
    Ok(StaffFile { name: RUBRIC_FILE.into(), text })
}
