//! What one slide of a step is for, which is worked out from the slides that follow it.

use super::claim::{Claim, Landmark, Place};
use super::step::{Instruction, Scene, Step, StepKind};
use super::trick::trap;

impl Step {
    /// The instruction that one of its slides belongs to. `index` counts from 0.
    pub fn instruction(&self, index: usize) -> Option<&Instruction> {
        let mut end = 0;
        self.instructions.iter().find(|instruction| {
            end += instruction.slides;
            index < end
        })
    }

    /// What one of its slides is for, in a short sentence. `index` counts from 0.
    pub fn reason(&self, index: usize) -> Option<String> {
        let words = self.purpose(index)?.to_string();
        Some(self.labels.as_ref().map(|puzzle| puzzle.relabel(&words)).unwrap_or(words))
    }

    pub(super) fn purpose(&self, index: usize) -> Option<Claim> {
        let (mut scene, slide) = (self.scene.clone(), *self.moves.get(index)?);
        self.moves[..index].iter().for_each(|&earlier| _ = scene.slide(earlier));
        let before = scene.clone();
        let Some(moved) = scene.slide(slide) else {
            let mut later = self.moves[index + 1..].iter().enumerate();
            return later.find_map(|(more, &slide)| {
                Some(Claim::Opens { tile: self.tiles[scene.slide(slide)?], slide, more })
            });
        };
        if self.kind == StepKind::Corner && index + 1 < self.moves.len() {
            let (tiles, is_clockwise) = self.corner();
            return Some(Claim::Turns { tiles, is_clockwise });
        }
        let (tile, aim) = (self.tiles[moved], self.aim(index, moved));
        let asked = self.instruction(index).map(|instruction| &instruction.claims[0]);
        let is_extra = matches!(asked, Some(&Claim::Bring { tile: other, .. }) if other != tile);
        Some(match scene.trick {
            Some(trick) if self.is_detour(index, moved, &before) => {
                let is_trapped = trap(trick.line, trick.start, before.pair_state()).is_some();
                Claim::MakesRoom { tile, other: self.tiles[1 - moved], is_trapped }
            }
            _ if scene.cells[moved] == aim.cell => Claim::Arrives { tile, at: aim, is_extra },
            _ => Claim::Nearer { tile, to: aim, is_extra },
        })
    }

    /// Where the step's tile number `moved` is bound for, at the slide with this `index`. The tiles
    /// of a pair are bound for the ready state until the last instruction slides them home.
    fn aim(&self, index: usize, moved: usize) -> Place {
        let claim = self.instruction(index).map(|instruction| &instruction.claims[0]);
        match (self.scene.trick, claim) {
            (None, _) | (_, None | Some(Claim::Slide(_))) => self.scene.targets[moved],
            // The second tile is ready and keeps still, so only the first can have moved.
            (_, Some(&Claim::Bring { to, .. })) if matches!(to.name, Landmark::Beside(..)) => to,
            (Some(trick), _) if moved == 0 => trick.next_to_start(),
            (Some(trick), _) => trick.second_ready(),
        }
    }

    /// Whether a tile of a pair goes farther from its aim, with this slide or with a later one that
    /// has the same aim. Calling such a slide progress would puzzle whoever sees it undone.
    fn is_detour(&self, index: usize, moved: usize, before: &Scene) -> bool {
        let (mut scene, aim) = (before.clone(), self.aim(index, moved).cell);
        let mut later = (index..self.moves.len()).take_while(|&at| self.aim(at, moved).cell == aim);
        later.any(|at| {
            let distance = scene.cells[moved].distance(aim);
            scene.slide(self.moves[at]);
            scene.cells[moved].distance(aim) > distance
        })
    }
}
