//! The files that start a course off from a built-in assignment or an example.

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, value};

use super::built_in::{self, BLANK, BUILT_IN, RUBRIC_FILE};
use super::{MODEL_FILE, MODEL_FOLDER, Programs, StaffFile, WRONG_FOLDER, staff};
use crate::languages::{self, Language};

/// A built-in assignment or an example, as `init` lists it.
pub struct Offer {
    pub name: &'static str,
    /// The first line of its rubric.
    pub summary: String,
    /// Those that students can be asked to write it in.
    pub languages: Vec<&'static dyn Language>,
}

pub fn offers() -> Vec<Offer> {
    let offer = |name: &'static str| {
        let files = built_in::whole(name);
        let text = files.iter().find(|file| file.name == RUBRIC_FILE).map_or("", |file| &file.text);
        let stated = text.parse::<toml::Table>().ok().and_then(|mut table| table.remove("languages")?.try_into().ok());
        let models = files.iter().filter(|file| is_model(file) && !languages::is_header(&file.name));
        let has_model = |language: &&'static dyn Language| models.clone().any(|model| language.owns(&model.name));
        let mut languages =
            stated.unwrap_or_else(|| languages::ALL.iter().copied().filter(has_model).collect::<Vec<_>>());
        languages.extend(languages.is_empty().then_some(languages::SCRIPTING));
        Offer { name, summary: text.lines().next().unwrap_or_default().trim_start_matches("# ").into(), languages }
    };
    BUILT_IN.into_iter().chain(built_in::examples()).map(offer).collect()
}

pub fn is_model(file: &StaffFile) -> bool {
    file.name.split(['.', '/']).next() == Some(MODEL_FOLDER)
}

/// A rubric that extends the built-in one.
pub fn edition(name: &str, seed: u64) -> Result<Vec<StaffFile>> {
    let opening = "# Your course's rubric. Whatever you delete from it comes from the built-in one.";
    Ok(vec![rubric(name, seed, opening, &format!("extends = \"{name}\""))?])
}

/// The whole assignment, standing on its own. With a `language`, students may use that alone.
pub fn copy(name: &str, seed: u64, language: Option<&'static dyn Language>) -> Result<Vec<StaffFile>> {
    ensure!(
        !built_in::model(BUILT_IN[0]).is_empty(),
        "this copy of mazegrade is for students, and holds no model solutions. Staff need the full one for --from"
    );
    let (own, mut files): (Vec<_>, Vec<_>) =
        built_in::whole(name).into_iter().partition(|file| file.name == RUBRIC_FILE);
    let text = if BUILT_IN.contains(&name) {
        let opening = format!(
            "# Your own copy of the {name} assignment. Change anything: it takes nothing from the built-in one."
        );
        let model = if built_in::text(name, MODEL_FILE).is_some() { MODEL_FILE } else { MODEL_FOLDER };
        rubric(name, seed, &opening, &format!("extends = \"{BLANK}\"\nmodel = \"{model}\""))?.text
    } else {
        own.into_iter().next().context("there is no such example")?.text
    };
    let mut document: DocumentMut = text.parse()?;
    document["seed"] = value(i64::try_from(seed)?);
    if let Some(language) = language {
        document["languages"] = value(Array::from_iter([language.name().to_lowercase()]));
        let is_one_file =
            |file: &&StaffFile| file.name == MODEL_FILE || staff::compiled_model_files().any(|name| name == file.name);
        if let Some(model) = files.iter().filter(is_one_file).find(|file| language.owns(&file.name)) {
            document["model"] = value(&model.name);
            files.retain(|file| language.owns(&file.name) || !is_model(file) && !file.name.starts_with(WRONG_FOLDER));
        }
    }
    let rubric = StaffFile { name: RUBRIC_FILE.into(), text: document.to_string() };
    let files = if BUILT_IN.contains(&name) { with_values(files, &rubric)? } else { files };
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
# After a change, test it with `mazegrade rubric check`, and run `mazegrade handout`.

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
