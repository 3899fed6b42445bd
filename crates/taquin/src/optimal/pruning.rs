//! Move pruning: a finite-state machine that refuses duplicate paths (Taylor and Korf, 1993).
//!
//! Order all sequences of slides by length, and then alphabetically. A sequence is a *duplicate* if
//! an earlier one moves the tiles in the same way while its gap keeps within the same bounding box,
//! since that one can be played wherever the duplicate can. The first optimal solution of any board
//! contains no duplicate, or replacing it would give an earlier solution. So a search that refuses
//! duplicates still finds that solution.
//!
//! This holds however many duplicates a machine knows, so the work units of a proof need not use
//! the same machine.

use nohash_hasher::IntMap;

use crate::board::{Move, Size};

/// A state of the machine, which knows nothing of the board's edges.
///
/// | bits | field |
/// |---|---|
/// | 0–3 | a bit for each slide that it allows |
/// | 4–31 | its number |
pub(crate) type State = u32;

/// The index of no sequence.
const NONE: u32 = u32::MAX;

/// The longest sequence that fits a [`Path`], and whose gap stays on the plane.
const MAX_LENGTH: usize = 31;

pub(crate) struct MovePruning {
    pub(super) start: State,
    /// For each state's number and each direction, the next state, or 0 where the slide is refused.
    pub(super) transitions: Vec<[State; 4]>,
}

/// A sequence of slides, at two bits each with the last one lowest, below a leading 1.
type Path = u64;

/// Sequences are played on a plane of 64 × 64 cells, and the gap starts in its middle.
type PlaneCell = u16;

/// The cells that the gap visits, in turn.
struct GapTrack {
    cells: [PlaneCell; MAX_LENGTH + 1],
    length: usize,
}

/// A sequence that contains no duplicate. Together they make a trie.
#[derive(Clone, Copy)]
struct Sequence {
    path: Path,
    /// A Zobrist hash of where the tiles have gone.
    effect: u64,
    /// The bounding box: how far the gap has been from its start in each direction.
    reach: [u8; 4],
    /// The sequence without its first slide.
    suffix: u32,
    /// The last sequence before it with the same hash.
    same_hash: u32,
    /// For each direction, the sequence that is one slide longer, unless that contains a duplicate.
    children: [u32; 4],
    /// Whether it begins a duplicate that contains no shorter one. Only such sequences need a
    /// state.
    begins_duplicate: bool,
}

impl MovePruning {
    /// About the memory that each sequence takes while the machine is made.
    pub(crate) const SEQUENCE_BYTES: u64 = 200;

    /// Examines ever longer sequences that fit a board, until it has seen `sequences` of them. With
    /// 0 it refuses only a slide that undoes the last one, and so keeps *every* optimal solution.
    pub(crate) fn new(size: Size, sequences: usize) -> Self {
        let mut trie = find_duplicates(size, sequences);
        for index in (0..trie.len()).rev() {
            let mut children = trie[index].children.into_iter().filter(|&child| child != NONE);
            trie[index].begins_duplicate |= children.any(|c| trie[c as usize].begins_duplicate);
        }

        // As in an Aho–Corasick automaton, a state stands for the longest end of the slides so far
        // that begins a duplicate. That is always an inner node of the trie, so its children say
        // which slides are allowed.
        let (mut states, mut count): (Vec<State>, _) = (Vec::with_capacity(trie.len()), 0);
        for sequence in &trie {
            states.push(if sequence.begins_duplicate {
                let allowed = (0..4).filter(|&direction| sequence.children[direction] != NONE);
                count += 1;
                (count - 1) << 4 | allowed.map(|direction| 1 << direction).sum::<u32>()
            } else {
                states[sequence.suffix as usize]
            });
        }
        let state = |index: u32| if index == NONE { 0 } else { states[index as usize] };
        let with_state = trie.iter().filter(|sequence| sequence.begins_duplicate);
        Self { start: states[0], transitions: with_state.map(|s| s.children.map(state)).collect() }
    }

    /// The state after some slides, unless it refuses them.
    pub(crate) fn after(&self, slides: &[Move]) -> Option<State> {
        slides.iter().try_fold(self.start, |state, &slide| {
            let is_allowed = state >> slide as u8 & 1 == 1;
            is_allowed.then(|| self.transitions[state as usize / 16][slide as usize])
        })
    }
}

/// Lists the sequences without a duplicate in order, from the empty one, by breadth-first search.
fn find_duplicates(size: Size, sequences: usize) -> Vec<Sequence> {
    let (suffix, same_hash, children, begins_duplicate) = (NONE, NONE, [NONE; 4], false);
    let empty = Sequence {
        path: 1,
        effect: 0,
        reach: [0; 4],
        suffix,
        same_hash,
        children,
        begins_duplicate,
    };
    let (mut trie, mut last_with_hash) = (vec![empty], IntMap::from_iter([(0_u64, 0)]));
    for index in 0.. {
        let Some(&parent) = trie.get(index) else { break };
        let track = GapTrack::of(parent.path);
        // It is sound to stop anywhere, as all earlier sequences have been seen. Those of two
        // slides are always examined, since they hold the slides that undo each other.
        if track.length == MAX_LENGTH || track.length >= 2 && trie.len() >= sequences {
            break;
        }
        for direction in 0..4 {
            let suffix = trie.get(parent.suffix as usize).map_or(0, |s| s.children[direction]);
            let (gap, source) = (track.gap(), next_gap(track.gap(), direction));
            let reach = extend_box(parent.reach, source);
            let [rows, columns] = [0, 2].map(|i| usize::from(reach[i] + reach[i + 1]) + 1);
            if suffix == NONE || rows > size.rows() || columns > size.columns() {
                continue;
            }
            let (tile, path) = (track.origin(source), parent.path << 2 | direction as Path);
            let effect = parent.effect ^ zobrist_key(tile, source) ^ zobrist_key(tile, gap);
            let last = last_with_hash.entry(effect).or_insert(NONE);
            let at = |index: u32| trie.get(index as usize);
            let can_replace_it = |earlier: &Sequence| {
                (0..4).all(|side| earlier.reach[side] <= reach[side])
                    && GapTrack::of(earlier.path).has_the_effect_of(&GapTrack::of(path))
            };
            if std::iter::successors(at(*last), |s| at(s.same_hash)).any(can_replace_it) {
                trie[index].begins_duplicate = true;
            } else {
                let same_hash = std::mem::replace(last, trie.len() as u32);
                trie[index].children[direction] = trie.len() as u32;
                trie.push(Sequence { path, effect, reach, suffix, same_hash, ..empty });
            }
        }
    }
    trie
}

fn next_gap(gap: PlaneCell, direction: usize) -> PlaneCell {
    gap.wrapping_add_signed([64, -64, 1, -1][direction])
}

/// Widens a bounding box so that it holds a cell.
fn extend_box(reach: [u8; 4], cell: PlaneCell) -> [u8; 4] {
    let [row, column] = [cell / 64, cell % 64].map(|n| n as u8);
    let here = [row.max(32) - 32, 32 - row.min(32), column.max(32) - 32, 32 - column.min(32)];
    std::array::from_fn(|side| reach[side].max(here[side]))
}

/// The key of a tile, which is named by the cell where it began, on a cell.
fn zobrist_key(tile: PlaneCell, cell: PlaneCell) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[tile, cell]))
}

impl GapTrack {
    fn of(path: Path) -> Self {
        let (mut cells, length) = ([32 * 64 + 32; MAX_LENGTH + 1], path.ilog2() as usize / 2);
        for made in 0..length {
            let direction = (path >> (2 * (length - 1 - made))) as usize % 4;
            cells[made + 1] = next_gap(cells[made], direction);
        }
        Self { cells, length }
    }

    fn gap(&self) -> PlaneCell {
        self.cells[self.length]
    }

    /// Where the tile began that ends on a cell.
    fn origin(&self, cell: PlaneCell) -> PlaneCell {
        let undo = |cell, slide: &[PlaneCell]| if cell == slide[0] { slide[1] } else { cell };
        self.cells[..=self.length].windows(2).rfold(cell, undo)
    }

    /// Compares the effects in full, as equal hashes only suggest that they are equal.
    fn has_the_effect_of(&self, other: &Self) -> bool {
        let mut touched = self.cells[..=self.length].iter().chain(&other.cells[..=other.length]);
        self.gap() == other.gap()
            && touched.all(|&cell| cell == self.gap() || self.origin(cell) == other.origin(cell))
    }
}
