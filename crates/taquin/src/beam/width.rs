//! Sets a beam's width, level by level, so that it ends on time.
//!
//! The width is the time that is left for each level, divided by a moving average of the time that
//! a node takes.

use std::ops::Range;

use super::BeamSearch;
use crate::platform::Instant;

/// A hopeful guess at the seconds for a node on one thread, until they have been measured.
const GUESSED_SECONDS: f64 = 120e-9;

/// The guess weighs as much as this many measured nodes, so it soon gives way.
const GUESSED_NODES: f64 = 1_000.0;

/// The weight that a measurement keeps at each later level. More would be steadier, but slower to
/// follow a change in the machine's load.
const DECAY: f64 = 0.8;

/// A search counts as capped if the cap set more than this share of its levels. The others allow
/// for the last levels, and for noise in the clock.
const CAPPED_SHARE: f64 = 0.75;

#[derive(Clone)]
pub(super) struct WidthControl {
    until: Instant,
    threads: usize,
    widths: Range<usize>,
    /// When the last level ended.
    since: Instant,
    /// The time and the nodes of recent levels, as decaying sums.
    seconds: f64,
    nodes: f64,
    /// How many widths have been chosen, and how many of them were capped.
    chosen: usize,
    capped: usize,
    /// Whether a limit has been met, after which every width is the least.
    is_late: bool,
    /// Whether no width has made a beam drop a board.
    pub(super) is_exhaustive: bool,
}

impl WidthControl {
    pub(super) fn new(job: &BeamSearch) -> Self {
        let (until, threads, since) = (job.until, job.cores.total(), Instant::now());
        Self {
            until,
            threads,
            widths: 0..0,
            since,
            seconds: 0.0,
            nodes: 0.0,
            chosen: 0,
            capped: 0,
            is_late: false,
            is_exhaustive: false,
        }
    }

    /// Starts to measure a new kind of search. Its width stays between the ends of `widths`, and
    /// the lower end wins if they cross.
    pub(super) fn begin(&mut self, widths: Range<usize>) {
        (self.widths, self.since) = (widths, Instant::now());
        self.seconds = GUESSED_NODES * GUESSED_SECONDS / self.threads as f64;
        self.nodes = GUESSED_NODES;
    }

    /// Records that the time since the last call went into expanding this many nodes.
    pub(super) fn record(&mut self, nodes: usize) {
        let now = Instant::now();
        self.seconds = DECAY * self.seconds + (now - self.since).as_secs_f64();
        self.nodes = DECAY * self.nodes + nodes as f64;
        self.since = now;
    }

    /// Reports nodes to the job, and returns whether the search may go on, if only in haste.
    pub(super) fn poll(&mut self, job: &BeamSearch, nodes: u64) -> bool {
        self.is_late = self.is_late || !(job.poll)(nodes);
        !self.is_late || (job.may_finish)()
    }

    /// The time that was left when the last level ended.
    pub(super) fn seconds_left(&self) -> f64 {
        if self.is_late {
            0.0
        } else {
            self.until.saturating_duration_since(self.since).as_secs_f64()
        }
    }

    /// The width at which this many more levels take the time that is left.
    pub(super) fn width(&mut self, levels_left: usize) -> usize {
        let level_seconds = self.seconds_left() / levels_left.max(1) as f64;
        let width = (level_seconds * self.nodes / self.seconds) as usize;
        self.chosen += 1;
        self.capped += usize::from(width > self.widths.end);
        width.min(self.widths.end).max(self.widths.start)
    }

    /// Whether the cap, rather than the time, has set most widths.
    pub(super) fn is_width_capped(&self) -> bool {
        self.capped as f64 > CAPPED_SHARE * self.chosen as f64
    }
}
