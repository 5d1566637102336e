//! `submission_<id>/` folders, described by `submission_metadata.yml`.

use std::collections::HashMap;

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::{Claim, Node, take};
use crate::files;
use crate::intake::limits;
use crate::model::{IdKind, Student};
use crate::text::times;

const METADATA: &str = "submission_metadata.yml";

pub fn claims(nodes: &mut Vec<Node>) -> Result<Vec<Claim>> {
    let Some(metadata) = take(nodes, |node| (node.name == METADATA).then(|| node.clone())).pop() else {
        return Ok(Vec::new());
    };
    let load = || -> Result<_> {
        let documents = YamlLoader::load_from_str(&files::decode(&metadata.read(limits::METADATA_BYTES)?))?;
        documents.into_iter().next().and_then(Yaml::into_hash).context("it lists no submissions")
    };
    let records = load().with_context(|| format!("{METADATA} is unreadable"))?;
    let has_submitters =
        |node: &Node| records.get(&Yaml::String(node.name.clone())).is_some_and(|r| !submitters(r).is_empty());
    let folders: HashMap<String, Node> =
        take(nodes, |node| has_submitters(node).then(|| (node.name.clone(), node.clone()))).into_iter().collect();

    let mut claims = Vec::new();
    for (folder, record) in &records {
        let folder = text(folder).unwrap_or_default();
        let group = submitters(record);
        for (place, submitter) in group.iter().enumerate() {
            let mut claim = claim(&folder, record, submitter);
            claim.is_teammate = place > 0;
            claim.node = folders.get(&folder).cloned();
            claim.notes.extend((group.len() > 1).then(|| format!("Handed in by a group of {}.", group.len())));
            claims.push(claim);
        }
    }
    Ok(claims)
}

fn submitters(record: &Yaml) -> &[Yaml] {
    record[":submitters"].as_vec().map_or(&[], Vec::as_slice)
}

fn claim(folder: &str, record: &Yaml, submitter: &Yaml) -> Claim {
    let [name, number, email] = [":name", ":sid", ":email"].map(|key| text(&submitter[key]));
    let id = number.clone().or(email.clone()).unwrap_or_else(|| folder.into());
    let owner = format!("gradescope/{id}/{email:?}/{name:?}");
    let student = Student {
        name,
        email,
        ids: number.map(|number| (IdKind::Number, number)).into_iter().collect(),
        attempt: record[":history"].as_vec().map(|earlier| earlier.len() + 1),
        submitted: text(&record[":created_at"]).and_then(|time| times::read(&time)),
        ..Student::default()
    };
    Claim { owner, id, student, ..Claim::default() }
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.trim().to_string()).filter(|text| !text.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
