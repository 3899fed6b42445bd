//! A board on its way through the method: what is finished, what comes next, and which way to go.

use super::carry::{Area, carry};
use super::claim::{Line, Trap};
use super::pair::{self, Endings};
use super::point::{Directions, Point, at};
use super::step::StepKind;
use super::trick::trap;
use crate::board::{Layout, Move};

/// Ties between slides are broken by rollouts on a board of up to the first of these numbers of
/// cells, and by nested rollouts up to the second. Each level of nesting shortens solutions, but
/// multiplies the time by the number of ties in a solution.
const ROLLOUT_CELLS: [usize; 2] = [100, 16];

/// A step along the longer leg of a tile's way home weighs this many along the shorter, because a
/// tile that zigzags takes fewer slides than one that goes straight.
const LONG_LEG_WEIGHT: i32 = 3;

/// A subgoal of the method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Fill this home.
    Tile(Point),
    /// Fill the last two homes of this row.
    RowEnd(i32),
    /// Fill this column of the last two rows.
    Column(i32),
    /// Fill the last 2×2 square.
    Corner,
}

impl Task {
    pub(super) fn kind(self) -> StepKind {
        match self {
            Self::Tile(_) => StepKind::Tile,
            Self::RowEnd(_) => StepKind::RowEnd,
            Self::Column(_) => StepKind::Column,
            Self::Corner => StepKind::Corner,
        }
    }

    /// What it finishes, if it is about a pair.
    pub(super) fn line(self) -> Option<Line> {
        match self {
            Self::RowEnd(_) => Some(Line::Row),
            Self::Column(_) => Some(Line::Column),
            Self::Tile(_) | Self::Corner => None,
        }
    }
}

/// A board whose tiles are named by their homes in the corner goal, so the gap's home is the last
/// cell.
#[derive(Clone)]
pub(crate) struct Grid {
    rows: i32,
    columns: i32,
    /// By cell, the home of what is there.
    homes: Vec<Point>,
    /// By home, the cell that its tile is on.
    places: Vec<Point>,
    /// The cells before this, in reading order, are finished. In the last two rows, whole columns
    /// are.
    cursor: Point,
    pub(super) endings: Endings,
}

impl Grid {
    /// Takes a solvable board of at least two rows and columns, as the home of what is on each cell
    /// in a goal of this layout.
    pub(crate) fn new(Layout { size, home }: Layout, homes: impl Iterator<Item = usize>) -> Self {
        // The gap's walk to the corner moves the homes on its way back by one cell.
        let mut corner_homes: Vec<_> =
            (0..size.cells()).map(|cell| Point::of(size, cell)).collect();
        size.walk_to_corner(home).for_each(|(_, cell)| corner_homes.swap(home, cell));
        let homes: Vec<Point> = homes.map(|home| corner_homes[home]).collect();
        let mut places = corner_homes;
        for (cell, home) in homes.iter().enumerate() {
            places[size.cell(home.row as usize, home.column as usize)] = Point::of(size, cell);
        }
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        Self { rows, columns, homes, places, cursor: at(0, 0), endings: Endings::WithShortcuts }
    }

    /// The point diagonally past the last cell, which is the numbers of rows and columns.
    pub(crate) fn end(&self) -> Point {
        at(self.rows, self.columns)
    }

    /// The home of what is on a cell.
    pub(crate) fn home(&self, point: Point) -> Point {
        self.homes[self.index(point)]
    }

    /// The homes of what is on a cell and on those after it.
    pub(crate) fn homes_from(&self, point: Point) -> &[Point] {
        &self.homes[self.index(point)..]
    }

    pub(super) fn index(&self, point: Point) -> usize {
        (point.row * self.columns + point.column) as usize
    }

    /// Where the tile with this home is.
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

    pub(super) fn is_done(&self, task: Task) -> bool {
        self.targets(task).all(|home| self.place(home) == home)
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
            if !self.is_done(task) {
                return Some(task);
            }
            self.cursor = next?;
        }
    }

    /// The trap that a task's pair is in, if any.
    pub(super) fn trap(&self, task: Task) -> Option<Trap> {
        let (line, mut homes) = (task.line()?, self.targets(task));
        let [start, end] = [homes.next()?, homes.next()?];
        trap(line, start, [self.place(start), self.place(end), self.gap()])
    }

    pub(super) fn move_gap(&mut self, way: Move) {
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
    fn ways(&self, task: Task) -> Directions {
        let (rows, columns, gap) = (self.rows, self.columns, self.gap());
        let (top, left) = (rows - 2, columns - 2);
        match task {
            Task::Tile(home) => {
                let area = Area { top: home.row, left: home.column, rows, columns };
                carry(area, self.place(home), home, gap)
            }
            Task::RowEnd(row) => {
                let [first, second] = [left, left + 1].map(|column| self.place(at(row, column)));
                pair::ways(
                    Area { top: row, left, rows, columns },
                    [first, second, gap],
                    self.endings,
                )
            }
            Task::Column(column) => {
                let [first, second] = [top, top + 1].map(|row| self.place(at(row, column)));
                // The last two rows, transposed, are a board two wide whose row ends are their
                // columns.
                let turned = [first, second, gap].map(|point| at(point.column, point.row - top));
                let area = Area { top: column, left: 0, rows: columns, columns: 2 };
                let ways = pair::ways(area, turned, self.endings);
                Directions::such_that(|way| ways.contains(way.transposed()))
            }
            Task::Corner => self.turn(at(top, left)),
        }
    }

    /// The shorter way round the 2×2 square whose top left is `origin`.
    fn turn(&self, origin: Point) -> Directions {
        let ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(row, column)| at(origin.row + row, origin.column + column));
        let start = ring.iter().take_while(|&&point| point != self.gap()).count();
        // The twelve arrangements form one cycle. Count the gap's clockwise steps to the solved
        // one, and go the other way if they are more than half.
        let mut homes = ring.map(|point| self.home(point));
        let clockwise = (start..start + 12).take_while(|place| {
            let is_done = homes == ring;
            homes.swap(place % 4, (place + 1) % 4);
            !is_done
        });
        let next = ring[(start + if clockwise.count() <= 6 { 1 } else { 3 }) % 4];
        Directions::such_that(|way| self.gap().next(way) == next)
    }

    /// What a move of the gap adds to the work that is left on the tile that it shifts.
    fn side_effect(&self, way: Move) -> i32 {
        let (from, to) = (self.gap().next(way), self.gap());
        let work = |point: Point| {
            let (rows, columns) = point.apart(self.home(from));
            LONG_LEG_WEIGHT * rows.max(columns) + rows.min(columns)
        };
        work(to) - work(from)
    }

    /// The way for the gap to go. It depends on the board alone.
    ///
    /// Drills are picked by the slides that this gives with [`Endings::TrickOnly`], so a change to
    /// those changes the drills of a seed.
    pub(super) fn choose(&self, task: Task) -> Move {
        let nesting = ROLLOUT_CELLS.iter().filter(|&&cells| self.homes.len() <= cells).count();
        self.choose_with(task, nesting)
    }

    /// Breaks a tie by a rollout of each way: it plays on to the goal with one level less of
    /// `nesting`, and counts the slides. At 0, or if those tie too, it takes the way with the best
    /// side effect.
    pub(super) fn choose_with(&self, task: Task, nesting: usize) -> Move {
        let rollout = |way, nesting| {
            let (mut grid, mut slides) = (self.clone(), 0);
            grid.move_gap(way);
            while let Some(task) = grid.task() {
                grid.move_gap(grid.choose_with(task, nesting));
                slides += 1;
            }
            slides
        };
        let cost = |&way: &Move| {
            (nesting.checked_sub(1).map(|less| rollout(way, less)), self.side_effect(way))
        };
        let ways = self.ways(task);
        let way = if ways.is_choice() { ways.iter().min_by_key(cost) } else { ways.iter().next() };
        way.expect("an unfinished task has a way on")
    }
}
