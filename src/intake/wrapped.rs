//! Decides whether the code in tar archives, and in files such as `maze.cpp.txt`, is part of the work.
//!
//! Beside finished work these are mostly the course's starter code, or a draft that the student switched off.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use anyhow::Result;

use super::form::form_of;
use super::found::Found;
use super::gather::{Gathered, Upload, Wrapped, gather};
use super::outline::Outline;
use crate::rubric::Wanted;
use crate::text::listing;
use crate::text::names::DRAFT;

/// The wrapped files are used if they supply something that the others lack. If they only differ, that is flagged.
pub fn gather_work(uploads: &[Upload], ignore: &[PathBuf], wanted: &Wanted) -> Result<Gathered> {
    let mut plain = gather(uploads, ignore, wanted, Wrapped::Closed)?;
    let has_code = plain.code().next().is_some();
    if has_code && !plain.unopened.is_empty() {
        let names = listing(&plain.unopened);
        plain.doubts.push(format!("{names} may hold more of the work, but only zips and tar archives can be opened."));
    }
    if has_code && !plain.has_wrapped {
        return Ok(plain);
    }
    let opened = gather(uploads, ignore, wanted, Wrapped::Opened);
    let opened = match opened {
        Err(error) if has_code => {
            plain.problems.push(format!("Its archives were left closed, because with them {error:#}."));
            return Ok(plain);
        }
        opened => opened?,
    };
    let known: HashSet<&[u8]> = plain.code().map(|file| &file.bytes[..]).collect();
    let added: Vec<&Found> = opened.code().filter(|file| !known.contains(&file.bytes[..])).collect();
    let offer = Offer::of(&plain, wanted);
    if !has_code || added.iter().any(|file| offer.lacks(file, wanted)) {
        return Ok(opened);
    }
    let could_be_work = |file: &&&Found| {
        let fills_any = || !Outline::of(&file.text(), &wanted.functions).defines.is_empty();
        !wanted.programs.is_empty() || offer.functions.is_empty() || fills_any()
    };
    let rivals: Vec<&str> = added.iter().filter(could_be_work).map(|file| &*file.origin).collect();
    if !rivals.is_empty() {
        plain.doubts.push(format!("{} could also be the solution, and was not marked.", listing(&rivals)));
    }
    plain.problems = opened.problems;
    Ok(plain)
}

/// What the files that are not wrapped come to.
#[derive(Default)]
struct Offer {
    names: HashSet<String>,
    functions: BTreeSet<usize>,
    imports: BTreeSet<String>,
}

impl Offer {
    fn of(plain: &Gathered, wanted: &Wanted) -> Offer {
        let mut offer = Offer { names: plain.code().map(|file| file.name.clone()).collect(), ..Offer::default() };
        for file in plain.code().filter(|file| file.is_python()) {
            let outline = Outline::of(&file.text(), &wanted.functions);
            offer.functions.extend(outline.defines);
            offer.imports.extend(outline.imports);
        }
        offer
    }

    fn lacks(&self, file: &Found, wanted: &Wanted) -> bool {
        let is_new = !self.names.contains(&file.name);
        let is_imported = self.imports.contains(form_of(&file.name).0);
        // Only the engine can tell which files make up a whole program, so it is given them all.
        let may_be_in_program = !wanted.programs.is_empty() && !DRAFT.is_match(&file.origin);
        let fills_more =
            file.is_python() && !Outline::of(&file.text(), &wanted.functions).defines.is_subset(&self.functions);
        fills_more || (is_new && (is_imported || may_be_in_program))
    }
}
