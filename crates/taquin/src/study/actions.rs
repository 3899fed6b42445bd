//! The slides that a search tries at a node, worked out once for each cell of the gap.

use crate::board::{Move, Size};

/// The gap goes up, left, right and down, so the tile that moves comes in reading order.
const SUCCESSOR_ORDER: [Move; 4] = [Move::Down, Move::Right, Move::Left, Move::Up];

/// A legal slide, and the cell of the tile that makes it.
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub(super) slide: Move,
    pub(super) source: u16,
}

/// By the gap's cell and the slide that led there, the actions and their number. The fifth entry of
/// a cell is for a root, to which no slide led.
pub(super) struct Actions(Vec<[([Action; 4], u8); 5]>);

impl Actions {
    pub(super) fn new(size: Size) -> Self {
        let list = |gap: usize, last: Option<Move>| {
            let (mut actions, mut count) = ([Action { slide: Move::Up, source: 0 }; 4], 0);
            for slide in SUCCESSOR_ORDER.into_iter().filter(|slide| Some(slide.opposite()) != last)
            {
                if let Some(source) = size.source(gap, slide) {
                    actions[usize::from(count)] = Action { slide, source: source as u16 };
                    count += 1;
                }
            }
            (actions, count)
        };
        let on_cell = |gap| std::array::from_fn(|last| list(gap, Move::ALL.get(last).copied()));
        Self((0..size.cells()).map(on_cell).collect())
    }

    /// Every legal slide but the one that would undo `last`.
    #[inline(always)]
    pub(super) fn after(&self, gap: usize, last: Option<Move>) -> &[Action] {
        let (actions, count) = &self.0[gap][last.map_or(Move::ALL.len(), |slide| slide as usize)];
        &actions[..usize::from(*count)]
    }
}
