//! Boards with numbers on their tiles. Nothing here looks for the tiles themselves, since many
//! boards show none. The steps are:
//!
//! 1. [`regions`]: blobs that have the shape of digits.
//! 2. [`spots`]: those of them that the detector takes for numbers.
//! 3. [`lattice`]: numbers that stand evenly in rows and columns, in some perspective.
//! 4. [`cells`]: what the classifier reads at each point of a lattice.
//! 5. [`board`]: the rectangle of cells that best reads as a permutation, and its doubtful cells.

mod board;
mod cells;
mod lattice;
pub(crate) mod models;
pub(crate) mod network;
pub(crate) mod patch;
pub(crate) mod regions;
mod spots;

use std::collections::HashSet;

use itertools::Itertools;

use self::board::Candidate;
use self::cells::Cells;
use self::regions::Channel;
use self::spots::Spots;
use crate::geometry::{Homography, Point, rectangle};
use crate::{Hints, Image, ImageError, Reading};

/// The passes that look for digits, in order. Each names the most pixels that its pyramid level may
/// have, and a colour channel. Cheap passes come first, and most boards need no more. The
/// opponent-colour channels show ink that is as bright as its tile.
const PASSES: [(usize, Channel); 8] = [
    (200_000, Channel::Brightness),
    (800_000, Channel::Brightness),
    (200_000, Channel::RedGreen),
    (200_000, Channel::BlueYellow),
    (50_000, Channel::Brightness),
    (3_200_000, Channel::Brightness),
    (800_000, Channel::RedGreen),
    (800_000, Channel::BlueYellow),
];

/// A board whose digits are this many times as high as another's is the game, and the other is a
/// preview or a logo.
const PREVIEW_RATIO: f32 = 1.3;

/// A solved board may be only a picture of the goal, so the search for the game goes on to this many
/// passes. Those are the cheap ones.
const PASSES_PAST_SOLVED: usize = 4;

/// Finds a board with the numbers from 1 on its tiles, and reads it. Its gap may be blank or show 0.
///
/// Of several boards it takes the one with clearly the largest digits, or else the one that is not
/// solved. If that leaves a choice, it takes the one nearest the top left and marks every cell as
/// uncertain. Given both corners and a size, it always gives a reading, however doubtful.
pub fn read_numbers(image: &Image, hints: &Hints) -> Result<Reading, ImageError> {
    hints.check()?;
    match hints.corners {
        Some(corners) => read_within(image, corners, hints),
        None => search(image, hints).ok_or(ImageError::NoBoard),
    }
}

fn search(image: &Image, hints: &Hints) -> Option<Reading> {
    let passes = PASSES.iter().map(|&(pixels, channel)| (image.level_within(pixels), channel));
    let mut spots = Spots::default();
    let mut candidates = Vec::new();
    let mut already_read = HashSet::new();
    for (pass, (level, channel)) in
        passes.unique_by(|&(level, channel)| (level.width, channel)).enumerate()
    {
        if !spots.add_from(image, level, channel) {
            continue;
        }
        for lattice in lattice::find(spots.frames()) {
            if already_read.insert(lattice.identity()) {
                candidates.extend(board::best_in(&Cells::read(image, lattice), hints));
            }
        }
        let is_final = |board: &Candidate| {
            board.is_beyond_doubt() && (!board.is_solved() || pass + 1 >= PASSES_PAST_SOLVED)
        };
        if candidates.iter().any(is_final) {
            break;
        }
    }
    choose(candidates)
}

/// The board that the user means, among all that were read.
fn choose(mut candidates: Vec<Candidate>) -> Option<Reading> {
    candidates.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    let mut boards: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        // A tiny board is easily seen in other text, so it counts only beside other tiny ones.
        let is_rival = |better: &Candidate| {
            !better.overlaps(&candidate) && (!candidate.is_tiny() || better.is_tiny())
        };
        if boards.iter().all(is_rival) {
            boards.push(candidate);
        }
    }
    let tallest = boards.iter().map(|board| board.digit_height).fold(0.0, f32::max);
    boards.retain(|board| board.digit_height * PREVIEW_RATIO > tallest);
    if !boards.iter().all(Candidate::is_solved) {
        boards.retain(|board| !board.is_solved());
    }
    let readings = boards.into_iter().map(|board| board.reading).collect_vec();
    let has_choice = !readings.iter().map(|reading| &reading.tiles).all_equal();
    let from_top_left = |reading: &Reading| reading.corners[0].x + reading.corners[0].y;
    let mut first =
        readings.into_iter().min_by(|a, b| from_top_left(a).total_cmp(&from_top_left(b)))?;
    if has_choice {
        first.uncertain = (0..first.tiles.len()).collect();
    }
    Some(first)
}

/// Reads the part of the image that the user has outlined.
fn read_within(image: &Image, corners: [Point; 4], hints: &Hints) -> Result<Reading, ImageError> {
    /// In pixels. It gives each cell of the largest board about 90.
    const LONGEST_SIDE: f32 = 880.0;
    let side = |from: usize| (corners[(from + 1) % 4] - corners[from]).length();
    let (width, height) = (side(0).max(side(2)), side(1).max(side(3)));
    let scale = (LONGEST_SIDE / width.max(height)).min(1.0);
    let (width, height) = ((width * scale).ceil(), (height * scale).ceil());
    let to_image =
        Homography::between(rectangle(width, height), corners).ok_or(ImageError::BadCorners)?;
    let outlined = image.warped(&to_image, width as usize, height as usize);

    let evenly_spaced =
        || hints.size.map(|size| board::whole(&Cells::read_evenly(&outlined, size), size));
    let reading = search(&outlined, hints).or_else(evenly_spaced).ok_or(ImageError::NoBoard)?;
    // The user's corners stand, unless they are so far out that cells would be cut in the wrong places.
    let half_cell =
        (width / reading.size.columns() as f32).min(height / reading.size.rows() as f32) / 2.0;
    let fits = reading
        .corners
        .iter()
        .zip(rectangle(width, height))
        .all(|(&found, given)| (found - given).length() < half_cell);
    let corners = if fits { corners } else { reading.corners.map(|corner| to_image.map(corner)) };
    Ok(Reading { corners, ..reading })
}
