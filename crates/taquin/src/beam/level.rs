//! Beam search: one level of boards at a time, of which only the best-scored are kept.
//!
//! A level takes one pass. Each node holds the scores of its children. A child becomes a node of
//! the next level if its score is within a threshold and it is no duplicate, and its own children
//! are scored at once. The threshold is estimated from a sample, so no level is ever sorted.
//!
//! Children keep their parents' order. So a path can be recovered from a few bits for each parent,
//! which say which of its children were kept, and earlier levels need not be stored.
//!
//! A level is one move deeper than the last in the evaluator's metric. Throughout, a board has up
//! to `N` cells, and up to `B` children, which `edges` numbers.

use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::edges::{Allowed, Run};
use crate::board::{Metric, Move};
use crate::platform::{Cores, Simd, for_each, prefetch};

/// The score of a child that is illegal or pruned.
pub(super) const PRUNED: i32 = i32::MAX;

/// About how many nodes the threshold is estimated from. More would hold the width more exactly,
/// but slow narrow levels down.
const SAMPLE: usize = 400;

/// The children whose hashes are prefetched together, at most. They have a bit each in a `u128`.
const BLOCK: usize = 128;

/// A thread is not worth starting for fewer parents.
const THREAD_NODES: usize = 1_000;

/// The table of duplicates has this many slots for each unit of width, and at least `MIN_SEEN`.
/// A larger one remembers more levels, but fits the cache less well.
const SEEN_PER_WIDTH: usize = 4;
const MIN_SEEN: usize = 2_048;

/// Ties at the threshold can overfill a level. It is cut off at this multiple of its width.
const MAX_OVERFILL: usize = 4;

/// A board, with the scores of its children.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<const N: usize, const B: usize> {
    pub(super) tiles: [u8; N],
    hash: u64,
    /// By edge, the child's score. Lower is better.
    pub(super) scores: [i32; B],
    pub(super) gap: u8,
    pub(super) allowed: Allowed,
    /// The Manhattan distance, if the evaluator keeps it.
    pub(super) distance: u16,
}

impl<const N: usize, const B: usize> Node<N, B> {
    /// A root, whose children are not scored yet.
    pub(super) fn new(tiles: [u8; N], gap: u8, distance: u16) -> Self {
        Self { tiles, hash: 0, scores: [PRUNED; B], gap, allowed: Allowed(0), distance }
    }

    #[inline(always)]
    fn best_score(&self) -> i32 {
        self.scores.into_iter().fold(PRUNED, i32::min)
    }
}

/// The shape of a board, as an evaluator numbers its cells.
pub(super) trait Geometry {
    /// The cell whose tile a legal slide moves.
    fn source(&self, gap: u8, direction: usize) -> u8;

    /// A cell's row (axis 0) or column (axis 1).
    fn position(&self, cell: u8, axis: usize) -> usize;

    /// The steps from a cell to a tile's home, or 0 if [`Node::distance`] is not needed.
    fn distance(&self, cell: u8, tile: u8) -> u16;
}

/// An incremental evaluation function.
pub(super) trait Evaluator<const N: usize, const B: usize>: Geometry + Sync {
    const METRIC: Metric;

    /// Fills in the scores of a node's children, given its own score and depth. It scores the legal
    /// moves among those that the node allows, and returns how many they are.
    fn score_children(&self, node: &mut Node<N, B>, score: i32, depth: usize) -> u32;

    /// The move that an edge stands for.
    #[inline(always)]
    fn run(&self, gap: u8, allowed: Allowed, edge: usize) -> Run {
        match Self::METRIC {
            Metric::Single => Run { direction: edge, slides: 1 },
            Metric::Multi => Run::of_push(edge, allowed.axis(), self.position(gap, allowed.axis())),
        }
    }
}

/// A child that has been scored, but is not a node.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) score: i32,
    /// The parent's [`Node::distance`].
    pub(super) distance: u16,
    /// The parent's level, and its index in that level.
    depth: usize,
    parent: usize,
    edge: usize,
}

/// The part of a level that one thread makes.
#[derive(Default)]
struct Chunk<const N: usize, const B: usize> {
    nodes: Vec<Node<N, B>>,
    /// The lowest score of a child, and the index of its parent in `nodes`.
    best: (i32, usize),
    /// How many children of `nodes` were scored.
    generated: u64,
    /// Scratch space for one block.
    children: Vec<Child>,
}

/// A child on its way to being a node.
#[derive(Clone, Copy, Default)]
struct Child {
    hash: u64,
    score: i32,
    /// Its parent's place in the block.
    parent: u8,
    edge: u8,
}

/// A beam search in progress. Its buffers serve one search after another.
pub(super) struct Beam<const N: usize, const B: usize> {
    simd: Simd,
    /// The current level, and the buffers for the next.
    chunks: Vec<Chunk<N, B>>,
    next: Vec<Chunk<N, B>>,
    /// The gap of the roots, and what each of them allows.
    roots: (u8, Vec<Allowed>),
    /// For each node of each earlier level, [`kept_bytes`] with a bit for each child that was kept.
    kept: Vec<u8>,
    /// Where each earlier level begins in `kept`.
    starts: Vec<usize>,
    /// Detects duplicates: a hash table of 32-bit checks, in which a new entry replaces the old.
    /// Threads race on it, but a lost entry only wastes a place in the beam.
    seen: Vec<AtomicU32>,
    sample: Vec<i32>,
    /// The root's hash. It differs from search to search, so that `seen` needs no clearing.
    salt: u64,
    /// How many children have been scored. The caller resets it as it reports them.
    pub(super) generated: u64,
    /// Whether any level has had too little room for its children.
    pub(super) has_dropped: bool,
}

const fn kept_bytes(edges: usize) -> usize {
    edges.div_ceil(8)
}

/// Random numbers for the cells and for the tiles. A board's hash is the sum of their products,
/// which a slide updates as in Zobrist hashing.
static KEYS: [[u64; 256]; 2] = {
    let (mut keys, mut index, mut state) = ([[0; 256]; 2], 0, 1_u64);
    while index < 512 {
        state = (state ^ state >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).wrapping_add(1);
        keys[index % 2][index / 2] = state ^ state >> 32;
        index += 1;
    }
    keys
};

impl<const N: usize, const B: usize> Beam<N, B> {
    pub(super) fn new(simd: Simd) -> Self {
        let (chunks, next, roots, kept, starts, seen, sample) = Default::default();
        Self {
            simd,
            chunks,
            next,
            roots,
            kept,
            starts,
            seen,
            sample,
            salt: 0,
            generated: 0,
            has_dropped: false,
        }
    }

    /// About the memory for each unit of width, in a search of this many levels: two levels of
    /// nodes, the table of duplicates and each level's history, each with room to grow.
    pub(super) fn bytes_per_width(levels: usize) -> u64 {
        (3 * size_of::<Node<N, B>>() + size_of::<[AtomicU32; 8]>() + 3 * kept_bytes(B) * levels / 2)
            as u64
    }

    /// Begins a search that will be about `width` wide. The root's score is 0, and `last` is
    /// the slide that led to it.
    pub(super) fn start<E: Evaluator<N, B>>(
        &mut self,
        evaluator: &E,
        root: Node<N, B>,
        last: Option<Move>,
        width: usize,
    ) {
        self.salt = self.salt.wrapping_mul(KEYS[0][0] | 1).wrapping_add(KEYS[1][0] | 1);
        self.roots = (root.gap, Allowed::at_roots(E::METRIC, last));
        self.chunks.resize_with(1, Chunk::default);
        let Chunk { nodes, best, .. } = &mut self.chunks[0];
        nodes.clear();
        *best = (PRUNED, 0);
        for (index, &allowed) in self.roots.1.iter().enumerate() {
            let mut node = Node { hash: self.salt, allowed, ..root };
            self.generated += u64::from(evaluator.score_children(&mut node, 0, 0));
            *best = (node.best_score(), index).min(*best);
            nodes.push(node);
        }
        self.kept.clear();
        self.starts.clear();
        let slots = (SEEN_PER_WIDTH * width).next_power_of_two().max(MIN_SEEN);
        self.seen.resize_with(slots, AtomicU32::default);
    }

    /// The moves to the current level.
    pub(super) fn depth(&self) -> usize {
        self.starts.len()
    }

    /// How many nodes the current level has.
    pub(super) fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.nodes.len()).sum()
    }

    /// The best child of the current level, unless it has none.
    pub(super) fn best(&self) -> Option<Leaf> {
        let (mut best, mut before) = (None::<Leaf>, 0);
        for Chunk { nodes, best: (score, index), .. } in &self.chunks {
            if *score < best.map_or(PRUNED, |leaf| leaf.score) {
                let edge = nodes[*index].scores.iter().take_while(|&s| s != score).count();
                let (depth, parent) = (self.depth(), before + index);
                let distance = nodes[*index].distance;
                best = Some(Leaf { score: *score, distance, depth, parent, edge });
            }
            before += nodes.len();
        }
        best
    }

    /// The slides to a leaf of this search.
    pub(super) fn path(&self, evaluator: &impl Evaluator<N, B>, leaf: Leaf) -> Vec<Move> {
        let (root, mut edges) = self.edges_to(leaf.depth, leaf.parent);
        edges.push(leaf.edge);
        self.replay(evaluator, root, &edges)
    }

    /// How many nodes an earlier level had.
    #[cfg(any(test, feature = "trainer"))]
    pub(super) fn len_at(&self, depth: usize) -> usize {
        (self.starts.get(depth + 1).unwrap_or(&self.kept.len()) - self.starts[depth])
            / kept_bytes(B)
    }

    /// The slides to a node of any level.
    #[cfg(any(test, feature = "trainer"))]
    pub(super) fn path_to(
        &self,
        evaluator: &impl Evaluator<N, B>,
        depth: usize,
        index: usize,
    ) -> Vec<Move> {
        let (root, edges) = self.edges_to(depth, index);
        self.replay(evaluator, root, &edges)
    }

    /// The root that a node of any level descends from, and the edges from there.
    fn edges_to(&self, depth: usize, mut index: usize) -> (usize, Vec<usize>) {
        let mut edges = Vec::with_capacity(depth + 1);
        for &start in self.starts[..depth].iter().rev() {
            // The node is the level's `index`th kept child, so find the `index`th set bit: skip
            // eight bytes at a time, and then one at a time.
            let (kept, mut byte) = (&self.kept[start..], 0);
            while let Some(eight) = kept[byte..].first_chunk()
                && let Some(rest) =
                    index.checked_sub(u64::from_le_bytes(*eight).count_ones() as usize)
            {
                (index, byte) = (rest, byte + 8);
            }
            while let Some(rest) = index.checked_sub(kept[byte].count_ones() as usize) {
                (index, byte) = (rest, byte + 1);
            }
            let bit = (0..8).filter(|bit| kept[byte] >> bit & 1 == 1).nth(index);
            edges.extend(bit.map(|bit| 8 * (byte % kept_bytes(B)) + bit));
            index = byte / kept_bytes(B);
        }
        edges.reverse();
        (index, edges)
    }

    /// The slides that some edges from a root stand for.
    fn replay<E: Evaluator<N, B>>(&self, evaluator: &E, root: usize, edges: &[usize]) -> Vec<Move> {
        let (mut gap, mut allowed) = (self.roots.0, self.roots.1[root]);
        let mut path = Vec::with_capacity(edges.len());
        for &edge in edges {
            let Run { direction, slides } = evaluator.run(gap, allowed, edge);
            for _ in 0..slides {
                gap = evaluator.source(gap, direction);
                path.push(Move::ALL[direction]);
            }
            allowed = Allowed::after(E::METRIC, direction);
        }
        path
    }

    /// The score that about `width` children do not exceed. It never lets a pruned child through.
    fn threshold(&mut self, width: usize, parents: usize) -> i32 {
        let stride = parents.div_ceil(SAMPLE).max(1);
        self.sample.clear();
        for chunk in &self.chunks {
            chunk.nodes.iter().step_by(stride).for_each(|node| self.sample.extend(node.scores));
        }
        let rank = (width * (self.sample.len() / B)).div_ceil(parents.max(1)).max(1) - 1;
        if rank >= self.sample.len() {
            return PRUNED - 1;
        }
        (*self.sample.select_nth_unstable(rank).1).min(PRUNED - 1)
    }

    /// Goes one move deeper, and keeps about `width` boards. Idle `cores` help.
    pub(super) fn advance(
        &mut self,
        evaluator: &impl Evaluator<N, B>,
        width: usize,
        cores: Option<&Cores>,
    ) {
        let parents = self.len();
        let threshold = self.threshold(width, parents);
        self.has_dropped |= threshold < PRUNED - 1;
        let idle = (1..parents / THREAD_NODES).map_while(|_| cores?.take_idle());
        let helpers: Vec<_> = idle.collect();
        // With two chunks each, a thread that starts late still has its work shared.
        let count = if helpers.is_empty() { 1 } else { 2 * (helpers.len() + 1) };
        let start = self.kept.len();
        self.starts.push(start);
        self.kept.resize(start + parents * kept_bytes(B), 0);
        self.next.resize_with(count, Chunk::default);
        let (seen, depth, simd) = (&self.seen[..], self.starts.len(), self.simd);
        let room = MAX_OVERFILL * width / count + BLOCK / B;
        let expansion = Expansion { evaluator, chunks: &self.chunks, seen, threshold, depth, room };
        let fill = |first: usize, kept: &mut [u8], chunk: &mut Chunk<N, B>| {
            simd.run(
                #[inline(always)]
                || expansion.fill(first, kept, chunk),
            );
        };
        if count == 1 {
            fill(0, &mut self.kept[start..], &mut self.next[0]);
        } else {
            let share = parents.div_ceil(count);
            let jobs = self.kept[start..]
                .chunks_mut(share * kept_bytes(B))
                .zip(&mut self.next)
                .enumerate();
            let _ = for_each(count / 2, jobs, |(job, (kept, chunk))| {
                fill(job * share, kept, chunk);
                Continue(())
            });
        }
        std::mem::swap(&mut self.chunks, &mut self.next);
        self.generated += self.chunks.iter().map(|chunk| chunk.generated).sum::<u64>();
    }
}

/// What the threads share while they make a level.
struct Expansion<'a, E, const N: usize, const B: usize> {
    evaluator: &'a E,
    chunks: &'a [Chunk<N, B>],
    seen: &'a [AtomicU32],
    threshold: i32,
    depth: usize,
    /// A chunk with more nodes than this is full, however many scores tie.
    room: usize,
}

impl<E: Evaluator<N, B>, const N: usize, const B: usize> Expansion<'_, E, N, B> {
    /// Fills `chunk` with the children of a run of parents, which starts at index `first` of the
    /// level and may span several of its chunks. `kept` is the history of these parents.
    #[inline(always)]
    fn fill(&self, mut first: usize, mut kept: &mut [u8], chunk: &mut Chunk<N, B>) {
        chunk.nodes.clear();
        (chunk.best, chunk.generated) = ((PRUNED, 0), 0);
        chunk.children.resize(BLOCK, Child::default());
        for Chunk { nodes, .. } in self.chunks {
            let parents = &nodes
                [first.min(nodes.len())..(first + kept.len() / kept_bytes(B)).min(nodes.len())];
            first = first.saturating_sub(nodes.len());
            let (own, rest) = kept.split_at_mut(parents.len() * kept_bytes(B));
            kept = rest;
            for (parents, kept) in
                parents.chunks(BLOCK / B).zip(own.chunks_mut(BLOCK / B * kept_bytes(B)))
            {
                if chunk.nodes.len() <= self.room {
                    self.block(parents, kept, chunk);
                }
            }
        }
    }

    /// Expands a block of parents. Each step is a short loop without unpredictable branches, so
    /// that the memory reads of several nodes overlap.
    #[inline(always)]
    fn block(&self, parents: &[Node<N, B>], kept: &mut [u8], chunk: &mut Chunk<N, B>) {
        let evaluator = self.evaluator;
        // 1. Select the children within the threshold, with a bit for each edge of each parent.
        let mut chosen = 0_u128;
        for parent in parents.iter().rev() {
            let bit = |edge: usize| u32::from(parent.scores[edge] <= self.threshold) << edge;
            chosen = chosen << B | u128::from((0..B).fold(0, |bits, edge| bits | bit(edge)));
        }
        // 2. Hash them, and prefetch their slots in the table of duplicates.
        let slot = |hash: u64| &self.seen[(hash >> 36) as usize & (self.seen.len() - 1)];
        let children = &mut chunk.children[..chosen.count_ones() as usize];
        for child in children.iter_mut() {
            let bit = chosen.trailing_zeros() as usize;
            chosen &= chosen - 1;
            let (parent, edge) = (&parents[bit / B], bit % B);
            let Run { direction, slides } = evaluator.run(parent.gap, parent.allowed, edge);
            let (mut hash, mut gap) = (parent.hash, parent.gap);
            for _ in 0..slides {
                let source = evaluator.source(gap, direction);
                let tile = parent.tiles[usize::from(source) % N];
                let shift = KEYS[0][usize::from(gap)].wrapping_sub(KEYS[0][usize::from(source)]);
                hash = hash.wrapping_add(shift.wrapping_mul(KEYS[1][usize::from(tile)]));
                gap = source;
            }
            prefetch(slot(hash));
            let score = parent.scores[edge];
            *child = Child { hash, score, parent: (bit / B) as u8, edge: edge as u8 };
        }
        // 3. Look them up, with a bit for each that is no duplicate.
        let mut fresh = 0_u128;
        for child in children.iter().rev() {
            let (slot, check) = (slot(child.hash), (child.hash >> 4) as u32);
            fresh = fresh << 1 | u128::from(slot.load(Relaxed) != check);
            slot.store(check, Relaxed);
        }
        // 4. Make those into nodes, and move them to the front of `children`.
        let (first, count) = (chunk.nodes.len(), fresh.count_ones() as usize);
        for index in 0..count {
            let child = children[fresh.trailing_zeros() as usize];
            fresh &= fresh - 1;
            children[index] = child;
            let (parent, edge) = (&parents[usize::from(child.parent)], usize::from(child.edge));
            kept[usize::from(child.parent) * kept_bytes(B) + edge / 8] |= 1 << (edge % 8);
            chunk.nodes.extend_from_slice(std::slice::from_ref(parent));
            let node = &mut chunk.nodes[first + index];
            let Run { direction, slides } = evaluator.run(parent.gap, parent.allowed, edge);
            let (mut gap, mut distance) = (parent.gap, parent.distance);
            for _ in 0..slides {
                let source = evaluator.source(gap, direction);
                let tile = parent.tiles[usize::from(source) % N];
                node.tiles[usize::from(gap) % N] = tile;
                distance =
                    distance + evaluator.distance(gap, tile) - evaluator.distance(source, tile);
                gap = source;
            }
            node.tiles[usize::from(gap) % N] = parent.tiles[usize::from(parent.gap) % N];
            (node.hash, node.gap, node.distance) = (child.hash, gap, distance);
            node.allowed = Allowed::after(E::METRIC, direction);
        }
        // 5. Score the new nodes' children.
        for ((node, child), index) in chunk.nodes[first..].iter_mut().zip(&*children).zip(first..) {
            let scored = evaluator.score_children(node, child.score, self.depth);
            chunk.generated += u64::from(scored);
            if node.best_score() < chunk.best.0 {
                chunk.best = (node.best_score(), index);
            }
        }
    }
}
