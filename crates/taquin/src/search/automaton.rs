//! An automaton that refuses sequences of slides which have an equal or shorter twin.
//!
//! Order all sequences from a gap cell by length, then alphabetically. One is *redundant* if an
//! earlier one moves the tiles in the same way. The first of the shortest solutions of any board
//! contains no redundant stretch, or replacing that stretch would give an earlier solution. So a
//! search that refuses them still finds a shortest solution (Taylor and Korf, 1993).
//!
//! Sequences are told apart by the cell they start from, so a twin never leaves the board.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::{Move, Size};

/// The number of a state, shifted left by four, above a bit for each slide that it allows.
pub(crate) type State = u32;

const NONE: u32 = u32::MAX;

pub(crate) struct Automaton {
    /// By gap cell, the state before any slide.
    starts: Vec<State>,
    /// By state and direction. Refused slides have 0.
    next: Vec<[State; 4]>,
}

/// A sequence with no redundant stretch: a node of the trie of all such sequences.
struct Sequence {
    /// What has become of the cells, four bits each.
    effect: u64,
    start: u8,
    gap: u8,
    /// The same without its first slide.
    tail: u32,
    /// By direction: the sequence one slide longer, if that has no redundant stretch either.
    longer: [u32; 4],
    /// Whether it can grow into a sequence that is redundant as a whole but in no part.
    telling: bool,
}

impl Automaton {
    /// Examines ever longer sequences until it has seen `sequences` of them. With 0 it refuses
    /// only a slide that undoes the last one, and so keeps *every* shortest solution.
    pub(crate) fn new(size: Size, sequences: usize) -> Self {
        let mut trie = grow(size, sequences);
        for index in (0..trie.len()).rev() {
            let children = trie[index].longer.into_iter().filter(|&child| child != NONE);
            let telling = children.into_iter().any(|child| trie[child as usize].telling);
            trie[index].telling |= telling || index < size.cells();
        }

        // As in Aho and Corasick's matcher, a state is the longest telling end of the slides made.
        // It is always one of the trie's inner nodes, so its `longer` says what is allowed.
        let mut states: Vec<State> = Vec::with_capacity(trie.len());
        let mut count = 0;
        for sequence in &trie {
            states.push(if sequence.telling {
                let allowed = (0..4).filter(|&direction| sequence.longer[direction] != NONE);
                count += 1;
                (count - 1) << 4 | allowed.map(|direction| 1 << direction).sum::<u32>()
            } else {
                states[sequence.tail as usize]
            });
        }
        let state = |index: u32| if index == NONE { 0 } else { states[index as usize] };
        let next = trie.iter().filter(|s| s.telling).map(|s| s.longer.map(state)).collect();
        Self { starts: states[..size.cells()].to_vec(), next }
    }

    pub(crate) fn start(&self, gap: usize) -> State {
        self.starts[gap]
    }

    pub(crate) fn transitions(&self) -> &[[State; 4]] {
        &self.next
    }
}

/// Lists the sequences without a redundant stretch, in order, the empty ones first.
fn grow(size: Size, sequences: usize) -> Vec<Sequence> {
    const UNMOVED: u64 = 0xfedc_ba98_7654_3210;
    let sequence = |effect, start, gap: usize, tail| Sequence {
        effect,
        start,
        gap: gap as u8,
        tail,
        longer: [NONE; 4],
        telling: false,
    };
    let cells = size.cells();
    let sources: Vec<_> = (0..cells).map(|gap| Move::ALL.map(|m| size.source(gap, m))).collect();
    let mut trie: Vec<_> = (0..cells).map(|gap| sequence(UNMOVED, gap as u8, gap, NONE)).collect();
    let mut known = HashSet::with_capacity_and_hasher(2 * sequences / cells, Mixers::default());
    known.insert(UNMOVED);
    let mut known = vec![known; cells];
    let mut level = 0..cells;
    for length in 0.. {
        if level.is_empty() || length >= 2 && trie.len() >= sequences {
            break;
        }
        for index in level.clone() {
            let Sequence { effect, start, gap, tail, .. } = trie[index];
            for (direction, source) in sources[usize::from(gap)].into_iter().enumerate() {
                let Some(source) = source else { continue };
                let tail = trie.get(tail as usize).map_or(source as u32, |t| t.longer[direction]);
                if tail == NONE {
                    continue;
                }
                let change = (effect >> (4 * gap) ^ effect >> (4 * source)) & 15;
                let effect = effect ^ change << (4 * gap) ^ change << (4 * source);
                if known[usize::from(start)].insert(effect) {
                    trie[index].longer[direction] = trie.len() as u32;
                    trie.push(sequence(effect, start, source, tail));
                } else {
                    trie[index].telling = true;
                }
            }
        }
        level = level.end..trie.len();
    }
    trie
}

type Mixers = BuildHasherDefault<Mixer>;

/// The default hasher would double the time that an automaton takes.
#[derive(Clone, Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxhash_rust::xxh3::xxh3_64(bytes);
    }
}
