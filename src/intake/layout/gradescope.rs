//! `submission_<id>/` folders, described by `submission_metadata.yml`.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use super::{Claim, Node, take};
use crate::files;
use crate::intake::limits;
use crate::text::times;
use crate::types::{IdKind, Student};

const METADATA: &str = "submission_metadata.yml";

pub fn claims(nodes: &mut Vec<Node>) -> Result<Vec<Claim>> {
    let Some(metadata) = take(nodes, |node| (node.name == METADATA).then(|| node.clone())).pop() else {
        return Ok(Vec::new());
    };
    let load = || -> Result<_> {
        let text = files::decode(&metadata.read(limits::METADATA_BYTES)?);
        // A `...` line would end the document, but Gradescope goes on with more submissions after it.
        let lines: Vec<&str> = text.lines().filter(|line| line.trim_end() != "...").collect();
        let documents = YamlLoader::load_from_str(&lines.join("\n"))?;
        let records: Vec<(Yaml, Yaml)> = documents.into_iter().filter_map(Yaml::into_hash).flatten().collect();
        ensure!(!records.is_empty(), "it lists no submissions");
        Ok(records)
    };
    let records = load().with_context(|| format!("{METADATA} is unreadable"))?;
    let records: Vec<(String, &Yaml)> = (records.iter().filter(|(_, record)| !submitters(record).is_empty()))
        .map(|(folder, record)| (text(folder).unwrap_or_default(), record))
        .collect();
    let listed: HashSet<&String> = records.iter().map(|(folder, _)| folder).collect();
    let folders: HashMap<String, Node> =
        take(nodes, |node| listed.contains(&node.name).then(|| (node.name.clone(), node.clone())))
            .into_iter()
            .collect();

    let mut claims = Vec::new();
    let mut first_folders: HashMap<String, &str> = HashMap::new();
    for (folder, record) in &records {
        let node = folders.get(folder).with_context(|| {
            format!("{METADATA} lists {folder}, which is not there. If the download was cut short, download it again")
        })?;
        let group = submitters(record);
        for (place, submitter) in group.iter().enumerate() {
            let mut claim = claim(folder, record, submitter);
            claim.is_teammate = place > 0;
            claim.node = Some(node.clone());
            if group.len() > 1 {
                claim.notes.push(format!("Handed in by a group of {}.", group.len()));
                (claim.student.by_group, claim.student.group) = (true, Some(folder.clone()));
            }
            if let Some(first) = first_folders.insert(claim.owner.clone(), folder) {
                claim.review.push(format!("This student is named on both {first} and {folder}. The later was marked."));
            }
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
