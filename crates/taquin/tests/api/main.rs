//! The library through its public API.

mod cache;
mod census;
mod drill;
mod game;
mod large;
mod learner;
mod limits;
mod method;
mod moves;
mod multi;
mod proof;
mod puzzles;
mod reading;
mod reading_puzzles;
#[cfg(feature = "serde")]
mod report;
mod scramble;
mod shortest;
mod study;
mod teaching;

use taquin::{Board, Options, Size, Solver};

/// 52 slides.
const TYPICAL: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
/// 72 slides: the goal, transposed.
const HARD: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

fn solver() -> Solver {
    Solver::new().with_cache(None).with_threads(2)
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn scrambles(size: Size, seed: u64, options: &Options, count: usize) -> Vec<Board> {
    let solver = solver();
    let mut scrambler = solver.scrambler(size, seed, options).unwrap();
    (0..count).map(|_| scrambler.draw().unwrap()).collect()
}

/// Every order of 0…n−1.
fn permutations(n: u16) -> Vec<Vec<u16>> {
    let Some(last) = n.checked_sub(1) else { return vec![vec![]] };
    let insert = |rest: Vec<u16>| {
        (0..=rest.len()).map(move |at| [&rest[..at], &[last], &rest[at..]].concat())
    };
    permutations(last).into_iter().flat_map(insert).collect()
}

/// Plain forward breadth-first search, with none of the library's rules: the boards at each distance.
fn rings(start: &Board) -> impl Iterator<Item = Vec<Vec<u16>>> + use<> {
    let width = start.size().columns();
    let mut seen = std::collections::HashSet::from([start.cells().to_vec()]);
    std::iter::successors(Some(vec![start.cells().to_vec()]), move |ring| {
        let mut next = Vec::new();
        for cells in ring {
            let gap = cells.iter().position(|&tile| tile == 0).unwrap();
            let steps = |cell: usize| {
                (cell / width).abs_diff(gap / width) + (cell % width).abs_diff(gap % width)
            };
            for cell in (0..cells.len()).filter(|&cell| steps(cell) == 1) {
                let mut cells = cells.clone();
                cells.swap(gap, cell);
                next.extend(seen.insert(cells.clone()).then_some(cells));
            }
        }
        Some(next).filter(|next| !next.is_empty())
    })
}

/// A goal whose tiles are shuffled and whose gap is at `gap`.
fn odd_goal(size: Size, gap: usize) -> Board {
    let mut cells = scrambles(size, gap as u64, &Options::new(), 1)[0].cells().to_vec();
    cells.retain(|&tile| tile != 0);
    cells.insert(gap, 0);
    Board::new(size, &cells).unwrap()
}

/// The end of a seeded walk from `goal` that never undoes a slide.
fn walk(goal: &Board, slides: usize, mut seed: u64) -> Board {
    let (mut board, mut back) = (goal.clone(), None);
    for _ in 0..slides {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let onward: Vec<_> = board.legal_moves().filter(|&slide| Some(slide) != back).collect();
        let slide = onward[(seed >> 33) as usize % onward.len()];
        board.slide(slide);
        back = Some(slide.opposite());
    }
    board
}
