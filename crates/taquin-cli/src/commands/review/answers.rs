//! Reads another solver's answers to a batch of boards.

use clap::ValueEnum;
use serde_json::Value;
use taquin::study::Submission;
use taquin::{Board, Goal, Notation, Reader, Size};

/// The ways in which programs say that a board has no solution, in lower case.
const IMPOSSIBLE: [&str; 7] =
    ["-1", "impossible", "unsolvable", "no solution", "not solvable", "none", "null"];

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
    pub boards: &'a [Board],
    pub goal: &'a Goal,
    pub notation: Notation,
    /// Where it is not given, the text shows it.
    pub form: Option<Form>,
}

impl AnswerReader<'_> {
    /// An answer for each board, or why the text does not have that.
    pub fn read(&self, text: &str) -> Result<Vec<Submission>, String> {
        // 1. One JSON list of all the answers.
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
            return Ok(self.cut_into_paths(boards));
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
        if lines.len() != self.boards.len() {
            let (answers, boards) = (lines.len(), self.boards.len());
            return Err(format!(
                "in all: there are {answers} for {boards} boards, and each needs a line"
            ));
        }
        let is_length =
            |line: &str| line.is_empty() || is_impossible(line) || length(line).is_some();
        let are_lengths = match self.form {
            Some(form) => form == Form::Lengths,
            None => {
                self.notation != Notation::Numbers && lines.iter().all(|(_, line)| is_length(line))
            }
        };
        let answer = |(&(number, line), board): (&(usize, &str), &Board)| {
            self.of_line(line, board.size(), are_lengths)
                .map_err(|cause| format!("line {number}: {cause}"))
        };
        lines.iter().zip(self.boards).map(answer).collect()
    }

    /// The boards of the text, if it holds nothing else and does not mark where a path ends.
    pub fn board_after_board(&self, text: &str) -> Option<Vec<Board>> {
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

    /// A path ends at the goal, or where a board does not follow on from the one before. The next
    /// begins with a later puzzle's start, or one slide from the next puzzle's. A puzzle that is
    /// passed over counts as called impossible.
    fn cut_into_paths(&self, boards: Vec<Board>) -> Vec<Submission> {
        let are_neighbours = |a: &Board, b: &Board| a.neighbours().any(|(_, next)| next == *b);
        let is_goal = |board: &Board| self.goal.board(board.size()).as_ref() == Ok(board);
        let (mut paths, mut current) = (vec![Vec::new(); self.boards.len()], 0);
        for board in boards {
            let last = paths[current].last();
            if last.is_none_or(|last| is_goal(last) || !are_neighbours(last, &board)) {
                let next = current + usize::from(last.is_some());
                let later = &self.boards[next..];
                let omits_start = later.first().is_some_and(|start| are_neighbours(start, &board));
                let skipped = later.iter().position(|start| *start == board);
                current =
                    omits_start.then_some(0).or(skipped).map_or(current, |skipped| next + skipped);
            }
            paths[current].push(board);
        }
        let answer = |path: Vec<Board>| {
            if path.is_empty() { Submission::Impossible } else { Submission::Path(path) }
        };
        paths.into_iter().map(answer).collect()
    }

    fn of_line(&self, line: &str, size: Size, is_length: bool) -> Result<Submission, String> {
        if is_impossible(line) {
            return Ok(Submission::Impossible);
        }
        if is_length && !line.starts_with('{') {
            return length(line).map(Submission::Length).ok_or("this is not a length".into());
        }
        if let Ok(value @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(line) {
            let fault = "this has no moves, length or path of boards";
            return self.of_json(&value, size).ok_or(fault.into());
        }
        let arrow = ARROWS.into_iter().find(|arrow| line.contains(arrow) && line.contains('0'));
        let Some(arrow) = arrow else { return Ok(Submission::Moves(line.into(), self.notation)) };
        line.split(arrow)
            .map(|text| board(text, size))
            .collect::<Result<_, _>>()
            .map(Submission::Path)
    }

    fn of_json(&self, value: &Value, size: Size) -> Option<Submission> {
        let path = |items: &[Value]| {
            let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), Into::into);
            items.iter().map(|item| board(&text(item), size).ok()).collect::<Option<Vec<_>>>()
        };
        Some(match value {
            Value::Number(number) if number.as_i64() == Some(-1) => Submission::Impossible,
            Value::Number(number) => Submission::Length(number.as_u64()? as usize),
            Value::Null => Submission::Impossible,
            Value::String(text) if is_impossible(text) => Submission::Impossible,
            Value::String(text) => Submission::Moves(text.clone(), self.notation),
            Value::Array(items) => match path(items) {
                Some(boards) => Submission::Path(boards),
                None if items.iter().any(Value::is_array) => return None,
                None => Submission::Moves(value.to_string(), self.notation),
            },
            Value::Object(fields) => {
                let keys: &[&str] = match self.form {
                    Some(Form::Lengths) => &["length", "distance"],
                    _ => &["moves", "path", "solution", "length", "distance"],
                };
                match keys.iter().find_map(|&key| fields.get(key).filter(|value| !value.is_null()))
                {
                    Some(value) => self.of_json(value, size)?,
                    // A search that met a limit has no moves.
                    None if fields.contains_key("length") => Submission::Path(Vec::new()),
                    None => return None,
                }
            }
            Value::Bool(_) => return None,
        })
    }
}

fn is_impossible(text: &str) -> bool {
    IMPOSSIBLE.contains(&text.trim_end_matches('.').to_lowercase().as_str())
}

/// A number, which `--format length` may have marked as not proven.
fn length(text: &str) -> Option<usize> {
    text.trim_start_matches("<=").parse().ok()
}

fn board(text: &str, size: Size) -> Result<Board, String> {
    Reader::new(text.as_bytes()).with_size(size).only().map_err(|error| error.message().into())
}
