//! Works a large board down to a corner that the learned score covers.
//!
//! 1. **Drift.** All tiles go towards home together, the furthest first. While they are far off, most
//!    slides gain a step, where carrying one tile alone takes three to five slides for each.
//! 2. **Peel.** Rows are finished from the top, then columns from the left. The next few tiles weigh
//!    the most, and those behind them come nearer on the way.
//!
//! Both go in *bouts*: a beam search in a window round the gap, of whose best line the first part is
//! played. A tile that a bout brings no nearer is left to the human method, so this always ends.
//! The constants were tuned on uniform boards from 20×20 to 40×40.

use super::level::{Beam, Leaf};
use super::pace::Pace;
use super::window::{CELLS, WEIGHT, Window, slope};
use super::{Hunt, MAX_SIDE};
use crate::board::{Move, Random, Size};
use crate::method::{Point, Tray, at};
use crate::tables::Layout;

/// Bouts are short, and gain nothing from a wider beam.
const WIDTHS: std::ops::Range<usize> = 1..30_000;

/// The part of a bout's line that is played. The rest was chosen with too little foresight.
const PLAYED: f32 = 0.7;

/// The drift ends at this mean distance, or when a slide gains less than this on average.
const NEAR: usize = 3;
const LEAST_GAIN: f32 = 0.2;

/// The steps that the drifting gap must make towards its lure, for each slide.
const SPEED: f32 = 0.4;

/// While peeling, the next tile weighs this many ordinary ones. The extra fades by these factors for each
/// row and column that a tile's home is from there.
const URGENCY: f32 = 45.0;
const FADING: [f32; 2] = [0.1, 0.4];

/// The seconds that the human method takes for each step of Manhattan distance. It is quicker than the
/// narrowest bouts, so on a huge board it takes over when only its own time is left.
const METHOD_SECONDS: f64 = 90e-9;
const HUGE_DISTANCE: usize = 50_000;

/// A board on its way through the stages.
struct Site<'a> {
    hunt: &'a Hunt<'a>,
    pace: &'a mut Pace,
    beam: Beam<CELLS>,
    tray: Tray,
    moves: Vec<Move>,
    /// The Manhattan distance.
    distance: usize,
}

/// For a goal whose gap is last.
pub(super) fn solve(hunt: &Hunt, pace: &mut Pace) -> Option<Vec<Move>> {
    let size = hunt.layout.size;
    if size.rows().max(size.columns()) <= MAX_SIDE {
        return hunt.whole(pace);
    }
    let tray = Tray::from_homes(size, hunt.homes);
    let (beam, distance) = (Beam::new(hunt.simd), tray.manhattan());
    let mut site = Site { hunt, pace, beam, tray, moves: Vec::new(), distance };
    let room = hunt.memory / Beam::<CELLS>::bytes_per_width(0);
    site.pace.begin(WIDTHS.start..WIDTHS.end.min(room as usize));
    let rows = size.rows().min(MAX_SIDE);
    let top = (size.rows() - rows) as i32;
    let is_peeled = site.drift().and_then(|()| site.peel(top)).is_some();
    let Site { mut tray, mut moves, beam, .. } = site;
    drop(beam);
    if !is_peeled {
        return tray.finish(&mut moves, hunt.may_finish).then_some(moves);
    }

    // What is left, transposed.
    let rest = Size::new(size.columns(), rows).ok()?;
    let home = |cell| {
        let (column, row) = rest.locate(cell);
        let home = tray.homes_from(at(top + row as i32, column as i32))[0];
        rest.cell(home.column as usize, (home.row - top) as usize) as u16
    };
    let homes: Vec<u16> = (0..rest.cells()).map(home).collect();
    let layout = Layout { size: rest, home: rest.cells() - 1 };
    let ending = solve(&Hunt { layout, homes: &homes, ceiling: None, ..*hunt }, pace)?;
    moves.extend(ending.into_iter().map(Move::transposed));
    Some(moves)
}

impl Site<'_> {
    /// Plays a bout, with so many cells unfinished. With `must_gain`, it plays only a line that lowers the
    /// score. Like the other methods, it returns `None` if it is time to stop.
    fn bout(&mut self, window: &Window, cells: usize, must_gain: bool) -> Option<()> {
        if self.distance > HUGE_DISTANCE && self.pace.left() < METHOD_SECONDS * self.distance as f64
        {
            return None;
        }
        // The last corner gains the most from a wide beam, so it counts for several times its slides.
        let slides = 3 * self.distance / 2 + 8 * cells + 3_000;
        let width = self.pace.width((slides as f32 / PLAYED) as usize);
        let horizon = 9 + 3 * width.ilog2() as usize / 2;
        self.beam.start(window, window.root(self.moves.last().copied()), width);
        let mut best: Option<Leaf> = None;
        while let Some(leaf) = self.beam.best() {
            if !must_gain || leaf.score < best.map_or(0, |best| best.score) {
                best = Some(leaf);
            }
            if self.beam.depth() + 1 == horizon {
                break;
            }
            self.beam.advance(window, width, Some(self.hunt.cores));
        }
        self.pace.record(width * horizon);
        let path = best.map(|leaf| self.beam.path(leaf)).unwrap_or_default();
        for &slide in path.iter().take((PLAYED * horizon as f32) as usize) {
            self.distance = self.distance.wrapping_add_signed(self.tray.slide(slide));
            self.moves.push(slide);
        }
        (self.beam.nodes < 2_000 || (self.hunt.poll)(std::mem::take(&mut self.beam.nodes)))
            .then_some(())
    }

    /// A cell on some tile's way home, so that the gap goes most often where the most tiles must pass.
    fn draw_lure(&self, random: &mut Random) -> Point {
        let (end, home) = (self.tray.end(), |point| self.tray.homes_from(point)[0]);
        let mut below = |bound: i32| random.below(bound as usize) as i32;
        let [a, b] = [(); 2].map(|()| at(below(end.row), below(end.column)));
        let from = std::cmp::max_by_key(a, b, |&point| point.distance(home(point)));
        let (to, part) = (home(from), below(256));
        at(
            from.row + (to.row - from.row) * part / 256,
            from.column + (to.column - from.column) * part / 256,
        )
    }

    /// Left to itself, the gap would stay in a patch that it has sorted. So it follows a lure, which pulls
    /// as hard as it takes to keep it moving.
    fn drift(&mut self) -> Option<()> {
        const STRENGTHS: (f32, f32) = (0.15, 20.0);
        let (mut window, mut random, end) = (Window::new(), Random::new(1), self.tray.end());
        let cells = (end.row * end.column) as usize;
        let (mut mark, mut lure, mut strength) = ((self.distance, 0), self.tray.gap(), STRENGTHS.0);
        while self.distance > NEAR * cells {
            let (gap, made) = (self.tray.gap(), self.moves.len());
            if lure.distance(gap) <= 2 {
                lure = self.draw_lure(&mut random);
            }
            let usual = WEIGHT * slope((self.distance / cells / 2) as i32 + 1);
            window
                .frame(&self.tray, at(0, 0), (lure, (strength * usual as f32) as i32), |_| WEIGHT);
            window.level();
            self.bout(&window, cells, false)?;
            let due =
                (SPEED * (self.moves.len() - made) as f32).min(lure.distance(gap) as f32 - 2.0);
            let is_slow = ((lure.distance(gap) - lure.distance(self.tray.gap())) as f32) < due;
            strength = (strength * if is_slow { 1.4 } else { 0.7 }).clamp(STRENGTHS.0, STRENGTHS.1);
            let slides = self.moves.len() - mark.1;
            if slides > 4 * cells + self.distance / 5 {
                if (mark.0 as f32 - self.distance as f32) < LEAST_GAIN * slides as f32 {
                    break;
                }
                mark = (self.distance, self.moves.len());
            }
        }
        Some(())
    }

    /// Finishes this many rows.
    fn peel(&mut self, rows: i32) -> Option<()> {
        const REACH: usize = 8;
        let extra = |rows: usize, columns: usize| {
            URGENCY * WEIGHT as f32 * FADING[0].powi(rows as i32) * FADING[1].powi(columns as i32)
        };
        let extras: [[i32; REACH + 1]; REACH + 1] =
            std::array::from_fn(|rows| std::array::from_fn(|columns| extra(rows, columns) as i32));
        let (mut window, end, mut record) = (Window::new(), self.tray.end(), None);
        while let Some((first, wanted)) =
            self.tray.next_home().filter(|(first, _)| first.row < rows)
        {
            let (place, gap) = (self.tray.place(wanted), self.tray.gap());
            // Lower is further on.
            let standing =
                (-first.row, -first.column, place.distance(wanted), place.distance(gap).max(4));
            if record.is_some_and(|record| standing >= record) {
                let made = self.moves.len();
                self.distance =
                    self.distance.wrapping_add_signed(self.tray.do_task(&mut self.moves));
                (self.hunt.poll)((self.moves.len() - made) as u64).then_some(())?;
                continue;
            }
            record = Some(standing);
            let strength = WEIGHT * if place.distance(gap) > 5 { 24 } else { 4 };
            window.frame(&self.tray, first, (place, strength), |home| {
                let (rows, columns) = home.apart(first);
                WEIGHT + extras[REACH.min(rows as usize)][REACH.min(columns as usize)]
            });
            self.bout(&window, ((end.row - first.row) * end.column - first.column) as usize, true)?;
        }
        Some(())
    }
}
