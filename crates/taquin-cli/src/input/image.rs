//! A board from a screenshot or a photo.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use taquin::{Grid, Puzzle, Target};
use taquin_vision::{Hints, Image, ImageError, propose_picture, read_numbers, read_picture};

use super::fault::Fault;
use super::source::Source;
use super::{Goals, Item, Origin, ReadOptions};
use crate::console::Console;

/// What an image seems to show.
#[derive(Clone, Serialize)]
pub struct ImageReading {
    board: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Grid>,
    /// The row and column of each, from 1.
    pub uncertain: Vec<(usize, usize)>,
}

impl ImageReading {
    pub fn read(
        mut source: Source,
        options: &ReadOptions,
        console: &Console,
    ) -> Result<Self, Fault> {
        let image = decode(&mut source)?;
        let hints = options.size.into_iter().fold(Hints::new(), Hints::size);
        let reading = match &options.picture {
            Some(picture) => {
                let picture =
                    decode(&mut Source::open(picture.as_ref(), console.stop(), console)?)?;
                read_picture(&image, &picture, &hints)
            }
            None if options.fit_edges => propose_picture(&image, &hints),
            None => read_numbers(&image, &hints),
        };
        let reading = reading.map_err(|error| match (&error, options.size) {
            (ImageError::NoBoard | ImageError::NoPieces, Some(size)) => {
                source.fault(format_args!("{error} at --size {size}"))
            }
            (ImageError::NoBoard, None) => source.fault(format_args!(
                "{error}: it must be upright, and for a picture puzzle, give the finished picture with --picture"
            )),
            (ImageError::NoPieces, None) => source.fault(format_args!("{error}: --size may help")),
            _ => source.fault(error),
        })?;
        if options.fit_edges {
            console.notice(
                "the finished picture is a guess from the pieces' edges; the browser game shows it",
            );
        }
        let uncertain = reading.uncertain().map(|(row, column)| (row + 1, column + 1)).collect();
        Ok(Self { board: reading.board(), goal: reading.goal(), uncertain })
    }

    /// The error to report if any cell is uncertain.
    pub fn doubt(&self, file: Option<&str>) -> Option<Fault> {
        let cells = match self.uncertain[..] {
            [] => return None,
            [(row, column)] => format!("the tile in row {row}, column {column} is uncertain"),
            ref several => format!("{} tiles are uncertain", several.len()),
        };
        let pieces =
            if self.goal.is_some() { " Pieces count from 1 in the finished picture." } else { "" };
        let cause = format!(
            "{cells}.{pieces} Check the size and what is marked ?, and give the board as text"
        );
        Some(Fault::of_image(file, cause, self.clone()))
    }

    pub fn into_target(self, file: Option<&str>) -> Result<Target, Fault> {
        self.doubt(file).map_or_else(|| Ok(self.board.into()), Err)
    }

    /// Makes the puzzle. A picture puzzle brings its own goal, which is used in place of `goals`.
    pub fn into_item(self, goals: &Goals, file: Option<Arc<str>>) -> Result<Item, Fault> {
        let fault = |cause: String| Fault::of_image(file.as_deref(), cause, self.clone());
        let target = match (&self.goal, goals) {
            (Some(own), _) => &own.clone().into(),
            (None, Goals::Given(target)) => target,
            (None, Goals::Next) => {
                return Err(fault(
                    "no goal follows a board in an image: give --goal its file".into(),
                ));
            }
        };
        let puzzle = Puzzle::new(&self.board, target).map_err(|error| {
            let fits_own =
                Target::named("own").is_some_and(|own| Puzzle::new(&self.board, &own).is_ok());
            let lacks_a_number = fits_own && Puzzle::new(&self.board, &Target::default()).is_err();
            fault(if lacks_a_number {
                format!("{error}: try --goal own")
            } else {
                error.to_string()
            })
        })?;
        Ok(Item {
            puzzle,
            has_own_goal: self.goal.is_some(),
            file,
            origin: Origin::Image(Box::new(self)),
        })
    }
}

/// The rows with their uncertain cells marked, and then the arguments that give the same puzzle.
impl fmt::Display for ImageReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.board.cells().iter().map(|cell| cell.to_string().len()).max().unwrap_or(0);
        for (cells, row) in self.board.rows().zip(1..) {
            let marked = cells.iter().zip(1..).map(|(cell, column)| {
                let mark = if self.uncertain.contains(&(row, column)) { '?' } else { ' ' };
                format!("{:>width$}{mark}", cell.to_string())
            });
            writeln!(f, "{}", marked.format(" ").to_string().trim_end())?;
        }
        write!(f, "\"{}\"", self.board)?;
        self.goal.iter().try_for_each(|goal| write!(f, " --goal \"{goal}\""))
    }
}

fn decode(source: &mut Source) -> Result<Image, Fault> {
    if !source.is_image()? {
        return Err(source.fault("this is not a PNG, JPEG, WebP or GIF"));
    }
    Image::decode(&source.read_whole()?).map_err(|error| source.fault(error))
}
