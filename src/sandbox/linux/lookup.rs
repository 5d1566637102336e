//! The start of a seccomp filter: a binary search among the calls whose number alone decides.
//!
//! Loading a filter runs it for every call that the kernel has. With one test after another, as seccompiler writes
//! them, that takes longer than a small program runs.

use std::collections::{BTreeMap, BTreeSet};

use libc::{BPF_ABS, BPF_JA, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use seccompiler::{BpfProgram, sock_filter};

/// seccompiler's programs load the architecture, compare it, and kill a process of another.
const ARCHITECTURE_CHECK: usize = 3;
const LOAD: u16 = (BPF_LD | BPF_W | BPF_ABS) as u16;
const IF_AT_LEAST: u16 = (BPF_JMP | BPF_JGE) as u16;
const SKIP: u16 = (BPF_JMP | BPF_JA) as u16;
const RETURN: u16 = BPF_RET as u16;

/// The first call of a stretch of numbers, and the verdict on all of it.
type Stretch = (u32, Option<u32>);

/// A filter that gives each call in `verdicts` its own, and leaves the others to `rest`. None if they are too many.
pub fn before(verdicts: &BTreeMap<u32, u32>, mut rest: BpfProgram) -> Option<BpfProgram> {
    let starts: BTreeSet<u32> = verdicts.keys().flat_map(|&call| [call, call + 1]).chain([0]).collect();
    let mut stretches: Vec<Stretch> = starts.into_iter().map(|call| (call, verdicts.get(&call).copied())).collect();
    stretches.dedup_by_key(|(_, verdict)| *verdict);
    let load_number = op(LOAD, 0);
    rest.splice(ARCHITECTURE_CHECK..ARCHITECTURE_CHECK, [load_number].into_iter().chain(search(&stretches, 0)?));
    Some(rest)
}

/// `after` is how many instructions of the search follow these.
fn search(stretches: &[Stretch], after: usize) -> Option<BpfProgram> {
    if let [(_, verdict)] = stretches {
        return Some(vec![verdict.map_or(op(SKIP, after as u32), |verdict| op(RETURN, verdict))]);
    }
    let (low, high) = stretches.split_at(stretches.len() / 2);
    let above = search(high, after)?;
    let below = search(low, after + above.len())?;
    let test = sock_filter { jt: below.len().try_into().ok()?, ..op(IF_AT_LEAST, high[0].0) };
    Some([vec![test], below, above].concat())
}

fn op(code: u16, k: u32) -> sock_filter {
    sock_filter { code, jt: 0, jf: 0, k }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHERWISE: u32 = 99;

    fn verdict(program: &[sock_filter], call: u32) -> u32 {
        let mut at = ARCHITECTURE_CHECK + 1;
        loop {
            let sock_filter { code, jt, jf, k } = program[at];
            at += 1 + match code {
                RETURN => return k,
                SKIP => k as usize,
                _ => usize::from(if call >= k { jt } else { jf }),
            };
        }
    }

    #[test]
    fn each_call_gets_its_own_verdict_and_any_other_goes_on() {
        let rest = [vec![op(LOAD, 4); ARCHITECTURE_CHECK], vec![op(RETURN, OTHERWISE)]].concat();
        for first in [0, 1] {
            let calls = (first..450).filter(|call| call % 13 < 4 || call % 31 == 0);
            let verdicts: BTreeMap<u32, u32> = calls.map(|call| (call, u32::from(call == 14))).collect();
            let program = before(&verdicts, rest.clone()).unwrap();
            for call in (0..600).chain([0x4000_0001, u32::MAX]) {
                assert_eq!(verdict(&program, call), *verdicts.get(&call).unwrap_or(&OTHERWISE), "call {call}");
            }
        }
    }
}
