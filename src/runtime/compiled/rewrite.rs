//! A submission's files, as one variant of a program's build has them.

use super::report::Site;
use crate::runtime::toolchain::{Sources, Toolchain, Variant};
use crate::runtime::{Line, Work};
use crate::syntax::{Adding, Body, SiteKind, instrument};

/// A larger file is a library, which does not walk the maze.
const MOST_BYTES: usize = 128 << 10;

/// Also gives the sites that the new code reports, by their numbers.
pub fn rewritten(toolchain: &dyn Toolchain, sources: Sources, variant: Variant) -> (Work, Vec<Site>) {
    let Sources { program, work } = sources;
    // The harness takes 0 to mean that no statement of the student's has run.
    let (mut files, mut sites) = (work.files.clone(), vec![Site { at: None, kind: SiteKind::Other }]);
    let left_out = program.callee.iter().flat_map(|callee| &callee.left_out);
    let mut small: Vec<_> = files.iter_mut().filter(|file| file.bytes.len() <= MOST_BYTES).collect();
    // The staff's files are numbered first, so that their rewritten text does not depend on the student's.
    small.sort_by_key(|file| !work.is_staff(&file.path));
    for file in small {
        let (Some((grammar, probes)), true) = (toolchain.probes(&file.path), toolchain.reads(sources, file)) else {
            continue;
        };
        let mut text = String::from_utf8_lossy(&file.bytes).into_owned();
        for (number, error) in left_out.clone().enumerate() {
            let at = error.at.as_ref().filter(|at| at.file == file.path);
            if let Some(body) = at.and_then(|at| Body::around(grammar, &text, at.line)) {
                text = body.replaced(&text, &probes.left_out.replace("{}", &number.to_string()));
            }
        }
        if let Some(adding) = added_for(variant) {
            let (instrumented, own) = instrument(grammar, probes, &text, adding, sites.len());
            let at = |line| (!work.is_staff(&file.path)).then(|| Line { file: file.path.clone(), line });
            sites.extend(own.iter().map(|site| Site { at: at(site.line), kind: site.kind }));
            text = instrumented;
        }
        file.bytes = text.into();
    }
    let work = Work { files, staff: work.staff.clone(), entry: work.entry.clone() };
    (program.suite.iter().fold(work, Work::with), sites)
}

fn added_for(variant: Variant) -> Option<Adding> {
    match variant {
        Variant::Counted => Some(Adding::Steps),
        Variant::Traced => Some(Adding::Squares),
        Variant::Measured => Some(Adding::Searches),
        Variant::Plain | Variant::Checked => None,
    }
}
