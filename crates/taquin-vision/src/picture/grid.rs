//! The grids and rectangles that the edges of an image suggest.

use std::ops::{Range, RangeInclusive};

use itertools::{Itertools, iproduct};
use taquin::Size;

use super::comb::{Comb, best_combs};
use super::edges::{Lines, View};
use super::lattice::{Lattice, are_within, extent};
use super::statistics::{best_distinct, mean};
use super::vanishing::perspectives;
use crate::geometry::{Point, point};
use crate::hints::{Hints, SIDES};
use crate::pyramid::Image;

/// About how many combs along each axis are paired with those along the other.
const COMBS_PER_AXIS: usize = 54;
/// The combs of each axis are sought again within the spans of this many of the best grids, which
/// leaves out the clutter beside them.
const SECOND_LOOKS: usize = 3;
/// About half of the grids found are copies of others, so this many times as many are sought.
const SURPLUS: usize = 2;
/// The most that a cell is wider than tall, or taller than wide.
const MAX_ELONGATION: f32 = 3.0;
/// Grids whose corners are within this share of a cell count as duplicates.
const SAME_GRID: f32 = 0.08;
/// Rectangles whose corners are within this share of their width count as duplicates.
const SAME_RECTANGLE: f32 = 0.035;
/// Tiles with no gutters show no seam where they are in order. So this many plain rectangles are
/// also divided into tiles, each in the few ways that fit best.
const DIVIDED_RECTANGLES: usize = 9;
const DIVISIONS: usize = 3;

/// A place where a board may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub lattice: Lattice,
    /// How plainly edges show its seams, from 0 to 1.
    pub clarity: f32,
    /// It favours clear grids, and among them large ones with square cells.
    pub score: f32,
}

/// The edges of an image in each perspective that it may have.
pub(super) struct Scene(Vec<View>);

/// A comb for the columns and one for the rows.
#[derive(Clone, Copy)]
struct Grid<'a> {
    view: &'a View,
    combs: [Comb; 2],
    clarity: f32,
    score: f32,
}

/// Places where the board may be, best first: up to `count` grids and, unless the corners are
/// known, a few divisions of plain rectangles as well.
pub(super) fn find_boards(image: &Image, hints: &Hints, count: usize) -> Vec<Candidate> {
    if let Some(corners) = hints.corners {
        let view = View::new(image, corners);
        return Grid::whole(&view).divisions(hints, count);
    }
    let scene = Scene::new(image);
    let mut found = scene.grids(hints.size, count);
    let rectangles = scene.best_rectangles(DIVIDED_RECTANGLES);
    for rectangle in rectangles.into_iter().chain([Grid::whole(&scene.0[0])]) {
        found.extend(rectangle.divisions(hints, DIVISIONS));
    }
    distinct(found, usize::MAX)
}

fn distinct(candidates: Vec<Candidate>, count: usize) -> Vec<Candidate> {
    best_distinct(candidates, count, |it| it.score, |a, b| a.lattice.is_near(&b.lattice, SAME_GRID))
}

impl Scene {
    pub fn new(image: &Image) -> Self {
        Self(perspectives(image).into_iter().map(|corners| View::new(image, corners)).collect())
    }

    /// The best grids of a size, or of any size.
    pub fn grids(&self, size: Option<Size>, count: usize) -> Vec<Candidate> {
        let counts =
            size.map_or([SIDES, SIDES], |size| [size.columns(), size.rows()].map(|n| n..=n));
        let grids = self.0.iter().flat_map(|view| search(view, &counts, SURPLUS * count));
        distinct(grids.filter_map(Grid::candidate).collect(), count)
    }

    /// The corners of the best rectangles.
    pub fn rectangles(&self, count: usize) -> Vec<[Point; 4]> {
        self.best_rectangles(count).iter().map(Grid::corners).collect()
    }

    fn best_rectangles(&self, count: usize) -> Vec<Grid<'_>> {
        let all = self.0.iter().flat_map(|view| search(view, &[1..=1, 1..=1], SURPLUS * count));
        let is_near = |a: &Grid, b: &Grid| {
            are_within(a.corners(), b.corners(), SAME_RECTANGLE * extent(a.corners()).x)
        };
        best_distinct(all.collect(), count, |grid| grid.score, is_near)
    }
}

/// The best `keep` grids in a view whose columns and rows are within `counts`.
fn search<'a>(view: &'a View, counts: &[RangeInclusive<usize>; 2], keep: usize) -> Vec<Grid<'a>> {
    let combs_in = |axis: usize, profile: &[f32], total: usize| {
        best_combs(profile, counts[axis].clone(), total.div_ceil(counts[axis].clone().count()))
    };
    let best_pairs = |[columns, rows]: &[Vec<Comb>; 2], keep: usize| {
        let grids = iproduct!(columns, rows)
            .filter(|(columns, rows)| elongation([**columns, **rows]) <= MAX_ELONGATION)
            .map(|(&columns, &rows)| Grid::new(view, [columns, rows]));
        grids.k_largest_by(keep, |a, b| a.score.total_cmp(&b.score)).collect_vec()
    };
    let mut combs =
        [0, 1].map(|axis| combs_in(axis, &view.lines[axis].longest_runs(), COMBS_PER_AXIS));
    let first_look = best_pairs(&combs, keep);
    for axis in [0, 1] {
        let stretches = first_look.iter().map(|grid| grid.combs[1 - axis].span()).unique();
        for stretch in stretches.take(SECOND_LOOKS) {
            let profile = profile(&view.lines[axis], &stretch);
            for comb in combs_in(axis, &profile, COMBS_PER_AXIS / SECOND_LOOKS) {
                if !combs[axis].contains(&comb) {
                    combs[axis].push(comb);
                }
            }
        }
    }
    best_pairs(&combs, keep)
}

fn profile(lines: &Lines, stretch: &Range<usize>) -> Vec<f32> {
    (0..=lines.last).map(|line| lines.support(line, stretch)).collect()
}

fn elongation([columns, rows]: [Comb; 2]) -> f32 {
    let aspect = columns.pitch() / rows.pitch();
    aspect.max(aspect.recip())
}

impl<'a> Grid<'a> {
    fn new(view: &'a View, combs: [Comb; 2]) -> Self {
        /// The powers of the area and of the count of cells in the score. They put a whole board
        /// ahead of any part of it, but not ahead of a much clearer grid.
        const AREA_POWER: f32 = 0.2;
        const CELLS_POWER: f32 = 0.15;
        /// The power of the elongation that divides it. Most tiles are square.
        const ELONGATION_POWER: f32 = 0.4;
        let [columns, rows] = combs;
        let upright = clarity(&view.lines[0], columns, rows);
        let level = clarity(&view.lines[1], rows, columns);
        let clarity = 0.5 * (upright.min(level) + 0.5 * (upright + level));
        let area = (columns.span().len() * rows.span().len()) as f32;
        let share = area / (view.lines[0].last * view.lines[1].last) as f32;
        let prior = share.powf(AREA_POWER)
            * ((columns.count * rows.count) as f32).powf(CELLS_POWER)
            / elongation(combs).powf(ELONGATION_POWER);
        Self { view, combs, clarity, score: clarity * prior }
    }

    /// One tile that fills a view.
    fn whole(view: &'a View) -> Self {
        let comb = |lines: &Lines| Comb { start: 0, end: lines.last, count: 1, gutter: 0 };
        Self::new(view, view.lines.each_ref().map(comb))
    }

    /// The best ways to divide its area into tiles.
    fn divisions(&self, hints: &Hints, count: usize) -> Vec<Candidate> {
        let profiles =
            [0, 1].map(|axis| profile(&self.view.lines[axis], &self.combs[1 - axis].span()));
        let divided = |axis: usize, count: usize| {
            Comb::between(self.combs[axis].start, self.combs[axis].end, count, &profiles[axis]).0
        };
        let grids = (hints.sizes()).map(|size| {
            Self::new(self.view, [divided(0, size.columns()), divided(1, size.rows())])
        });
        distinct(grids.filter_map(Self::candidate).collect(), count)
    }

    /// Half a gutter outside the outer tiles.
    fn corners(&self) -> [Point; 4] {
        let [(left, right), (top, bottom)] = self.combs.map(|comb| {
            let margin = comb.gutter as f32 / 2.0;
            (comb.start as f32 - margin, comb.end as f32 + margin)
        });
        [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]
            .map(|corner| self.view.to_image.map(corner))
    }

    fn candidate(self) -> Option<Candidate> {
        let size = Size::new(self.combs[1].count, self.combs[0].count).ok()?;
        let [across, down] = self.combs.map(|comb| 1.0 - comb.gutter as f32 / comb.pitch());
        let lattice = Lattice { corners: self.corners(), size, fill: point(across, down) };
        Some(Candidate { lattice, clarity: self.clarity.max(0.0), score: self.score })
    }
}

/// How far the sides of the tiles of `comb` stand out from their insides. The mean counts, and so
/// do the weakest seam and the weakest of the strips that `strips` cuts across them, so that a grid
/// which runs past the board scores badly.
fn clarity(lines: &Lines, comb: Comb, strips: Comb) -> f32 {
    /// The insides of a tile begin this share of its width from its sides, past any bevel.
    const RIM_SHARE: usize = 6;
    let whole = strips.span();
    let inside = mean(comb.tiles().map(|tile| {
        let rim = tile.len() / RIM_SHARE;
        lines.mean_support(tile.start + rim..tile.end - rim, &whole)
    }));
    let ends = [comb.start, comb.end].map(|line| (line, line));
    let inner = comb.tiles().tuple_windows().map(|(before, after)| (before.end, after.start));
    let seams = inner.chain(ends).collect_vec();
    let support = |&(one_side, other_side): &(usize, usize), stretch: &Range<usize>| {
        0.5 * (lines.support(one_side, stretch) + lines.support(other_side, stretch))
    };
    let weakest_seam = seams.iter().map(|seam| support(seam, &whole)).fold(1.0, f32::min);
    // The ends may be those of a frame that goes on past the board, so strips leave them out.
    let texture_weight = &seams[..if comb.count > 1 { comb.count - 1 } else { 2 }];
    let strip_support = |strip| mean(texture_weight.iter().map(|seam| support(seam, &strip)));
    let weakest_strip = strips.tiles().map(strip_support).fold(1.0, f32::min);
    let overall = mean(seams.iter().map(|seam| support(seam, &whole)));
    mean([overall, weakest_seam, weakest_strip]) - inside
}
