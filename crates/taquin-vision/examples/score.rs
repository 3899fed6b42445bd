//! Scores the reader on images with known boards: `score [--sized] FOLDER…`.
//!
//! Each folder has `boards.tsv`, with a line for each image: its file, and its board as slash rows
//! or `-` if it has none. For a picture puzzle, the fifth column is the finished picture's file.
//! With `--sized` the reader is told the size.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use taquin::{Cell, Grid, Size};
use taquin_vision::{Hints, Image, ImageError, Reading, read_numbers, read_picture};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    RightButMarked,
    WrongAndMarked,
    NotFound,
    SilentlyWrong,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, folders): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--sized");
    for folder in folders {
        score(folder.as_ref(), !flags.is_empty())?;
    }
    Ok(())
}

fn score(folder: &Path, is_sized: bool) -> Result<(), Box<dyn Error>> {
    let mut counts = BTreeMap::new();
    let mut times = Vec::new();
    for line in
        fs::read_to_string(folder.join("boards.tsv"))?.lines().filter(|line| !line.starts_with('#'))
    {
        let columns: Vec<&str> = line.split('\t').collect();
        let [file, board, ..] = columns[..] else {
            return Err(format!("no board in \"{line}\"").into());
        };
        let truth = if board == "-" { None } else { Some(parse(board)?) };
        let size = truth.as_ref().filter(|_| is_sized).map(Grid::size);
        let hints = size.map_or_else(Hints::new, |size| Hints::new().size(size));
        let picture = columns.get(4).filter(|name| image::ImageFormat::from_path(name).is_ok());
        let picture = picture.map(|file| fs::read(folder.join(file))).transpose()?;
        let bytes = fs::read(folder.join(file))?;

        let start = Instant::now();
        let reading = read(&bytes, picture.as_deref(), &hints);
        times.push(start.elapsed());
        if let Err(error @ ImageError::Undecodable(_)) = reading {
            return Err(format!("{file}: {error}").into());
        }
        let outcome = judge(reading.as_ref().ok(), truth.as_ref());
        *counts.entry(outcome).or_insert(0) += 1;
        match (outcome, reading) {
            (Outcome::Right, _) => {}
            (_, Ok(reading)) => {
                println!("{file}: {outcome:?} ({}): {}", reading.uncertain().len(), reading.board())
            }
            (_, Err(error)) => println!("{file}: {error}"),
        }
    }
    times.sort();
    let time_at = |index: usize| times.get(index).copied().unwrap_or(Duration::ZERO);
    let (median, longest) = (time_at(times.len() / 2), time_at(times.len().saturating_sub(1)));
    println!(
        "{}: {} images, {counts:?}; median {median:.0?}, longest {longest:.0?}",
        folder.display(),
        times.len()
    );
    Ok(())
}

fn parse(board: &str) -> Result<Grid, Box<dyn Error>> {
    let tiles: Vec<u32> = board.split([' ', '/']).map(str::parse).collect::<Result<_, _>>()?;
    let rows = board.split('/').count();
    Ok(Grid::new(Size::new(rows, tiles.len() / rows)?, tiles.into_iter().map(Cell::from))?)
}

fn read(file: &[u8], picture: Option<&[u8]>, hints: &Hints) -> Result<Reading, ImageError> {
    let image = Image::decode(file)?;
    match picture {
        Some(picture) => read_picture(&image, &Image::decode(picture)?, hints),
        None => read_numbers(&image, hints),
    }
}

fn judge(reading: Option<&Reading>, truth: Option<&Grid>) -> Outcome {
    let Some(reading) = reading else {
        return if truth.is_none() { Outcome::Right } else { Outcome::NotFound };
    };
    match (Some(&reading.board()) == truth, reading.uncertain().len() > 0) {
        (true, false) => Outcome::Right,
        (true, true) => Outcome::RightButMarked,
        (false, true) => Outcome::WrongAndMarked,
        (false, false) => Outcome::SilentlyWrong,
    }
}
