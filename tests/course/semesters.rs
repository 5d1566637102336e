//! Random classes, followed through grading, decisions, publishing, resubmissions and exports into a platform.
//! Nothing that the platform holds may be lost or set back.

use std::collections::BTreeMap;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::classes::PROGRAMS;
use crate::desk::Desk;
use crate::site::{CLASS_SIZE, Platform, Site, without_markup};

const SEEDS: u64 = 2;
const STEPS: usize = 16;
const FLAGS: &str = "--rubric rubric.toml --roster first.csv";
const MARKERS: [&str; 3] = ["ta1", "ta2", "ta3"];
const REMARKS: [&str; 3] = ["Style Mark: 7 / 10. Please rename x.", "Mark: 3 / 5 for the demo", "Mind i < n & j"];

struct Semester {
    desk: Desk,
    site: Site,
    random: Pcg32,
    step: usize,
    /// What each student's newest work earns, if they have handed any in.
    earned: Vec<Option<f64>>,
    /// By marker and student.
    deductions: BTreeMap<(&'static str, usize), usize>,
    /// Whether a marker's file has been written since the whole class was graded.
    may_lack_decisions: bool,
    /// What teachers have written in each student's comment, in order.
    remarks: Vec<Vec<String>>,
}

impl Semester {
    fn start(platform: Platform, seed: u64) -> Semester {
        let mut semester = Semester {
            desk: Desk::new(),
            site: Site::new(platform),
            random: Pcg32::new(seed, platform as u64),
            step: 0,
            earned: vec![None; CLASS_SIZE],
            deductions: BTreeMap::new(),
            may_lack_decisions: false,
            remarks: vec![Vec::new(); CLASS_SIZE],
        };
        for student in 0..CLASS_SIZE {
            if student < 2 || semester.below(3) > 0 {
                let path = format!("first/{}", semester.site.file_name(student, 0));
                semester.hand_in(student, &path);
            }
        }
        semester.desk.write("rubric.toml", "extends = 'prg469'\n").write("first.csv", semester.site.export());
        semester.grade_first_download();
        semester
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn student_with_work(&mut self) -> usize {
        let students: Vec<usize> = (0..CLASS_SIZE).filter(|&student| self.earned[student].is_some()).collect();
        students[self.below(students.len())]
    }

    fn mark(&self, student: usize) -> Option<f64> {
        let deducted: usize = MARKERS.iter().filter_map(|marker| self.deductions.get(&(marker, student))).sum();
        Some(self.earned[student]? - deducted as f64)
    }

    fn hand_in(&mut self, student: usize, path: &str) {
        let (program, earns) = PROGRAMS[self.below(PROGRAMS.len())];
        self.desk.write(path, format!("{program}# Step {}\n", self.step));
        self.earned[student] = Some(earns);
    }

    /// The harness shows what was printed only if the test fails.
    fn succeed(&self, command: &str) -> String {
        println!("{command}");
        self.desk.succeed(command).stdout
    }

    fn grade_first_download(&mut self) {
        self.succeed(&format!("grade first {FLAGS} --out out"));
        self.may_lack_decisions = false;
    }

    fn resubmit_by_email(&mut self) {
        let student = self.below(CLASS_SIZE);
        self.hand_in(student, "mail.py");
        self.succeed(&format!("grade mail.py {FLAGS} --out out --only {}", self.site.id(student)));
    }

    fn resubmit_on_the_platform(&mut self) {
        let (student, folder) = (self.below(CLASS_SIZE), format!("download{}", self.step));
        self.hand_in(student, &format!("{folder}/{}", self.site.file_name(student, self.step)));
        self.succeed(&format!("grade {folder} {FLAGS} --out out"));
    }

    /// Adds, changes or removes one marker's deduction.
    fn decide(&mut self) {
        let (marker, student) = (MARKERS[self.below(MARKERS.len())], self.student_with_work());
        let amount = 1 + self.below(9);
        if self.deductions.insert((marker, student), amount).is_some() && self.below(2) == 0 {
            self.deductions.remove(&(marker, student));
        }
        let mut file = String::new();
        for student in 0..CLASS_SIZE {
            if let Some(amount) = self.deductions.get(&(marker, student)) {
                let id = self.site.id(student);
                file += &format!("[[adjust]]\nstudent = '{id}'\nchange = -{amount}\nreason = 'Seen by {marker}'\n");
            }
        }
        println!("{marker} now has {file:?}");
        self.desk.write(&format!("adjustments/{marker}.toml"), file);
        self.may_lack_decisions = true;
    }

    /// A teacher enters a quiz's mark and a comment, and a mark for a student who has no work.
    fn teach(&mut self) {
        let student = self.below(CLASS_SIZE);
        let remark = format!("{} (step {})", REMARKS[self.below(REMARKS.len())], self.step);
        let cells = &mut self.site.students[student];
        cells.quiz = self.step.to_string();
        cells.comment += &format!("<p>{}</p>", remark.replace('&', "&amp;").replace('<', "&lt;"));
        self.remarks[student].push(remark);
        if self.earned[student].is_none() {
            cells.maze = self.step.to_string();
        }
    }

    /// A command may refuse only for a decision that it lacks, and one run of `grade` must put that right.
    fn succeed_once_graded(&mut self, command: &str) -> String {
        println!("{command}");
        let run = self.desk.run(command);
        if run.code == Some(0) {
            return run.stdout;
        }
        assert!(self.may_lack_decisions && run.stderr.contains("the decisions"), "{}", run.stderr);
        self.grade_first_download();
        self.succeed(command)
    }

    fn publish(&mut self) {
        self.succeed_once_graded("publish out");
        let published: serde_json::Value = serde_json::from_str(&self.desk.read("out/published.json")).unwrap();
        for student in 0..CLASS_SIZE {
            assert_eq!(published["marks"][self.site.id(student)].as_f64(), self.mark(student), "student {student}");
        }
    }

    fn upload(&mut self, only: Option<usize>) {
        let platform = self.site.platform;
        let has_comments = platform == Platform::Moodle && self.below(3) > 0;
        self.desk.write("fresh.csv", self.site.export());
        let mut command = format!("export out --to {platform:?} --roster ");
        command += match platform {
            // Only a fresh worksheet holds the comments that must go back.
            Platform::Moodle if has_comments => "fresh.csv --comments",
            Platform::Moodle => "first.csv",
            _ => ["first.csv --column Maze", "first.csv --column Maze", "fresh.csv --column Maze"][self.below(3)],
        };
        command.extend(only.map(|student| format!(" --only {}", self.site.id(student))));
        let upload = self.succeed_once_graded(&command);
        let before = self.site.students.clone();
        self.site.import(&upload);

        for (student, (after, mut wanted)) in self.site.students.iter().zip(before).enumerate() {
            if let Some(mark) = self.mark(student).filter(|_| only.is_none_or(|only| only == student)) {
                wanted.maze = mark.to_string();
                if has_comments {
                    self.check_comment(student, mark);
                    wanted.comment.clone_from(&after.comment);
                }
            }
            assert_eq!(*after, wanted, "student {student} after {upload}");
        }
    }

    /// Every remark is there in its order, beside one piece of feedback, which has the present mark.
    fn check_comment(&self, student: usize, mark: f64) {
        let comment = without_markup(&self.site.students[student].comment);
        let mut rest = &*comment;
        for remark in &self.remarks[student] {
            rest = rest.split_once(remark).unwrap_or_else(|| panic!("{remark:?} is lost from {comment:?}")).1;
        }
        assert_eq!(comment.matches(" / 100PART A").count(), 1, "{comment}");
        assert!(comment.contains(&format!("Mark: {mark} / 100PART A")), "{comment}");
    }
}

fn follow(platform: Platform) {
    for seed in 0..SEEDS {
        println!("Seed {seed}");
        let mut semester = Semester::start(platform, seed);
        for step in 1..=STEPS {
            semester.step = step;
            semester.teach();
            match semester.below(12) {
                0 | 1 => semester.grade_first_download(),
                2 | 3 => semester.resubmit_by_email(),
                4 => semester.resubmit_on_the_platform(),
                5..=7 => semester.decide(),
                8 => semester.publish(),
                9 => {
                    let student = semester.student_with_work();
                    semester.upload(Some(student));
                }
                _ => semester.upload(None),
            }
        }
        semester.grade_first_download();
        semester.upload(None);
    }
}

#[test]
fn nothing_is_lost_on_canvas() {
    follow(Platform::Canvas);
}

#[test]
fn nothing_is_lost_on_moodle() {
    follow(Platform::Moodle);
}

#[test]
fn nothing_is_lost_on_blackboard() {
    follow(Platform::Blackboard);
}

#[test]
fn nothing_is_lost_on_brightspace() {
    follow(Platform::Brightspace);
}
