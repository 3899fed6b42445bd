//! Breadth-first search back from the goal over all the entries of a table, a row at a time.
//!
//! Each entry is one bit: seen or not. A slide always joins rows of opposite colour, so a level
//! writes the rows of one colour while it reads those of the other, and threads need no locks.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::Cells;
use super::rows::{Edge, Rows};
use super::shuffle::{Block, Shuffle, row_blocks};
use super::{Crew, Halt};
use crate::machine::{Pages, for_each, prefetch};

/// About how many blocks a thread takes at a time.
const BATCH_BLOCKS: usize = 1 << 14;

/// The rows of one colour.
struct Side {
    /// The edges of the i-th row, with rows numbered within the other side, are
    /// `edges[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    /// Whether the row gained entries when this side was last written.
    fresh: Vec<bool>,
    seen: Pages,
    marks: Pages,
}

pub(crate) struct Sweep {
    tiles: usize,
    /// The goal's colour is side 0.
    sides: [Side; 2],
    /// By row: its side, and its number there.
    places: Vec<(u8, u32)>,
    shuffles: Vec<OnceLock<Shuffle>>,
    depth: usize,
}

/// The entries that a sweep marked.
pub(crate) struct Marks {
    blocks: usize,
    places: Vec<(u8, u32)>,
    sides: [Pages; 2],
}

impl Sweep {
    /// The bytes that one bit for each entry takes. A sweep holds two such planes.
    pub(crate) fn plane_bytes(rows: &Rows) -> usize {
        rows.len() * row_blocks(rows.tiles()) * size_of::<Block>()
    }

    /// At most the bytes of its lists of slides.
    pub(crate) fn graph_bytes(rows: &Rows) -> usize {
        rows.len() * (32 + 3 * rows.tiles() * size_of::<Edge>())
    }

    /// Starts with only the goal seen: the tiles on `homes` in order, and the gap on `gap`.
    pub(crate) fn new(rows: &Rows, homes: Cells, gap: usize) -> Result<Self, Halt> {
        let (tiles, goal) = (rows.tiles(), rows.find(homes, gap));
        let goal_colour = rows.colour(goal);
        let mut members = [Vec::new(), Vec::new()];
        let mut places = Vec::with_capacity(rows.len());
        for row in 0..rows.len() {
            let side = rows.colour(row) ^ goal_colour;
            places.push((side as u8, members[side].len() as u32));
            members[side].push(row);
        }
        let side = |members: &[usize]| {
            let (mut starts, mut edges) = (vec![0], Vec::new());
            for &row in members {
                let renumber = |edge: Edge| Edge { row: places[edge.row as usize].1, ..edge };
                rows.edges(row).for_each(|edge| edges.push(renumber(edge)));
                starts.push(edges.len() as u32);
            }
            let bytes = members.len() * row_blocks(tiles) * size_of::<Block>();
            let plane = || Pages::zeroed(bytes).ok_or(Halt::OutOfMemory);
            let fresh = vec![false; members.len()];
            Ok(Side { starts, edges, fresh, seen: plane()?, marks: plane()? })
        };
        let mut sides = [side(&members[0])?, side(&members[1])?];
        let goal = places[goal].1 as usize;
        blocks_mut(&mut sides[0].seen)[goal * row_blocks(tiles)] = 1;
        sides[0].fresh[goal] = true;
        let shuffles = (0..tiles * tiles).map(|_| OnceLock::new()).collect();
        Ok(Self { tiles, sides, places, shuffles, depth: 0 })
    }

    /// Finds the entries one slide further out, marks them if asked, and returns their number.
    pub(crate) fn advance(&mut self, mark: bool, crew: &Crew) -> Result<u64, Halt> {
        self.depth += 1;
        let [even, odd] = &mut self.sides;
        let (side, other) =
            if self.depth.is_multiple_of(2) { (even, &*odd) } else { (odd, &*even) };
        let (tiles, blocks) = (self.tiles, row_blocks(self.tiles));
        let sources: &[Block] = bytemuck::cast_slice(&other.seen);
        let batch = BATCH_BLOCKS.div_ceil(blocks);
        let seen = blocks_mut(&mut side.seen).chunks_mut(batch * blocks);
        let marks = blocks_mut(&mut side.marks).chunks_mut(batch * blocks);
        let batches = side.fresh.chunks_mut(batch).zip(seen.zip(marks)).enumerate();
        let found = AtomicU64::new(0);

        let flow = for_each(crew.threads, batches, |(number, (fresh, (seen, marks)))| {
            let mut reached = vec![0; blocks];
            let mut count = 0;
            let rows = seen.chunks_mut(blocks).zip(marks.chunks_mut(blocks)).zip(fresh);
            crew.simd.run(
                #[inline(always)]
                || {
                    for (((seen, marks), fresh), row) in rows.zip(number * batch..) {
                        let edges = side.starts[row] as usize..side.starts[row + 1] as usize;
                        *fresh = false;
                        for edge in &side.edges[edges] {
                            if !other.fresh[edge.row as usize] {
                                continue;
                            }
                            *fresh = true;
                            let source = &sources[edge.row as usize * blocks..][..blocks];
                            let (from, to) = (edge.jump.from, edge.jump.to);
                            if from == to {
                                reached.iter_mut().zip(source).for_each(|(a, b)| *a |= b);
                            } else {
                                // The shuffle reads in an order that the CPU cannot foresee.
                                source.iter().step_by(4).for_each(|block| prefetch(block));
                                self.shuffles[usize::from(from) * tiles + usize::from(to)]
                                    .get_or_init(|| Shuffle::new(tiles, edge.jump))
                                    .merge(crew.simd, source, &mut reached);
                            }
                        }
                        if *fresh {
                            let new = absorb(&mut reached, seen, mark.then_some(marks));
                            *fresh = new != 0;
                            count += new;
                        }
                    }
                },
            );
            found.fetch_add(count, Relaxed);
            if (crew.should_stop)() { Break(()) } else { Continue(()) }
        });
        if flow.is_break() { Err(Halt::Stopped) } else { Ok(found.into_inner()) }
    }

    pub(crate) fn into_marks(self) -> Marks {
        let sides = self.sides.map(|side| side.marks);
        Marks { blocks: row_blocks(self.tiles), places: self.places, sides }
    }
}

/// Moves `reached` into `seen`, and what is new of it into `marks`. Returns how much was new.
#[inline(always)]
fn absorb(reached: &mut [Block], seen: &mut [Block], marks: Option<&mut [Block]>) -> u64 {
    let reached: &mut [u64] = bytemuck::cast_slice_mut(reached);
    let mut count = 0;
    for (reached, seen) in reached.iter_mut().zip(bytemuck::cast_slice_mut::<_, u64>(seen)) {
        *reached &= !*seen;
        *seen |= *reached;
        count += u64::from(reached.count_ones());
    }
    if let Some(marks) = marks.filter(|_| count != 0) {
        let marks = bytemuck::cast_slice_mut::<_, u64>(marks);
        marks.iter_mut().zip(&*reached).for_each(|(mark, new)| *mark |= new);
    }
    reached.fill(0);
    count
}

fn blocks_mut(pages: &mut Pages) -> &mut [Block] {
    bytemuck::cast_slice_mut(pages)
}

impl Marks {
    pub(crate) fn row(&self, row: usize) -> &[Block] {
        let (side, number) = self.places[row];
        let blocks: &[Block] = bytemuck::cast_slice(&self.sides[usize::from(side)]);
        &blocks[number as usize * self.blocks..][..self.blocks]
    }
}
