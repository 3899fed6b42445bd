//! Boards whose tiles are pieces of a picture.
//!
//! Edges suggest where the board may be (`vanishing`, `edges`, `comb`, `grid`), and where the
//! picture lies in its own image (`framing`). The pieces then decide: the pairs that look alike
//! (`shortlist`) are aligned and compared (`registration`, `lighting`, `matching`), and the best
//! is grown to the whole board and becomes the reading (`growth`, `verdict`).
//!
//! With no finished picture the tiles are solved as a jigsaw (`compatibility`, `placement`,
//! `proposal`).
//!
//! These words have one meaning throughout the folder:
//!
//! | word     | meaning                                                                       |
//! |----------|-------------------------------------------------------------------------------|
//! | tile     | what a cell of the board shows                                                |
//! | piece    | a cell of the finished picture                                                |
//! | gutter   | the space between two tiles                                                   |
//! | seam     | the boundary between two tiles, with or without a gutter                      |
//! | view     | a quadrilateral of the image, rectified                                       |
//! | comb     | evenly spaced seams along one axis of a view                                  |
//! | clarity  | how much more edge support a grid's seams have than the insides of its tiles  |
//! | framing  | the lattice that cuts the finished picture into pieces                        |
//! | detail   | a thumbnail with its mean colour subtracted                                   |
//! | evidence | the logarithm of a tile's variance over its residual against a piece          |
//! | merit    | a heuristic score that ranks hypotheses, and is no probability                |

mod comb;
mod compatibility;
mod edges;
mod framing;
mod grid;
mod growth;
mod lattice;
mod least_squares;
mod lighting;
mod matching;
mod placement;
mod proposal;
mod registration;
mod shortlist;
mod statistics;
mod thumbnails;
mod vanishing;
mod verdict;

use self::framing::Framings;
use self::grid::find_boards;
use self::proposal::Proposal;
use self::registration::Registration;
use self::shortlist::shortlist;
use self::statistics::best_distinct;
use self::thumbnails::Sampling;
use crate::{Hints, Image, ImageError, Reading};

/// How many grids are compared with the finished picture.
const BOARDS: usize = 40;
/// How many grids are considered when there is no finished picture.
const PROPOSALS: usize = 10;
/// How many pairs of a grid and a framing are registered.
const SHORTLIST: usize = 20;
/// Each round takes some steps of registration at a finer sampling, and keeps the best few.
const ROUNDS: [Round; 3] = [
    Round { steps: 2, sampling: Sampling { side: 5, window: 0.8 }, survivors: 6 },
    Round { steps: 3, sampling: Sampling { side: 7, window: 0.84 }, survivors: 3 },
    Round { steps: 2, sampling: Sampling { side: 10, window: 0.9 }, survivors: 3 },
];

struct Round {
    steps: usize,
    sampling: Sampling,
    survivors: usize,
}

/// Finds the pieces of the finished `picture` in `image`. They count from 1 in reading order, and
/// pieces that cannot be told apart share the lowest of their numbers.
///
/// With both the size and the corners in `hints` there is always a reading, however doubtful.
pub fn read_picture(image: &Image, picture: &Image, hints: &Hints) -> Result<Reading, ImageError> {
    hints.check()?;
    let boards = find_boards(image, hints, BOARDS);
    let framings = Framings::new(picture, hints.size);
    let mut contenders: Vec<_> = shortlist(image, &boards, picture, &framings, SHORTLIST)
        .into_iter()
        .map(|(board, framing)| {
            Registration::new(
                [image, picture],
                [board.lattice, framing],
                board.clarity,
                ROUNDS[0].sampling,
            )
        })
        .collect();
    for Round { steps, sampling, survivors } in ROUNDS {
        let refined = contenders.into_iter().map(|contender| contender.refined(steps, sampling));
        contenders =
            best_distinct(refined.collect(), survivors, Registration::merit, Registration::is_near);
    }
    let mut ranked = contenders.into_iter();
    let mut best = ranked
        .next()
        .filter(|best| is_placed(hints) || best.is_a_board())
        .ok_or(ImageError::NoPieces)?;
    if hints.size.is_none() && hints.corners.is_none() {
        best = best.grown();
    }
    Ok(with_hinted_corners(best.reading(ranked.as_slice()), hints))
}

/// With no finished picture, finds the board and proposes where each piece belongs, by how their
/// sides fit.
///
/// With both the size and the corners in `hints` there is always a reading, however doubtful.
pub fn propose_picture(image: &Image, hints: &Hints) -> Result<Reading, ImageError> {
    hints.check()?;
    let boards = find_boards(image, hints, BOARDS).into_iter().take(PROPOSALS);
    let best = boards
        .map(|board| Proposal::new(image, board))
        .max_by(|a, b| a.merit().total_cmp(&b.merit()))
        .filter(|proposal| is_placed(hints) || proposal.is_a_board())
        .ok_or(ImageError::NoPieces)?;
    Ok(with_hinted_corners(best.reading(image), hints))
}

/// Whether the user has said where every cell is.
fn is_placed(hints: &Hints) -> bool {
    hints.size.is_some() && hints.corners.is_some()
}

fn with_hinted_corners(reading: Reading, hints: &Hints) -> Reading {
    Reading { corners: hints.corners.unwrap_or(reading.corners), ..reading }
}
