//! Reads another solver's answers to a batch of boards.

use clap::ValueEnum;
use serde_json::Value;
use taquin::study::Submission;
use taquin::{Board, Notation, Puzzle, Reader, Size};

use super::paths;
use crate::text::count;

/// Phrases with which programs say that a board has no solution, and that they gave up.
const IMPOSSIBLE: [&str; 6] =
    ["impossible", "unsolvable", "no solution", "not solvable", "none", "null"];
const GAVE_UP: [&str; 5] = ["unknown", "timeout", "timed out", "error", "gave up"];

/// What may stand between the boards of a path that is written on one line.
const ARROWS: [&str; 3] = ["->", "=>", "→"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// A line of moves for each board
    Moves,
    /// A line with the number of moves for each board
    Lengths,
    /// For each board, the boards from its start to the goal
    Paths,
}

pub struct AnswerReader<'a> {
    pub boards: &'a [Puzzle],
    pub notation: Notation,
    /// Where it is not given, the text shows it.
    pub form: Option<Form>,
}

impl AnswerReader<'_> {
    /// An answer for each board, or why the text does not have that.
    pub fn read(&self, text: &str) -> Result<Vec<Submission>, String> {
        // 1. A table with a heading, or one JSON list of all the answers.
        if let Some(mut rows) = b",;\t".iter().find_map(|&delimiter| table_rows(text, delimiter)) {
            if rows.len() != self.boards.len() {
                rows.retain(|row| row.as_object().is_some_and(|fields| !fields.is_empty()));
            }
            self.check_count(rows.len())?;
            let answer = |(row, board): (&Value, &Puzzle)| {
                self.of_json(row, board.size()).unwrap_or(Submission::Missing)
            };
            return Ok(rows.iter().zip(self.boards).map(answer).collect());
        }
        if let Ok(Value::Array(items)) = serde_json::from_str(text)
            && items.len() == self.boards.len()
        {
            let answers =
                items.iter().zip(self.boards).map(|(item, b)| self.of_json(item, b.size()));
            if let Some(answers) = answers.collect() {
                return Ok(answers);
            }
        }

        // 2. Paths, as one board after another.
        if let Some(boards) = self.board_after_board(text) {
            return Ok(paths::cut(boards, self.boards));
        }

        // 3. An answer a line. An empty line is an answer with no moves only if the count needs it.
        let lines =
            text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let mut lines = Vec::from_iter((1..).zip(lines.map(str::trim)));
        lines.retain(|(_, line)| !line.starts_with('#'));
        while lines.len() > self.boards.len() && lines.pop_if(|(_, line)| line.is_empty()).is_some()
        {
        }
        if lines.len() != self.boards.len() {
            lines.retain(|(_, line)| !line.is_empty());
        }
        self.check_count(lines.len())?;
        // A lone number is a tile where other lines list tiles.
        let lists_tiles = |line: &str| {
            line.contains([' ', ','])
                && line.chars().all(|c| c.is_ascii_digit() || " ,".contains(c))
        };
        let are_lengths = self.takes_lengths()
            && (self.form.is_some() || !lines.iter().any(|(_, line)| lists_tiles(line)));
        let answer = |(&(number, line), board): (&(usize, &str), &Puzzle)| {
            self.of_line(line, board.size(), are_lengths)
                .map_err(|cause| format!("line {number}: {cause}"))
        };
        lines.iter().zip(self.boards).map(answer).collect()
    }

    fn check_count(&self, answers: usize) -> Result<(), String> {
        let boards = self.boards.len();
        (answers == boards).then_some(()).ok_or(format!(
            "in all: {} for {}, and each board needs a line",
            count(answers, "answer"),
            count(boards, "board")
        ))
    }

    fn takes_lengths(&self) -> bool {
        self.form.map_or(self.notation != Notation::Numbers, |form| form == Form::Lengths)
    }

    /// The boards of the text, if it holds nothing else and does not mark where a path ends.
    fn board_after_board(&self, text: &str) -> Option<Vec<Board>> {
        let is_listed = |line: &str| {
            matches!(serde_json::from_str(line), Ok(Value::Object(_)))
                || ARROWS.iter().any(|arrow| {
                    line.trim().trim_start_matches(arrow).trim_end_matches(arrow).contains(arrow)
                })
        };
        if self.form.is_some_and(|form| form != Form::Paths) || text.lines().any(is_listed) {
            return None;
        }
        let size = Some(self.boards[0].size())
            .filter(|&size| self.boards.iter().all(|b| b.size() == size));
        let text = ARROWS.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, ""));
        let reader = size.into_iter().fold(Reader::new(text.as_bytes()), Reader::with_size);
        reader
            .collect::<Result<Vec<_>, _>>()
            .ok()
            .filter(|boards| boards.iter().any(|b| b.cells().len() > 1))
    }

    fn of_line(&self, line: &str, size: Size, may_be_length: bool) -> Result<Submission, String> {
        if let Ok(value @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(line) {
            let fault = "this has no moves, length or path of boards";
            return self.of_json(&value, size).ok_or(fault.into());
        }
        let Some(arrow) = ARROWS
            .into_iter()
            .find(|arrow| line.contains(arrow) && line.contains(char::is_numeric))
        else {
            return Ok(self.of_words(line, may_be_length));
        };
        let path = line.split(arrow).map(|text| board(text, size)).collect::<Result<_, _>>();
        Ok(path.map_or_else(|_| self.of_words(line, false), Submission::Path))
    }

    /// Moves may have a label such as `Moves:` or their number before them, and arrows between them.
    fn of_words(&self, text: &str, may_be_length: bool) -> Submission {
        let says =
            |phrases: &[&str]| phrases.iter().any(|phrase| text.to_lowercase().contains(phrase));
        let text = text.rsplit(':').next().unwrap_or(text).trim();
        match length(text).filter(|_| may_be_length) {
            _ if text == "-1" || says(&IMPOSSIBLE) => Submission::Impossible,
            _ if says(&GAVE_UP) => Submission::Missing,
            Some(length) => Submission::Length(length),
            None => {
                let has_letters = text.contains(char::is_alphabetic);
                let moves = text.trim_start_matches(|c: char| has_letters && c.is_ascii_digit());
                Submission::Moves(moves.replace("->", " ").replace("=>", " "), self.notation)
            }
        }
    }

    fn of_json(&self, value: &Value, size: Size) -> Option<Submission> {
        let path = |items: &[Value]| {
            let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), Into::into);
            items.iter().map(|item| board(&text(item), size).ok()).collect::<Option<Vec<_>>>()
        };
        Some(match value {
            Value::Number(number) => self.of_words(&number.to_string(), self.takes_lengths()),
            Value::Null => Submission::Impossible,
            Value::String(text) => self.of_words(text, self.form == Some(Form::Lengths)),
            Value::Array(items) => match path(items) {
                Some(boards) => Submission::Path(boards),
                None if items.iter().any(Value::is_array) => return None,
                None => Submission::Moves(value.to_string(), self.notation),
            },
            Value::Object(fields) if fields.get("solvable") == Some(&Value::Bool(false)) => {
                Submission::Impossible
            }
            Value::Object(fields) => {
                let field = |keys: &[&str]| {
                    keys.iter().find_map(|&key| fields.get(key).filter(|value| !value.is_null()))
                };
                let solution = field(&["moves", "path", "solution"])
                    .filter(|_| self.form != Some(Form::Lengths));
                match (solution, field(&["length", "distance"])) {
                    (Some(solution), _) => self.of_json(solution, size)?,
                    (None, Some(length)) => {
                        self.of_words(length.to_string().trim_matches('"'), true)
                    }
                    (None, None) => Submission::Missing,
                }
            }
            Value::Bool(_) => return None,
        })
    }
}

/// The rows of a table whose heading has `moves` or `length`, each as an object of the fields that are
/// not empty.
fn table_rows(text: &str, delimiter: u8) -> Option<Vec<Value>> {
    let mut table = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let heading = Vec::from_iter(table.headers().ok()?.iter().map(str::to_lowercase));
    heading.iter().find(|name| ["moves", "length"].contains(&name.as_str()))?;
    let rows: Vec<csv::StringRecord> = table.records().collect::<Result<_, _>>().ok()?;
    // A field beyond the heading may be a part of some moves that were not quoted.
    let object = |row: &csv::StringRecord| {
        let fields = heading.iter().cloned().zip(row).filter(|(_, field)| !field.is_empty());
        row.iter().skip(heading.len()).all(str::is_empty).then(|| Value::from_iter(fields))
    };
    rows.iter().map(object).collect()
}

/// A whole number, which may be written as `18.0`, or be marked `<=18` as not proven.
fn length(text: &str) -> Option<usize> {
    text.trim_start_matches("<=").trim_end_matches(".0").parse().ok()
}

fn board(text: &str, size: Size) -> Result<Board, String> {
    Reader::new(text.as_bytes()).with_size(size).only().map_err(|error| error.message().into())
}
