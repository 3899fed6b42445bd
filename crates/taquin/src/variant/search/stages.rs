//! Solves a puzzle in stages, as a person would: bring a few tiles home whatever that does to the
//! others, and then leave them alone.
//!
//! Long corridors defeat a beam over the whole puzzle, which will not move many right tiles in order
//! to mend a few wrong ones. In a stage, the tiles of later stages are all alike and cost nothing.

use itertools::Itertools;

use super::beam::{HEAVY_STRAIN, QuickBeam};
use crate::limits::Limit;
use crate::variant::blocks::{components, obstacle};
use crate::variant::construct::{Plan, solution};
use crate::variant::room::{GAP, Room, UNNAMED, follow};

/// A stage has at least this many tiles, which gave the shortest solutions on generated mazes.
const STAGE_TILES: usize = 8;

/// A stage that the beam fails at would take hundreds of slides, so a wider one tries again. Up to
/// this many cells it has PDBs of three tiles, which see their order round a ring, and take about as
/// long to build as that beam takes.
const RETRY_WIDTH_FACTOR: usize = 3;
const MAX_CELLS_FOR_TRIPLES: usize = 25;

/// A path to the goal. Where identical tiles leave a stage with the wrong parity, there is none.
pub(super) fn solve(
    room: &Room,
    gap_end: usize,
    beam: &QuickBeam,
    nodes: &mut u64,
) -> Result<Option<Vec<usize>>, Limit> {
    let Plan { goal, way_back, groups } = Plan::new(room, &components(room), gap_end);
    let (mut kinds, mut path) = (room.start.clone(), vec![room.gap()]);
    let (mut open, mut due) = (Vec::from_iter(0..room.cells.len()), Vec::new());
    for group in groups {
        due.extend(group);
        let left = open.len() - 1 - due.len();
        if left > 0 && (due.len() < STAGE_TILES || left < STAGE_TILES) {
            continue;
        }
        let Some(part) =
            solve_stage(&stage(room, [&kinds, &goal], &open, &due, left == 0), beam, nodes)?
        else {
            return Ok(None);
        };
        let part = part.into_iter().map(|cell| open[cell]).collect_vec();
        follow(&mut kinds, &part);
        path.extend(&part[1..]);
        open.retain(|cell| !due.contains(cell));
        due.clear();
    }
    path.extend(&way_back[1..]);
    room.end_at_goal(&mut path);
    Ok(Some(path))
}

/// The puzzle of finishing the `due` ones among the `open` cells.
fn stage(
    room: &Room,
    [kinds, goal]: [&[usize]; 2],
    open: &[usize],
    due: &[usize],
    is_last: bool,
) -> Room {
    // Cells that the goal leaves open must not take the tiles of later stages, or the gap. So the
    // tiles that it does not name get a kind of their own.
    let own_kind = |&kind: &usize| if kind == UNNAMED { room.kinds } else { kind };
    let [kinds, goal] = [kinds, goal].map(|kinds| kinds.iter().map(own_kind).collect_vec());
    let wanted = due.iter().map(|&cell| goal[cell]).collect_vec();
    let goal =
        open.iter().map(|cell| if is_last || due.contains(cell) { goal[*cell] } else { UNNAMED });
    // Of identical tiles, it takes the first that it needs.
    let mut needed = wanted.into_iter().counts();
    let start = open.iter().map(|&cell| match needed.get_mut(&kinds[cell]) {
        Some(count @ 1..) => {
            *count -= 1;
            kinds[cell]
        }
        _ if kinds[cell] == GAP => GAP,
        _ => UNNAMED,
    });
    Room::new(
        room.size,
        open.iter().map(|&cell| room.cells[cell]).collect(),
        start.collect(),
        goal.collect(),
    )
}

fn solve_stage(
    stage: &Room,
    beam: &QuickBeam,
    nodes: &mut u64,
) -> Result<Option<Vec<usize>>, Limit> {
    let components = components(stage);
    let gap_ends = stage
        .gap_ends()
        .into_iter()
        .filter(|&end| obstacle(stage, &components, end).is_none())
        .collect_vec();
    let Some(&gap_end) = gap_ends.first() else { return Ok(None) };
    let path = solution(stage, &components, gap_end, (beam.memory, beam.budget))?;
    if path.len() == 1 {
        return Ok(Some(path));
    }
    let tiles = if stage.cells.len() <= MAX_CELLS_FOR_TRIPLES { 3 } else { beam.tiles };
    for beam in [
        *beam,
        QuickBeam {
            width: RETRY_WIDTH_FACTOR * beam.width,
            tiles,
            strain_weight: HEAVY_STRAIN,
            ..*beam
        },
    ] {
        if let Some(shorter) = beam.shorter(stage, &gap_ends, path.len() - 1, nodes)? {
            return Ok(Some(shorter));
        }
        if path.len() <= stage.cells.len() {
            break;
        }
    }
    Ok(Some(path))
}
