//! Starter code: the model solution, with only the headings that the grader or the staff's code calls.

use std::collections::BTreeSet;
use std::path::{Component, PathBuf};

use crate::engine::model_solution::{path_of, stem};
use crate::languages::{self, Language, SCRIPTING};
use crate::rubric::{MODEL_FOLDER, Rubric, StaffFile};
use crate::syntax::{Outline, Skeleton};

/// Each round keeps the types that the last round's headings name.
const ROUNDS: usize = 4;

/// For each language that has a model, with the staff's files that students build on.
pub fn starter(rubric: &Rubric) -> Vec<StaffFile> {
    let (programs, accepted) = (&rubric.programs, rubric.languages());
    let given = programs.code.iter().filter(|code| code.is_supplied());
    let mut files: Vec<StaffFile> = given.map(|code| in_its_folder(rubric, code.file.clone())).collect();
    for model in [&programs.model[..]].into_iter().chain(programs.other_models.chunks(1)) {
        let in_course = model.iter().filter(|file| languages::is_wanted(&path_of(file), &accepted));
        for skeleton in skeletons(rubric, &in_course.collect::<Vec<_>>()) {
            files.extend(Some(skeleton).filter(|new| files.iter().all(|file| file.name != new.name)));
        }
    }
    if files.is_empty() {
        let empty = |name: &str| {
            accepted.first().map(|first| StaffFile { name: file_name(name, *first), text: first.empty_program(name) })
        };
        files.extend(rubric.program_names().into_iter().filter_map(empty));
    }
    files
}

/// At home, an include must find a header in the subfolder that the rubric names.
fn in_its_folder(rubric: &Rubric, file: StaffFile) -> StaffFile {
    let is_below = |path: &&PathBuf| path.components().all(|step| matches!(step, Component::Normal(_)));
    let mut stated = rubric.staff_files.replace.iter().chain(&rubric.staff_files.supply).filter(is_below);
    let is_included = |name: &String| rubric.programs.model.iter().any(|model| model.text.contains(name));
    let folder = stated.find(|path| path.ends_with(&file.name)).and_then(|path| path.parent()?.to_str());
    match folder.filter(|folder| !folder.is_empty()).map(|folder| format!("{folder}/")).filter(is_included) {
        Some(folder) => StaffFile { name: folder + &file.name, ..file },
        None => file,
    }
}

fn skeletons(rubric: &Rubric, model: &[&StaffFile]) -> Vec<StaffFile> {
    let staff_code = rubric.programs.code.iter().flat_map(|code| words(&code.file.text));
    let mut wanted: BTreeSet<String> = staff_code.chain(rubric.functions()).collect();
    // A script has no `main` that anything else calls.
    wanted.remove("main");
    wanted.extend((rubric.has_programs() && !model.iter().all(|file| file.is_script())).then(|| "main".into()));
    let mut files = Vec::new();
    for _ in 0..ROUNDS {
        files = model.iter().filter_map(|file| skeleton(rubric, file, &wanted)).collect();
        wanted.extend(files.iter().flat_map(|file: &StaffFile| words(&file.text)).filter(|word| is_type(word)));
    }
    files
}

fn skeleton(rubric: &Rubric, file: &StaffFile, wanted: &BTreeSet<String>) -> Option<StaffFile> {
    let language = languages::of(&path_of(file)).unwrap_or(SCRIPTING);
    let text = Skeleton { grammar: language.grammar(), wanted, stub: &|heading| language.stub(heading) }.of(&file.text);
    let is_model = stem(&file.name) == MODEL_FOLDER || rubric.programs.model.len() == 1 && file.is_script();
    let name = if is_model { students_name(rubric, language, &text) } else { file.name.clone() };
    (!text.is_empty()).then_some(StaffFile { name, text })
}

fn students_name(rubric: &Rubric, language: &'static dyn Language, text: &str) -> String {
    let mut stated = rubric.file.iter().chain(rubric.parts.values().flat_map(|part| &part.file));
    let class = Outline::of(language.grammar(), text).definitions.into_iter().find(|found| found.is_class);
    let class = class.filter(|_| language.grammar().has_only_methods).map(|class| class.name);
    let name = class.as_deref().or(rubric.program_names().first().copied()).unwrap_or("solution");
    stated.find(|name| language.owns(name)).cloned().unwrap_or_else(|| file_name(name, language))
}

fn file_name(stem: &str, language: &dyn Language) -> String {
    format!("{stem}.{}", language.extensions()[0])
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .map(String::from)
}

fn is_type(word: &str) -> bool {
    word.starts_with(char::is_uppercase) || word.ends_with("_t")
}
