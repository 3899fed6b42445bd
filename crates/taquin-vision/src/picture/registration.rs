//! Aligns a board with its finished picture. It takes turns at pairing tiles with pieces, fitting
//! the light, and moving both lattices by a Gauss-Newton step, as in the Lucas-Kanade method.

use super::lattice::Lattice;
use super::least_squares::LeastSquares;
use super::lighting::{cauchy_weights, equalise};
use super::matching::{Comparison, Pairing};
use super::shortlist::Descriptors;
use super::thumbnails::{Sampling, Thumbnails, difference, mean_colour, mean_square};
use crate::geometry::{Point, point};
use crate::pyramid::Image;

/// Two for each corner of the board, the same for the picture, and two for the pieces' fill.
const UNKNOWNS: usize = 18;
/// The longest step of a corner, in cells. The linear model holds no further.
const LONGEST_STEP: f32 = 0.15;
/// Gutters and borders hide no more of a piece than this, and shrink it no more.
const FILL_RANGE: (f32, f32) = (0.7, 1.3);

/// A board and a finished picture, with their tiles and pieces paired.
pub(super) struct Registration<'a> {
    pub image: &'a Image,
    pub picture: &'a Image,
    pub board: Lattice,
    pub framing: Lattice,
    /// The clarity of the grid that the board started from. Registration does not update it.
    pub clarity: f32,
    pub pairing: Pairing,
    pub comparison: Comparison,
    pub sampling: Sampling,
    /// The thumbnails of the board and of the picture, after photometric equalisation.
    tiles: Thumbnails,
    pieces: Thumbnails,
}

impl<'a> Registration<'a> {
    /// The first pairing is by the measure that made the shortlist.
    pub fn new(
        [image, picture]: [&'a Image; 2],
        [board, framing]: [Lattice; 2],
        clarity: f32,
        sampling: Sampling,
    ) -> Self {
        /// A perfect similarity is worth about this much in the units of a pairing's costs.
        const SIMILARITY_WORTH: f32 = 4.0;
        let (tiles, pieces) = (Descriptors::new(image, board), Descriptors::new(picture, framing));
        let cost = |cell, piece| -SIMILARITY_WORTH * tiles.similarity(cell, &pieces, piece);
        let pairs = Pairing::new(board.size, cost, |_| 0.0).pairs();
        Self::from_pairs([image, picture], [board, framing], clarity, sampling, &pairs)
    }

    fn from_pairs(
        [image, picture]: [&'a Image; 2],
        [board, framing]: [Lattice; 2],
        clarity: f32,
        sampling: Sampling,
        pairs: &[(usize, usize)],
    ) -> Self {
        let mut tiles = Thumbnails::new(image, board, sampling);
        let mut pieces = Thumbnails::new(picture, framing, sampling);
        equalise(&mut tiles, &mut pieces, pairs, board.size, sampling);
        let comparison = Comparison::new(&mut tiles, &pieces, pairs);
        let pairing = comparison.pairing(board.size);
        Self {
            image,
            picture,
            board,
            framing,
            clarity,
            pairing,
            comparison,
            sampling,
            tiles,
            pieces,
        }
    }

    /// Whether further steps would bring the two together.
    pub fn is_near(&self, other: &Self) -> bool {
        /// In cells.
        const REACH: f32 = 0.08;
        self.board.is_near(&other.board, REACH) && self.framing.is_near(&other.framing, REACH)
    }

    /// Takes `steps` Gauss-Newton steps at this sampling, and returns the iterate that has the most
    /// evidence.
    pub fn refined(self, steps: usize, sampling: Sampling) -> Self {
        let advanced = |last: &Self| {
            let images = [last.image, last.picture];
            Self::from_pairs(images, last.step(), last.clarity, sampling, &last.pairing.pairs())
        };
        let mut reached: Vec<Self> = Vec::new();
        for _ in 0..steps {
            reached.push(advanced(reached.last().unwrap_or(&self)));
        }
        reached.into_iter().max_by(|a, b| a.evidence().total_cmp(&b.evidence())).unwrap_or(self)
    }

    /// The lattices that would leave the least error of detail, if it were linear in them.
    fn step(&self) -> [Lattice; 2] {
        /// Levenberg's damping, as a share of the mean curvature. It holds still what the pieces do
        /// not determine, such as a shift of both lattices together.
        const DAMPING: f32 = 0.04;
        /// A flat picture has no curvature, and its equations must still have a solution.
        const LEAST_DAMPING: f32 = 1.0;
        let gradients = self.gradients();
        let mut samples = Vec::new();
        for (cell, piece) in self.pairing.pairs() {
            let (tile, own) = (self.tiles.of(cell), self.pieces.of(piece));
            let shift = difference(mean_colour(tile), mean_colour(own));
            let errors = tile.iter().zip(own).map(|(&a, &b)| difference(difference(a, b), shift));
            samples.extend(errors.enumerate().map(|(sample, error)| (cell, piece, sample, error)));
        }
        let weights = cauchy_weights(samples.iter().map(|sample| mean_square(sample.3)).collect());
        let mut fit = LeastSquares::<UNKNOWNS>::new();
        for (&(cell, piece, sample, error), weight) in samples.iter().zip(weights) {
            let gradient = gradients[piece * self.sampling.samples() + sample];
            let offset = self.sampling.offset(sample);
            let mut terms = [0.0; UNKNOWNS];
            let on_board = corner_shares(self.board, cell, offset).map(|share| -share);
            let shares = on_board.into_iter().chain(corner_shares(self.framing, piece, offset));
            for (terms, share) in terms.chunks_exact_mut(2).zip(shares) {
                terms.copy_from_slice(&[share * gradient.x, share * gradient.y]);
            }
            terms[16..].copy_from_slice(&[offset.x * gradient.x, offset.y * gradient.y]);
            let place_weight = self.comparison.weights[sample] * self.sampling.samples() as f32;
            fit.add(terms, brightness(error), weight * place_weight);
        }
        let damping = DAMPING * fit.mean_curvature() + LEAST_DAMPING;
        let step = fit.solve([damping; UNKNOWNS]);
        let step = step.map(|by| by.clamp(-LONGEST_STEP, LONGEST_STEP));
        let shift = |index: usize| point(step[2 * index], step[2 * index + 1]);
        let fill = self.framing.fill + shift(8);
        let [across, down] = [fill.x, fill.y].map(|fill| fill.clamp(FILL_RANGE.0, FILL_RANGE.1));
        let framing = self.framing.moved([4, 5, 6, 7].map(shift));
        [
            self.board.moved([0, 1, 2, 3].map(shift)),
            Lattice { fill: point(across, down), ..framing },
        ]
    }

    /// For each sample of the pieces, how its brightness changes as it moves by a cell.
    fn gradients(&self) -> Vec<Point> {
        /// The pieces are sampled again this share of the spacing of samples to each side.
        const NUDGE: f32 = 0.35;
        let nudge = NUDGE * self.sampling.window / self.sampling.side as f32;
        let [across, down] = [point(nudge, 0.0), point(0.0, nudge)].map(|by| {
            let [ahead, behind] = [by, by * -1.0].map(|by| {
                Thumbnails::new(self.picture, self.framing.moved([by; 4]), self.sampling)
            });
            let change = |(ahead, behind)| brightness(difference(ahead, behind)) / (2.0 * nudge);
            ahead.colours.into_iter().zip(behind.colours).map(change)
        });
        across.zip(down).map(|(across, down)| point(across, down)).collect()
    }
}

fn brightness(colour: [f32; 3]) -> f32 {
    colour.iter().sum::<f32>() / 3.0
}

/// How much of the movement of each corner of a lattice a point in one of its cells follows.
fn corner_shares(lattice: Lattice, cell: usize, offset: Point) -> [f32; 4] {
    let at = lattice.centre(cell) + offset;
    let (x, y) = (at.x / lattice.size.columns() as f32, at.y / lattice.size.rows() as f32);
    [(1.0 - x) * (1.0 - y), x * (1.0 - y), x * y, (1.0 - x) * y]
}
