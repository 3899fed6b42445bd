//! Runs one beam search after another on a board, each for a shorter solution than the last.

use std::sync::OnceLock;
use std::time::Duration;

use crate::beam::BeamSearch;
use crate::board::{Board, Move, simplify};
use crate::engine::Target;
use crate::limits::SearchBudget;
use crate::platform::Instant;

/// How long past a limit the first solution may take to finish, and how long a later one. The
/// first is worth a wait that a person hardly notices, and a later one only the end of a level or two.
const FIRST_GRACE: Duration = Duration::from_millis(250);
const LATER_GRACE: Duration = Duration::from_millis(12);

/// The most memory that a beam is given, however much there is.
const BEAM_BYTES: u64 = 4 << 30;

/// More time cannot help a beam whose width is capped. So restart k keeps the first k ÷ `RESTARTS` of
/// the best solution, and searches for the rest. After the last, the beams are exhausted.
const RESTARTS: usize = 8;

/// The beam searches for one board.
pub(super) struct Beams<'a> {
    target: &'a Target<'a>,
    budget: SearchBudget<'a>,
    /// How many have had their width capped, and whether the latest has.
    restarts: usize,
    was_width_capped: bool,
    /// Whether one has had room for every board.
    was_exhaustive: bool,
}

impl<'a> Beams<'a> {
    pub(super) fn new(target: &'a Target<'a>, budget: SearchBudget<'a>) -> Self {
        Self { target, budget, restarts: 0, was_width_capped: false, was_exhaustive: false }
    }

    pub(super) fn was_width_capped(&self) -> bool {
        self.was_width_capped
    }

    /// Whether no further beam would find anything new.
    pub(super) fn are_exhausted(&self) -> bool {
        self.was_exhaustive || self.restarts >= RESTARTS
    }

    /// Looks for a solution of a solvable board that is shorter than `best`, for some time. Without
    /// `best` it finds one whatever the limits, unless the board is huge. For `poll`, see [`BeamSearch::poll`].
    pub(super) fn run(
        &mut self,
        board: &Board,
        best: Option<&[Move]>,
        time: Duration,
        poll: &(dyn Fn(u64) -> bool + Sync),
    ) -> Option<Vec<Move>> {
        if self.are_exhausted() || best.is_some() && !poll(0) {
            return None;
        }
        let (until, &Target { resources, ref symmetry, metric, .. }) =
            (Instant::now() + time, self.target);
        let slides = best.unwrap_or_default();
        let (kept, rest) = slides.split_at(slides.len() * self.restarts / RESTARTS);
        let mut board = board.clone();
        kept.iter().for_each(|&slide| _ = board.slide(slide));
        let claim = resources.memory.claim_up_to(BEAM_BYTES, resources.cores.available());
        let (overdue, grace) = (OnceLock::new(), best.map_or(FIRST_GRACE, |_| LATER_GRACE));
        let outcome = BeamSearch {
            layout: symmetry.layout(),
            homes: &symmetry.homes(&board),
            metric,
            upper_bound: best.map(|_| metric.length(rest)),
            until,
            // The best solution, its copy and the next one take a byte a slide each.
            memory: claim.bytes.saturating_sub(3 * slides.len() as u64),
            cores: &resources.cores,
            simd: resources.simd,
            poll,
            may_finish: &|| {
                self.budget.check(0).is_ok() || overdue.get_or_init(Instant::now).elapsed() < grace
            },
        }
        .run();
        self.was_exhaustive = outcome.is_exhaustive;
        self.was_width_capped = outcome.is_width_capped;
        self.restarts += usize::from(outcome.is_width_capped);
        let mut solution = outcome.solution?;
        let real_slides = Move::ALL.map(|slide| symmetry.real_slide(slide));
        solution.iter_mut().for_each(|slide| *slide = real_slides[*slide as usize]);
        solution.splice(..0, kept.iter().copied());
        simplify(&mut solution);
        // Where the two parts meet, a push may have been cut in two.
        best.is_none_or(|best| metric.length(&solution) < metric.length(best)).then_some(solution)
    }
}
