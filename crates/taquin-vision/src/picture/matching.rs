//! Which piece each tile shows, and which cell is the gap.
//!
//! Costs are negative log-likelihood ratios, up to a factor: that a tile shows a piece, against
//! that it shows anything else.

use itertools::Itertools;
use taquin::Size;

use super::statistics::{mean, median, squared_distance};
use super::thumbnails::{Colour, Thumbnails, difference, mean_square};
use crate::assignment::Assignment;

/// The variance of detail that rounding and compression leave in the cleanest image.
const DETAIL_NOISE: f32 = 1.0;
/// The same for a tile's mean colour.
const COLOUR_NOISE: f32 = 0.5;
/// Errors of detail grow with the detail, so only this share of the best pair's is taken for noise.
const NOISE_SHARE: f32 = 0.5;
/// Squared errors are skewed: the mean of those of colour is about this many times their median.
const COLOUR_MEDIANS: f32 = 2.0;
/// What the mean colour counts for beside the detail, which has many more degrees of freedom.
const COLOUR_WEIGHT: f32 = 0.5;
/// The mean square by which the colours of two unrelated tiles differ.
const UNRELATED_COLOURS: f32 = 900.0;
/// How much a cell's own detail counts against its being the gap, which is mostly flat.
const FLAT_GAP_WEIGHT: f32 = 0.5;
/// What it costs for the missing piece not to be the last: another corner, or any other piece.
const OTHER_CORNER_COST: f32 = 0.7;
const OTHER_PIECE_COST: f32 = 1.0;
/// More than any assignment costs.
const FORBIDDEN: f32 = 1000.0;

/// The cheapest pairing of cells with pieces that leaves one of each over.
pub(super) struct Pairing {
    /// It has one label more than there are pieces, for the gap, and one cell more than the board,
    /// which takes the missing piece.
    pub assignment: Assignment,
    pub gap: usize,
    pub missing: usize,
}

impl Pairing {
    pub fn new(
        size: Size,
        cost: impl Fn(usize, usize) -> f32,
        gap_cost: impl Fn(usize) -> f32,
    ) -> Self {
        let count = size.cells();
        let corners = [0, size.columns() - 1, count - size.columns()];
        let assignment =
            Assignment::new(count + 1, |cell, piece| match (cell < count, piece < count) {
                (true, true) => cost(cell, piece),
                (true, false) => gap_cost(cell),
                (false, true) if piece == count - 1 => 0.0,
                (false, true) if corners.contains(&piece) => OTHER_CORNER_COST,
                (false, true) => OTHER_PIECE_COST,
                (false, false) => FORBIDDEN,
            });
        let gap = assignment.labels.iter().position(|&label| label == count);
        let gap = gap.expect("an assignment uses every label");
        Self { gap, missing: assignment.labels[count], assignment }
    }

    /// Each cell but the gap, with its piece.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let labels = &self.assignment.labels;
        let cells = labels[..labels.len() - 1].iter().copied().enumerate();
        cells.filter(|&(cell, _)| cell != self.gap).collect()
    }
}

/// Tiles and pieces in the same light, ready to be compared.
pub(super) struct Comparison {
    pub tiles: Vec<Appearance>,
    pub pieces: Vec<Appearance>,
    /// What each place in a tile counts for. They add up to 1.
    pub weights: Vec<f32>,
    /// The variance of each cell as it is seen, with its bevel and number.
    pub variances: Vec<f32>,
    /// The errors that a right pair is expected to have.
    pub detail_noise: f32,
    pub colour_noise: f32,
}

/// A thumbnail, split into its mean colour and its departures from that.
pub(super) struct Appearance {
    colour: Colour,
    /// Weighted, so that a squared distance is a weighted mean square.
    detail: Vec<f32>,
    pub variance: f32,
}

impl Appearance {
    fn new(thumbnail: &[Colour], weights: &[f32]) -> Self {
        let weighted = || thumbnail.iter().zip(weights);
        let colour =
            [0, 1, 2].map(|at| weighted().map(|(colour, weight)| colour[at] * weight).sum());
        let detail = weighted()
            .flat_map(|(&own, weight)| difference(own, colour).map(|by| by * (weight / 3.0).sqrt()))
            .collect_vec();
        Self { colour, variance: detail.iter().map(|by| by * by).sum(), detail }
    }

    pub fn detail_error(&self, other: &Self) -> f32 {
        squared_distance(&self.detail, &other.detail)
    }

    pub fn colour_error(&self, other: &Self) -> f32 {
        mean_square(difference(self.colour, other.colour))
    }
}

impl Comparison {
    /// It learns from the `pairs` so far what all tiles add to their pieces, such as a bevel, and
    /// takes that off the tiles. Places where they differ anyway, as under a number, count for less.
    pub fn new(tiles: &mut Thumbnails, pieces: &Thumbnails, pairs: &[(usize, usize)]) -> Self {
        /// The median of a few tiles is noisy, so it is shrunk towards zero: by half with this many
        /// pairs, and by less with more.
        const HALF_BELIEVED: f32 = 2.0;
        let variances = (0..tiles.count()).map(|cell| tiles.inner_variance(cell)).collect();
        let belief = 1.0 / (1.0 + (HALF_BELIEVED / pairs.len() as f32).powi(2));
        let mut spreads = Vec::new();
        for sample in 0..tiles.samples {
            let errors = (pairs.iter())
                .map(|&(cell, piece)| difference(tiles.of(cell)[sample], pieces.of(piece)[sample]))
                .collect_vec();
            let shared = [0, 1, 2].map(|at| belief * median(errors.iter().map(|error| error[at])));
            let sizes = errors.iter().map(|&error| mean_square(difference(error, shared)).sqrt());
            spreads.push(mean(sizes).powi(2));
            for colour in tiles.colours[sample..].iter_mut().step_by(tiles.samples) {
                *colour = difference(*colour, shared);
            }
        }
        let usual = median(spreads.iter().copied()) + DETAIL_NOISE;
        let mut weights = spreads.iter().map(|spread| spread.max(usual).recip()).collect_vec();
        let total: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);

        let appearances =
            |all: &Thumbnails| all.iter().map(|one| Appearance::new(one, &weights)).collect_vec();
        let (tiles, pieces) = (appearances(tiles), appearances(pieces));
        let errors = |error: fn(&Appearance, &Appearance) -> f32| {
            pairs.iter().map(|&(cell, piece)| error(&tiles[cell], &pieces[piece])).collect_vec()
        };
        let least_error = errors(Appearance::detail_error).into_iter().fold(f32::MAX, f32::min);
        let detail_noise = DETAIL_NOISE + NOISE_SHARE * least_error;
        let colour_noise = COLOUR_NOISE + COLOUR_MEDIANS * median(errors(Appearance::colour_error));
        Self { tiles, pieces, weights, variances, detail_noise, colour_noise }
    }

    /// The logarithm of the variance of a tile over its residual against a piece, with the noise
    /// added to both. It is about 0 or less for a wrong piece.
    pub fn evidence(&self, cell: usize, piece: usize) -> f32 {
        let tile = &self.tiles[cell];
        let error = tile.detail_error(&self.pieces[piece]);
        ((self.detail_noise + tile.variance) / (self.detail_noise + error)).ln()
    }

    pub fn cost(&self, cell: usize, piece: usize) -> f32 {
        let error = self.colour_noise + self.tiles[cell].colour_error(&self.pieces[piece]);
        COLOUR_WEIGHT * (error / UNRELATED_COLOURS).ln() - self.evidence(cell, piece)
    }

    pub fn pairing(&self, size: Size) -> Pairing {
        let gap_cost =
            |cell: usize| FLAT_GAP_WEIGHT * (self.detail_noise + self.variances[cell]).ln();
        Pairing::new(size, |cell, piece| self.cost(cell, piece), gap_cost)
    }
}
