//! Reads what a compiled program's harness saw. The student's code may have written it, so none of it is trusted.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::runtime::exchange::REPORT_FILE;
use crate::runtime::{BuildError, Cause, Line, Measured, Termination, Touch, Trace, crash};
use crate::sandbox::Scratch;
use crate::syntax::SiteKind;

/// The harness stays under this.
const MOST_BYTES: u64 = 2 << 20;

/// A place in the source that the harness knows by its number.
#[derive(Clone, Serialize, Deserialize)]
pub struct Site {
    /// None in the staff's code.
    pub at: Option<Line>,
    pub kind: SiteKind,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Report {
    /// What each call returned.
    pub values: Vec<Value>,
    stop: Option<Stop>,
    /// The site of the `return` that ended the last call.
    returned: Option<usize>,
    maze: Option<String>,
    /// The steps taken, the items that the library looked through, and the site that had it look through the most.
    work: Option<(u64, u64, usize)>,
    /// How often each site was reached in the last steps of a run that was stopped.
    turns: Vec<(usize, u32)>,
    visits: Vec<(i16, i16)>,
    /// Each has its site, its caller's site, the row, the column, 1 if it wrote, and how many times it came there.
    touches: Vec<(u16, u16, i16, i16, u8, u32)>,
}

/// Why the harness ended the run.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stop {
    /// With the site of the last step.
    Steps(usize),
    Stalled(usize),
    /// With the number of the function that was left out.
    LeftOut(usize),
    /// With the number of the parameter, from 1.
    Refused(usize),
    OutOfStack(serde::de::IgnoredAny),
    /// The method needs an object, and none can be made.
    NoObject(serde::de::IgnoredAny),
}

impl Report {
    /// Empty if the program was killed before it could write one.
    pub fn read(folder: &Scratch) -> Report {
        let file = folder.new_files(MOST_BYTES).find(|(name, _)| name == REPORT_FILE);
        file.and_then(|(_, bytes)| serde_json::from_str(&String::from_utf8_lossy(&bytes)).ok()).unwrap_or_default()
    }

    /// None unless the harness ended the run.
    pub fn ending(&self, sites: &[Site], left_out: &[BuildError]) -> Option<Termination> {
        Some(match *self.stop.as_ref()? {
            Stop::Steps(site) => Termination::Steps { at: line_of(sites, self.outermost_loop(sites).unwrap_or(site)) },
            Stop::Stalled(site) => {
                Termination::Stalled { at: line_of(sites, self.outermost_loop(sites).unwrap_or(site)) }
            }
            Stop::LeftOut(number) => {
                let BuildError { message, at, .. } = left_out.get(number)?.clone();
                Termination::Uncompiled { message, at }
            }
            Stop::OutOfStack(_) => {
                crash::raised(crash::SEGMENTATION_FAULT, &format!("it {}", crash::OUT_OF_STACK), Cause::Bug, None)
            }
            Stop::NoObject(_) => {
                crash::raised("no object", "its class has no constructor without parameters", Cause::Call, None)
            }
            Stop::Refused(number) => {
                let message = format!("parameter {number} has a type that cannot hold what it is given");
                crash::raised("a wrong type", &message, Cause::Call, None)
            }
        })
    }

    /// Of the loops that were still going, the one that came round least often holds the others.
    fn outermost_loop(&self, sites: &[Site]) -> Option<usize> {
        let is_own_loop = |site: &Site| site.kind == SiteKind::Loop && site.at.is_some();
        let mut loops = self.turns.iter().filter(|(site, _)| sites.get(*site).is_some_and(is_own_loop));
        let fewest = loops.clone().map(|(_, turns)| *turns).min()?;
        loops.find(|(_, turns)| turns - fewest <= 1).map(|(site, _)| *site)
    }

    pub fn measured(&self, sites: &[Site]) -> Option<Measured> {
        let (steps, searched, site) = self.work?;
        let busiest = if searched > steps { line_of(sites, site) } else { None };
        Some(Measured { steps: steps.saturating_add(searched), busiest })
    }

    pub fn returned_at(&self, sites: &[Site]) -> Option<Line> {
        line_of(sites, self.returned?)
    }

    pub fn trace(&self, sites: &[Site]) -> Trace {
        let mut trace = Trace { visits: self.visits.clone(), own_maze: self.maze.clone(), ..Trace::default() };
        for &(own, caller, row, col, written, times) in &self.touches {
            let Some(Site { at, kind }) = sites.get(usize::from(own)) else { continue };
            let paired = *kind == SiteKind::FlatSquare;
            let site = u32::from(caller) << u16::BITS | u32::from(own);
            trace.touches.push(Touch { site, paired, row, col, written: written > 0, times });
            if let Some(at) = at {
                trace.sites.entry(site).or_insert_with(|| at.clone());
            }
        }
        trace
    }
}

fn line_of(sites: &[Site], site: usize) -> Option<Line> {
    sites.get(site)?.at.clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::noise;

    #[test]
    fn a_forged_report_names_only_lines_that_exist() {
        let sites = [Site { at: Some(Line { file: "a.c".into(), line: 3 }), kind: SiteKind::Loop }];
        let samples = [
            r#"{"stop":{"stalled":0},"turns":[[0,2],[7,1]],"returned":9,"touches":[[0,4,1,-2,1,7],[5,0,1,1,0,1]]}"#,
            r#"{"stop":{"left_out":2}}"#,
        ];
        let reports: Vec<Report> =
            noise::texts(&samples, 2000).filter_map(|text| serde_json::from_str(&text).ok()).collect();
        assert!(!reports.is_empty());
        for report in reports {
            let ending = report.ending(&sites, &[]).unwrap_or_default();
            let lines =
                report.trace(&sites).sites.into_values().chain(report.returned_at(&sites)).chain(ending.at().cloned());
            assert!(lines.into_iter().all(|at| at.line == 3));
        }
    }
}
