//! Boards from arguments, files and standard input.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use taquin::{
    Board, Cell, Entry, Goal, Grid, Puzzle, Puzzles, ReadError, Reader, Size, SolveError, Stop,
    Target,
};

use crate::console::Console;
use crate::pipe::Interruptible;
use crate::status::Failure;
use crate::text::read_cause;

#[derive(Args)]
pub struct Inputs {
    /// A file, a board such as "1 2 3/4 0 5", or - for standard input (the default)
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    /// The size of the boards, rows first, such as 2x3: needed for flat lists that are not square
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
}

/// Where the goals of the puzzles in some input come from.
#[derive(Clone)]
pub enum Goals {
    /// This one, unless the input has its own.
    Given(Target),
    /// Each board is followed by its goal.
    Next,
}

/// A puzzle and where it came from.
pub struct Item {
    pub puzzle: Puzzle,
    pub has_own_goal: bool,
    file: Option<Arc<str>>,
    line: usize,
}

/// Why a board gets no answer.
#[derive(Serialize)]
pub struct Fault {
    error: String,
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip)]
    excerpt: String,
}

impl Item {
    fn new(entry: Result<Entry, ReadError>, file: &Option<Arc<str>>) -> Result<Self, Fault> {
        let Entry { puzzle, line, has_own_goal, .. } =
            entry.map_err(|error| Fault::of_text(file.as_deref(), &error))?;
        Ok(Self { puzzle, has_own_goal, file: file.clone(), line })
    }

    /// The goal, for some `work` that takes only plain boards.
    pub fn plain_goal(&self, work: &'static str) -> Result<Goal, SolveError> {
        self.puzzle.plain_goal().map(|goal| goal.clone().into()).ok_or(SolveError::PlainOnly(work))
    }

    pub fn fault(&self, cause: String) -> Fault {
        Fault { line: Some(self.line), ..Fault::of_file(self.file.as_deref(), cause) }
    }
}

impl Fault {
    pub fn of_file(file: Option<&str>, error: String) -> Self {
        Self { error, line: None, column: None, file: file.map(Into::into), excerpt: String::new() }
    }

    fn of_text(file: Option<&str>, error: &ReadError) -> Self {
        let (line, column, excerpt) =
            (Some(error.line()), Some(error.column()), error.excerpt().into());
        Self { line, column, excerpt, ..Self::of_file(file, read_cause(error)) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.replace('\n', "\\n"));
        let (line, column) =
            (self.line.map(|n| format!("line {n}")), self.column.map(|n| format!("column {n}")));
        let place: Vec<String> = [file, line, column].into_iter().flatten().collect();
        let colon = if place.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", place.join(", "), self.error)?;
        self.excerpt.lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// Text to read, and the name of its file.
struct Source {
    bytes: Box<dyn Read + Send>,
    file: Option<Arc<str>>,
}

impl Source {
    /// An argument is `-`, or a file if there is one of that name, or else the text itself.
    fn open(argument: &OsStr, stop: &Stop, console: &Console) -> Result<Self, Fault> {
        let name = argument.to_string_lossy();
        let fault = |cause: String| Fault::of_file(Some(&name), cause);
        let (bytes, file): (Box<dyn Read + Send>, _) = match Path::new(argument).metadata() {
            _ if argument == "-" => {
                if io::stdin().is_terminal() {
                    console.notice(
                        "type a board such as 1 2 3/4 0 5, or its rows and then an empty line",
                    );
                }
                (Box::new(Interruptible::new(io::stdin(), stop)), None)
            }
            Ok(metadata) if metadata.is_dir() => {
                return Err(fault("this is a folder, not a file".into()));
            }
            Ok(metadata) => {
                let file = File::open(argument).map_err(|error| fault(error.to_string()))?;
                let name = Some(name.as_ref().into());
                if metadata.is_file() {
                    (Box::new(file), name)
                } else {
                    (Box::new(Interruptible::new(file, stop)), name)
                }
            }
            Err(error) if looks_like_a_path(&name) => {
                let is_absent = error.kind() == io::ErrorKind::NotFound;
                return Err(fault(if is_absent {
                    "there is no such file".into()
                } else {
                    error.to_string()
                }));
            }
            Err(_) => (Box::new(Cursor::new(argument.as_encoded_bytes().to_vec())), None),
        };
        Ok(Self { bytes, file })
    }

    fn reader(self, size: Option<Size>) -> (Reader<Box<dyn Read + Send>>, Option<Arc<str>>) {
        (size.into_iter().fold(Reader::new(self.bytes), Reader::with_size), self.file)
    }

    fn puzzles(
        self,
        size: Option<Size>,
        goals: &Goals,
    ) -> (Puzzles<Box<dyn Read + Send>>, Option<Arc<str>>) {
        match (self.reader(size), goals) {
            ((reader, file), Goals::Given(goal)) => (reader.puzzles(goal.clone()), file),
            ((reader, file), Goals::Next) => (reader.pairs(), file),
        }
    }
}

/// Whether an argument has a word or an extension in it, and is not laid out like a board.
fn looks_like_a_path(text: &str) -> bool {
    let is_word = |part: &str| {
        part.len() > 1 && part.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
    };
    let has_extension = Path::new(text)
        .extension()
        .and_then(OsStr::to_str)
        .is_some_and(|end| is_word(end) && end.chars().all(char::is_alphanumeric));
    let is_plain = !text.contains([' ', ',', '\n', '[', '{']) && !text.starts_with("0x");
    (has_extension || (is_plain && text.split('/').any(is_word)))
        && text.parse::<Board>().is_err()
        && !text.contains('=')
        && text
            .parse::<Grid>()
            .ok()
            .is_none_or(|grid| grid.size().rows() == 1 || grid.cells().iter().all(Cell::is_tile))
}

/// The one goal in an argument or in the file that it names.
pub fn one_goal(argument: &OsStr, size: Option<Size>, console: &Console) -> Result<Target, Fault> {
    let (reader, file) = Source::open(argument, console.stop(), console)?.reader(size);
    reader.target().map_err(|error| Fault::of_text(file.as_deref(), &error))
}

/// The one puzzle in an argument or in the file that it names.
pub fn one_puzzle(
    argument: &OsStr,
    size: Option<Size>,
    goals: &Goals,
    console: &Console,
) -> Result<Item, Fault> {
    let (puzzles, file) = Source::open(argument, console.stop(), console)?.puzzles(size, goals);
    Item::new(puzzles.only(), &file)
}

/// Every puzzle in an argument or in the file that it names. There is at least one.
pub fn all_puzzles(
    argument: &OsStr,
    size: Option<Size>,
    goals: &Goals,
    console: &Console,
) -> Result<Vec<Item>, Fault> {
    let (puzzles, file) = Source::open(argument, console.stop(), console)?.puzzles(size, goals);
    let items: Vec<Item> =
        puzzles.map(|entry| Item::new(entry, &file)).collect::<Result<_, _>>()?;
    if items.is_empty() {
        Err(Fault::of_file(file.as_deref(), "there is no board".into()))
    } else {
        Ok(items)
    }
}

/// The size of the first board in an argument or a file, if it can be read twice and has one.
pub fn size_of(argument: &OsStr, size: Option<Size>, console: &Console) -> Option<Size> {
    let is_stream =
        argument == "-" || Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_file());
    let source =
        (!is_stream).then(|| Source::open(argument, console.stop(), console).ok()).flatten();
    size.or_else(|| Some(source?.reader(None).0.next()?.ok()?.size()))
}

/// The text of an argument that holds moves, or of the file that it names.
pub fn moves_text(argument: &OsStr, console: &Console) -> Result<String, Failure> {
    const MAX_BYTES: u64 = 512 << 20;
    if argument != "-" && !Path::new(argument).exists() && Path::new(argument).extension().is_none()
    {
        return Ok(argument.to_string_lossy().into());
    }
    let mut source = Source::open(argument, console.stop(), console)
        .map_err(Failure::invalid)?
        .bytes
        .take(MAX_BYTES);
    let mut bytes = Vec::new();
    // `Interruptible` waits before it says that it would block, so this loop does not spin.
    while let Err(error) = source.read_to_end(&mut bytes) {
        if error.kind() != io::ErrorKind::WouldBlock {
            return Err(Failure::invalid(format_args!("could not read the moves: {error}")));
        }
    }
    if source.limit() == 0 {
        return Err(Failure::invalid("the moves are longer than 512 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

impl Inputs {
    /// Reads lazily, and ends once `stop` is thrown, even while it waits for input.
    pub fn read(
        &self,
        goals: &Goals,
        stop: &Stop,
        console: &Console,
    ) -> impl Iterator<Item = Result<Item, Fault>> + Send {
        rejoin(&self.inputs).into_iter().flat_map(move |argument| {
            let (source, fault) = match Source::open(&argument, stop, console) {
                Ok(source) => (Some(source.puzzles(self.size, goals)), None),
                Err(fault) => (None, Some(Err(fault))),
            };
            let items = source.into_iter().flat_map(move |(mut puzzles, file)| {
                std::iter::from_fn(move || {
                    let entry = puzzles.next();
                    if entry.is_none() && puzzles.looks_like_a_pair() {
                        console.notice("these are taken as two puzzles: if they are a start and its goal, add --goal next");
                    }
                    Some(Item::new(entry?, &file))
                })
            });
            items.chain(fault)
        })
    }
}

/// Puts a board that was typed without quotes, and so split by the shell, together again.
fn rejoin(arguments: &[OsString]) -> Vec<OsString> {
    let is_piece = |argument: &OsString| {
        argument.to_str().is_some_and(|text| !text.contains(char::is_whitespace))
            && !Path::new(argument).is_file()
    };
    // A piece that cannot be a whole board: a lone cell, or part of a list.
    let is_fragment = |argument: &OsString| {
        let text = argument.to_string_lossy();
        let is_cell = text.len() <= 3
            && text != "-"
            && !text.contains(|c: char| c == '/' || (c.is_alphabetic() && !"xX".contains(c)));
        is_cell || text.ends_with(',') || text.matches('[').count() != text.matches(']').count()
    };
    let mut joined = Vec::new();
    for run in arguments.chunk_by(|a, b| is_piece(a) && is_piece(b)) {
        if run.iter().any(is_fragment) {
            joined.push(run.join(OsStr::new(" ")));
        } else {
            joined.extend_from_slice(run);
        }
    }
    if joined.is_empty() { vec!["-".into()] } else { joined }
}

/// Keeps a board that starts with its gap, such as `-1,0,1,2`, from being taken for an option.
pub fn shield(argument: OsString) -> OsString {
    let rest = argument.to_str().and_then(|text| text.strip_prefix('-')).unwrap_or_default();
    if rest.trim_start_matches('1').starts_with([' ', ',', '/', ';', '\t']) {
        return format!(" -{rest}").into();
    }
    argument
}
