//! Shares out a span of time among beam searches. Each one's time slice is called its *turn*.

use std::time::Duration;

use super::beams::Beams;
use crate::board::Board;
use crate::platform::Instant;

/// The time for the first beam, which gives the later ones an upper bound.
pub(super) const FIRST_TURN: Duration = Duration::from_millis(4);

/// Where no proof is asked for, each of the beam's turns is this many times as long as the one
/// before. Only the widest beam sets the length, so the earlier ones should cost little.
const ANYTIME_GROWTH: u32 = 8;

/// For the same reason, no turn but the last takes more than the time left divided by this.
const TURNS_IN_TIME_LEFT: u32 = 12;

/// Once the time left is less than this many times the previous turn, the next turn takes all of it.
const LAST_TURN_WITHIN: u32 = 40;

/// The share of a time limit that is spent on searching. The rest is a margin for a beam that ends
/// late.
const SEARCH_SHARE: f64 = 0.98;

/// The quickest solution takes about this long for each unit of Manhattan distance and for each cell,
/// on one thread.
const SECONDS_PER_DISTANCE: f64 = 60e-9;
const SECONDS_PER_CELL: f64 = 8e-6;

/// Checking a solution takes about this long for each unit of Manhattan distance.
const REPLAY_SECONDS_PER_DISTANCE: f64 = 30e-9;

/// Shares out a span of time among beams, so that there is soon a solution, and the last beam has
/// nearly all the time.
pub(super) struct AnytimeTurns {
    start: Instant,
    time: Duration,
    /// The time that the narrowest beam takes.
    narrowest: Duration,
    previous: Duration,
}

impl AnytimeTurns {
    pub(super) fn new(board: &Board, goal: &Board, time: Duration) -> Self {
        let (start, distance) = (Instant::now(), board.manhattan(goal) as f64);
        // Cells that are at home already take no time.
        let cells = distance.min(board.size().cells() as f64);
        let narrowest =
            Duration::from_secs_f64(SECONDS_PER_DISTANCE * distance + SECONDS_PER_CELL * cells);
        let replay = Duration::from_secs_f64(REPLAY_SECONDS_PER_DISTANCE * distance);
        let time = time.mul_f64(SEARCH_SHARE).saturating_sub(replay);
        Self { start, time, narrowest, previous: Duration::ZERO }
    }

    pub(super) fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.start.elapsed())
    }

    pub(super) fn previous(&self) -> Duration {
        self.previous
    }

    /// The time for the first beam. Where a narrow one would take much of the time, it gets all.
    pub(super) fn first(&mut self) -> Duration {
        let is_only = TURNS_IN_TIME_LEFT * self.narrowest > self.time;
        let turn =
            if is_only { self.time_left() } else { FIRST_TURN.min(self.time / TURNS_IN_TIME_LEFT) };
        self.previous = turn.max(self.narrowest);
        turn
    }

    /// Whether another beam is worth running. With half the previous one's time it may still win, as it
    /// prunes by that one's solution.
    pub(super) fn has_next(&self) -> bool {
        self.time_left() > self.previous / 2
    }

    pub(super) fn next(&mut self) -> Duration {
        let left = self.time_left();
        let is_final = LAST_TURN_WITHIN * self.previous > left;
        self.previous = if is_final {
            left
        } else {
            (ANYTIME_GROWTH * self.previous).min(left / TURNS_IN_TIME_LEFT)
        };
        self.previous
    }

    /// Ends a turn. A beam whose width was capped ends early, and the time that it leaves is worth using.
    pub(super) fn end(&mut self, beams: &Beams) {
        if beams.was_width_capped() {
            self.previous = self.previous.min(self.time_left());
        }
    }
}
