//! The method without words or foresight, for searches that need it to finish what they leave.

use std::cmp::Ordering;

use super::point::{Point, at};
use super::tray::{Task, Tray};
use crate::board::Move;

impl Tray {
    /// Makes a slide, and returns what it adds to the Manhattan distance.
    pub(crate) fn slide(&mut self, slide: Move) -> isize {
        let (to, from) = (self.gap(), self.gap().next(slide.opposite()));
        let home = self.homes_from(from)[0];
        self.go(slide.opposite());
        (to.distance(home) - from.distance(home)) as isize
    }

    pub(crate) fn manhattan(&self) -> usize {
        let end = self.end();
        let cells = (0..end.row).flat_map(|row| (0..end.column).map(move |column| at(row, column)));
        let tiles = cells.zip(self.homes_from(at(0, 0))).filter(|&(cell, _)| cell != self.gap());
        tiles.map(|(cell, &home)| cell.distance(home) as usize).sum()
    }

    /// The first home of the next task, and the first of them that lacks its tile. The cells before
    /// the former, in reading order, are finished, unless it is in the last two rows.
    pub(crate) fn next_home(&mut self) -> Option<(Point, Point)> {
        let task = self.task()?;
        self.targets(task).next().zip(self.targets(task).find(|&home| self.place(home) != home))
    }

    /// Does the next task. Returns what that adds to the Manhattan distance.
    pub(crate) fn do_task(&mut self, moves: &mut Vec<Move>) -> isize {
        let (task, mut change) = (self.task(), 0);
        while let Some(task) = self.task().filter(|&next| Some(next) == task) {
            let slide = self.choose_with(task, 0).opposite();
            change += self.slide(slide);
            moves.push(slide);
        }
        change
    }

    /// Does tasks for as long as `go_on` agrees. Returns whether they are all done.
    pub(crate) fn finish(&mut self, moves: &mut Vec<Move>, go_on: &dyn Fn() -> bool) -> bool {
        while let Some(task) = self.task().filter(|_| go_on()) {
            if let Task::Tile(home) = task {
                self.haul(home, moves);
            }
            if self.task() == Some(task) {
                self.do_task(moves);
            }
        }
        self.task().is_none()
    }

    /// Brings a tile from afar by rote, which is several times as quick as weighing each slide. It keeps the
    /// gap below the row of `home`, where nothing is finished.
    fn haul(&mut self, home: Point, moves: &mut Vec<Move>) {
        const NEAR: i32 = 6;
        let mut go = |tray: &mut Self, ways: &[Move]| {
            for &way in ways {
                tray.go(way);
                moves.push(way.opposite());
            }
        };
        let (end, tile) = (self.end(), self.place(home));
        while self.gap().distance(tile) > NEAR {
            let gap = self.gap();
            let way = match gap.row.cmp(&tile.row.max(home.row + 1)) {
                Ordering::Less => Move::Down,
                Ordering::Greater => Move::Up,
                Ordering::Equal if gap.column < tile.column => Move::Right,
                Ordering::Equal => Move::Left,
            };
            go(self, &[way]);
        }
        while self.place(home).distance(home) > NEAR {
            let (tile, gap) = (self.place(home), self.gap());
            let up = (tile.row > home.row + 1).then_some(Move::Up);
            let across = (tile.column != home.column).then_some(if tile.column < home.column {
                Move::Right
            } else {
                Move::Left
            });
            let ahead = Move::ALL.into_iter().find(|&way| gap.next(way) == tile);
            let ahead = ahead.filter(|_| gap.row.min(tile.row) > home.row);
            match ahead
                .map(|way| if way.is_vertical() { (way, across, up) } else { (way, up, across) })
            {
                Some((ahead, Some(turn), _)) => go(self, &[turn, ahead, turn.opposite()]),
                Some((ahead, None, Some(on))) if on == ahead => {
                    let side = match ahead.is_vertical() {
                        true => {
                            [Move::Right, Move::Left][usize::from(tile.column + 1 == end.column)]
                        }
                        false => [Move::Down, Move::Up][usize::from(tile.row + 1 == end.row)],
                    };
                    go(self, &[side, ahead, ahead, side.opposite(), ahead.opposite()]);
                }
                _ => {
                    let way = self.choose_with(Task::Tile(home), 0);
                    go(self, &[way]);
                }
            }
        }
    }
}
