//! Puts a step into words: a summary, and instructions that each take some of its slides.

use itertools::Itertools;

use super::claim::{Claim, Landmark, Place, sentences};
use super::point::Point;
use super::step::{Instruction, Scene, Step, StepKind};
use super::trick::{Trick, trap};
use crate::board::Move;

impl Step {
    /// A step with its words. `pushed` has the tile that each slide moves, except on the last walk.
    pub(super) fn new(
        kind: StepKind,
        tiles: Vec<u16>,
        scene: Scene,
        moves: Vec<Move>,
        (finished_rows, finished_columns): (usize, usize),
        pushed: &[u16],
    ) -> Self {
        let cells = scene.targets.iter().map(|target| target.cell);
        let mut step = Self {
            kind,
            tiles,
            targets: cells.map(|cell| (cell.row as usize, cell.column as usize)).collect(),
            moves,
            text: String::new(),
            summary: String::new(),
            instructions: Vec::new(),
            finished_rows,
            finished_columns,
            scene,
            labels: None,
        };
        (step.summary, step.instructions) = (sentences(&step.summary_claims()), step.plan(pushed));
        let texts = step.instructions.iter().map(|instruction| &instruction.text);
        step.text = format!("{} {}", step.summary, texts.format(" "));
        step
    }

    pub(super) fn summary_claims(&self) -> Vec<Claim> {
        let mut claims = vec![match (self.kind, self.scene.trick) {
            (_, Some(Trick { line, tiles, start, .. })) => {
                let number = if self.kind == StepKind::RowEnd { start.row } else { start.column };
                Claim::Together { tiles, line, number, is_shortcut: self.is_shortcut() }
            }
            (StepKind::Tile, _) => {
                Claim::Next { tile: self.tiles[0], cell: self.scene.targets[0].cell }
            }
            (StepKind::Corner, _) => Claim::LastThree(self.corner().0),
            _ => Claim::OnlyGapLeft,
        }];
        let targets = self.tiles.iter().zip(&self.scene.targets);
        let waiting = targets.filter(|(_, target)| target.name != Landmark::Home);
        claims.extend(waiting.map(|(&tile, _)| Claim::Waits(tile)));
        claims.extend(self.scene.trick.and_then(|Trick { line, tiles, start, .. }| {
            Some(Claim::Trapped { tiles, line, trap: trap(line, start, self.scene.pair_state())? })
        }));
        claims
    }

    /// Whether a pair goes in without the last two slides of the trick.
    fn is_shortcut(&self) -> bool {
        let mut scene = self.scene.clone();
        let moved = Vec::from_iter(self.moves.iter().map(|&slide| scene.slide(slide)));
        !moved.ends_with(&[Some(1), Some(0)])
    }

    /// The tiles of the corner, and whether they turn clockwise. The last slide takes a tile out of
    /// the last cell, and clockwise that is along the bottom.
    pub(super) fn corner(&self) -> ([u16; 3], bool) {
        ([0, 1, 2].map(|index| self.tiles[index]), self.moves.last() == Some(&Move::Left))
    }

    fn plan(&self, pushed: &[u16]) -> Vec<Instruction> {
        let each_slide =
            || Claim::Slide(pushed.iter().copied().zip(self.moves.iter().copied()).collect());
        let only = match (self.kind, self.scene.trick) {
            (_, Some(trick)) if !self.is_shortcut() => return self.plan_of_trick(trick),
            (_, Some(_)) => each_slide(),
            (StepKind::Corner, _) if self.moves.len() == 1 => each_slide(),
            (StepKind::Tile, _) => {
                Claim::Bring { tile: self.tiles[0], to: self.scene.targets[0], still: None }
            }
            (StepKind::Corner, _) => {
                let (tiles, is_clockwise) = self.corner();
                Claim::Turn { tiles, is_clockwise: Some(is_clockwise) }
            }
            _ => {
                let ways = self.moves.iter().map(|slide| slide.opposite());
                let cell = ways.clone().fold(self.scene.gap, Point::next);
                let to = Place { cell, name: Landmark::Numbers };
                Claim::LastWalk { ways: ways.dedup().collect(), to }
            }
        };
        vec![Instruction::new(vec![only], self.moves.len())]
    }

    /// The slides move both tiles at once where that is shorter, but they reach the trick's stages
    /// in its order. So each instruction ends where its tile arrives for good.
    fn plan_of_trick(&self, trick: Trick) -> Vec<Instruction> {
        // 1. Find the state before each slide, and when each tile is ready. A name that ends in
        //    `_at` holds a time, which is the number of slides made so far.
        let (mut scene, mut states) = (self.scene.clone(), Vec::new());
        for &slide in &self.moves {
            states.push(scene.pair_state());
            scene.slide(slide);
        }
        let ready_at = states.len() - 2;
        // The number of slides after which a tile stays on one cell until the state at `until`.
        let arrival = |tile: usize, until: usize| {
            let elsewhere = |state: &[Point; 3]| state[tile] != states[until][tile];
            states[..until].iter().rposition(elsewhere).map_or(0, |last| last + 1)
        };
        let (first_ready_at, second_ready_at) = (arrival(0, ready_at), arrival(1, ready_at));

        // 2. Tell whether the slides take the lesson's way out of a trap, or the rest of that way.
        let parted_at = arrival(0, second_ready_at);
        let second_in_corner_at = arrival(1, parted_at);
        let is_trapped = trap(trick.line, trick.start, states[0]).is_some();
        let escapes = states[parted_at][..2] == [trick.far_from_start().cell, trick.end().cell]
            && (is_trapped || second_in_corner_at == 0);

        // 3. Cut the slides at those points. Instructions that are done before the first slide
        //    are left out. Later ones stay, since other slides may not do them along the way.
        let opening = match escapes {
            true => Vec::from_iter(trick.escape().into_iter().zip([
                second_in_corner_at,
                parted_at,
                second_ready_at,
            ])),
            false => vec![(trick.opening(), second_ready_at)],
        };
        let ending = trick.ending().into_iter().zip([first_ready_at, ready_at, states.len()]);
        let (mut instructions, mut made) = (Vec::new(), 0);
        for (claim, end) in opening.into_iter().chain(ending) {
            if end > 0 || made > 0 {
                instructions.push(Instruction::new(vec![claim], end.saturating_sub(made)));
                made = made.max(end);
            }
        }

        // 4. Someone who does the opening by other slides may fall into a trap.
        if !escapes && second_ready_at > 0 {
            let claims = [&[trick.warning(), Claim::OtherwiseSkip][..], &trick.escape()].concat();
            instructions.insert(1, Instruction::new(claims, 0));
        }
        instructions
    }
}
