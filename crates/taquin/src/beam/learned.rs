//! Computes the learned evaluation function of `features` incrementally. A slide changes only the
//! terms that hold one of its two cells, so a child's score is its parent's plus their change. A push
//! is scored slide by slide, which gives the scores of all shorter pushes on the way.
//!
//! The `% N` and `% 32` on indices change no value. They let the compiler drop the bounds checks.

use super::edges::{SLIDES, edge_of_push};
use super::features::{LINE_KINDS, MAX_SIDE, WALL, class, line_kind, prior, single};
use super::level::{Beam, Evaluator, Geometry, Leaf, Node, PRUNED};
use super::terms::{Classes, LineTables, REACH, ROW_STRIDE, Surroundings, place};
use super::weights::{POINTS, Squares, Weights};
use crate::board::{Layout, Metric, Move};
use crate::platform::Cores;

/// The score of a move that reaches the goal.
pub(super) const SOLVED: i32 = i32::MIN;

/// The edges of a board in the multi-tile metric.
pub(super) const PUSHES: usize = MAX_SIDE - 1;

/// What is worked out in advance for each cell that the gap may be on.
#[derive(Clone, Copy)]
struct GapCell<'a> {
    /// The cells round it. Those beyond the edge are `N − 1`, whose class is always [`WALL`].
    cells: [[u8; 7]; 7],
    /// Its own row and column.
    position: [u8; 2],
    /// The legal slides.
    exits: u8,
    lines: LineTables<'a>,
}

/// The learned evaluator, for boards of fewer than `N` cells, whose tiles are named by their homes.
pub(super) struct Learned<'a, const N: usize> {
    layout: Layout,
    squares: &'a Squares,
    gap_cells: Box<[GapCell<'a>; N]>,
    /// By the gap's cell and a direction, the cell whose tile slides.
    sources: [[u8; 4]; N],
    /// By cell and tile: its class, the sum of its own terms, and its distance from home.
    classes: Box<[[u8; N]; N]>,
    singles: Box<[[i16; N]; N]>,
    distances: Box<[[u8; N]; N]>,
    /// A child is pruned if its depth plus the bound from its Manhattan distance reaches this.
    pub(super) upper_bound: usize,
}

impl<'a, const N: usize> Learned<'a, N> {
    pub(super) fn new(layout: Layout, weights: &'a Weights) -> Self {
        let size = layout.size;
        let sides = [size.rows(), size.columns()];
        let gap_cell = |cell: usize| {
            let here = <[usize; 2]>::from(size.locate(cell));
            // The line that is `offset − reach` from this cell's, unless that is off the board.
            let near = |axis: usize, offset: usize, reach: usize| {
                (here[axis] + offset).checked_sub(reach).filter(|&line| line < sides[axis])
            };
            let cells = std::array::from_fn(|row| {
                std::array::from_fn(|column| {
                    let point = near(0, row, REACH).zip(near(1, column, REACH));
                    point.map_or(N - 1, |(row, column)| size.cell(row, column)) as u8
                })
            });
            let kind = |axis, offset| line_kind(near(axis, offset, 1).unwrap_or(0), sides[axis]);
            let lines = [0, 1]
                .map(|axis| [0, 1, 2].map(|o| &weights.lines[axis * LINE_KINDS + kind(axis, o)]));
            GapCell { cells, position: here.map(|line| line as u8), exits: size.exits(cell), lines }
        };
        let mut this = Self {
            layout,
            squares: &weights.squares,
            gap_cells: Box::new(std::array::from_fn(gap_cell)),
            sources: std::array::from_fn(|gap| {
                Move::ALL.map(|m| size.source(gap, m).unwrap_or(0) as u8)
            }),
            classes: Box::new([[WALL as u8; N]; N]),
            singles: Box::new([[0; N]; N]),
            distances: Box::new([[0; N]; N]),
            upper_bound: usize::MAX,
        };
        assert!(size.cells() < N);
        for cell in 0..size.cells() {
            for tile in 0..size.cells() {
                let distance = if tile == layout.home { 0 } else { size.distance(cell, tile) };
                let mut score = prior(layout, cell, tile);
                single(layout, cell, tile, |weight| score += weights.values[weight]);
                this.classes[cell][tile] = class(layout, cell, tile) as u8;
                this.singles[cell][tile] = (score * POINTS).round() as i16;
                this.distances[cell][tile] = distance as u8;
            }
        }
        this
    }

    /// The node for a board that is given as the home of what is on each cell.
    pub(super) fn root<const B: usize>(&self, homes: &[u16]) -> Node<N, B> {
        let tiles = std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8));
        let gap = homes.iter().take_while(|&&home| usize::from(home) != self.layout.home).count();
        let distance = |cell: usize| u16::from(self.distances[cell][usize::from(homes[cell])]);
        Node::new(tiles, gap as u8, (0..homes.len()).map(distance).sum())
    }
}

impl<const N: usize> Geometry for Learned<'_, N> {
    #[inline(always)]
    fn source(&self, gap: u8, direction: usize) -> u8 {
        self.sources[usize::from(gap) % N][direction]
    }

    #[inline(always)]
    fn position(&self, cell: u8, axis: usize) -> usize {
        self.gap_cells[usize::from(cell) % N].position[axis].into()
    }

    #[inline(always)]
    fn distance(&self, cell: u8, tile: u8) -> u16 {
        self.distances[usize::from(cell) % N][usize::from(tile) % N].into()
    }
}

impl<const N: usize> Learned<'_, N> {
    /// The class of what is on a cell.
    #[inline(always)]
    fn class_on(&self, cell: u8, tiles: &[u8; N]) -> u8 {
        let cell = usize::from(cell) % N;
        self.classes[cell][usize::from(tiles[cell]) % N]
    }

    /// What a slide of `tile` from `source` to `gap` adds to the terms of that tile and of the gap.
    #[inline(always)]
    fn change_of_singles(&self, tile: usize, source: usize, gap: usize) -> i32 {
        let single = |cell: usize, tile: usize| i32::from(self.singles[cell % N][tile % N]);
        single(gap, tile) - single(source, tile) + single(source, self.layout.home)
            - single(gap, self.layout.home)
    }
}

impl<const N: usize> Evaluator<N, SLIDES> for Learned<'_, N> {
    const METRIC: Metric = Metric::Single;

    #[inline(always)]
    fn score_children(&self, node: &mut Node<N, SLIDES>, score: i32, depth: usize) -> u32 {
        let gap = usize::from(node.gap) % N;
        let gap_cell = &self.gap_cells[gap];
        let cell_at = |row: i32, column: i32| {
            gap_cell.cells[(row + REACH as i32) as usize][(column + REACH as i32) as usize]
        };
        let mut classes: Classes = [0; _];
        // Both macros unroll a loop, so that every offset is a constant. This one reads the classes
        // of the diamond of cells that can matter, given as each row and its columns.
        macro_rules! read_classes {
            ($($row:literal: $($column:literal)*;)*) => {$($(
                classes[place($row, $column)] = self.class_on(cell_at($row, $column), &node.tiles);
            )*)*};
        }
        read_classes! { -3: 0; -2: -1 0 1; -1: -2 -1 0 1 2; 0: -3 -2 -1 1 2 3; 1: -2 -1 0 1 2; 2: -1 0 1; 3: 0; }
        let before = Surroundings::new(&classes, &gap_cell.lines, self.squares);
        let base = score - before.near();
        let (exits, distance) = (gap_cell.exits & node.allowed.0, usize::from(node.distance));
        // A slide away from home adds 2 to depth plus distance, and any other adds nothing.
        let can_rise = depth + distance + 2 < self.upper_bound;
        let mut scores = [PRUNED; SLIDES];
        // This one scores each slide, given as its direction, and the axis and step of the gap's
        // move.
        macro_rules! score_slides {
            ($($direction:literal: $axis:literal $step:literal),*) => {$(
                if exits >> $direction & 1 == 1 {
                    let source = if $axis == 0 { cell_at($step, 0) } else { cell_at(0, $step) };
                    let source = usize::from(source) % N;
                    let tile = usize::from(node.tiles[source]) % N;
                    let score = base
                        + before.near_after_slide($axis, $step, self.classes[gap][tile])
                        + self.change_of_singles(tile, source, gap);
                    let rises = self.distances[gap][tile] > self.distances[source][tile];
                    let score = if !rises & (distance == 1) { SOLVED } else { score };
                    scores[$direction] = if rises & !can_rise { PRUNED } else { score };
                }
            )*};
        }
        score_slides!(0: 0 1, 1: 0 -1, 2: 1 1, 3: 1 -1);
        node.scores = scores;
        exits.count_ones()
    }
}

impl<const N: usize> Evaluator<N, PUSHES> for Learned<'_, N> {
    const METRIC: Metric = Metric::Multi;

    #[inline(always)]
    fn score_children(&self, node: &mut Node<N, PUSHES>, score: i32, depth: usize) -> u32 {
        node.scores = [PRUNED; PUSHES];
        match node.allowed.axis() {
            0 => self.score_pushes::<0>(node, score, depth),
            _ => self.score_pushes::<1>(node, score, depth),
        }
    }
}

impl<const N: usize> Learned<'_, N> {
    #[inline(always)]
    fn score_pushes<const AXIS: usize>(
        &self,
        node: &mut Node<N, PUSHES>,
        score: i32,
        depth: usize,
    ) -> u32 {
        let size = self.layout.size;
        let (length, position) =
            ([size.rows(), size.columns()][AXIS], self.position(node.gap, AXIS));
        let (cell_stride, class_stride) = ([size.columns(), 1][AXIS], [ROW_STRIDE, 1][AXIS]);
        let first_cell = usize::from(node.gap) - position * cell_stride;
        // The index in `classes` from which the surroundings of a position of the line begin.
        let origin = |position: usize| position * class_stride;

        // 1. Read the classes of the gap's line, and of the two lines on either side of it.
        let mut classes = [WALL as u8; (MAX_SIDE - 1) * ROW_STRIDE + size_of::<Classes>()];
        for along in 0..length {
            let cells = &self.gap_cells[(first_cell + along * cell_stride) % N].cells;
            for across in -2..=2 {
                let (row, column) = if AXIS == 0 { (0, across) } else { (across, 0) };
                let cell = cells[(row + REACH as i32) as usize][(column + REACH as i32) as usize];
                classes[origin(along) + place(row, column)] = self.class_on(cell, &node.tiles);
            }
        }

        // 2. Take the gap to each end of its line. A push shifts fewer tiles than a line has cells,
        //    so a child whose Manhattan distance exceeds `farthest` cannot beat the upper bound.
        let moves_left = self.upper_bound.saturating_sub(depth + 2);
        let farthest = moves_left.saturating_mul(size.rows().max(size.columns()) - 1);
        macro_rules! score_towards {
            ($step:literal, $end:expr) => {
                let (mut classes, mut score, mut distance) =
                    (classes, score, usize::from(node.distance));
                let (mut gap, mut along) = (usize::from(node.gap) % N, position);
                let stride = (cell_stride as isize).wrapping_mul($step);
                while along != $end {
                    let source = gap.wrapping_add_signed(stride) % N;
                    let tile = usize::from(node.tiles[source]) % N;
                    let around = classes[origin(along)..].first_chunk().expect("there is a margin");
                    let before =
                        Surroundings::new(around, &self.gap_cells[gap].lines, self.squares);
                    score += before.near_after_slide(AXIS, $step, self.classes[gap][tile])
                        - before.near()
                        + self.change_of_singles(tile, source, gap);
                    classes[origin(along) + place(0, 0)] = self.classes[gap][tile];
                    distance = distance + usize::from(self.distances[gap][tile])
                        - usize::from(self.distances[source][tile]);
                    (gap, along) = (source, along.wrapping_add_signed($step));
                    let score = if distance == 0 { SOLVED } else { score };
                    node.scores[edge_of_push(position, along)] =
                        if distance > farthest { PRUNED } else { score };
                }
            };
        }
        score_towards!(1, length - 1);
        score_towards!(-1, 0);
        length as u32 - 1
    }
}

impl<const N: usize> Learned<'_, N> {
    /// Runs a beam until it finds a solution under the upper bound, or runs out of nodes. Before
    /// each level, `width` sees the best child so far, and gives the width or ends the search.
    pub(super) fn solve<const B: usize>(
        &self,
        beam: &mut Beam<N, B>,
        cores: Option<&Cores>,
        mut width: impl FnMut(&mut Beam<N, B>, Leaf) -> Option<usize>,
    ) -> Option<Vec<Move>>
    where
        Self: Evaluator<N, B>,
    {
        loop {
            let leaf = beam.best()?;
            if leaf.score == SOLVED {
                return (beam.depth() + 1 < self.upper_bound).then(|| beam.path(self, leaf));
            }
            let width = width(beam, leaf)?;
            beam.advance(self, width, cores);
        }
    }
}

/// Runs `$work` with the smallest `N` that a layout fits, and the `B` of a metric.
macro_rules! with_node_size {
    ($layout:expr, $metric:expr, $work:ident($($argument:expr),*)) => {{
        use $crate::beam::{edges::SLIDES, is_over_pushes, learned::PUSHES};
        match (is_over_pushes($metric), $layout.size.cells()) {
            (false, ..32) => $work::<32, SLIDES>($($argument),*),
            (false, 32..64) => $work::<64, SLIDES>($($argument),*),
            (false, _) => $work::<128, SLIDES>($($argument),*),
            (true, ..32) => $work::<32, PUSHES>($($argument),*),
            (true, 32..64) => $work::<64, PUSHES>($($argument),*),
            (true, _) => $work::<128, PUSHES>($($argument),*),
        }
    }};
}
pub(super) use with_node_size;
