//! A reading with no finished picture: the grid, its gap, and a layout in which the sides fit.

use itertools::Itertools;

use super::compatibility::Compatibility;
use super::grid::Candidate;
use super::lattice::Lattice;
use super::placement::{Jigsaw, seams};
use super::statistics::median;
use super::thumbnails::{Sampling, Thumbnails};
use crate::pyramid::Image;
use crate::reading::Reading;

/// How a cell is sampled to see how flat it is.
const SAMPLING: Sampling = Sampling { side: 10, window: 1.0 };
/// The variance of a flat cell in a photo or a compressed image.
const NOISE: f32 = 4.0;
/// The depths at which the sides of tiles are tried, from a bare tile's to a wide bevel's.
const INSETS: [f32; 4] = [0.015, 0.03, 0.055, 0.09];
/// How many of the cells that are flattest are tried as the gap.
const GAPS: usize = 3;
/// The gap is in doubt if another cell has less than this many times its variance.
const SURE_GAP_RATIO: f32 = 2.0;
/// A photo with no board reaches a clarity of about `.0 + .1 / cells` by chance, so a grid must be
/// clearer than that.
const CHANCE_CLARITY: (f32, f32) = (0.17, 0.8);
/// With fewer cells a side has too few rivals for its lead to mean much.
const FEWEST_SURE_CELLS: usize = 6;
/// A tile is in doubt if a layout that moves it costs less than this more.
const SURE_MARGIN: f32 = 1.0;
/// A seam that costs more than this is not believed, and its tiles are in doubt.
const POOR_SEAM: f32 = 0.3;

/// A grid, with the gap that it would have.
pub(super) struct Proposal {
    board: Candidate,
    /// The flattest cell, and those that are nearly as flat.
    gaps: Vec<usize>,
    /// From 0 to 1, how much flatter the gap is than the usual tile.
    gap_contrast: f32,
    compatibility: Compatibility,
    inset: f32,
}

impl Proposal {
    pub fn new(image: &Image, board: Candidate) -> Self {
        let thumbnails = Thumbnails::new(image, board.lattice, SAMPLING);
        let variances = (0..thumbnails.count())
            .map(|cell| NOISE + thumbnails.inner_variance(cell))
            .collect_vec();
        let flattest =
            (0..variances.len()).sorted_by(|&a, &b| variances[a].total_cmp(&variances[b]));
        let mut gaps = flattest.collect_vec();
        let least = variances[gaps[0]];
        gaps.retain(|&cell| variances[cell] < SURE_GAP_RATIO * least);
        let gap_contrast = 1.0 - (least / median(variances)).sqrt();
        let (compatibility, inset) = INSETS
            .map(|inset| (Compatibility::new(image, board.lattice, gaps[0], inset), inset))
            .into_iter()
            .max_by(|a, b| a.0.decisiveness().total_cmp(&b.0.decisiveness()))
            .expect("there are insets");
        Self { board, gaps, gap_contrast, compatibility, inset }
    }

    /// What proposals are ranked by: clear edges, a flat gap, and sides that find their partners.
    pub fn merit(&self) -> f32 {
        /// Added to both factors, so that a grid with no flat cell, or with no sides that fit, is
        /// still ranked.
        const BENEFIT_OF_DOUBT: f32 = 0.3;
        /// Part of a board has fewer rivals for each side, so more decisiveness is no better.
        const DECISIVE: f32 = 0.8;
        /// A gap on the rim makes the whole board less clear than the part without it.
        const CELLS_POWER: f32 = 0.2;
        let fit = self.compatibility.decisiveness().min(DECISIVE);
        let breadth = (self.board.lattice.size.cells() as f32).powf(CELLS_POWER);
        self.board.score
            * breadth
            * (BENEFIT_OF_DOUBT + self.gap_contrast)
            * (BENEFIT_OF_DOUBT + fit)
    }

    pub fn is_a_board(&self) -> bool {
        /// The gap of a board has at most about half the contrast of its tiles.
        const LEAST_GAP_CONTRAST: f32 = 0.4;
        let chance = CHANCE_CLARITY.0 + CHANCE_CLARITY.1 / self.board.lattice.size.cells() as f32;
        self.board.clarity > chance && self.gap_contrast >= LEAST_GAP_CONTRAST
    }

    pub fn reading(&self, image: &Image) -> Reading {
        let Lattice { size, corners, .. } = self.board.lattice;
        let solved_with = |&gap: &usize| {
            let compatibility = Compatibility::new(image, self.board.lattice, gap, self.inset);
            let jigsaw = Jigsaw { size, gap, compatibility: &compatibility };
            let layout = jigsaw.solve();
            (jigsaw.cost(&layout), gap, layout, compatibility)
        };
        let (_, gap, layout, compatibility) = (self.gaps.iter().take(GAPS).map(solved_with))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("some cell is the flattest");

        let mut is_doubtful =
            doubtful_cells(&Jigsaw { size, gap, compatibility: &compatibility }, &layout);
        if self.gaps.len() > 1 {
            self.gaps.iter().for_each(|&cell| is_doubtful[cell] = true);
        }
        if !self.is_a_board() || size.cells() < FEWEST_SURE_CELLS {
            is_doubtful.fill(true);
        }
        let number =
            |(place, &cell): (usize, &usize)| if cell == gap { 0 } else { place as u32 + 1 };
        let goal = layout.iter().enumerate().map(number).collect_vec();
        let mut tiles = vec![0; size.cells()];
        layout.iter().zip(&goal).for_each(|(&cell, &number)| tiles[cell] = number);
        let uncertain = is_doubtful.into_iter().positions(|is_doubtful| is_doubtful).collect();
        Reading { size, corners, tiles, goal: Some(goal), uncertain }
    }
}

/// For each cell, whether its tile lies at a poor seam, or could move at little cost.
fn doubtful_cells(jigsaw: &Jigsaw, layout: &[usize]) -> Vec<bool> {
    let mut is_doubtful = vec![false; layout.len()];
    for (axis, before, after) in seams(jigsaw.size) {
        let (before, after) = (layout[before], layout[after]);
        if jigsaw.compatibility.cost(axis, before, after) > POOR_SEAM {
            (is_doubtful[before], is_doubtful[after]) = (true, true);
        }
    }
    let limit = jigsaw.cost(layout) + SURE_MARGIN;
    jigsaw.for_each_neighbour(&mut layout.to_vec(), |other| {
        if jigsaw.cost(other) < limit {
            let moved = layout.iter().zip(other).filter(|(own, other)| own != other);
            moved.for_each(|(&cell, _)| is_doubtful[cell] = true);
        }
        false
    });
    is_doubtful
}
