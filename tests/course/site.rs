//! A model of each platform's gradebook: what it exports, and what an import does to it.
//!
//! Every cell that is imported is a change, even a blank one, as on Canvas.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// One student's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    pub maze: String,
    pub quiz: String,
    /// Moodle's comment, as HTML.
    pub comment: String,
}

pub struct Site {
    pub platform: Platform,
    pub students: Vec<Cells>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// What the import knows a student by.
    Key,
    Name,
    Maze,
    Quiz,
    Comment,
    /// The same in every row.
    Fixed(&'static str),
}

const NAMES: [&str; 6] = ["Ann Lee", "Bo Ray", "Cy Orr", "Di Fox", "Ed Poe", "Flo Wu"];
pub const CLASS_SIZE: usize = NAMES.len();

impl Site {
    pub fn new(platform: Platform) -> Site {
        Site { platform, students: vec![Cells::default(); CLASS_SIZE] }
    }

    /// The student's id in the download and in the gradebook.
    pub fn id(&self, student: usize) -> String {
        (101 + student).to_string()
    }

    /// The name that the download gives to work that was handed in at this minute.
    pub fn file_name(&self, student: usize, minute: usize) -> String {
        let (id, name) = (self.id(student), NAMES[student]);
        match self.platform {
            Platform::Canvas => {
                let (first, last) = name.split_once(' ').unwrap();
                format!("{last}{first}_{id}_90{minute:02}_maze.py").to_lowercase()
            }
            Platform::Moodle => format!("{name}_{id}_assignsubmission_file/maze.py"),
            Platform::Blackboard => format!("Maze_{id}_attempt_2026-03-09-10-{minute:02}-00_maze.py"),
            Platform::Brightspace => format!("{id}-50 - {name} - Mar 9, 2026 10{minute:02} AM/maze.py"),
        }
    }

    fn columns(&self) -> Vec<(&'static str, Column)> {
        use Column::*;
        match self.platform {
            Platform::Canvas => {
                vec![("Student", Name), ("ID", Key), ("Section", Fixed("A")), ("Quiz (7)", Quiz), ("Maze (8)", Maze)]
            }
            Platform::Moodle => vec![
                ("Identifier", Key),
                ("Full name", Name),
                ("Grade", Maze),
                ("Maximum grade", Fixed("100.00")),
                ("Last modified (grade)", Fixed("-")),
                ("Feedback comments", Comment),
            ],
            Platform::Blackboard => vec![
                ("Last Name", Name),
                ("Username", Key),
                ("Maze [Total Pts: 100 Score] |8", Maze),
                ("Quiz [Total Pts: 10 Score] |7", Quiz),
            ],
            Platform::Brightspace => vec![
                ("OrgDefinedId", Key),
                ("Name", Name),
                ("Quiz Points Grade <Numeric MaxPoints:10>", Quiz),
                ("Maze Points Grade <Numeric MaxPoints:100>", Maze),
                ("End-of-Line Indicator", Fixed("#")),
            ],
        }
    }

    fn key(&self, student: usize) -> String {
        match self.platform {
            Platform::Moodle => format!("Participant {}", self.id(student)),
            Platform::Brightspace => format!("#{}", self.id(student)),
            Platform::Canvas | Platform::Blackboard => self.id(student),
        }
    }

    pub fn export(&self) -> Vec<u8> {
        let mut file = csv::Writer::from_writer(Vec::new());
        file.write_record(self.columns().iter().map(|(header, _)| header)).unwrap();
        if self.platform == Platform::Canvas {
            file.write_record(["    Points Possible", "", "", "10.00", "100.00"]).unwrap();
        }
        for (student, cells) in self.students.iter().enumerate() {
            let cell = |column: Column| match column {
                Column::Key => self.key(student),
                Column::Name => NAMES[student].into(),
                Column::Maze => cells.maze.clone(),
                Column::Quiz => cells.quiz.clone(),
                Column::Comment => without_markup(&cells.comment),
                Column::Fixed(text) => text.into(),
            };
            file.write_record(self.columns().into_iter().map(|(_, column)| cell(column))).unwrap();
        }
        file.into_inner().unwrap()
    }

    /// Panics on a file that the platform would refuse.
    pub fn import(&mut self, upload: &str) {
        let mut file = csv::Reader::from_reader(upload.as_bytes());
        let header: Vec<String> = file.headers().unwrap().iter().map(String::from).collect();
        let is_accepted = match self.platform {
            Platform::Canvas => header[..3] == ["Student", "ID", "Section"],
            Platform::Moodle => header[..3] == ["Identifier", "Grade", "Last modified (grade)"],
            Platform::Blackboard => upload.lines().all(|line| line.ends_with('"')),
            Platform::Brightspace => header[0] == "OrgDefinedId" && header.last().unwrap() == "End-of-Line Indicator",
        };
        assert!(is_accepted, "{upload}");
        let known = self.columns();
        let column_of = |name: &String| known.iter().find(|(header, _)| header == name).expect("a known column").1;
        let columns: Vec<Column> = header.iter().map(column_of).collect();
        let key_column = columns.iter().position(|column| *column == Column::Key).unwrap();
        for row in file.records().map(Result::unwrap).filter(|row| !row[0].contains("Points Possible")) {
            let student = (0..CLASS_SIZE).find(|&student| self.key(student) == row[key_column]).unwrap();
            let cells = &mut self.students[student];
            for (column, cell) in columns.iter().zip(&row) {
                match column {
                    Column::Maze => cells.maze = cell.into(),
                    Column::Quiz => cells.quiz = cell.into(),
                    Column::Comment => cells.comment = cell.into(),
                    Column::Key | Column::Name | Column::Fixed(_) => {}
                }
            }
        }
    }
}

/// A comment as Moodle's worksheet shows it.
pub fn without_markup(html: &str) -> String {
    let steps =
        [("</p>", "   "), ("<p>", ""), ("<br>", ""), ("&lt;", "<"), ("&gt;", ">"), ("&#92;", "\\"), ("&amp;", "&")];
    steps.iter().fold(html.to_string(), |text, (from, to)| text.replace(from, to))
}
