//! Some solution of any solvable puzzle, in polynomial time and without search. It is long, and is
//! only where the searches begin.
//!
//! It follows the theorem in `blocks`: walk the gap to its place, and put each block right in turn.

mod ears;
mod mover;
mod plan;
mod three_cycles;

use itertools::Itertools;
use mover::{Limits, Mover};
pub(super) use plan::Plan;
use three_cycles::Core;

use super::blocks::{Block, rotation, swaps};
use super::room::Room;
use crate::limits::Limit;

/// A path to the goal with the gap on `gap_end`, which must be possible.
pub(super) fn solution(
    room: &Room,
    components: &[Vec<usize>],
    gap_end: usize,
    limits: Limits,
) -> Result<Vec<usize>, Limit> {
    let Plan { goal, way_back, .. } = Plan::new(room, components, gap_end);
    let (real_room, room) = (room, &Room { goal, ..room.clone() });
    let (mut mover, distances) = (Mover::new(room), room.distances(way_back[0]));
    mover.go(room.way_down(room.gap(), &distances));
    for block in components.iter().map(|cells| Block::new(room, cells, &distances)) {
        if block.cells.iter().all(|&cell| room.start[mover.tiles[cell]] == room.goal[cell]) {
            continue;
        }
        // The way back puts right whatever the way to the door has moved.
        let way_out = room.way_down(block.door, &distances);
        mover.go(way_out.iter().rev().copied());
        if block.is_ring {
            turn_ring(&mut mover, &block, limits)?;
        } else {
            sort_block(&mut mover, &block, limits)?;
        }
        mover.go(way_out);
    }
    mover.go(way_back);
    real_room.end_at_goal(&mut mover.path);
    Ok(mover.path)
}

/// Each time that the gap goes round, the tiles move on by one cell.
fn turn_ring(
    mover: &mut Mover,
    Block { door, cells, .. }: &Block,
    limits: Limits,
) -> Result<(), Limit> {
    let had = cells.iter().map(|&cell| mover.room.start[mover.tiles[cell]]).collect_vec();
    let wanted = cells.iter().map(|&cell| mover.room.goal[cell]).collect_vec();
    let (mut turns, mut ring) = (rotation(&had, &wanted).expect("it is possible"), cells.clone());
    if 2 * turns > ring.len() {
        turns = ring.len() - turns;
        ring.reverse();
    }
    ring.push(*door);
    mover.check_limits(turns * ring.len(), limits)?;
    (0..turns).for_each(|_| mover.go(ring.iter().copied()));
    Ok(())
}

fn sort_block(mover: &mut Mover, block: &Block, limits: Limits) -> Result<(), Limit> {
    let room = mover.room;
    let (core, ears) = ears::decompose(mover, block);
    let fill_ears = |mover: &mut Mover, fits: &dyn Fn(usize, usize) -> bool| {
        for ear in ears.iter().rev() {
            ear.fill(mover, fits, limits)?;
        }
        mover.walk(block.door, None);
        Ok::<(), Limit>(())
    };

    // 1. Fill the ears with the nearest tiles that fit, and so find a tile for every cell.
    let before = mover.clone();
    fill_ears(mover, &|tile, cell| room.start[tile] == room.goal[cell])?;
    let (mut chosen, had) =
        (mover.tiles.clone(), core.iter().map(|&cell| room.start[mover.tiles[cell]]).collect_vec());
    let swaps = swaps(&had, &core.iter().map(|&cell| room.goal[cell]).collect_vec());
    swaps.iter().for_each(|&[a, b]| chosen.swap(core[a], core[b]));

    // 2. If that leaves the core with the wrong parity, two identical tiles trade places.
    if swaps.len() % 2 == 1 {
        let cells = core.iter().chain(ears.iter().flat_map(|ear| &ear.cells)).copied();
        let second =
            cells.clone().duplicates_by(|&cell| room.goal[cell]).next().expect("it is possible");
        let first = cells
            .clone()
            .find(|&cell| room.goal[cell] == room.goal[second])
            .expect("it has a twin");
        chosen.swap(first, second);
        if !core.contains(&second) {
            *mover = before;
            fill_ears(mover, &|tile, cell| tile == chosen[cell])?;
        }
    }

    // 3. Sort the core.
    let home =
        |&cell: &usize| core.iter().take_while(|&&home| chosen[home] != mover.tiles[cell]).count();
    let homes = core.iter().map(home).collect();
    Core::new(mover, &core).sort(mover, homes, limits)
}
