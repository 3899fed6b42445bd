//! Holds every claim of every step against the board that it is made about.

use std::collections::HashSet;
use std::mem::discriminant;

use super::claim::Trap;
use super::*;
use crate::board::{Goal, Move, Random, Size};

/// About two lines on a phone.
const LONGEST_REASON: usize = 72;

/// A step as plain boards, with none of the method's own bookkeeping.
struct Facts<'a> {
    goal: &'a Board,
    step: &'a Step,
    /// The board before each slide, and after the last.
    boards: Vec<Board>,
    pushed: Vec<u16>,
}

fn cell_of(board: &Board, tile: u16) -> Point {
    Point::of(board.size(), board.cells().iter().position(|&own| own == tile).unwrap())
}

fn outwards(line: Line, Point { row, column }: Point, steps: i32) -> Point {
    if line == Line::Row { at(row + steps, column) } else { at(row, column + steps) }
}

impl Facts<'_> {
    fn cell(&self, tile: u16, time: usize) -> Point {
        cell_of(&self.boards[time], tile)
    }

    /// Where the step leaves a tile.
    fn last_cell(&self, tile: u16) -> Point {
        self.cell(tile, self.pushed.len())
    }

    fn end_of(&self, line: Line) -> Point {
        let (Point { row, column }, size) = (self.last_cell(self.step.tiles[0]), self.goal.size());
        match line {
            Line::Row => at(row, size.columns() as i32 - 1),
            Line::Column => at(size.rows() as i32 - 1, column),
        }
    }

    /// The cell that a place's name means to a reader, in a sentence about `tile`.
    fn meaning(&self, place: Place, tile: u16, time: usize) -> Point {
        let cell = match place.name {
            Landmark::Home => cell_of(self.goal, tile),
            Landmark::HomeOf(other) => cell_of(self.goal, other),
            Landmark::EndOf(line) => self.end_of(line),
            Landmark::Beside(other, line) => outwards(line, self.cell(other, time), 1),
            Landmark::NextToHome(line) => outwards(line, cell_of(self.goal, tile), 1),
            Landmark::TwoFromHome(line) => outwards(line, cell_of(self.goal, tile), 2),
            Landmark::Numbers => place.cell,
        };
        assert_eq!(cell, place.cell);
        cell
    }

    fn trap(&self, time: usize) -> Option<Trap> {
        let line = if self.step.kind == StepKind::RowEnd { Line::Row } else { Line::Column };
        let ([first, second], end) = ([0, 1].map(|n| self.step.tiles[n]), self.end_of(line));
        let trap = match [first, 0].map(|tile| self.cell(tile, time)) {
            [first, _] if first == end => Trap::Swapped,
            cells if cells == [outwards(line, end, 1), end] => Trap::ShutIn,
            _ => return None,
        };
        (self.cell(second, time) == self.last_cell(first)).then_some(trap)
    }

    /// Whether the slide at a time takes its tile clockwise round the last 2×2 square.
    fn is_clockwise(&self, time: usize) -> bool {
        let size = self.goal.size();
        let from = self.cell(self.pushed[time], time);
        let is_last =
            [from.row + 1 == size.rows() as i32, from.column + 1 == size.columns() as i32];
        self.step.moves[time]
            == match is_last {
                [false, false] => Move::Right,
                [false, true] => Move::Down,
                [true, true] => Move::Left,
                [true, false] => Move::Up,
            }
    }

    /// Whether a claim is true of the slides `from..to`.
    fn holds(&self, claim: &Claim, from: usize, to: usize) -> bool {
        let (pushed, moves) = (&self.pushed[from..to], &self.step.moves[from..to]);
        let is_about = |tiles: &[u16]| tiles == self.step.tiles;
        match *claim {
            Claim::Next { tile, cell } => is_about(&[tile]) && self.last_cell(tile) == cell,
            Claim::Together { tiles, line, number, is_shortcut } => {
                let [first, second] = tiles.map(|tile| self.last_cell(tile));
                let own_number = if line == Line::Row { first.row } else { first.column };
                is_about(&tiles)
                    && (second, first.distance(second), own_number)
                        == (self.end_of(line), 1, number)
                    && (!is_shortcut || self.pushed.len() <= 4)
            }
            Claim::LastThree(tiles) => self.pushed.iter().all(|tile| tiles.contains(tile)),
            Claim::OnlyGapLeft => self.boards.last() == Some(self.goal),
            Claim::Waits(tile) => self.last_cell(tile).distance(cell_of(self.goal, tile)) == 1,
            Claim::Trapped { tiles, trap, .. } => is_about(&tiles) && self.trap(from) == Some(trap),
            Claim::Bring { tile, to: place, still } => {
                self.cell(tile, to) == self.meaning(place, tile, to)
                    && still.is_none_or(|other| !pushed.contains(&other))
            }
            Claim::WalkGap { to: place, still } => {
                self.cell(0, to) == self.meaning(place, 0, to)
                    && !still.iter().any(|tile| pushed.contains(tile))
            }
            Claim::Slide(ref slides) => {
                pushed.iter().copied().zip(moves.iter().copied()).eq(slides.iter().copied())
            }
            Claim::Turn { tiles, is_clockwise } => {
                let cells = tiles.iter().chain([&0]).map(|&tile| self.last_cell(tile));
                cells.map(|cell| (cell.row, cell.column)).is_sorted()
                    && (from..to).all(|time| Some(self.is_clockwise(time)) == is_clockwise)
            }
            Claim::LastWalk { ref ways, to: place } => {
                let runs = moves.chunk_by(|a, b| a == b).map(|run| run[0].opposite());
                runs.eq(ways.iter().copied()) && self.cell(0, to) == place.cell
            }
            // It is a condition, which the step's own slides never meet.
            Claim::IfTrapped { tile, .. } => {
                tile == self.step.tiles[0] && self.trap(from).is_none()
            }
            Claim::OtherwiseSkip => panic!("it never opens an instruction"),
            Claim::Nearer { tile, to: place, .. } => {
                let distance = |time| self.cell(tile, time).distance(self.meaning(place, tile, to));
                pushed == [tile] && (1..distance(from)).contains(&distance(to))
            }
            Claim::Arrives { tile, at, .. } => {
                pushed == [tile] && self.cell(tile, to) == self.meaning(at, tile, to)
            }
            Claim::MakesRoom { tile, other, is_trapped } => {
                pushed == [tile]
                    && [tile, other].iter().all(|tile| self.pushed[to..].contains(tile))
                    && self.trap(from).is_some() == is_trapped
            }
            Claim::Opens { tile, slide, more } => {
                let walk = &self.pushed[from..to + more];
                (self.pushed[to + more], self.step.moves[to + more]) == (tile, slide)
                    && !walk.iter().any(|tile| self.step.tiles.contains(tile))
            }
            Claim::Turns { tiles, is_clockwise } => {
                is_about(&tiles) && self.is_clockwise(from) == is_clockwise
            }
        }
    }

    /// Every claim of the step, with the slides that it is about.
    fn claims(&self) -> Vec<(Claim, usize, usize)> {
        let mut claims = Vec::from_iter(self.step.summary_claims().into_iter().map(|c| (c, 0, 0)));
        let mut made = 0;
        for instruction in &self.step.instructions {
            claims.push((instruction.claims[0].clone(), made, made + instruction.slides));
            made += instruction.slides;
        }
        assert_eq!(made, self.pushed.len());
        claims.extend((0..made).map(|time| (self.step.purpose(time).unwrap(), time, time + 1)));
        claims
    }
}

#[test]
fn every_claim_is_true_of_the_board_at_its_slide() {
    let (mut random, mut kinds) = (Random::new(15), HashSet::new());
    let sizes = [(2, 2), (3, 3), (4, 4), (5, 5), (2, 5), (5, 2), (3, 5), (9, 12), (2, 14)];
    for round in 0..2_700 {
        let (rows, columns) = sizes[round % sizes.len()];
        let size = Size::new(rows, columns).unwrap();
        let last = Goal::Last.board(size).unwrap();
        let goal = if round % 2 == 0 { last } else { random.solvable_board(&last) };
        let mut board = random.solvable_board(&goal);
        if size.cells() > 100 && round > 200 {
            continue;
        }
        for step in &Vec::from_iter(Steps::new(&board, &goal)) {
            let mut facts =
                Facts { goal: &goal, step, boards: vec![board.clone()], pushed: vec![] };
            for &slide in &step.moves {
                facts.pushed.extend(board.slide(slide));
                facts.boards.push(board.clone());
            }
            for (claim, from, to) in facts.claims() {
                assert!(facts.holds(&claim, from, to), "{} to {goal}: {claim}", facts.boards[from]);
                kinds.insert(discriminant(&claim));
            }
            let reasons = (0..step.moves.len()).map(|index| step.reason(index).unwrap());
            assert!(reasons.into_iter().all(|reason| reason.len() <= LONGEST_REASON));
            if let Some(trick) = step.scene.trick
                && facts.trap(0).is_some()
            {
                let escape = trick.escape();
                assert!(step.instructions.iter().map(|i| &i.claims[0]).take(3).eq(&escape));
            }
        }
    }
    assert_eq!(kinds.len(), 17, "some kind of claim is never made");
}
