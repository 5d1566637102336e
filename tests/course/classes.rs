//! Random classes with groups, namesakes and colliding ids, followed from each platform's download to its upload.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::desk::{Desk, RIGHT, zipped};

const SEEDS: u64 = 6;
pub const PROGRAMS: [(&str, f64); 3] = [
    (RIGHT, 100.0),
    (include_str!("../../fixtures/class/breadth_first.py"), 97.0),
    (include_str!("../../fixtures/class/keeps_dead_ends.py"), 89.0),
];
const NAMES: [(&str, &str); 5] = [("Ann", "Lee"), ("Bo", "Lee"), ("Zoë", "O'Day"), ("Lee", "Ann"), ("Team", "Red")];
const GROUPS: [&str; 6] = ["team_1", "Team 2", "Team Red", "Lee's lot", "Équipe_3 4", "7"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Platform {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
    Gradescope,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Alone,
    Groups,
    /// The instructor gives `grade` nothing that says who is in which.
    UntoldGroups,
}

struct Student {
    /// The platform's. Groups' ids and student numbers are drawn from the same few numbers.
    id: usize,
    number: usize,
    name: (&'static str, &'static str),
    team: usize,
}

/// A group, or one student.
struct Team {
    id: usize,
    /// Its place in `PROGRAMS`, if it handed one in.
    program: Option<usize>,
}

struct Class {
    platform: Platform,
    mode: Mode,
    students: Vec<Student>,
    teams: Vec<Team>,
}

impl Student {
    fn name(&self) -> String {
        format!("{} {}", self.name.0, self.name.1)
    }

    fn login(&self) -> String {
        format!("u{}", self.id)
    }
}

impl Class {
    fn new(platform: Platform, seed: u64) -> Class {
        let mut random = Pcg32::new(seed, platform as u64);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let mode = [Mode::Alone, Mode::Groups, Mode::UntoldGroups][seed as usize % 3];
        let (size, count) = if mode == Mode::Alone { (6, 6) } else { (10, 4 + below(3)) };
        let mut shuffled = |range: RangeInclusive<usize>| {
            let mut numbers: Vec<usize> = range.collect();
            (1..numbers.len()).for_each(|at| numbers.swap(at, below(at + 1)));
            numbers
        };
        let (ids, numbers, team_ids) = (shuffled(1..=size), shuffled(1..=size), shuffled(1..=count));
        let student = |at: usize| {
            let team = if at < count { at } else { below(count) };
            Student { id: ids[at], number: numbers[at], name: NAMES[below(NAMES.len())], team }
        };
        let students = (0..size).map(student).collect();
        let team =
            |at: usize| Team { id: team_ids[at], program: (at < 2 || below(3) > 0).then(|| below(PROGRAMS.len())) };
        Class { platform, mode, students, teams: (0..count).map(team).collect() }
    }

    fn members(&self, team: usize) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(move |student| student.team == team)
    }

    /// A comment tells each team's program from the others.
    fn download(&self) -> Vec<(String, String)> {
        let (mut files, mut metadata) = (Vec::new(), String::new());
        for (at, Team { id, program }) in self.teams.iter().enumerate() {
            let Some(program) = program else { continue };
            let sender = self.members(at).last().unwrap();
            let group = (self.mode != Mode::Alone).then_some(GROUPS[at]);
            let name = match self.platform {
                Platform::Moodle => {
                    let (name, id) = group.map_or((sender.name(), sender.id), |group| (group.into(), *id));
                    format!("{}_{id}_assignsubmission_file/maze.py", name.replace('_', " ").replace('\'', ""))
                }
                Platform::Canvas => {
                    let name = group.map_or(format!("{}{}", sender.name.1, sender.name.0), String::from);
                    let name = name.to_lowercase().replace([' ', '\''], "");
                    format!("{name}_{}_{}_{}maze.py", sender.id, 900 + at, ["", "2_"][at % 2])
                }
                Platform::Blackboard => {
                    format!("Maze_{}_attempt_2026-03-09-10-00-00_maze.py", group.map_or(sender.login(), String::from))
                }
                Platform::Brightspace => {
                    let (id, group) = group.map_or((sender.id, String::new()), |group| (*id, format!("{group} - ")));
                    format!("{id}-50 - {group}{} - Mar 9, 2026 1000 AM/maze.py", sender.name())
                }
                Platform::Gradescope => {
                    metadata += &format!("submission_{id}:\n  :submitters:\n");
                    self.members(at)
                        .for_each(|it| metadata += &format!("  - :name: {}\n    :sid: {}\n", it.name(), it.number));
                    format!("submission_{id}/maze.py")
                }
                Platform::Folder => format!("{}.py", group.filter(|_| at > 0).map_or(sender.login(), String::from)),
            };
            files.push((name, format!("# work_of_{at}_\n{}", PROGRAMS[*program].0)));
        }
        files.extend((!metadata.is_empty()).then(|| ("submission_metadata.yml".into(), metadata)));
        files
    }

    /// The platform that takes the marks, and its gradebook. The first two columns hold what `key` gives.
    fn gradebook(&self) -> (&str, String) {
        let (platform, header) = match self.platform {
            Platform::Moodle => (
                "moodle",
                format!(
                    "Identifier,Full name,Status,{}Grade,Maximum grade,Grade can be changed,\
                     Last modified (submission),Last modified (grade)\n",
                    if self.mode == Mode::Alone { "" } else { "Group," }
                ),
            ),
            Platform::Blackboard => ("blackboard", "Username,Name,Student ID,Maze [Total Pts: 100 Score] |5\n".into()),
            Platform::Brightspace => ("brightspace", "Username,Name,OrgDefinedId,Maze Points Grade\n".into()),
            _ => ("canvas", "SIS Login ID,Student,ID,SIS User ID,Section,Maze (5)\n".into()),
        };
        let row = |it: &Student| match platform {
            "moodle" => {
                let group = if self.mode == Mode::Alone { String::new() } else { format!("{},", GROUPS[it.team]) };
                let (status, time) = match self.teams[it.team].program {
                    Some(_) => ("Submitted for grading", format!("9 March 2026 1{}:00", it.team)),
                    None => ("No submission", "-".into()),
                };
                format!("Participant {},{},{status} -  - ,{group},100.00,Yes,{time},-\n", it.id, it.name())
            }
            "canvas" => format!("{},\"{}, {}\",{},{},A,\n", it.login(), it.name.1, it.name.0, it.id, it.number),
            _ => format!("{},{},{},\n", it.login(), it.name(), it.number),
        };
        (platform, header + &self.students.iter().map(row).collect::<String>())
    }

    /// Whose page a platform would take this file for.
    fn readers(&self, name: &str) -> Vec<&Student> {
        let number = |piece: &str| piece.parse::<usize>().ok();
        let id = name.split(['_', '-']).skip(usize::from(self.platform == Platform::Moodle)).find_map(number).unwrap();
        let team = match (self.platform, self.mode) {
            (Platform::Canvas, _) | (_, Mode::Alone) => self.students.iter().find(|it| it.id == id).unwrap().team,
            _ => self.teams.iter().position(|team| team.id == id).unwrap(),
        };
        self.members(team).collect()
    }
}

fn follow(platform: Platform) {
    for seed in 0..SEEDS {
        let (class, desk) = (Class::new(platform, seed), Desk::new());
        let (download, (to, gradebook)) = (class.download(), class.gradebook());
        let files: Vec<(&str, &[u8])> = download.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
        let groups: String = class.students.iter().map(|it| format!("{},{}\n", it.login(), GROUPS[it.team])).collect();
        desk.write("in.zip", zipped(&files))
            .write("book.csv", &gradebook)
            .write("groups.csv", format!("login,group\n{groups}"));
        let told = match (class.mode, platform) {
            (Mode::UntoldGroups, Platform::Moodle) => "",
            (Mode::Groups, _) if platform != Platform::Moodle => "--roster book.csv --zero-absent --groups groups.csv",
            _ => "--roster book.csv --zero-absent",
        };
        let marks = desk.grade(&format!("in.zip {told}"));
        let has_zip = matches!(platform, Platform::Moodle | Platform::Canvas | Platform::Brightspace);
        let feedback = if has_zip { "--feedback back.zip" } else { "" };
        let export = desk.succeed(&format!("export out --to {to} --roster book.csv {feedback}"));
        let context = format!(
            "seed {seed}\n{:#?}\n{gradebook}\n{}\n{}",
            files.iter().map(|it| it.0).collect::<Vec<_>>(),
            marks.said,
            export.stdout
        );

        let cells = |line: &str| line.split(',').map(|cell| cell.trim_matches('"').to_string()).collect::<Vec<_>>();
        let rows: HashMap<String, Vec<String>> =
            export.stdout.lines().map(cells).map(|row| (row[0].clone(), row)).collect();
        for student in &class.students {
            let cell = match platform {
                Platform::Moodle => rows.get(&format!("Participant {}", student.id)).map(|row| &row[1]),
                Platform::Brightspace => rows.get(&student.login()).map(|row| &row[2]),
                _ => rows.get(&student.login()).and_then(|row| row.last()),
            };
            let earned = class.teams[student.team].program.map_or(0.0, |program| PROGRAMS[program].1);
            let Some(cell) = cell else {
                // Brightspace's download has names alone, and some here differ only in their order.
                let is_untold =
                    class.mode == Mode::UntoldGroups && !matches!(platform, Platform::Moodle | Platform::Gradescope);
                let is_nameless = platform == Platform::Brightspace && class.mode == Mode::Alone;
                let is_explained = marks
                    .absentees()
                    .any(|it| it["student"]["ids"]["username"] == student.login() && it["reason"].is_string());
                let is_excusable = ((is_untold || is_nameless) && is_explained) || (told.is_empty() && earned == 0.0);
                assert!(is_excusable, "{} is blank: {context}", student.id);
                continue;
            };
            assert_eq!(cell.parse::<f64>().unwrap(), earned, "{}: {context}", student.id);
        }
        let pages = if has_zip { desk.unzip("back.zip") } else { Vec::new() };
        assert_eq!(pages.len(), if has_zip { download.len() } else { 0 }, "{context}");
        for (name, page) in pages {
            let readers = class.readers(&name);
            assert!(page.contains(&format!("work_of_{}_", readers[0].team)), "{name}: {context}");
            let is_named = |it: &Student| page.contains(&format!(" {}<", it.login()));
            assert!(
                !class.students.iter().any(|it| is_named(it) && (readers.len() > 1 || it.id != readers[0].id)),
                "{name}: {context}"
            );
        }
    }
}

#[test]
fn on_moodle() {
    follow(Platform::Moodle);
}

#[test]
fn on_canvas() {
    follow(Platform::Canvas);
}

#[test]
fn on_blackboard() {
    follow(Platform::Blackboard);
}

#[test]
fn on_brightspace() {
    follow(Platform::Brightspace);
}

#[test]
fn on_gradescope() {
    follow(Platform::Gradescope);
}

#[test]
fn in_a_plain_folder() {
    follow(Platform::Folder);
}
