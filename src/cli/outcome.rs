//! What the commands that write a class's results share: the folder's lock, and saying what changed.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::console::{self, tell, warn};
use crate::grade::{Applied, Origin, OutFolder};
use crate::gradebook;
use crate::report::{self, plain};
use crate::text::{listing_of, who};
use crate::types::Results;

pub fn lock(out: &Path) -> Result<OutFolder> {
    OutFolder::lock(out, || tell(&format!("Waiting for another mazegrade that is writing to {}.", out.display())))
}

/// Fails if the markers' files have changed since the results in `out` were written. Gives what those results hold.
pub fn check_decisions(out: &Path, results: &Results) -> Result<Applied> {
    match Origin::of(out).applied {
        Some(applied) if applied.check_files(out, results)? => Ok(applied),
        unchecked => {
            warn(&format!(
                "It is not known where the markers' files for {} are. If anyone has changed a decision since these \
                 marks were given, run `grade` again first.",
                out.display()
            ));
            Ok(unchecked.unwrap_or_default())
        }
    }
}

/// Says who is in the `earlier` results and not among `ids`, if anyone is.
pub fn dropping<'a>(earlier: Option<&Results>, ids: impl Iterator<Item = &'a str>) -> Option<String> {
    let ids: HashSet<&str> = ids.collect();
    let gone = earlier?.submissions.iter().filter(|graded| !ids.contains(&*graded.id));
    let gone: Vec<String> = gone.map(|graded| who(&graded.id, &graded.student)).collect();
    let (count, all) = (gone.len(), earlier?.submissions.len());
    (count > 0).then(|| {
        format!("This run drops {count} of the {all} students in the earlier results: {}", listing_of(&gone, 10))
    })
}

/// Writes the results, with the earlier ones beside them if those held anyone else.
pub fn write(out: &OutFolder, results: &Results, origin: &Origin, earlier: Option<&Results>) -> Result<()> {
    if let Some(dropping) = dropping(earlier, results.submissions.iter().map(|graded| &*graded.id)) {
        let copy = out.keep_earlier_results()?;
        warn(&format!("{dropping}. The earlier results are kept as {}.", copy.display()));
    }
    out.write(results, origin)?;
    out.forget_stopped_reviews();
    Ok(())
}

/// The marks, what changed since the `earlier` ones, and what publishing `withheld`.
pub fn show(results: &Results, earlier: Option<&Results>, withheld: &[String], out: &Path) -> Result<()> {
    let (class, changes) = (report::terminal::class(results), changes(results, earlier, withheld));
    Ok(console::show(&format!("{class}\n{changes}Open {}\n", plain(&out.join("index.html").to_string_lossy())))?)
}

pub fn changes(results: &Results, earlier: Option<&Results>, withheld: &[String]) -> String {
    let list = |title: &str, lines: &[String]| {
        let listed: String = lines.iter().map(|line| format!("  {}\n", plain(line).replace('\n', " "))).collect();
        format!("{title} ({})\n{listed}\n", lines.len())
    };
    let mut text = match earlier.map(|earlier| gradebook::changes(earlier, results)) {
        None => String::new(),
        Some(changes) if changes.is_empty() => "No mark has changed since the last run.\n\n".into(),
        Some(changes) => list("Changed since the last run", &changes),
    };
    if !withheld.is_empty() {
        text += &list("Kept as published, and would have changed", withheld);
        text += "To let these through, run `mazegrade publish --undo` on the folder, and grade again.\n\n";
    }
    text
}
