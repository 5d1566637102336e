//! Whom a run marks, and whom it keeps from the last one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::applied::{Places, full_path};
use super::history::History;
use super::shard::shard_of;
use super::versions::{Named, Versions, placeholder};
use super::{MarkedClass, OutFolder};
use crate::gradebook::{Gradebook, GradingPolicy};
use crate::text::listing;
use crate::types::{Evidence, Graded, Provenance, RawMarks, Results, Shard, Student, Submission};

/// What the command line says about the run.
pub struct Scope<'a> {
    pub input: &'a Path,
    /// The rubric's title.
    pub title: &'a str,
    /// Where the markers' files are looked for.
    pub adjustments: &'a [PathBuf],
    pub shard: Option<Shard>,
    pub only: &'a [String],
    pub replace_newer: &'a [String],
    pub drop: &'a [String],
}

pub struct Plan {
    /// Everyone whom the results will hold, sorted by id.
    pub class: Vec<Submission>,
    pub warnings: Vec<String>,
    /// Those in the class whose work is not at hand.
    without_work: HashSet<String>,
    /// The last run's results, if any of them are to be kept.
    earlier: Option<Results>,
    /// By id, a digest of the decisions that those results hold.
    earlier_decisions: Option<BTreeMap<String, String>>,
    places: Places,
    history: History,
    is_published: bool,
    only: Option<HashSet<String>>,
    shard: Option<Shard>,
}

impl Plan {
    /// `class` is what the input holds, and `last_run` the marks that are in the folder.
    pub fn new(
        out: &OutFolder,
        last_run: Option<&Results>,
        mut class: Vec<Submission>,
        gradebook: &Gradebook,
        scope: &Scope,
    ) -> Result<Plan> {
        let is_published = out.is_published();
        ensure!(!is_published || scope.shard.is_none(), "a shard cannot replace published marks: choose another --out");
        let keeps_everyone = is_published || !scope.only.is_empty();
        let mut earlier = if keeps_everyone { out.earlier_results()? } else { None };
        ensure!(!is_published || earlier.is_some(), "the marks were published, and results.json is gone: put it back");
        let is_shard = earlier.as_ref().is_some_and(|earlier| earlier.run.shard.is_some());
        ensure!(!is_shard, "the earlier results are one shard: join them all with `mazegrade merge`");

        // A shard holds only part of a class, so it neither keeps students nor is kept.
        let last_run = last_run.filter(|last| last.run.shard.is_none() && scope.shard.is_none());
        let olds: Vec<&Graded> = last_run.iter().flat_map(|last| &last.submissions).collect();
        give_lone_file_its_owners(&mut class, &olds, gradebook, scope.only);
        let digests: HashMap<String, String> = class.iter().map(|work| (work.id.clone(), work.digest())).collect();
        let regrouped = regrouped(&olds, &class, &digests);
        let mut olds: HashMap<&str, &Graded> = olds
            .into_iter()
            .filter(|old| !regrouped.contains(&*old.id) || (keeps_everyone && !digests.contains_key(&old.id)))
            .map(|old| (&*old.id, old))
            .collect();
        if let Some(last) = last_run.filter(|last| last.run.title != scope.title) {
            check_same_assignment(&last.run.title, &olds, &digests)?;
        }

        class.extend(olds.values().filter(|old| !digests.contains_key(&old.id)).map(|old| placeholder(old)));
        class.sort_by(|a, b| a.id.cmp(&b.id));
        let (named, dropped) = find_named(scope, gradebook, &class, &digests)?;
        class.retain(|work| !dropped.contains(&work.id));
        olds.retain(|id, _| !dropped.contains(*id));

        let mut history = History::read(out)?;
        if last_run.is_none() && !history.is_empty() {
            ensure!(scope.shard.is_none(), "a shard cannot replace the marks of late work: choose another --out");
            // Results that are damaged, and not just gone, must not take the late work with them.
            out.earlier_results()?;
        }
        history.retain(|id| olds.contains_key(id));
        let versions = Versions { input: full_path(scope.input), digests: &digests, olds: &olds, named: &named };
        let chosen = versions.choose(&mut class, &mut history);
        if earlier.is_none() && !chosen.without_work.is_empty() {
            earlier = out.earlier_results()?;
        }
        if let Some(earlier) = &mut earlier {
            let is_kept = |id: &str| olds.contains_key(id) || (keeps_everyone && !dropped.contains(id));
            earlier.submissions.retain(|old| is_kept(&old.id));
        }
        Ok(Plan {
            class,
            warnings: chosen.warnings(),
            without_work: chosen.without_work,
            earlier,
            earlier_decisions: out.origin().applied.map(|applied| applied.students),
            places: Places::new(&out.path, scope.adjustments),
            history,
            is_published,
            only: named.only,
            shard: scope.shard,
        })
    }

    pub fn to_mark(&self) -> Vec<&Submission> {
        let is_ours = |work: &&Submission| {
            self.shard.is_none_or(|shard| shard_of(&work.id, shard.count) == shard)
                && self.only.as_ref().is_none_or(|only| only.contains(&work.id))
                && !self.without_work.contains(&work.id)
        };
        self.class.iter().filter(is_ours).collect()
    }

    /// `raw` holds the marks of those who were to be marked. The history is to be saved with the results.
    pub fn join(
        self,
        run: Provenance,
        raw: (Vec<RawMarks>, Vec<Evidence>),
        mut policy: GradingPolicy,
    ) -> Result<(MarkedClass, History)> {
        policy.earlier_reasons = self.history.earlier_reasons();
        let mut marked = MarkedClass::new(self.class, run, raw, policy, self.places)?;
        if let Some(earlier) = self.earlier {
            marked.keep(earlier, self.earlier_decisions, self.only, self.is_published)?;
        }
        Ok((marked, self.history))
    }
}

/// Whom the flags name, and whom `--drop` names. `digests` has an entry for each id that the input has work for.
fn find_named(
    scope: &Scope,
    gradebook: &Gradebook,
    class: &[Submission],
    digests: &HashMap<String, String>,
) -> Result<(Named, HashSet<String>)> {
    let find = |flag: &'static str, names: &[String]| match names {
        [] => Ok(HashSet::new()),
        _ => gradebook.identify(class, names).context(flag),
    };
    let (only, replace_newer) = (find("--only", scope.only)?, find("--replace-newer", scope.replace_newer)?);
    let dropped = find("--drop", scope.drop)?;

    let (present, lacking): (Vec<&String>, Vec<&String>) =
        class.iter().map(|work| &work.id).partition(|id| digests.contains_key(*id));
    for (flag, ids) in [("--only", &only), ("--replace-newer", &replace_newer)] {
        let lacking: Vec<&String> = lacking.iter().copied().filter(|id| ids.contains(*id)).collect();
        ensure!(lacking.is_empty(), "{flag}: the input has no work from {}", listing(&lacking));
    }
    let present: Vec<&String> = present.into_iter().filter(|id| dropped.contains(*id)).collect();
    ensure!(present.is_empty(), "--drop: the input has work from {}: take it out first", listing(&present));
    let only = if scope.only.is_empty() { None } else { Some(only) };
    Ok((Named { only, replace_newer }, dropped))
}

/// A file that is handed over by itself bears whatever `--only` said, which may be a login, a name or a group's name.
/// It must take the ids that the results have for those students, or it would stand beside their work.
fn give_lone_file_its_owners(class: &mut Vec<Submission>, olds: &[&Graded], gradebook: &Gradebook, only: &[String]) {
    let ([work], [name]) = (&class[..], only) else { return };
    if work.id != name.trim() || work.student != Student::default() {
        return;
    }
    let earlier_class: Vec<Submission> = olds.iter().map(|old| placeholder(old)).collect();
    // A name that means nobody in the results is a new student's.
    let Ok(ids) = gradebook.identify(&earlier_class, only) else { return };
    let owners = olds.iter().filter(|old| ids.contains(&old.id));
    let copies: Vec<Submission> = owners.map(|old| Submission { id: old.id.clone(), ..work.clone() }).collect();
    if !copies.is_empty() {
        *class = copies;
    }
}

/// The ids of those whose work is still in the input, but is now given to others, as when a group's members are known.
fn regrouped<'a>(olds: &[&'a Graded], class: &[Submission], digests: &HashMap<String, String>) -> HashSet<&'a str> {
    let handed_in: HashSet<(&String, &String)> =
        class.iter().map(|work| (work.student.handed_as.as_ref().unwrap_or(&work.id), &digests[&work.id])).collect();
    let mut ids = HashSet::new();
    for old in olds {
        let handed_as = old.student.handed_as.as_ref().unwrap_or(&old.id);
        if handed_in.contains(&(handed_as, &old.digest)) && digests.get(&old.id) != Some(&old.digest) {
            ids.insert(old.id.as_str());
        }
    }
    ids
}

/// Keeping students would mix two assignments' marks. Unchanged work shows that only the rubric's title is new.
fn check_same_assignment(title: &str, olds: &HashMap<&str, &Graded>, digests: &HashMap<String, String>) -> Result<()> {
    let shares_work = olds.values().any(|old| digests.get(&old.id) == Some(&old.digest));
    let keeps_anyone = olds.values().any(|old| !digests.contains_key(&old.id));
    ensure!(
        shares_work || !keeps_anyone,
        "the output folder holds the marks of another assignment, \"{title}\": check --rubric, or choose another --out"
    );
    Ok(())
}
