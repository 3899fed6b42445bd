//! Boards from arguments, files and standard input, as text or as images.

mod arguments;
mod fault;
mod image;
mod moves;
mod pipe;
mod source;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use itertools::Either;
use taquin::{Entry, Goal, Puzzle, Puzzles, ReadError, Size, SolveError, Stop, Target};

pub use self::arguments::shield;
pub use self::fault::Fault;
use self::image::ImageReading;
pub use self::moves::{MovesText, moves_text};
use self::source::{Bytes, Source};
use crate::console::Console;

#[derive(Args)]
pub struct Inputs {
    /// A board such as "1 2 3/4 0 5", a file of boards, a screenshot or photo, or - for standard input
    /// (the default)
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    pub options: ReadOptions,
}

/// What the input itself may not say.
#[derive(Args, Default)]
pub struct ReadOptions {
    /// The size of the board, rows first, such as 2x3: needed for a flat list that is not square
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// The finished picture, for an image of a puzzle without numbers
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// With no finished picture, propose one by how the pieces' edges fit
    #[arg(long, conflicts_with = "picture")]
    fit_edges: bool,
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
    origin: Origin,
}

enum Origin {
    Line(usize),
    Image(Box<ImageReading>),
}

impl Item {
    fn new(entry: Result<Entry, ReadError>, file: &Option<Arc<str>>) -> Result<Self, Fault> {
        let Entry { puzzle, line, has_own_goal, .. } =
            entry.map_err(|error| Fault::of_text(file.as_deref(), &error))?;
        Ok(Self { puzzle, has_own_goal, file: file.clone(), origin: Origin::Line(line) })
    }

    /// The goal, for some `work` that takes only plain boards.
    pub fn plain_goal(&self, work: &'static str) -> Result<Goal, SolveError> {
        self.puzzle.plain_goal().map(|goal| goal.clone().into()).ok_or(SolveError::PlainOnly(work))
    }

    pub fn fault(&self, cause: String) -> Fault {
        let line = if let Origin::Line(line) = self.origin { Some(line) } else { None };
        Fault::of_file(self.file.as_deref(), cause).at_line(line)
    }

    /// If it came from an image, the row and column, from 1, of each cell that may be misread.
    pub fn uncertain(&self) -> Option<&[(usize, usize)]> {
        if let Origin::Image(seen) = &self.origin { Some(&seen.uncertain) } else { None }
    }

    /// Shows the reading, if it has such cells.
    pub fn doubt(&self) -> Option<Fault> {
        if let Origin::Image(seen) = &self.origin { seen.doubt(self.file.as_deref()) } else { None }
    }

    pub fn unless_in_doubt(self) -> Result<Self, Fault> {
        self.doubt().map_or(Ok(self), Err)
    }
}

/// What one argument holds.
enum Content {
    Text(Box<Puzzles<Bytes>>, Option<Arc<str>>),
    Image(Box<Item>),
}

impl Content {
    fn open(
        argument: &OsStr,
        options: &ReadOptions,
        goals: &Goals,
        stop: &Stop,
        console: &Console,
    ) -> Result<Self, Fault> {
        let mut source = Source::open(argument, stop, console)?;
        let file = source.file.clone();
        if source.is_image()? {
            let reading = ImageReading::read(source, options, console)?;
            return Ok(Self::Image(reading.into_item(goals, file)?.into()));
        }
        if options.picture.is_some() || options.fit_edges {
            return Err(source.fault("--picture and --fit-edges are for images, and this is none"));
        }
        let reader = source.reader(options.size);
        let puzzles = match goals {
            Goals::Given(goal) => reader.puzzles(goal.clone()),
            Goals::Next => reader.pairs(),
        };
        Ok(Self::Text(puzzles.into(), file))
    }
}

/// The one goal in an argument or in the file that it names.
pub fn one_goal(argument: &OsStr, size: Option<Size>, console: &Console) -> Result<Target, Fault> {
    let mut source = Source::open(argument, console.stop(), console)?;
    let file = source.file.clone();
    if source.is_image()? {
        let options = ReadOptions { size, ..ReadOptions::default() };
        let reading =
            console.exit_on_interrupt(|| ImageReading::read(source, &options, console))?;
        return reading.into_target(file.as_deref());
    }
    source.reader(size).target().map_err(|error| Fault::of_text(file.as_deref(), &error))
}

/// The one puzzle in an argument or in the file that it names.
pub fn one_puzzle(
    argument: &OsStr,
    options: &ReadOptions,
    goals: &Goals,
    console: &Console,
) -> Result<Item, Fault> {
    match console
        .exit_on_interrupt(|| Content::open(argument, options, goals, console.stop(), console))?
    {
        Content::Text(puzzles, file) => Item::new(puzzles.only(), &file),
        Content::Image(item) => item.unless_in_doubt(),
    }
}

/// Every puzzle in an argument or in the file that it names. There is at least one.
pub fn all_puzzles(
    argument: &OsStr,
    options: &ReadOptions,
    goals: &Goals,
    console: &Console,
) -> Result<Vec<Item>, Fault> {
    let (puzzles, file) = match console
        .exit_on_interrupt(|| Content::open(argument, options, goals, console.stop(), console))?
    {
        Content::Text(puzzles, file) => (puzzles, file),
        Content::Image(item) => return Ok(vec![item.unless_in_doubt()?]),
    };
    let items = puzzles.map(|entry| Item::new(entry, &file));
    let items: Vec<Item> = console.exit_on_interrupt(|| items.collect::<Result<_, _>>())?;
    if items.is_empty() {
        Err(Fault::of_file(file.as_deref(), "there is no board".into()))
    } else {
        Ok(items)
    }
}

/// The size that was given, or else that of the first board in some text that can be read twice.
pub fn size_of(argument: &OsStr, options: &ReadOptions, console: &Console) -> Option<Size> {
    let is_stream =
        argument == "-" || Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_file());
    if options.size.is_some() || is_stream {
        return options.size;
    }
    Some(Source::open(argument, console.stop(), console).ok()?.reader(None).next()?.ok()?.size())
}

impl Inputs {
    /// Reads lazily, and ends once `stop` is thrown, even while it waits for input. It passes on
    /// uncertain readings too: see [`Item::unless_in_doubt`].
    pub fn read(
        &self,
        goals: &Goals,
        stop: &Stop,
        console: &Console,
    ) -> impl Iterator<Item = Result<Item, Fault>> + Send {
        let arguments = arguments::rejoin(&self.inputs);
        // With several, a search may be running on an earlier one, and has its best so far to print.
        let is_alone = arguments.len() == 1;
        arguments.into_iter().flat_map(move |argument| {
            let open = || Content::open(&argument, &self.options, goals, stop, console);
            match if is_alone { console.exit_on_interrupt(open) } else { open() } {
                Ok(Content::Text(puzzles, file)) => Either::Left(items(puzzles, file, console)),
                Ok(Content::Image(item)) => Either::Right(std::iter::once(Ok(*item))),
                Err(fault) => Either::Right(std::iter::once(Err(fault))),
            }
        })
    }
}

fn items(
    mut puzzles: Box<Puzzles<Bytes>>,
    file: Option<Arc<str>>,
    console: &Console,
) -> impl Iterator<Item = Result<Item, Fault>> {
    std::iter::from_fn(move || {
        let entry = puzzles.next();
        if entry.is_none() && puzzles.looks_like_a_pair() {
            console.notice(
                "these are taken as two puzzles: if they are a start and its goal, add --goal next",
            );
        }
        Some(Item::new(entry?, &file))
    })
}
