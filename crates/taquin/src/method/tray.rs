//! A board on its way through the method: what is finished, what comes next, and which way to go.

use super::carry::{Area, carry};
use super::pair;
use super::point::{Point, Ways, at};
use crate::board::{Board, Move, Size};

/// A board gets a level of foresight for each of these that its cells do not exceed. Each level
/// multiplies the time by the number of choices in a solution.
const FORESIGHT_CELLS: [usize; 2] = [100, 16];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Tile(Point),
    RowEnd(i32),
    Column(i32),
    Corner,
}

/// Tiles are known by their homes, and the gap's home is the last cell.
#[derive(Clone)]
pub(crate) struct Tray {
    rows: i32,
    columns: i32,
    /// By cell, the home of what is there; and by home, where that is.
    homes: Vec<Point>,
    places: Vec<Point>,
    /// All before this is finished. In the last two rows it counts columns.
    cursor: Point,
}

impl Tray {
    /// `board` can reach `aim`, which has its gap last and at least two rows and columns.
    pub(super) fn new(board: &Board, aim: &Board) -> Self {
        let homes: Vec<u16> = board.homes(aim).map(|home| home as u16).collect();
        Self::from_homes(board.size(), &homes)
    }

    /// The same, from the home of what is on each cell.
    pub(crate) fn from_homes(size: Size, homes: &[u16]) -> Self {
        let point = |cell| {
            let (row, column) = size.locate(cell);
            at(row as i32, column as i32)
        };
        let mut places = vec![at(0, 0); homes.len()];
        homes.iter().enumerate().for_each(|(cell, &home)| places[usize::from(home)] = point(cell));
        let homes = homes.iter().map(|&home| point(home.into())).collect();
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        Self { rows, columns, homes, places, cursor: at(0, 0) }
    }

    /// The rows and the columns.
    pub(crate) fn end(&self) -> Point {
        at(self.rows, self.columns)
    }

    /// The homes of what is on a cell and on those after it.
    pub(crate) fn homes_from(&self, point: Point) -> &[Point] {
        &self.homes[self.index(point)..]
    }

    pub(super) fn index(&self, point: Point) -> usize {
        (point.row * self.columns + point.column) as usize
    }

    pub(crate) fn place(&self, home: Point) -> Point {
        self.places[self.index(home)]
    }

    pub(crate) fn gap(&self) -> Point {
        self.places[self.places.len() - 1]
    }

    /// The rows that are finished, and then the columns of the last two rows.
    pub(super) fn finished(&self) -> (usize, usize) {
        let columns = if self.cursor.row == self.rows - 2 { self.cursor.column } else { 0 };
        (self.cursor.row as usize, columns as usize)
    }

    /// The homes that a task fills.
    pub(super) fn targets(&self, task: Task) -> impl Iterator<Item = Point> + use<> {
        let (top, left) = (self.rows - 2, self.columns - 2);
        let (points, count) = match task {
            Task::Tile(home) => ([home; 3], 1),
            Task::RowEnd(row) => ([at(row, left), at(row, left + 1), at(0, 0)], 2),
            Task::Column(column) => ([at(top, column), at(top + 1, column), at(0, 0)], 2),
            Task::Corner => ([at(top, left), at(top, left + 1), at(top + 1, left)], 3),
        };
        points.into_iter().take(count)
    }

    /// The first task that is not done.
    pub(super) fn task(&mut self) -> Option<Task> {
        loop {
            let Point { row, column } = self.cursor;
            let (task, next) = match (row < self.rows - 2, column < self.columns - 2) {
                (true, true) => (Task::Tile(self.cursor), Some(at(row, column + 1))),
                (true, false) => (Task::RowEnd(row), Some(at(row + 1, 0))),
                (false, true) => (Task::Column(column), Some(at(row, column + 1))),
                (false, false) => (Task::Corner, None),
            };
            if self.targets(task).any(|home| self.place(home) != home) {
                return Some(task);
            }
            self.cursor = next?;
        }
    }

    /// Whether the second tile of a pair is ready, but the first is in the second's home, or shuts
    /// the gap in there.
    pub(super) fn is_trapped(&self, task: Task) -> bool {
        let outwards = match task {
            Task::RowEnd(_) => Move::Down,
            Task::Column(_) => Move::Right,
            Task::Tile(_) | Task::Corner => return false,
        };
        let mut homes = self.targets(task);
        homes.next().zip(homes.next()).is_some_and(|(first, second)| {
            let is_shut_in = self.gap() == second && self.place(first) == second.next(outwards);
            self.place(second) == first && (self.place(first) == second || is_shut_in)
        })
    }

    /// Moves the gap.
    pub(super) fn go(&mut self, way: Move) {
        self.put_gap(self.gap().next(way));
    }

    /// Exchanges the gap with whatever is on a cell.
    pub(crate) fn put_gap(&mut self, to: Point) {
        let cells = [self.gap(), to].map(|point| self.index(point));
        let homes = cells.map(|cell| self.index(self.homes[cell]));
        self.homes.swap(cells[0], cells[1]);
        self.places.swap(homes[0], homes[1]);
    }

    /// The ways for the gap that serve a task equally well.
    fn ways(&self, task: Task) -> Ways {
        let (rows, columns, gap) = (self.rows, self.columns, self.gap());
        let (top, left) = (rows - 2, columns - 2);
        match task {
            Task::Tile(home) => carry(
                Area { top: home.row, left: home.column, rows, columns },
                self.place(home),
                home,
                gap,
            ),
            Task::RowEnd(row) => {
                let [first, second] = [left, left + 1].map(|column| self.place(at(row, column)));
                pair::ways(Area { top: row, left, rows, columns }, [first, second, gap])
            }
            Task::Column(column) => {
                let [first, second] = [top, top + 1].map(|row| self.place(at(row, column)));
                let turned = [first, second, gap].map(|point| at(point.column, point.row - top));
                let ways =
                    pair::ways(Area { top: column, left: 0, rows: columns, columns: 2 }, turned);
                Ways::such_that(|way| ways.contains(way.transposed()))
            }
            Task::Corner => self.turn(at(top, left)),
        }
    }

    /// The shorter way round the 2×2 square whose top left is `origin`.
    fn turn(&self, origin: Point) -> Ways {
        let ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(row, column)| at(origin.row + row, origin.column + column));
        let start = ring.iter().take_while(|&&point| point != self.gap()).count();
        // The twelve arrangements form one cycle.
        let mut homes = ring.map(|point| self.homes[self.index(point)]);
        let clockwise = (start..start + 12).take_while(|place| {
            let is_done = homes == ring;
            homes.swap(place % 4, (place + 1) % 4);
            !is_done
        });
        let next = ring[(start + if clockwise.count() <= 6 { 1 } else { 3 }) % 4];
        Ways::such_that(|way| self.gap().next(way) == next)
    }

    /// What a move of the gap adds to the work on the tile that it shifts. Steps along the longer leg
    /// of a tile's way cost the most.
    fn harm(&self, way: Move) -> i32 {
        let (from, to) = (self.gap().next(way), self.gap());
        let home = self.homes[self.index(from)];
        let work = |point: Point| {
            let (rows, columns) = point.apart(home);
            3 * rows.max(columns) + rows.min(columns)
        };
        work(to) - work(from)
    }

    /// The way for the gap to go. It depends on the board alone.
    pub(super) fn choose(&self, task: Task) -> Move {
        let foresight = FORESIGHT_CELLS.iter().filter(|&&cells| self.homes.len() <= cells).count();
        self.choose_with(task, foresight)
    }

    /// Plays each choice out to the end, choosing with one level less of foresight on the way.
    /// With none, it takes the way that does the least harm.
    pub(super) fn choose_with(&self, task: Task, foresight: usize) -> Move {
        let slides_after = |way, foresight| {
            let (mut tray, mut slides) = (self.clone(), 0);
            tray.go(way);
            while let Some(task) = tray.task() {
                tray.go(tray.choose_with(task, foresight));
                slides += 1;
            }
            slides
        };
        let merit = |&way: &Move| {
            (foresight.checked_sub(1).map(|less| slides_after(way, less)), self.harm(way))
        };
        let ways = self.ways(task);
        let way = if ways.is_choice() { ways.iter().min_by_key(merit) } else { ways.iter().next() };
        way.expect("an unfinished task has a way on")
    }
}
