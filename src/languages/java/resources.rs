//! The files that an editor or a build tool would put on the class path.

use crate::runtime::Work;
use crate::types::File;

use super::sources::Placed;

const RESOURCE_FOLDERS: [&str; 2] = ["resources", "res"];
const SOURCE_FOLDERS: [&str; 2] = ["java", "src"];

/// Each by its path among the classes.
pub fn resources(work: &Work, placed: &[Placed]) -> Vec<File> {
    let is_asked_for = placed.iter().any(|source| source.text.contains("Resource"));
    let mut found: Vec<File> = Vec::new();
    for file in work.files.iter().filter(|file| may_be_resource(file)) {
        let in_package = |source: &Placed| {
            let folder = source.path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
            Some(format!("{}/{}", source.package()?.replace('.', "/"), file.path.strip_prefix(&folder)?))
        };
        let mut paths = Vec::from_iter(below(&file.path, RESOURCE_FOLDERS));
        if is_asked_for {
            paths.push(below(&file.path, SOURCE_FOLDERS).unwrap_or(file.path.clone()));
            paths.extend(placed.iter().filter_map(in_package));
        }
        paths.sort();
        paths.dedup();
        found.extend(paths.into_iter().map(|path| File { path, bytes: file.bytes.clone() }));
    }
    found
}

pub fn may_be_resource(file: &File) -> bool {
    file.source().is_none()
        && !file.path.ends_with('/')
        && !file.path.ends_with(".class")
        && !file.path.contains("src/test/")
}

/// What follows the last of these `folders` in a path.
fn below(path: &str, folders: [&str; 2]) -> Option<String> {
    let steps: Vec<&str> = path.split('/').collect();
    let place = steps[..steps.len() - 1].iter().rposition(|step| folders.contains(step))?;
    Some(steps[place + 1..].join("/"))
}
