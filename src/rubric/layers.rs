//! A rubric file laid over those that it extends, down to a built-in one.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::built_in::{self, BLANK, BUILT_IN, PRACTICE_FILE, RUBRIC_FILE};
use super::code::{self, Code};
use super::{
    FORMAT, Invalid, MODEL_FILE, MODEL_FOLDER, MOST_BYTES, Programs, Rubric, STARTER_FOLDER, StaffFile, WRONG_FOLDER,
    staff,
};
use crate::files;
use crate::languages;
use crate::text::unix_lines;

const MOST_LAYERS: usize = 8;
const PASTED: [char; 5] = ['\u{a0}', '“', '”', '‘', '’'];

/// The user's file first, the built-in rubric last.
#[derive(Clone)]
pub struct Layers(Vec<Layer>);

#[derive(Clone)]
struct Layer {
    name: String,
    file: Option<PathBuf>,
    text: String,
    table: Table,
}

impl Layers {
    /// `source` is a built-in name, a file, or a folder that holds a rubric.
    pub fn read(source: &Path) -> Result<Layers> {
        let mut layers = Layers(Vec::new());
        let (mut next, mut folder) = (source.to_path_buf(), PathBuf::new());
        loop {
            let named = BUILT_IN.into_iter().chain([BLANK]).find(|name| next.as_os_str().eq_ignore_ascii_case(name));
            if let Some((name, text)) = named.and_then(|name| Some((name, built_in::text(name, RUBRIC_FILE)?))) {
                layers.0.push(Layer::parse(format!("the built-in rubric {name}"), None, text.to_string())?);
                return Ok(layers);
            }
            let path = folder.join(&next);
            let path = if path.is_dir() { path.join(RUBRIC_FILE) } else { path };
            if !path.exists() {
                let message =
                    format!("{} is neither a file nor a built-in rubric ({})", path.display(), BUILT_IN.join(", "));
                let key = layers
                    .0
                    .last()
                    .map(|layer| if layer.table.contains_key("extends") { "extends" } else { "assignment" });
                return Err(match (layers.0.last(), key) {
                    (Some(layer), Some(key)) => layer.explain(&Invalid::at(key, message)),
                    _ => anyhow!(message),
                });
            }
            ensure!(
                layers.0.len() < MOST_LAYERS,
                "{}: rubrics extend each other in a circle, or more than {MOST_LAYERS} deep",
                source.display()
            );
            let layer =
                Layer::parse(path.display().to_string(), Some(path.clone()), files::read_text(&path, MOST_BYTES)?)?;
            next = match ["extends", "assignment"].into_iter().find_map(|key| Some((key, layer.table.get(key)?))) {
                Some((_, Value::String(base))) => base.into(),
                Some((key, _)) => return Err(layer.explain(&Invalid::at(key, "expected a name or a path, in quotes"))),
                None => BUILT_IN[0].into(),
            };
            folder = path.parent().map(Path::to_path_buf).unwrap_or_default();
            layers.0.push(layer);
        }
    }

    /// The user's own file, unless the rubric is a built-in one.
    pub fn file(&self) -> Option<&Path> {
        self.0.first()?.file.as_deref()
    }

    /// The user's file from which `key` takes its value.
    pub fn file_stating(&self, key: &str) -> Option<&Path> {
        self.0.iter().find(|layer| layer.states(key))?.file.as_deref()
    }

    pub fn built_in_seed(&self) -> Option<u64> {
        self.0.last()?.table.get("seed")?.as_integer()?.try_into().ok()
    }

    pub fn rubric(&self) -> Result<Rubric> {
        let mut merged = Table::new();
        self.0.iter().rev().for_each(|layer| overlay(&mut merged, &layer.table));
        merged.remove("extends");
        let base = self.0.last().and_then(|layer| layer.table.get("assignment")?.as_str()).unwrap_or_default();
        let read = || {
            copy_like_parts(&mut merged)?;
            let hand_parts = super::hand::take(&mut merged)?;
            let mut rubric = Rubric { hand_parts, ..super::read("", Value::Table(merged))? };
            super::program::drop_function_keys(&mut rubric);
            Invalid::unless(
                rubric.assignment == base,
                "assignment",
                format!("the rubric that this extends is for {base:?}"),
            )?;
            rubric.validate().map(|()| rubric)
        };
        let mut rubric = read().map_err(|invalid| self.explain(&invalid))?;
        self.add_staff_files(&mut rubric).map_err(|invalid| self.explain(&invalid))?;
        rubric.take_language_from_model();
        super::languages::validate(&rubric).map_err(|invalid| self.explain(&invalid))?;
        Ok(rubric)
    }

    /// A path that the topmost file to state `key` gives, from the current folder.
    fn path_at(&self, key: &str, path: &Path) -> PathBuf {
        let naming = self.0.iter().find(|layer| layer.states(key));
        naming.and_then(Layer::folder).unwrap_or(Path::new("")).join(path)
    }

    fn add_staff_files(&self, rubric: &mut Rubric) -> Result<(), Invalid> {
        let at = |key: &'static str| move |error: Error| Invalid::at(key, format!("{error:#}"));
        if let Some(folder) = rubric.fixtures.as_ref().map(|folder| self.path_at("fixtures", folder)) {
            let is_maze = |name: &str| name.ends_with(".txt") && !name.ends_with(".expected.txt");
            rubric.staff_mazes = staff::read_all(&folder, is_maze).map_err(at("fixtures"))?;
            let none = format!("{} holds no maze: each is a .txt file", folder.display());
            Invalid::unless(!rubric.staff_mazes.is_empty(), "fixtures", none)?;
            rubric.staff_folder = Some(folder);
        }
        let beside =
            |name: &str| {
                self.0.iter().enumerate().filter(|(_, layer)| !layer.lies_among_students_files()).find_map(
                    |(depth, layer)| Some((depth, layer.folder()?.join(name))).filter(|found| found.1.exists()),
                )
            };
        // A built-in's functions are no model for an edition that asks for programs in their place.
        let had_programs = self.0.last().is_some_and(|base| base.table.contains_key("programs"));
        let is_recast = !had_programs && !rubric.has_functions();
        let inherited = if is_recast { Vec::new() } else { built_in::model(&rubric.assignment) };
        let named = rubric.model.as_ref().map(|path| self.path_at("model", path));
        let model_names = [MODEL_FILE.into(), MODEL_FOLDER.into()].into_iter().chain(staff::compiled_model_files());
        let found = || model_names.into_iter().find_map(|name: String| beside(&name)).map(|(_, path)| path);
        let model_path = named.or_else(|| if inherited.is_empty() { found() } else { None });
        let other_model = |name: String| match &model_path {
            Some(path) => {
                let other = path.with_file_name(name);
                (path.is_file() && other != *path && other.is_file()).then(|| staff::read(&other))
            }
            None if is_recast => None,
            None => built_in::text(&rubric.assignment, &name).map(|text| Ok(StaffFile { name, text: text.into() })),
        };
        let other_models =
            staff::compiled_model_files().filter_map(other_model).collect::<Result<_>>().map_err(at("model"))?;
        let model = model_path.as_deref().map_or(Ok(inherited), staff::read_model).map_err(at("model"))?;
        let (depth, wrong_folder) = beside(WRONG_FOLDER).unzip();
        let wrong = match &wrong_folder {
            Some(folder) => staff::read_all(folder, |name| languages::of(name).is_some()).map_err(at("model"))?,
            // The built-in ones are changes to the built-in model.
            None if model_path.is_some() || is_recast => Vec::new(),
            None => built_in::files(&format!("{}/{WRONG_FOLDER}", rubric.assignment)),
        };
        let wrong_are_inherited = depth.unwrap_or(self.0.len() - 1) > 0;
        let starter = beside(STARTER_FOLDER).filter(|(_, folder)| folder.is_dir());
        let starter =
            starter.map_or(Ok(Vec::new()), |(_, folder)| staff::read_sources(&folder)).map_err(at("model"))?;
        let code = self.code_of(rubric)?;
        let jar_paths: Vec<PathBuf> = rubric.build.jars.iter().map(|jar| self.path_at("build.jars", jar)).collect();
        let jars: Vec<_> =
            jar_paths.iter().map(|path| staff::read_jar(path)).collect::<Result<_>>().map_err(at("build.jars"))?;
        let is_alone = |jar: &crate::types::File| jars.iter().filter(|other| other.path == jar.path).count() == 1;
        Invalid::unless(jars.iter().all(is_alone), "build.jars", "two of these have one name: rename one")?;
        let mut programs = Programs {
            model,
            model_path,
            other_models,
            wrong,
            wrong_folder,
            wrong_are_inherited,
            starter,
            code,
            jars,
            jar_paths,
            hidden_files: self.read_case_files(rubric)?,
        };
        // Without the seed, which no program may know.
        let values =
            Table::try_from(Rubric { seed: 0, ..rubric.clone() }).map_err(|error| Invalid::at("model", error))?;
        programs.follow(&values).map_err(at("model"))?;
        rubric.programs = programs;
        Ok(())
    }

    /// Puts each `file` that a case names in its `maze`. Gives the paths of those that are hidden.
    fn read_case_files(&self, rubric: &mut Rubric) -> Result<Vec<PathBuf>, Invalid> {
        let mut hidden_files = Vec::new();
        for (key, part) in &mut rubric.parts {
            let in_cases = part.cases.iter_mut().map(|case| ("cases", case.hidden, case));
            let in_calls = part.calls.iter_mut().flat_map(|call| {
                let is_hidden = call.is_hidden();
                call.mazes_mut().map(move |maze| ("calls", is_hidden, maze))
            });
            for (field, is_hidden, case) in in_cases.chain(in_calls) {
                let (at, Some(stated)) = (format!("parts.{key}.{field}"), case.file.take()) else { continue };
                let path = self.path_at(&at, &stated);
                let file = staff::read(&path).map_err(|error| Invalid::at(at, format!("{error:#}")))?;
                case.maze = Some(unix_lines(&file.text));
                case.title.get_or_insert(file.name);
                hidden_files.extend((is_hidden || part.hidden).then_some(path));
            }
        }
        Ok(hidden_files)
    }

    /// A file that is not beside the rubric which names it is the built-in assignment's of that name.
    fn code_of(&self, rubric: &mut Rubric) -> Result<Vec<Code>, Invalid> {
        let (assignment, mut all) = (rubric.assignment.clone(), Vec::new());
        for (role, stated) in rubric.code_paths() {
            let (key, name) = (role.key(), stated.to_string_lossy().into_owned());
            let path = self.path_at(&key, stated);
            let is_own = path.exists() && self.0.iter().any(|layer| layer.file.is_some() && layer.states(&key));
            all.push(match built_in::text(&assignment, &name).filter(|_| !is_own) {
                Some(text) => Code { role, file: StaffFile { name, text: text.into() }, path: None },
                None => {
                    let file = staff::read(&path).map_err(|error| Invalid::at(&key, format!("{error:#}")))?;
                    Code { role, file, path: Some(path) }
                }
            });
        }
        let sources = all.iter_mut().filter(|code| languages::of(&code.file.name).is_some());
        sources.for_each(|code| code.file.text = unix_lines(&code.file.text));
        code::validate(&all).map(|()| all)
    }

    /// Blames the user's file that comes closest to stating the key.
    pub fn explain(&self, invalid: &Invalid) -> Error {
        let own = self.0.iter().rev().filter(|layer| layer.file.is_some());
        let places = own.flat_map(|layer| invalid.other_key.iter().chain([&invalid.key]).map(move |key| (layer, key)));
        let closest = places.max_by_key(|(layer, key)| layer.locate(key).0);
        match closest.or(self.0.first().map(|layer| (layer, &invalid.key))) {
            Some((layer, key)) => layer.explain(&Invalid::at(key, &invalid.message)),
            None => anyhow!("{}: {}", invalid.key, invalid.message),
        }
    }
}

impl Layer {
    fn folder(&self) -> Option<&Path> {
        self.file.as_ref()?.parent()
    }

    /// Whether a kit wrote it for students, whose own `model.py` or `model/` is no model solution.
    fn lies_among_students_files(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.ends_with(PRACTICE_FILE)) && !self.states("extends")
    }

    /// A part states what it takes from one that it is `like`.
    fn states(&self, key: &str) -> bool {
        let original = || {
            let (part, field) = key.strip_prefix("parts.")?.split_once('.')?;
            self.value(&format!("parts.{}.{field}", self.value(&format!("parts.{part}.like"))?.as_str()?))
        };
        self.value(key).or_else(original).is_some()
    }

    fn value(&self, key: &str) -> Option<&Value> {
        let mut steps = key.split('.');
        let first = steps.next().and_then(|step| self.table.get(step));
        first.and_then(|first| steps.try_fold(first, |value, step| value.get(step)))
    }

    fn parse(name: String, file: Option<PathBuf>, text: String) -> Result<Layer> {
        let table: Table = text.parse().map_err(|error| match text.chars().find(|letter| PASTED.contains(letter)) {
            Some(odd) => {
                anyhow!("{name}: {error}The file holds {odd:?}, as pasted text may: TOML needs plain spaces and quotes")
            }
            None => anyhow!("{name}: {error}"),
        })?;
        ensure!(!table.is_empty(), "{name} is empty: a rubric states at least what it extends");
        let layer = Layer { name, file, text, table };
        if layer.table.get("format").is_some_and(|format| format.as_integer() != Some(FORMAT.into())) {
            return Err(
                layer.explain(&Invalid::at("format", format!("this version of mazegrade reads format {FORMAT}")))
            );
        }
        Ok(layer)
    }

    fn explain(&self, Invalid { key, message, .. }: &Invalid) -> Error {
        match self.locate(key) {
            (0, _) => anyhow!("{}: {key}: {message}", self.name),
            (_, offset) => {
                anyhow!("{}, line {}: {key}: {message}", self.name, self.text[..offset].matches('\n').count() + 1)
            }
        }
    }

    /// How many of the key's steps this file has, and where the last of them is.
    fn locate(&self, key: &str) -> (usize, usize) {
        let Ok(table) = DeTable::parse(&self.text) else { return (0, 0) };
        let root = DeValue::Table(table.into_inner());
        let (mut value, mut found) = (&root, (0, 0));
        for step in key.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let Some(inner) = value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?)) else { break };
            (value, found) = (inner.get_ref(), (found.0 + 1, inner.span().start));
        }
        found
    }
}

/// A part with `like = "KEY"` takes each key that it does not state from that part.
fn copy_like_parts(rubric: &mut Table) -> Result<(), Invalid> {
    let Some(Value::Table(parts)) = rubric.get_mut("parts") else { return Ok(()) };
    let originals = parts.clone();
    for (key, part) in parts.iter_mut().filter_map(|(key, part)| Some((key, part.as_table_mut()?))) {
        let Some(like) = part.remove("like") else { continue };
        let original = like.as_str().and_then(|like| originals.get(like)?.as_table());
        let unknown =
            || Invalid::at(format!("parts.{key}.like"), "this is the key of another part, which has no `like` itself");
        for (name, value) in original.filter(|original| !original.contains_key("like")).ok_or_else(unknown)? {
            part.entry(name).or_insert(value.clone());
        }
    }
    Ok(())
}

/// Tables merge key by key; anything else, a list included, is replaced whole.
fn overlay(base: &mut Table, over: &Table) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => overlay(base, over),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}
