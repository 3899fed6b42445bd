//! IDA* below a frozen fringe, cut into pieces that threads take in turn.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::tree::{Fringe, Prober};
use super::{Meter, Run};
use crate::machine::spawn;

/// The edges of the fringe in a piece, and the edges in a batch.
const PIECE: usize = 128;
const WIDTH: usize = 128;

struct Piece {
    edges: Range<usize>,
    /// How deep it reached at the last bound. Pieces that came close to the goal go first.
    depth: AtomicU32,
}

/// Finishes the search at `bound`, then raises it until the run ends. Returns the last bound.
pub(super) fn deepen(run: &Run, fringe: &Fringe, mut bound: u8) -> u8 {
    let cut = |edges: Range<usize>| {
        edges.clone().step_by(PIECE).map(move |start| Piece {
            edges: start..edges.end.min(start + PIECE),
            depth: fringe.depth(start).into(),
        })
    };
    let mut pieces: Vec<Piece> = cut(0..fringe.untried).collect();
    let mut later = cut(fringe.untried..fringe.len());
    loop {
        Round { run, fringe, pieces: &pieces, next: AtomicUsize::new(0), bound }.play();
        if run.is_over() || run.has_solution() {
            return bound;
        }
        bound = run.task.floor.max(bound + 2);
        pieces.extend(&mut later);
        pieces.sort_by_key(|piece| Reverse(piece.depth.load(Relaxed)));
    }
}

/// All the pieces at one bound.
struct Round<'a> {
    run: &'a Run<'a>,
    fringe: &'a Fringe<'a>,
    pieces: &'a [Piece],
    next: AtomicUsize,
    bound: u8,
}

impl Round<'_> {
    /// Returns when every piece is finished or the run is over. Helpers join whenever a core is
    /// idle, and leave when other boards need it.
    fn play(&self) {
        let cores = self.run.task.cores;
        std::thread::scope(|scope| {
            self.work(|| {
                if let Some(core) = cores.take_idle() {
                    spawn(scope, move || {
                        self.work(|| !cores.is_crowded());
                        drop(core);
                    });
                }
                true
            });
        });
    }

    /// Takes pieces for as long as `between_pieces` agrees.
    fn work(&self, mut between_pieces: impl FnMut() -> bool) {
        let mut prober = self.fringe.prober();
        let mut meter = Meter { run: self.run, uncounted: 0 };
        while let Some(piece) = self.pieces.get(self.next.fetch_add(1, Relaxed)) {
            let stay = between_pieces();
            self.search(piece, &mut prober, &mut meter);
            if !stay || self.run.is_over() {
                break;
            }
        }
    }

    fn search(&self, piece: &Piece, prober: &mut Prober, meter: &mut Meter) {
        prober.start(piece.edges.clone());
        while !self.run.is_over() {
            match prober.probe(WIDTH, self.bound) {
                0 => break,
                tried => meter.count(tried, self.bound, prober.solutions()),
            }
        }
        piece.depth.store(prober.deepest(), Relaxed);
    }
}
