//! A consistent lower bound on the slides from a state to one end of a maze.
//!
//! It is the larger of two things:
//!
//! - A sum over the kinds of tile. Those with a single tile are in additive PDBs. For a kind with
//!   several, it counts the tiles that must cross each line between two rows or two columns.
//! - Where many tiles are alike: PDBs that count every slide, and so the gap's walks as well.

use itertools::Itertools;

use super::maze::{Maze, place};
use super::pdb::{Counting, Pdb};
use crate::limits::{Limit, SearchBudget};

/// The most PDBs that count every slide. Each costs a read from memory for every node.
const MAX_WHOLE_PDBS: usize = 4;

pub(super) struct Heuristic {
    additive: Vec<Pdb>,
    /// Each with the weight that each kind has in its index.
    whole: Vec<(Pdb, Vec<usize>)>,
    /// By kind.
    terms: Vec<Term>,
    /// By axis, the cells before each line between two rows or two columns.
    before_lines: [Vec<Vec<u8>>; 2],
}

/// How a kind of tile adds to the sum.
#[derive(Clone)]
enum Term {
    /// The gap, and tiles whose cells differ from goal to goal.
    Nothing,
    Pdb {
        index: usize,
        weight: usize,
    },
    /// By axis and line, how many of its tiles lie before that line in the end.
    Crossings([Vec<usize>; 2]),
}

/// A state, with the cell of each kind that has a single tile.
pub(super) struct Position<'a> {
    pub(super) cells: &'a [u8],
    pub(super) places: &'a [u8; 256],
}

/// A tile of some kind goes from a cell into the gap.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) kind: u8,
    pub(super) from: usize,
    pub(super) gap: usize,
}

fn count_on(cells: &[u8], state: &[u8], kind: u8) -> usize {
    cells.iter().filter(|&&cell| state[usize::from(cell)] == kind).count()
}

/// The kinds that have a single tile.
fn single_kinds(maze: &Maze) -> Vec<u8> {
    Vec::from_iter(
        (1..maze.counts.len()).filter(|&kind| maze.counts[kind] == 1).map(|kind| kind as u8),
    )
}

/// Whether at least a third of the tiles are like others. With fewer, a sum is the better bound.
fn needs_whole_pdbs(maze: &Maze) -> bool {
    3 * single_kinds(maze).len() <= 2 * maze.cells()
}

impl Heuristic {
    /// How many entries the PDBs have, with patterns of up to `tiles` tiles.
    pub(super) fn entries(maze: &Maze, tiles: usize) -> usize {
        let singles = single_kinds(maze).len();
        let each = maze.cells().saturating_pow(tiles.min(singles) as u32 + 1);
        each.saturating_mul(if needs_whole_pdbs(maze) { MAX_WHOLE_PDBS } else { singles / tiles })
    }

    pub(super) fn new(
        maze: &Maze,
        end: usize,
        tiles: usize,
        budget: SearchBudget,
    ) -> Result<Self, Limit> {
        let (states, singles) = (&maze.ends[end], single_kinds(maze));
        let before = |axis: usize, line| {
            maze.points
                .iter()
                .positions(|point| point[axis] <= line)
                .map(|cell| cell as u8)
                .collect_vec()
        };
        let before_lines = [(0, maze.size.rows()), (1, maze.size.columns())]
            .map(|(axis, lines)| (0..lines).map(|line| before(axis, line)).collect_vec());
        let mut this = Self {
            additive: vec![],
            whole: vec![],
            terms: vec![Term::Nothing; maze.counts.len()],
            before_lines,
        };
        for kind in (1..maze.counts.len()).filter(|&kind| maze.counts[kind] > 1) {
            let counts = |state| {
                this.before_lines.each_ref().map(|lines| {
                    lines.iter().map(|cells| count_on(cells, state, kind as u8)).collect_vec()
                })
            };
            if let Ok(counts) = states.iter().map(|state| counts(state)).all_equal_value() {
                this.terms[kind] = Term::Crossings(counts);
            }
        }
        let is_whole = needs_whole_pdbs(maze);
        for pattern in partition(
            maze,
            &states[0],
            singles.clone(),
            if is_whole { tiles.min(2) } else { tiles },
        ) {
            let pdb = Pdb::new(maze, &pattern, states, Counting::Own, budget)?;
            for kind in pattern {
                this.terms[usize::from(kind)] =
                    Term::Pdb { index: this.additive.len(), weight: pdb.weight(kind) };
            }
            this.additive.push(pdb);
        }
        for pattern in whole_patterns(maze, singles, tiles).into_iter().filter(|_| is_whole) {
            let pdb = Pdb::new(maze, &pattern, states, Counting::All, budget)?;
            let weights = (0..maze.counts.len()).map(|kind| pdb.weight(kind as u8)).collect();
            this.whole.push((pdb, weights));
        }
        Ok(this)
    }

    /// The sum for a position, and its h-value.
    pub(super) fn estimate(&self, Position { cells, places }: &Position) -> (u16, u16) {
        let value = |pdb: &Pdb| u16::from(pdb.values[pdb.row(places) + usize::from(places[0])]);
        let mut sum = self.additive.iter().map(value).sum();
        for (kind, term) in self.terms.iter().enumerate() {
            let Term::Crossings(wanted) = term else { continue };
            let lines = self.before_lines.iter().flatten().zip(wanted.iter().flatten());
            sum += lines
                .map(|(before, &wanted)| {
                    count_on(before, cells, kind as u8).abs_diff(wanted) as u16
                })
                .sum::<u16>();
        }
        (sum, self.whole.iter().map(|(pdb, _)| value(pdb)).fold(sum, u16::max))
    }

    /// The same after a slide, given the sum from before it.
    #[inline(always)]
    pub(super) fn after(
        &self,
        maze: &Maze,
        position: &Position,
        sum: u16,
        Slide { kind, from, gap }: Slide,
    ) -> (u16, u16) {
        let sum = match &self.terms[usize::from(kind)] {
            &Term::Pdb { index, weight } => {
                let (pdb, row) = (&self.additive[index], self.additive[index].row(position.places));
                sum + u16::from(pdb.values[row + gap * weight - from * weight + from])
                    - u16::from(pdb.values[row + gap])
            }
            Term::Nothing => sum,
            Term::Crossings(wanted) => {
                let (from, to) = (maze.points[from], maze.points[gap]);
                let axis = usize::from(from[0] == to[0]);
                let line = from[axis].min(to[axis]);
                let count = count_on(&self.before_lines[axis][line], position.cells, kind);
                let is_needed = if to[axis] == line {
                    count < wanted[axis][line]
                } else {
                    count > wanted[axis][line]
                };
                if is_needed { sum - 1 } else { sum + 1 }
            }
        };
        let value = |(pdb, weights): &(Pdb, Vec<usize>)| {
            let weight = weights[usize::from(kind)];
            u16::from(pdb.values[pdb.row(position.places) + gap * weight - from * weight + from])
        };
        (sum, self.whole.iter().map(value).fold(sum, u16::max))
    }
}

/// Groups tiles whose homes are close, as those get in each other's way. It starts each group from
/// the most cramped home that is left.
fn partition(maze: &Maze, end: &[u8], mut kinds: Vec<u8>, tiles: usize) -> Vec<Vec<u8>> {
    let home = |kind: u8| place(end, kind);
    let apart = |a: usize, b: usize| {
        (0..2).map(|axis| maze.points[a][axis].abs_diff(maze.points[b][axis])).sum::<usize>()
    };
    let mut patterns = Vec::new();
    while !kinds.is_empty() {
        let mut pattern: Vec<u8> = Vec::new();
        while pattern.len() < tiles && !kinds.is_empty() {
            let cost = |&&kind: &&u8| {
                let free = maze.neighbours[home(kind)]
                    .iter()
                    .filter(|&&cell| kinds.contains(&end[usize::from(cell)]))
                    .count();
                (
                    pattern.iter().map(|&other| apart(home(kind), home(other))).sum::<usize>(),
                    free,
                    std::cmp::Reverse(apart(home(kind), home(0))),
                )
            };
            let next = kinds.iter().position_min_by_key(cost).expect("some are left");
            pattern.push(kinds.remove(next));
        }
        patterns.push(pattern);
    }
    patterns
}

/// Overlapping patterns, which favour the tiles that have farthest to go.
fn whole_patterns(maze: &Maze, mut kinds: Vec<u8>, tiles: usize) -> Vec<Vec<u8>> {
    let journey = |&kind: &u8| {
        let [from, to] = maze.ends.each_ref().map(|states| maze.points[place(&states[0], kind)]);
        std::cmp::Reverse(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
    };
    kinds.sort_by_key(journey);
    let (count, tiles) = (kinds.len(), tiles.min(kinds.len()));
    let pattern = |number: usize| {
        (0..tiles)
            .map(|index| kinds[(number * count / MAX_WHOLE_PDBS + index) % count])
            .sorted()
            .collect_vec()
    };
    (0..MAX_WHOLE_PDBS).map(pattern).unique().filter(|pattern| !pattern.is_empty()).collect()
}
