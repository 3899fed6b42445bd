//! The vertical ("upright") and horizontal ("level") edges of an image, once it is rectified.

use std::ops::Range;

use super::lattice::{extent, onto};
use crate::geometry::{Homography, Point};
use crate::pyramid::Image;

/// A view has at most this many pixels. A tile of a small board on a large screen still has 15
/// along its side.
const MAX_PIXELS: f32 = 330_000.0;
/// The most pixels along one side of a view, which bounds a view that is a thin strip.
const MAX_SIDE: f32 = 1500.0;
/// A step of this many grey levels, summed over the channels, gives a support of 0.5 where there is
/// no texture.
const HALF_EDGE_CONTRAST: f32 = 10.0;
/// Steps are summed over this many pixels along a line, so that texture evens out.
const RUN: usize = 5;
/// The share of an edge that counts for a line one pixel to its side.
const NEIGHBOUR_SHARE: f32 = 0.7;
/// Where a view ends there may be the side of a board, cropped. It counts as this much of an edge.
const BORDER_SUPPORT: f32 = 0.6;

/// A quadrilateral of an image, seen straight on.
pub(super) struct View {
    pub to_image: Homography,
    /// The upright lines, and then the level ones.
    pub lines: [Lines; 2],
}

/// How well edges support each stretch of each line in one direction, from 0 to 1. Line n runs
/// between pixels n − 1 and n.
pub(super) struct Lines {
    /// The last line, which is the far border.
    pub last: usize,
    pub length: usize,
    /// A summed-area table: a row for each distance along the lines, with an entry for each line.
    sums: Vec<f32>,
}

impl View {
    pub fn new(image: &Image, corners: [Point; 4]) -> Self {
        let whole = extent(corners);
        let spacing = (whole.x * whole.y / MAX_PIXELS).sqrt().max(whole.x.max(whole.y) / MAX_SIDE);
        let spacing = spacing.max(1.0);
        let [width, height] = [whole.x, whole.y].map(|side| ((side / spacing) as usize).max(1));
        let to_image = onto(width as f32, height as f32, corners);
        let straight = image.warped(&to_image, width, height);
        let pixels = &straight.level_for(1.0).pixels;

        let steps_from = |back: usize| -> Vec<f32> {
            let step = |(a, b): (&[u8; 3], &[u8; 3])| -> f32 {
                (0..3).map(|channel| f32::from(a[channel].abs_diff(b[channel]))).sum()
            };
            std::iter::repeat_n(0.0, back)
                .chain(pixels.iter().zip(&pixels[back..]).map(step))
                .collect()
        };
        let (mut rightward, downward) = (steps_from(1), steps_from(width));
        rightward.iter_mut().step_by(width).for_each(|first_in_row| *first_in_row = 0.0);
        let transposed = |steps: &[f32]| -> Vec<f32> {
            (0..width).flat_map(|x| steps[x..].iter().step_by(width).copied()).collect()
        };
        let upright = Lines::new(&rightward, &downward, width);
        let level = Lines::new(&transposed(&downward), &transposed(&rightward), height);
        Self { to_image, lines: [upright, level] }
    }
}

impl Lines {
    /// Takes the colour differences across the lines and along them, each in rows of `width`. An
    /// edge is a local maximum of the difference across. Its support grows as that exceeds the
    /// texture, which is the smaller of the differences along the line on its two sides.
    fn new(across: &[f32], along: &[f32], width: usize) -> Self {
        let length = across.len() / width;
        let stride = width + 2;
        let mut sums = vec![0.0; stride * (length + 1)];
        for y in 0..length {
            let rows = y.saturating_sub(RUN / 2)..(y + RUN / 2 + 1).min(length);
            let run_totals = |steps: &[f32]| {
                let mut totals = vec![0.0; width + 1];
                for row in steps[rows.start * width..rows.end * width].chunks_exact(width) {
                    totals.iter_mut().zip(row).for_each(|(total, step)| *total += step);
                }
                totals
            };
            let (across, along) = (run_totals(across), run_totals(along));
            let mut edges = vec![0.0; width + 1];
            for (edge, across, along) in
                itertools::izip!(&mut edges[1..], across.windows(3), along.windows(2))
            {
                let (step, texture) = (across[1], along[0].min(along[1]));
                let edge_share = (step - texture) / (step + HALF_EDGE_CONTRAST * RUN as f32);
                let is_peak = (step > across[0]) & (step >= across[2]);
                *edge = if is_peak { edge_share.max(0.0) } else { 0.0 };
            }
            let mut total = 0.0;
            for x in 0..=width {
                total += if x == 0 || x == width {
                    BORDER_SUPPORT
                } else {
                    edges[x].max(NEIGHBOUR_SHARE * edges[x - 1].max(edges[x + 1]))
                };
                sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + total;
            }
        }
        Self { last: width, length, sums }
    }

    /// The mean support of some lines over a stretch. It is 0 if either is empty.
    #[inline]
    pub fn mean_support(&self, lines: Range<usize>, stretch: &Range<usize>) -> f32 {
        if lines.is_empty() || stretch.is_empty() {
            return 0.0;
        }
        let sum = |along: usize, line: usize| self.sums[along * (self.last + 2) + line];
        let up_to = |line: usize| sum(stretch.end, line) - sum(stretch.start, line);
        (up_to(lines.end) - up_to(lines.start)) / (lines.len() * stretch.len()) as f32
    }

    #[inline]
    pub fn support(&self, line: usize, stretch: &Range<usize>) -> f32 {
        self.mean_support(line..line + 1, stretch)
    }

    /// For each line, the support of its best stretch, as a share of its whole length. Stretches
    /// pay for their length, so that scattered texture does not add up (Kadane's algorithm).
    pub fn longest_runs(&self) -> Vec<f32> {
        /// About what texture supports a line with.
        const TOLL: f32 = 0.2;
        /// Pixels that are taken at a time.
        const STEP: usize = 4;
        let mut runs = vec![(0.0f32, 0.0f32); self.last + 1];
        for start in (0..self.length).step_by(STEP) {
            let stretch = start..(start + STEP).min(self.length);
            for (line, (current, best)) in runs.iter_mut().enumerate() {
                *current = (*current + self.support(line, &stretch) - TOLL).max(0.0);
                *best = best.max(*current);
            }
        }
        runs.into_iter().map(|(_, best)| best * STEP as f32 / self.length as f32).collect()
    }
}
