//! Tables and automata, laid out the way the inner loop reads them.

use std::sync::{Mutex, OnceLock};

use super::automaton::Automaton;
use super::node::{Node, slot};
use super::tree::Buffers;
use crate::board::{Move, Size};
use crate::tables::{Cells, MAX_CELLS, Position, Rows, Tables, passing};

/// The most tiles that a slide can pass in reading order: the longest side, less one.
pub(super) const MAX_PASSED: usize = MAX_CELLS / 2 - 1;

/// What a slide does in one view.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// [`Rows::key`] of the two cells that change.
    pub(super) toggle: u32,
    /// [`Rows::shift`] of the gap's new cell.
    pub(super) shift: u8,
}

/// A slide into a gap at a given cell. Steps are numbered `4 * gap + direction`.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Step {
    pub(super) gap: u8,
    pub(super) source: u8,
    /// In the view where the slide is sideways: the order stays, and the entry is close by.
    pub(super) near: Effect,
    /// In the view where it is vertical.
    pub(super) far: Effect,
    /// The cells that the tile passes in the far view's reading order, padded with the gap's.
    pub(super) passed: [u8; MAX_PASSED],
}

/// The table that follows one tile in one view.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub(super) bits: &'a [u8],
    pub(super) directory: &'a [u64],
    /// What to add to [`Node::counts`] when the distance falls, and when it rises.
    pub(super) change: [u64; 2],
    pub(super) stride: u32,
    pub(super) slot: u8,
    pub(super) total: u8,
}

/// One tile going one way. Pushes are numbered `4 * tile + direction`.
#[derive(Clone, Copy)]
pub(super) struct Push<'a> {
    pub(super) near: Lane<'a>,
    pub(super) far: Lane<'a>,
    /// By other tile, what passing it adds to the order in the far view.
    pub(super) passing: &'a [i16; MAX_CELLS],
}

/// A tile in one view.
#[derive(Clone, Copy, Default)]
struct Member {
    pattern: usize,
    /// [`Push::passing`] when it goes back in reading order, and when it goes forward.
    passing: [[i16; MAX_CELLS]; 2],
}

/// All that the searches on one tier share.
pub(crate) struct Guide {
    pub(crate) tables: Tables,
    pub(super) steps: [Step; 4 * MAX_CELLS],
    /// Memory that earlier searches left. Fresh pages would cost a typical search half its time.
    pub(super) spare: Mutex<Vec<Buffers>>,
    members: [[Member; MAX_CELLS]; 2],
    twins: Automaton,
    reversals: OnceLock<Automaton>,
}

impl Guide {
    pub(crate) fn new(tables: Tables) -> Self {
        let size = tables.tier.layout.size;
        let steps = std::array::from_fn(|step| Step::new(size, step / 4, Move::ALL[step % 4]));
        let mut members = [[Member::default(); MAX_CELLS]; 2];
        for (view, members) in members.iter_mut().enumerate() {
            for (pattern, table) in tables.view(view).iter().enumerate() {
                let number = |tile| Some((tile, table.pattern.number(seen_in(view, size, tile))?));
                let tiles: Vec<_> = (0..size.cells()).filter_map(number).collect();
                for &(tile, number) in &tiles {
                    members[tile].pattern = pattern;
                    for &(other, other_number) in &tiles {
                        let gain = passing(number, other_number) as i16;
                        members[tile].passing[0][other] = -gain;
                        members[tile].passing[1][other] = gain;
                    }
                }
            }
        }
        // An automaton gets about a tenth of the time that it takes to build or load the tables.
        let sequences = match tables.tier.level {
            _ if tables.tier.is_exact() => 0,
            ..=5 => 4_000,
            6 => 10_000,
            _ => 40_000,
        };
        let twins = Automaton::new(size, sequences);
        Self { tables, steps, spare: Mutex::default(), members, twins, reversals: OnceLock::new() }
    }

    /// The automaton for a search that wants every shortest solution, or just one.
    pub(super) fn automaton(&self, every: bool) -> &Automaton {
        let size = self.tables.tier.layout.size;
        if every { self.reversals.get_or_init(|| Automaton::new(size, 0)) } else { &self.twins }
    }

    pub(super) fn pushes(&self) -> [Push<'_>; 4 * MAX_CELLS] {
        std::array::from_fn(|push| {
            let (tile, direction) = (push / 4, Move::ALL[push % 4]);
            let lane = |view: usize| {
                let pattern = self.members[view][tile].pattern;
                let table = &self.tables.view(view)[pattern];
                Lane {
                    bits: &table.bits,
                    directory: table.pattern.rows.directory(),
                    change: Node::changes(view, pattern),
                    stride: table.pattern.stride() as u32,
                    slot: slot(view, pattern) as u8,
                    total: Node::total_place(view) as u8,
                }
            };
            let far = far_view(direction);
            let forward = usize::from(matches!(direction, Move::Down | Move::Right));
            let passing = &self.members[far][tile].passing[forward];
            Push { near: lane(1 - far), far: lane(far), passing }
        })
    }

    /// The root of the tree for a solvable position.
    pub(super) fn root(&self, position: &Position, automaton: &Automaton) -> Node {
        let state = automaton.start(self.tables.tier.layout.gap(position));
        Node::root(position, &self.tables.entries(position), state)
    }
}

fn far_view(direction: Move) -> usize {
    usize::from(!direction.is_vertical())
}

/// The number of a cell, or of the tile that belongs there, in a view.
fn seen_in(view: usize, size: Size, cell: usize) -> usize {
    if view == 0 { cell } else { size.transpose_cell(cell) }
}

impl Step {
    /// The default where there is no such slide.
    fn new(size: Size, gap: usize, direction: Move) -> Self {
        let Some(source) = size.source(gap, direction).filter(|_| (0..size.cells()).contains(&gap))
        else {
            return Self::default();
        };
        let effect = |view: usize| {
            let [gap, source] = [gap, source].map(|cell| seen_in(view, size, cell));
            let cells: Cells = (1 << gap) + (1 << source);
            Effect { toggle: Rows::key(cells).into(), shift: Rows::shift(source) }
        };
        let far = far_view(direction);
        let [to, from] = [gap, source].map(|cell| seen_in(far, size, cell));
        let between = from.min(to) + 1..from.max(to);
        let mut cells =
            (0..size.cells()).filter(|&cell| between.contains(&seen_in(far, size, cell)));
        Self {
            gap: gap as u8,
            source: source as u8,
            near: effect(1 - far),
            far: effect(far),
            passed: std::array::from_fn(|_| cells.next().unwrap_or(gap) as u8),
        }
    }
}
