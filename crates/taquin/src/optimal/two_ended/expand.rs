//! The inner loop, which expands a batch of nodes.
//!
//! It first asks the lookup cache, and guesses each entry that is missing there to be as good for
//! the child as it could be. Most of the children that are to be pruned are pruned even so. Only
//! for the others are the missing entries read from the PDBs.
//!
//! Cells and tiles index arrays of 32, and `% 32` spares those the bounds checks.

use super::bounds::Bounds;
use super::cache::{self, Entries, LookupCache};
use super::heuristic::HeuristicPair;
use super::node::{Node, combine};
use super::reads::Reads;
use super::tag::{self, CHILD, ENTRY, LANE, SLOT, SLOTS};
use crate::optimal::ida::Search;
use crate::optimal::pruning::State;
use crate::platform::{LANES, Lanes, Simd, Vector, VectorWork, lock, prefetch};

/// The nodes in a batch. More of them overlap more reads, but fall out of the first-level cache.
pub(super) const BATCH: usize = 32;

/// Room for the children of a batch.
const CHILDREN: usize = 4 * BATCH;

/// The index of a node in [`Expander::nodes`].
pub(super) type NodeIndex = u32;

/// A child on its way through a batch.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Child {
    /// The keys of the patterns that the slide changes.
    keys: Lanes,
    /// The words of the cache at those keys, and from step 3 on the patterns' h-values.
    values: Lanes,
    /// From step 5 on, the h-values ahead and behind.
    h_values: [i32; 2],
    parent: NodeIndex,
    depth: u16,
    /// A bit for each lane whose entry the cache did not have.
    missing: u16,
    direction: u8,
    tile: u8,
    gap: u8,
}

/// Some of a batch's children, by their numbers.
struct Selection {
    numbers: [u8; CHILDREN],
    count: usize,
}

impl Selection {
    const EMPTY: Self = Self { numbers: [0; CHILDREN], count: 0 };

    /// It has no branch, as none could be predicted.
    #[inline(always)]
    fn push_if(&mut self, number: usize, is_wanted: bool) {
        self.numbers[self.count % CHILDREN] = number as u8;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.count].iter().map(|&number| usize::from(number) % CHILDREN)
    }
}

/// One thread's nodes, and all that it takes to expand them.
pub(super) struct Expander<'a> {
    pair: &'a HeuristicPair<'a>,
    transitions: &'a [[State; 4]],
    /// The state in which move pruning begins.
    fresh_state: State,
    bounds: Bounds,
    simd: Simd,
    /// It goes back to the pair when this is dropped.
    cache: Option<LookupCache>,
    pub(super) nodes: Vec<Node>,
    /// The nodes that are not in use. The last ones are the likeliest to be in the CPU's cache.
    pub(super) free: Vec<NodeIndex>,
    children: Vec<Child>,
    reads: Reads<'a>,
}

/// The arguments and the result of [`Expander::expand`].
struct Batch<'b, 'a> {
    expander: &'b mut Expander<'a>,
    parents: &'b [NodeIndex],
    made: &'b mut Vec<NodeIndex>,
    generated: &'b mut usize,
}

impl VectorWork for Batch<'_, '_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { expander, parents, made, generated } = self;
        *generated = expander.list_children::<V>(parents);
        expander.ask_cache(*generated);
        let candidates = expander.screen::<V>(*generated);
        expander.read_missing_entries::<V>(&candidates);
        let survivors = expander.test_again::<V>(&candidates);
        expander.make_nodes::<V>(&survivors, made);
    }
}

impl<'a> Expander<'a> {
    pub(super) fn new(pair: &'a HeuristicPair, search: &'a Search, bounds: Bounds) -> Self {
        Self {
            pair,
            transitions: &search.pruning.transitions,
            fresh_state: search.pruning.start,
            bounds,
            simd: search.simd,
            cache: Some(lock(&pair.spare_caches).pop().unwrap_or_else(LookupCache::new)),
            nodes: Vec::new(),
            free: Vec::new(),
            children: vec![Child::default(); CHILDREN],
            reads: Reads::new(CHILDREN),
        }
    }

    pub(super) fn insert(&mut self, node: Node) -> NodeIndex {
        self.reserve(1);
        let index = self.free.pop().expect("one has been reserved");
        self.nodes[index as usize] = node;
        index
    }

    fn reserve(&mut self, count: usize) {
        for _ in self.free.len()..count {
            self.free.push(self.nodes.len() as NodeIndex);
            self.nodes.push(Node::default());
        }
    }

    /// A bit for each slide from a node that is legal and that move pruning allows.
    #[inline(always)]
    pub(super) fn slides(&self, node: &Node) -> u8 {
        node.pruning_state as u8 & self.pair.exits[usize::from(node.gap) % 32]
    }

    /// Frees up to a batch of `parents`, and adds those of their children that are within the
    /// bounds to `made`. Returns how many it has generated.
    pub(super) fn expand(&mut self, parents: &[NodeIndex], made: &mut Vec<NodeIndex>) -> usize {
        assert!(parents.len() <= BATCH);
        self.reserve(CHILDREN);
        let (simd, mut generated) = (self.simd, 0);
        simd.run_vectors(Batch { expander: self, parents, made, generated: &mut generated });
        self.free.extend(parents);
        generated
    }

    /// Step 1. Lists the children with their keys, and returns their number.
    #[inline(always)]
    fn list_children<V: Vector>(&mut self, parents: &[NodeIndex]) -> usize {
        // Each edge is numbered 4 × its parent's place + its direction.
        let mut edges = Selection::EMPTY;
        for (place, &parent) in parents.iter().enumerate() {
            let node = &self.nodes[parent as usize];
            prefetch(self.transitions.as_ptr().wrapping_add(node.pruning_state as usize / 16));
            let slides = self.slides(node);
            (0..4).for_each(|direction| {
                edges.push_if(4 * place + direction, slides >> direction & 1 == 1)
            });
        }
        let (pair, nodes) = (self.pair, &self.nodes[..]);
        for (child, edge) in self.children.iter_mut().zip(edges.iter()) {
            let (parent, direction) = (parents[edge / 4], edge % 4);
            let node = &nodes[parent as usize];
            let gap = pair.sources[usize::from(node.gap) % 32][direction];
            let tile = node.tiles[usize::from(gap) % 32];
            (child.parent, child.depth) = (parent, node.depth + 1);
            (child.direction, child.tile, child.gap) = (direction as u8, tile, gap);
            let lanes = &pair.tiles[usize::from(tile) % 32];
            let (unit, mut keys) = (V::load(&lanes.unit), V::load(&lanes.gains[direction]));
            for slot in 0..SLOTS {
                keys = keys.add(V::load(&node.keys[slot]).and(is_slot(unit, slot)));
            }
            child.keys = keys.store();
        }
        edges.count
    }

    /// Step 2. Fetches the words of the cache. The loop does nothing else, so that its reads
    /// overlap.
    #[inline(always)]
    fn ask_cache(&mut self, count: usize) {
        let words = self.cache.as_mut().expect("it lasts until the drop").words();
        for child in &mut self.children[..count] {
            words.get(&child.keys, &mut child.values);
        }
    }

    /// Step 3. Returns the children that the cached entries do not rule out.
    #[inline(always)]
    fn screen<V: Vector>(&mut self, count: usize) -> Selection {
        let (pair, nodes, bounds) = (self.pair, &self.nodes[..], self.bounds);
        let mut candidates = Selection::EMPTY;
        for (number, child) in self.children[..count].iter_mut().enumerate() {
            let (lanes, words) =
                (&pair.tiles[usize::from(child.tile) % 32], V::load(&child.values));
            let is_hit = cache::hits(words, V::load(&child.keys), V::load(&lanes.tags), child.gap);
            let change = V::load(&lanes.best_change);
            let guess = V::load(&nodes[child.parent as usize].pattern_values).add(change);
            // The guess is wrong where it would have another entry than the cached one. The h-value
            // then changes the other way.
            let is_wrong = entries_of(guess, V::load(&lanes.unit))
                .xor(ENTRY.of_each(words))
                .equals(V::splat(1));
            let values = guess.sub(change.add(change).and(is_wrong.and(is_hit)));
            (child.values, child.missing) = (values.store(), pair.used_lanes & !is_hit.bits());
            candidates.push_if(number, bounds.admit(child.depth, combine(values)));
        }
        candidates
    }

    /// Step 4. Reads the candidates' missing entries, puts them in the cache, and corrects the
    /// h-values that were guessed wrong.
    #[inline(always)]
    fn read_missing_entries<V: Vector>(&mut self, candidates: &Selection) {
        let (pair, children) = (self.pair, &mut self.children[..CHILDREN]);
        for number in candidates.iter() {
            let child = &children[number];
            let lanes = &pair.tiles[usize::from(child.tile) % 32];
            // A tag sets out with the entry that has been guessed.
            let guessed = entries_of(V::load(&child.values), V::load(&lanes.unit));
            let tags =
                V::load(&lanes.tags).add(V::splat(CHILD.tag(number) + tag::of_gap(child.gap)));
            self.reads.push(V::load(&child.keys), tags.add(guessed), child.missing);
        }
        let mut words = self.cache.as_mut().expect("it lasts until the drop").words();
        self.reads.read::<V>(
            pair,
            #[inline(always)]
            |entries| {
                words.put(&entries);
                // After a wrong guess, an h-value ahead is 2 more, and one behind 2 less. So a
                // correction is ±2 × (guessed entry xor true entry), in its pattern's byte.
                let Entries { count, tags, bits, .. } = entries;
                let is_ahead = V::splat(LANES as u32 / 2).exceeds(LANE.of_each(tags));
                let by_two =
                    is_ahead.and(V::splat(4)).sub(V::splat(2)).mul(ENTRY.of_each(tags).xor(bits));
                let corrections = by_two.shift_left_by(SLOT.of_each(tags).shift_left(3)).store();
                for (&tag, &correction) in tags.store().0.iter().zip(&corrections.0).take(count) {
                    let values = &mut children[CHILD.of(tag) % CHILDREN].values.0[LANE.of(tag)];
                    *values = values.wrapping_add(correction);
                }
            },
        );
    }

    /// Step 5. Returns the candidates that their true h-values leave within the bounds.
    #[inline(always)]
    fn test_again<V: Vector>(&mut self, candidates: &Selection) -> Selection {
        let (children, bounds, mut survivors) =
            (&mut self.children[..CHILDREN], self.bounds, Selection::EMPTY);
        for number in candidates.iter() {
            let child = &mut children[number];
            child.h_values = combine(V::load(&child.values));
            survivors.push_if(number, bounds.admit(child.depth, child.h_values));
        }
        survivors
    }

    /// Step 6. Makes nodes of those.
    #[inline(always)]
    fn make_nodes<V: Vector>(&mut self, survivors: &Selection, made: &mut Vec<NodeIndex>) {
        let (nodes, children) = (&mut self.nodes[..], &self.children[..CHILDREN]);
        let first_free = self.free.len() - survivors.count;
        for (number, &index) in survivors.iter().zip(&self.free[first_free..]) {
            let child @ &Child { depth, direction, tile, gap, .. } = &children[number];
            let both = nodes.get_disjoint_mut([child.parent as usize, index as usize]);
            let [parent, node] = both.expect("a parent is not free");
            let lanes = &self.pair.tiles[usize::from(tile) % 32];
            let (unit, gain) =
                (V::load(&lanes.unit), V::load(&lanes.gains[usize::from(direction) % 4]));
            for slot in 0..SLOTS {
                node.keys[slot] =
                    V::load(&parent.keys[slot]).add(gain.and(is_slot(unit, slot))).store();
            }
            (node.pattern_values, node.h_values) = (child.values, child.h_values);
            node.tiles = parent.tiles;
            node.tiles[usize::from(parent.gap) % 32] = tile;
            (node.gap, node.direction, node.depth, node.label) =
                (gap, direction, depth, parent.label);
            node.pruning_state = if i32::from(depth) == self.bounds.middle {
                // Directions come in pairs of opposites, and no optimal solution undoes a slide.
                self.fresh_state & !(1 << (direction ^ 1))
            } else {
                self.transitions[parent.pruning_state as usize / 16][usize::from(direction) % 4]
            };
        }
        made.extend_from_slice(&self.free[first_free..]);
        self.free.truncate(first_free);
    }
}

impl Drop for Expander<'_> {
    fn drop(&mut self) {
        lock(&self.pair.spare_caches).extend(self.cache.take());
    }
}

/// The mask of the lanes in which a tile has this slot.
#[inline(always)]
fn is_slot<V: Vector>(unit: V, slot: usize) -> V {
    unit.equals(V::splat(1 << (8 * slot)))
}

/// The entries, 0 or 1, that the PDBs of a tile's patterns would hold for these values. An entry is
/// bit 1 of h, and a value is h + 1.
#[inline(always)]
fn entries_of<V: Vector>(pattern_values: V, unit: V) -> V {
    let bit_1 = pattern_values.sub(unit).and(unit.add(unit));
    bit_1.exceeds(V::splat(0)).and(V::splat(1))
}
