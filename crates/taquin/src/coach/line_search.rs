//! The fewest slides that finish one row or column, where the other tiles do not matter.
//!
//! The states are those of a pattern database: the cells of the line's tiles and of the gap. Where
//! they are few enough, bidirectional breadth-first search proves the length. Elsewhere a beam search
//! finds a short way.

use std::collections::HashSet;

use itertools::Itertools;

use crate::board::Move;
use crate::limits::{Limit, SearchBudget};
use crate::method::{LineProblem, Point, at};

/// The cell of the gap in the lowest bits, and above it that of each tile.
type State = u128;

const CELL_BITS: usize = 7;
const MAX_CELLS: usize = 1 << CELL_BITS;
const MAX_TILES: usize = State::BITS as usize / CELL_BITS - 1;

/// A proof is tried for up to this many states, which takes in the first row of a 5×5 board, and
/// for any line that the method finishes in up to this many slides.
const PROVABLE_STATES: f64 = 2e8;
const PROVABLE_LENGTH: usize = 24;

/// A proof is given up once a level has this many states. It has taken about a second by then.
const MAX_LEVEL: usize = 1_000_000;

/// For each state of a level, about the memory that both ends' levels and the children take.
const BYTES_PER_STATE: u64 = 128;

/// The states that the beam keeps at each depth. A row of ten then takes about a tenth of a second.
const BEAM_WIDTH: usize = 1_000;

/// The beam's score counts in slides. It reckons this many for a tile's step towards its target, and
/// this many for two tiles that are in the line but the wrong way round.
const SLIDES_PER_STEP: i32 = 3;
const SLIDES_PER_CONFLICT: i32 = 8;

/// The fewest slides that are found, and whether they are proven fewest. It is known that
/// `upper_bound` will do.
pub(super) fn fewest(
    problem: &LineProblem,
    upper_bound: usize,
    memory: u64,
    budget: SearchBudget,
) -> Result<(usize, bool), Limit> {
    let (cells, tiles) = ((problem.rows * problem.columns) as usize, problem.tiles.len());
    if upper_bound == 0 || cells > MAX_CELLS || tiles > MAX_TILES {
        return Ok((upper_bound, upper_bound == 0));
    }
    let space = Space::new(problem);
    let states: f64 = (cells - tiles..=cells).map(|choices| choices as f64).product();
    if states <= PROVABLE_STATES || upper_bound <= PROVABLE_LENGTH {
        let max_level = MAX_LEVEL.min((memory / BYTES_PER_STATE) as usize);
        if let Some(length) = space.search_from_both_ends(max_level, budget)? {
            return Ok((length, true));
        }
    }
    Ok((space.search_by_beam(upper_bound, budget)?, false))
}

struct Space {
    /// For each cell, its point and the cells next to it.
    points: Vec<Point>,
    neighbours: Vec<Vec<usize>>,
    start: State,
    /// For each tile.
    targets: Vec<usize>,
}

/// The last two levels of a breadth-first search, each sorted. Slides can be undone, so a child
/// that has been seen before is in one of these, and earlier levels need not be kept.
struct Frontier {
    previous: Vec<State>,
    current: Vec<State>,
}

fn pack(cells: impl DoubleEndedIterator<Item = usize>) -> State {
    cells.rfold(0, |state, cell| state << CELL_BITS | cell as State)
}

/// The cell of the gap (0), or of a tile (from 1).
fn cell_of(state: State, piece: usize) -> usize {
    (state >> (CELL_BITS * piece)) as usize % MAX_CELLS
}

impl Space {
    fn new(&LineProblem { rows, columns, gap, ref tiles }: &LineProblem) -> Self {
        let points = Vec::from_iter((0..rows * columns).map(|n| at(n / columns, n % columns)));
        let cell = |point: Point| points.iter().position(|&own| own == point);
        let around =
            |point: &Point| Move::ALL.iter().filter_map(|&m| cell(point.next(m))).collect();
        let neighbours = points.iter().map(around).collect();
        let start =
            pack([gap].into_iter().chain(tiles.iter().map(|tile| tile[0])).filter_map(cell));
        let targets = tiles.iter().filter_map(|tile| cell(tile[1])).collect();
        Self { points, neighbours, start, targets }
    }

    fn children(&self, state: State) -> impl Iterator<Item = State> {
        let gap = cell_of(state, 0);
        self.neighbours[gap].iter().map(move |&source| {
            // The gap and any tile on `source` exchange their cells, which changes the same bits.
            let change = (gap ^ source) as State;
            let tile = (1..=self.targets.len()).find(|&tile| cell_of(state, tile) == source);
            state ^ change ^ tile.map_or(0, |tile| change << (CELL_BITS * tile))
        })
    }

    /// The states just after a slide has finished the line.
    fn goals(&self) -> Vec<State> {
        let beside = self.targets.iter().flat_map(|&target| &self.neighbours[target]);
        let gaps = beside.filter(|cell| !self.targets.contains(cell));
        gaps.map(|gap| pack([gap].into_iter().chain(&self.targets).copied()))
            .sorted_unstable()
            .collect()
    }

    /// The length of a shortest way, unless a level grows past `max_level` first.
    fn search_from_both_ends(
        &self,
        max_level: usize,
        budget: SearchBudget,
    ) -> Result<Option<usize>, Limit> {
        let begin = |current| Frontier { previous: Vec::new(), current };
        let mut ends = [begin(vec![self.start]), begin(self.goals())];
        for length in 1.. {
            budget.check(0)?;
            if ends[0].current.len() > ends[1].current.len() {
                ends.swap(0, 1);
            }
            let [smaller, larger] = &mut ends;
            if !(1..=max_level).contains(&smaller.current.len()) {
                break;
            }
            self.deepen(smaller);
            let mut merged = smaller.current.iter().merge_join_by(&larger.current, Ord::cmp);
            if merged.any(|state| state.is_both()) {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    fn deepen(&self, Frontier { previous, current }: &mut Frontier) {
        let mut next = Vec::from_iter(current.iter().flat_map(|&state| self.children(state)));
        next.sort_unstable();
        next.dedup();
        let mut known = previous.iter().merge(&*current).peekable();
        next.retain(|state| {
            while known.next_if(|&old| old < state).is_some() {}
            known.peek() != Some(&state)
        });
        next.shrink_to_fit();
        *previous = std::mem::replace(current, next);
    }

    /// The length of a way that the beam finds, or `upper_bound` if it finds none shorter.
    fn search_by_beam(&self, upper_bound: usize, budget: SearchBudget) -> Result<usize, Limit> {
        let (mut level, mut seen) = (vec![self.start], HashSet::from([self.start]));
        for length in 1..upper_bound {
            budget.check(0)?;
            let children = level.iter().flat_map(|&state| self.children(state));
            let fresh = children.filter(|child| !seen.contains(child));
            let best = fresh.map(|child| (self.score(child), child)).sorted_unstable().dedup();
            level = best.take(BEAM_WIDTH).map(|(_, child)| child).collect();
            if level.first().is_some_and(|&state| self.score(state) == 0) {
                return Ok(length);
            }
            seen.extend(&level);
        }
        Ok(upper_bound)
    }

    /// A guess at the slides that are left, which is 0 only when the line is finished.
    fn score(&self, state: State) -> i32 {
        let gap = self.points[cell_of(state, 0)];
        let (mut score, mut walk, mut last_in_line) = (0, None, None);
        for (tile, &target) in self.targets.iter().enumerate() {
            let cell = cell_of(state, tile + 1);
            if cell != target {
                score += SLIDES_PER_STEP * self.points[cell].distance(self.points[target]);
                // The gap is wanted at the first tile that is astray, as lines fill from their start.
                walk = walk.or(Some(gap.distance(self.points[cell])));
            }
            if self.targets.contains(&cell) && last_in_line.replace(cell) > Some(cell) {
                score += SLIDES_PER_CONFLICT;
            }
        }
        score + walk.unwrap_or(0)
    }
}
