//! How far a registration is to be believed, and the reading that it gives.

use itertools::Itertools;

use super::lattice::extent;
use super::registration::Registration;
use super::statistics::{mean, median};
use super::thumbnails::{Sampling, Thumbnails, difference, mean_square};
use crate::reading::Reading;

/// A tile with this variance says half as much about a match as one full of detail.
const HALF_WEIGHT_VARIANCE: f32 = 30.0;
/// The best of many wrong registrations has evidence of up to `.0 + .1 / √cells` by chance. With no
/// more than that, the tiles are not pieces of this picture.
const CHANCE_EVIDENCE: (f32, f32) = (0.6, 1.2);
/// With less than this beyond chance, every cell is in doubt.
const SURE_EVIDENCE: f32 = 0.4;
/// With less disorder than this a board counts as solved, since that much arises when tiles that
/// look alike are taken for each other.
const SHUFFLED: f32 = 0.08;
/// A board that seems solved may be only a second view of the picture, so every cell is in doubt
/// unless its seams have this clarity.
const PLAIN_SEAMS: f32 = 0.3;
/// A cell is in doubt if an assignment that gives it another number costs less than this more.
const SURE_MARGIN: f32 = 0.6;
/// A tile fits poorly if its piece explains less than this of its detail, as evidence...
const POOR_EVIDENCE: f32 = 0.4;
/// ...and its error of detail, or of colour, is this many times the usual.
const POOR_DETAIL: f32 = 4.0;
const POOR_COLOUR: f32 = 30.0;
/// The gap is in doubt if the missing piece explains its detail with this much evidence.
const FILLED_GAP_EVIDENCE: f32 = 1.0;
/// Pieces are compared over nearly their whole area to see whether they are identical.
const WHOLE_PIECE: Sampling = Sampling { side: 12, window: 0.94 };
/// Identical pieces differ by no more than rounding does, as a mean square over their samples...
const IDENTICAL_MEAN: f32 = 0.5;
/// ...and at no sample by more than the ringing of compression.
const IDENTICAL_PEAK: f32 = 16.0;

impl Registration<'_> {
    /// The weight of a pair of a cell and a piece, from 0 to 1. It grows with their texture, since
    /// two flat squares match by chance.
    pub fn texture_weight(&self, (cell, piece): (usize, usize)) -> f32 {
        let variance =
            self.comparison.tiles[cell].variance.max(self.comparison.pieces[piece].variance);
        variance / (variance + HALF_WEIGHT_VARIANCE)
    }

    pub fn tile_evidence(&self, (cell, piece): (usize, usize)) -> f32 {
        /// A tile that fits better than this, as in a lossless image, is no surer for it.
        const MOST: f32 = 3.5;
        self.comparison.evidence(cell, piece).min(MOST)
    }

    /// The mean evidence of the tiles that have detail. It is less where those are very few.
    pub fn evidence(&self) -> f32 {
        /// A prior of zero evidence enters the mean with the weight of this many tiles.
        const PRIOR_WEIGHT: f32 = 1.0;
        let (mut total, mut weight) = (0.0, PRIOR_WEIGHT);
        for pair in self.pairing.pairs() {
            let texture_weight = self.texture_weight(pair);
            total += texture_weight * self.tile_evidence(pair);
            weight += texture_weight;
        }
        total / weight
    }

    /// The share of the tiles with detail that are out of place.
    fn disorder(&self) -> f32 {
        let pairs = self.pairing.pairs();
        let displaced = pairs
            .iter()
            .map(|&pair| if pair.0 == pair.1 { 0.0 } else { self.texture_weight(pair) });
        mean(displaced)
            / mean(pairs.iter().map(|&pair| self.texture_weight(pair))).max(f32::EPSILON)
    }

    /// Whether the cell taken for the gap shows the piece taken to be missing.
    fn is_gap_filled(&self) -> bool {
        self.comparison.evidence(self.pairing.gap, self.pairing.missing) > FILLED_GAP_EVIDENCE
    }

    /// What registrations are ranked by. A preview of the finished picture matches better than any
    /// board, and part of a board may match as well as the whole. So evidence counts less and less,
    /// and seams, a gap, disorder and area count as well.
    pub fn merit(&self) -> f32 {
        /// Evidence counts from here, so that boards near the level of chance are still ranked.
        const WORTHLESS: f32 = 0.5;
        /// The worth of evidence saturates at 1, and is a half at this much above `WORTHLESS`.
        const HALF_WORTH: f32 = 1.5;
        /// Added to the clarity, so that a board with no visible seams is still ranked.
        const SEAMLESS: f32 = 0.3;
        /// The merit is multiplied by this once for each sign that this is no puzzle: the tiles are
        /// in order, the gap is filled, or the whole looks like the uncut picture.
        const UNLIKE_A_PUZZLE: f32 = 0.7;
        /// The powers of the areas of the board and the picture, and of the count of cells.
        const AREA_POWER: f32 = 0.2;
        const CELLS_POWER: f32 = 0.15;
        let excess = self.evidence() - WORTHLESS;
        let worth = excess / (excess.abs() + HALF_WORTH);
        let faults =
            [self.disorder() < SHUFFLED, self.is_gap_filled(), self.is_the_picture_whole()];
        let likeness = UNLIKE_A_PUZZLE.powi(faults.map(i32::from).iter().sum());
        let [board, picture] = [self.board, self.framing].map(|lattice| extent(lattice.corners));
        let breadth =
            [board, picture].map(|it| (it.x * it.y).powf(AREA_POWER)).iter().product::<f32>()
                * (self.board.size.cells() as f32).powf(CELLS_POWER);
        worth * (SEAMLESS + self.clarity) * likeness * breadth
    }

    fn evidence_beyond_chance(&self) -> f32 {
        let cells = self.board.size.cells() as f32;
        self.evidence() - CHANCE_EVIDENCE.0 - CHANCE_EVIDENCE.1 / cells.sqrt()
    }

    /// Whether the tiles are in order, and even the gap looks like its place in the picture.
    fn is_the_picture_whole(&self) -> bool {
        /// A flat cell of the right colour costs less than this.
        const ALIKE: f32 = -1.0;
        let gap = self.pairing.gap;
        self.disorder() < SHUFFLED && self.comparison.cost(gap, gap) < ALIKE
    }

    /// Whether it shows the pieces of the picture, and not just the picture whole.
    pub fn is_a_board(&self) -> bool {
        self.evidence_beyond_chance() >= 0.0
            && !(self.is_gap_filled() && self.is_the_picture_whole())
    }

    /// Whether it has more cells than another, and cells as large.
    fn has_outgrown(&self, other: &Self) -> bool {
        /// The share by which perspective may change the width of the cells.
        const SAME_PITCH: f32 = 0.15;
        let (own, others) = (self.board.pitch(), other.board.pitch());
        self.board.size.cells() > other.board.size.cells()
            && (own - others).length() < SAME_PITCH * own.length()
    }

    /// Whether another is nearly as good, and either says that the board has another size, or is a
    /// second shuffled board.
    fn is_rivalled_by(&self, other: &Self) -> bool {
        /// Merits within this share of each other may change places with a little noise.
        const NEARLY: f32 = 0.95;
        /// Two boards of one picture differ more, as they lack different pieces.
        const COMPARABLE: f32 = 0.8;
        let centre = |it: &Self| (it.board.corners[0] + it.board.corners[2]) * 0.5;
        let (apart, span) = (centre(self) - centre(other), extent(self.board.corners));
        if apart.x.abs() > span.x || apart.y.abs() > span.y {
            return other.disorder() >= SHUFFLED && other.merit() > COMPARABLE * self.merit();
        }
        other.board.size != self.board.size
            && !self.has_outgrown(other)
            && other.merit() > NEARLY * self.merit()
    }

    pub fn reading(&self, runners_up: &[Self]) -> Reading {
        let count = self.board.size.cells();
        let labels = &self.pairing.assignment.labels;
        let groups = self.identical_pieces();
        let number = |label: usize| {
            let twins = (0..count).filter(|&piece| piece != self.pairing.missing);
            let mut twins = twins.filter(|&piece| label < count && groups[piece] == groups[label]);
            twins.next().map_or(0, |lowest| lowest as u32 + 1)
        };
        let goal =
            (0..count).map(|piece| if piece == self.pairing.missing { 0 } else { number(piece) });

        let margins = self.pairing.assignment.margins(|a, b| groups.get(a) != groups.get(b));
        let mut is_doubtful =
            margins[..count].iter().map(|&margin| margin < SURE_MARGIN).collect_vec();
        self.poor_fits().into_iter().for_each(|cell| is_doubtful[cell] = true);
        is_doubtful[self.pairing.gap] |= self.is_gap_filled() || self.is_gap_busy();
        let is_unproven = self.disorder() < SHUFFLED && self.clarity < PLAIN_SEAMS;
        let is_rivalled = runners_up.iter().any(|other| self.is_rivalled_by(other));
        let is_weak = self.evidence_beyond_chance() < SURE_EVIDENCE;
        if is_weak || is_unproven || is_rivalled || !self.is_a_board() {
            is_doubtful.fill(true);
        }
        Reading {
            size: self.board.size,
            corners: self.board.corners,
            tiles: labels[..count].iter().map(|&label| number(label)).collect(),
            goal: Some(goal.collect()),
            uncertain: is_doubtful.into_iter().positions(|is_doubtful| is_doubtful).collect(),
        }
    }

    /// Whether the gap has more detail than most tiles, as when the cells are too large and it is
    /// only part of one, or much more than some cell that was taken for a flat piece.
    fn is_gap_busy(&self) -> bool {
        /// Noise alone makes the variances of two flat cells differ by less than this factor.
        const MUCH_MORE: f32 = 8.0;
        /// Neither a ghost of the picture nor the grain of wood has this variance.
        const ALWAYS_BUSY: f32 = 500.0;
        let variances = &self.comparison.variances;
        let least = variances.iter().copied().fold(f32::MAX, f32::min);
        let limit = median(variances.iter().copied()).min(MUCH_MORE * least);
        variances[self.pairing.gap] > limit.clamp(HALF_WEIGHT_VARIANCE, ALWAYS_BUSY)
    }

    /// The cells whose tile is unlike its piece, though no other piece is better.
    fn poor_fits(&self) -> Vec<usize> {
        let comparison = &self.comparison;
        let pairs = self.pairing.pairs();
        let detail_error = |&(cell, piece): &(usize, usize)| {
            comparison.tiles[cell].detail_error(&comparison.pieces[piece])
        };
        let usual = median(pairs.iter().map(detail_error)) + comparison.detail_noise;
        let fits_poorly = |pair @ &(cell, piece): &(usize, usize)| {
            let colour_error = comparison.tiles[cell].colour_error(&comparison.pieces[piece]);
            comparison.evidence(cell, piece) < POOR_EVIDENCE
                && (detail_error(pair) > POOR_DETAIL * usual
                    || colour_error > POOR_COLOUR * comparison.colour_noise)
        };
        pairs.iter().filter(|pair| fits_poorly(pair)).map(|&(cell, _)| cell).collect()
    }

    /// For each piece, the first that cannot be told from it in the finished picture.
    fn identical_pieces(&self) -> Vec<usize> {
        let pieces = Thumbnails::new(self.picture, self.framing, WHOLE_PIECE);
        let are_identical = |a: usize, b: usize| {
            let both = pieces.of(a).iter().zip(pieces.of(b));
            let errors = both.map(|(&a, &b)| mean_square(difference(a, b)));
            errors.clone().all(|error| error <= IDENTICAL_PEAK) && mean(errors) <= IDENTICAL_MEAN
        };
        let mut groups: Vec<usize> = Vec::new();
        for piece in 0..pieces.count() {
            let twin =
                (0..piece).find(|&first| groups[first] == first && are_identical(first, piece));
            groups.push(twin.unwrap_or(piece));
        }
        groups
    }
}
