//! The textbook IDA* beside a loop that is written for 4×4 and the Manhattan distance alone.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use taquin::study::{Algorithm, Search};
use taquin::{Options, Reader, Size, Solver};

/// Boards that need more nodes than this are left out.
const MAX_NODES: u64 = 30_000_000;

const NO_CELL: u8 = u8::MAX;

/// Korf's program: tables of neighbours and distances, and one board that is changed in place.
struct Dedicated {
    cells: [u8; 16],
    /// By cell: up, left, right and down, where those exist, and then [`NO_CELL`].
    neighbours: [[u8; 5]; 16],
    /// By tile and cell.
    distances: [[u8; 16]; 16],
    generated: u64,
}

impl Dedicated {
    /// The shortest length, and the nodes generated.
    fn solve(cells: &[u16]) -> (usize, u64) {
        let distance =
            |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        let neighbours = std::array::from_fn(|cell| {
            let mut next = (0..16).filter(|&other| distance(cell, other) == 1);
            [(); 5].map(|()| next.next().map_or(NO_CELL, |other| other as u8))
        });
        let distances = std::array::from_fn(|tile| {
            std::array::from_fn(|cell| distance((tile + 15) % 16, cell))
        });
        let cells: [u8; 16] = std::array::from_fn(|cell| cells[cell] as u8);
        let mut search = Self { cells, neighbours, distances, generated: 0 };
        let gap = cells.iter().take_while(|&&tile| tile != 0).count();
        let tiles = (0..16).filter(|&cell| cell != gap);
        let h: u8 = tiles.map(|cell| distances[usize::from(cells[cell])][cell]).sum();
        let mut threshold = h;
        while h != 0 && !search.visit(gap as u8, NO_CELL, h, threshold) {
            threshold += 2;
        }
        (threshold.into(), search.generated)
    }

    fn visit(&mut self, gap: u8, last_gap: u8, h: u8, slides_left: u8) -> bool {
        let here = usize::from(gap % 16);
        for next in self.neighbours[here].into_iter().take_while(|&next| next != NO_CELL) {
            if next == last_gap {
                continue;
            }
            self.generated += 1;
            let there = usize::from(next % 16);
            let tile = self.cells[there];
            let distances = &self.distances[usize::from(tile % 16)];
            let h = h + distances[here] - distances[there];
            if h < slides_left {
                self.cells[here] = tile;
                if h == 0 || self.visit(next, gap, h, slides_left - 1) {
                    return true;
                }
                self.cells[there] = tile;
            }
        }
        false
    }
}

/// The file has boards with the gap last in their goal, in any form that the command reads.
pub fn report(file: &Path) -> Result<()> {
    let (solver, options) = (Solver::new(), Options::new().node_limit(MAX_NODES));
    let (mut ours, mut theirs, mut nodes, mut boards) = (Duration::ZERO, Duration::ZERO, 0, 0);
    for board in Reader::new(File::open(file)?).with_size(Size::new(4, 4)?) {
        let board = board?;
        let result = solver.search(&board, &Search::new(Algorithm::IdaStar), &options)?;
        let Some(length) = result.length() else { continue };
        let start = Instant::now();
        ensure!(
            Dedicated::solve(board.cells()) == (length, result.generated),
            "they differ on {board}"
        );
        (ours, theirs) = (ours + result.time, theirs + start.elapsed());
        (nodes, boards) = (nodes + result.generated, boards + 1);
    }
    let [ours, theirs] = [ours, theirs].map(|time| time.as_secs_f64() * 1e9 / nodes as f64);
    println!(
        "{boards} boards: {ours:.1} ns a node, {:.2} times the loop's {theirs:.1}",
        ours / theirs
    );
    Ok(())
}
