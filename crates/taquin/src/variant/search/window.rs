//! Shortens a solution a stretch at a time. The positions at the two ends of a stretch are a small
//! puzzle of their own, on the cells in and around it, and a narrow beam often solves that better.

use itertools::Itertools;

use super::beam::QuickBeam;
use crate::limits::Limit;
use crate::variant::room::{GAP, Room, follow};

/// A stretch ends before it has more cells than this, so that its PDBs are quick to build.
const MAX_STRETCH_CELLS: usize = 36;

/// The slides in the stretches of the first pass. Each begins in the middle of the last.
const FIRST_SLIDES: usize = 50;

/// A width at which a stretch's beam takes about as long as building its PDBs.
pub(super) const FIRST_WIDTH: usize = 150;

/// After this many passes the beam is half a million wide, and more would gain little.
pub(super) const MAX_PASSES: usize = 20;

pub(super) struct Pass<'a> {
    room: &'a Room,
    slides: usize,
    beam: QuickBeam<'a>,
}

impl<'a> Pass<'a> {
    pub(super) fn first(room: &'a Room, beam: QuickBeam<'a>) -> Self {
        Self { room, slides: FIRST_SLIDES, beam }
    }

    /// Makes passes until `count` of them have gained under a tenth. After each of those, the
    /// stretches are a fifth longer and the beam is half as wide again.
    pub(super) fn repeat(
        &mut self,
        count: usize,
        path: &mut Vec<usize>,
        nodes: &mut u64,
    ) -> Result<(), Limit> {
        for _ in 0..count {
            loop {
                let before = path.len();
                self.run(path, nodes)?;
                if 10 * path.len() > 9 * before {
                    break;
                }
            }
            self.slides += self.slides / 5;
            self.beam.width += self.beam.width / 2;
        }
        Ok(())
    }

    /// Goes along a path once, and adds the nodes that it generates to `nodes`.
    fn run(&self, path: &mut Vec<usize>, nodes: &mut u64) -> Result<(), Limit> {
        let (mut kinds, mut start) = (self.room.start.clone(), 0);
        loop {
            self.beam.budget.check(*nodes)?;
            let stretch = self.stretch(&path[start..]);
            let (mut end, is_last) = (start + stretch.len(), start + stretch.len() == path.len());
            if let Some(shorter) = self.shorten(&kinds, stretch, nodes)? {
                let old = start..std::mem::replace(&mut end, start + shorter.len());
                path.splice(old, shorter);
            }
            if is_last {
                return Ok(());
            }
            let middle = (start + end) / 2;
            follow(&mut kinds, &path[start..=middle]);
            start = middle;
        }
    }

    fn stretch<'p>(&self, rest: &'p [usize]) -> &'p [usize] {
        let rest = &rest[..rest.len().min(self.slides + 1)];
        let one_too_many =
            rest.iter().enumerate().unique_by(|&(_, cell)| cell).nth(MAX_STRETCH_CELLS);
        &rest[..one_too_many.map_or(rest.len(), |(index, _)| index)]
    }

    /// A shorter path with the effect that a stretch has on some `kinds`.
    fn shorten(
        &self,
        kinds: &[usize],
        stretch: &[usize],
        nodes: &mut u64,
    ) -> Result<Option<Vec<usize>>, Limit> {
        let around = stretch.iter().flat_map(|&cell| &self.room.neighbours[cell]);
        let cells = stretch
            .iter()
            .chain(around)
            .copied()
            .unique()
            .take(MAX_STRETCH_CELLS)
            .sorted()
            .collect_vec();
        let start = cells.iter().map(|&cell| kinds[cell]).collect_vec();
        let mut goal = start.clone();
        follow(&mut goal, &stretch.iter().flat_map(|cell| cells.binary_search(cell)).collect_vec());
        let Some(gap_end) = goal.iter().position(|&kind| kind == GAP).filter(|_| goal != start)
        else {
            return Ok(Some(stretch[..1].into()));
        };
        let room = Room::new(
            self.room.size,
            cells.iter().map(|&cell| self.room.cells[cell]).collect(),
            start,
            goal,
        );
        let path = self.beam.shorter(&room, &[gap_end], stretch.len() - 1, nodes)?;
        Ok(path.map(|path| path.into_iter().map(|cell| cells[cell]).collect()))
    }
}
