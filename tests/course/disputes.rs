//! Markers' files that disagree, as they may after a merge, are settled in `review`.

use serde_json::{Value, json};

use crate::desk::assert_has;
use crate::fixes::CLASS;
use crate::server::{Server, names};
use crate::staff::{COURSE, STYLE, decide, desk};

/// The decision that keeps the answer at this place among those on a student's screen.
fn keep(server: &Server, student: usize, place: usize) -> Value {
    let screen = server.get(&format!("students/{student}"));
    let handle = &screen["html"]["decided"].as_str().unwrap().split("data-handle=\"").nth(place + 1).unwrap()[..32];
    json!({"do": "settle", "student": student, "handle": handle})
}

#[test]
fn markers_who_disagree_settle_it_on_the_page_and_the_loser_is_told() {
    let desk = desk(STYLE);
    for (marker, score) in [("ta1", 6), ("ta2", 7), ("ta3", 8)] {
        decide(&desk, marker, &[&format!("adjust; student = 'two'; part = 'D'; criterion = 'names'; score = {score}")]);
    }
    let server = Server::start(&desk, &format!("{COURSE} --marker ta1"));
    assert_eq!(server.get("class")["disputed"], json!([1]));
    assert_has(desk.refuse("export out --to canvas"), "lack decisions");
    assert_eq!(server.decide(names(0, "8", None)).0, 200);
    assert_eq!(server.decide(keep(&server, 1, 1)).0, 200);
    assert_has(desk.grade(COURSE).summary(), "two=100");
    let told = Server::start(&desk, &format!("{COURSE} --marker ta3")).get("class");
    assert_eq!(told["overruled"], json!([{"student": 1, "by": "ta1", "what": "PART D names set to 7"}]));
}

#[test]
fn of_two_markers_whose_edits_overlap_one_keeps_all_of_theirs() {
    let edit = |fields: &str| format!("adjust; student = 'one'; {fields}; reason = 'r'");
    let first = edit("replace = 'qeue'; with = 'queue'; change = -2");
    let second = [
        edit("replace = 'qeue.pop'; with = 'queue.pop'; change = -5"),
        edit("replace = 'seen'; with = 'met'; change = -1"),
    ];
    for marker in ["ta1", "ta2", "ta3"] {
        for (place, mark) in [(0, 98.0), (1, 94.0)] {
            let desk = crate::edits::desk();
            decide(&desk, "ta1", &[&first]);
            decide(&desk, "ta2", &[&second[0], &second[1]]);
            let server = Server::start(&desk, &format!("{CLASS} --marker {marker}"));
            assert_eq!(server.get("class")["disputed"], json!([0]));
            assert_eq!(server.decide(keep(&server, 0, place)).0, 200);
            assert_eq!(server.get("class")["disputed"], json!([]));
            assert_eq!(desk.grade(CLASS).of("one")["score"], mark, "{marker} keeps {place}");
        }
    }
}

#[test]
fn a_comment_that_was_reworded_in_two_ways_gets_the_one_that_is_kept() {
    let wordings = [json!({"comment": "Why?", "change": -2.0}), json!({"comment": "Explain.", "change": -3.0})];
    for (kept, other) in [(0, 1), (1, 0)] {
        let desk = desk("");
        let rewording = |fields: &str| format!("bank; {fields}; was = {{ comment = 'Old' }}; revision = 1");
        decide(&desk, "ta1", &["adjust; student = 'one'; comment = 'Old'"]);
        decide(&desk, "ta2", &[&rewording("comment = 'Why?'; change = -2")]);
        let own = "adjust; student = 'two'; comment = 'Explain.'; change = -3";
        decide(&desk, "ta3", &[&rewording("comment = 'Explain.'; change = -3"), own]);
        let server = Server::start(&desk, &format!("{COURSE} --marker ta2"));
        assert_eq!(server.get("class")["rival_wordings"], json!([wordings]));
        assert_has(desk.refuse("export out --to canvas"), "lack decisions");
        let decision = json!({"do": "reword", "was": wordings[other], "wording": wordings[kept]});
        assert_eq!(server.decide(decision).0, 200);
        assert_eq!(server.get("class")["rival_wordings"], json!([]));
        let marks = desk.grade(COURSE);
        assert_eq!(["one", "two"].map(|id| &marks.of(id)["comments"][0]["text"]), [&wordings[kept]["comment"]; 2]);
    }
}
