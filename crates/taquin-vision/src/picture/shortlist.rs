//! A quick comparison of every place where the board may be with every way to frame the finished
//! picture, by normalised cross-correlation of their tiles.

use itertools::{Itertools, iproduct};

use super::framing::Framings;
use super::grid::Candidate;
use super::lattice::Lattice;
use super::statistics::{mean, squared_distance, sum_over_pairs};
use super::thumbnails::{Colour, Sampling, Thumbnails, difference, mean_colour};
use crate::pyramid::Image;

/// Coarse enough to bear a misplacement of a tenth of a tile.
const SAMPLING: Sampling = Sampling { side: 4, window: 0.8 };
/// The variance of noise. A tile with no more detail than this correlates with nothing.
const NOISE: f32 = 9.0;
/// Mean colours that are this far apart cost half of the most that colour can cost.
const COLOUR_SCALE: f32 = 70.0;
/// The best of n pieces has a similarity of about this times ln n by chance alone.
const CHANCE_PER_FOLD: f32 = 0.09;
/// What the score of a grid's edges counts for, beside the similarity of its tiles.
const EDGE_WEIGHT: f32 = 0.5;
/// So that one place does not fill the list, it is paired with at most this many framings.
const FRAMINGS_PER_BOARD: usize = 3;
/// This many of the grids with the best edges stay on the list however unlike the picture they seem.
const CLEAREST_BOARDS: usize = 3;

/// What is compared of each tile.
pub(super) struct Descriptors {
    /// Its departures from its mean colour, scaled to a length of nearly 1 unless it is flat.
    details: Vec<Vec<f32>>,
    /// Its mean colour, less the mean of all tiles.
    colours: Vec<Colour>,
}

impl Descriptors {
    pub fn new(image: &Image, lattice: Lattice) -> Self {
        /// With fewer tiles, what they share is the picture's own and not their bevel or border.
        const FEWEST_FOR_PATTERN: usize = 9;
        let thumbnails = Thumbnails::new(image, lattice, SAMPLING);
        let means = thumbnails.iter().map(mean_colour).collect_vec();
        let centred = |(tile, &mean): (&[Colour], &Colour)| {
            tile.iter().flat_map(|&colour| difference(colour, mean)).collect_vec()
        };
        let mut details = thumbnails.iter().zip(&means).map(centred).collect_vec();
        let length = details[0].len();
        if details.len() >= FEWEST_FOR_PATTERN {
            for at in 0..length {
                let shared = mean(details.iter().map(|detail| detail[at]));
                details.iter_mut().for_each(|detail| detail[at] -= shared);
            }
        }
        for detail in &mut details {
            let norm =
                (sum_over_pairs(detail, detail, |a, b| a * b) + NOISE * length as f32).sqrt();
            detail.iter_mut().for_each(|value| *value /= norm);
        }
        let middle = mean_colour(&means);
        Self { details, colours: means.iter().map(|&mean| difference(mean, middle)).collect() }
    }

    /// At most 1, and about 0 for tiles that have nothing to do with each other.
    pub fn similarity(&self, cell: usize, pieces: &Self, piece: usize) -> f32 {
        let correlation = sum_over_pairs(&self.details[cell], &pieces.details[piece], |a, b| a * b);
        let apart = squared_distance(&self.colours[cell], &pieces.colours[piece]);
        correlation - apart / (apart + COLOUR_SCALE * COLOUR_SCALE)
    }

    /// How well each tile finds a piece and each piece a tile, beyond chance. The worst of each are
    /// left out, as they may be the gap and the missing piece.
    fn overall_similarity(&self, pieces: &Self) -> f32 {
        let count = self.details.len();
        let mut best = [vec![f32::MIN; count], vec![f32::MIN; count]];
        for (cell, piece) in iproduct!(0..count, 0..count) {
            let similarity = self.similarity(cell, pieces, piece);
            best[0][cell] = best[0][cell].max(similarity);
            best[1][piece] = best[1][piece].max(similarity);
        }
        let without_worst =
            |best: Vec<f32>| mean(best.into_iter().sorted_by(f32::total_cmp).skip(1));
        mean(best.map(without_worst)) - CHANCE_PER_FOLD * (count as f32).ln()
    }
}

/// About `count` promising pairs of a board and a lattice over the finished picture. The `boards`
/// come best first.
pub(super) fn shortlist(
    image: &Image,
    boards: &[Candidate],
    picture: &Image,
    framings: &Framings,
    count: usize,
) -> Vec<(Candidate, Lattice)> {
    let describe = |lattice: Lattice| (lattice, Descriptors::new(picture, lattice));
    let mut pairs = Vec::new();
    for size in boards.iter().map(|board| board.lattice.size).unique() {
        let general = framings.of_size(size).map(describe).collect_vec();
        for &board in boards.iter().filter(|board| board.lattice.size == size) {
            let tiles = Descriptors::new(image, board.lattice);
            let mut own = framings.crops_for(board.lattice);
            own.push(framings.same_place(board.lattice, image));
            let own = own.into_iter().map(describe).collect_vec();
            let scored = general.iter().chain(&own).map(|(framing, pieces)| {
                (board, *framing, tiles.overall_similarity(pieces) + EDGE_WEIGHT * board.score)
            });
            pairs.extend(scored.k_largest_by(FRAMINGS_PER_BOARD, |a, b| a.2.total_cmp(&b.2)));
        }
    }
    pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (best, rest) = pairs.split_at(count.min(pairs.len()));
    let is_on = |board: &Candidate, pair: &(Candidate, Lattice, f32)| {
        pair.0.lattice.is_near(&board.lattice, 0.0)
    };
    let reprieved = (boards.iter().take(CLEAREST_BOARDS))
        .filter(|board| !best.iter().any(|pair| is_on(board, pair)))
        .filter_map(|board| rest.iter().find(|pair| is_on(board, pair)));
    best.iter().chain(reprieved).map(|&(board, framing, _)| (board, framing)).collect()
}
