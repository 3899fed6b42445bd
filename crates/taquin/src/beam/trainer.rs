//! Learns the weights from games that a beam plays on generated boards.
//!
//! A beam only compares boards of one level, so that is what is learned. When a game ends, each
//! board on its solution is compared with rivals from the same level, and a step of stochastic
//! gradient descent on the logistic loss makes it score better than they do.
//!
//! Training follows a curriculum. Boards start near the goal and move out as the beam learns to
//! finish them, and the beam widens, so that ever later consequences count.
//!
//! The result depends on the seed and the rounds, not on the threads.

use std::ops::ControlFlow::Continue;

use super::features::{FAMILIES, MAX_SIDE, differences};
use super::learned::{Learned, with_node_size};
use super::level::{Beam, Evaluator};
use super::weights::{Weights, encode};
use crate::board::{Board, Layout, Metric, Move, Random, Size};
use crate::platform::{Simd, available_threads, for_each};

/// The games of a round are played with the same weights, in this many groups of one layout.
const GROUPS: usize = 32;

/// About the cells, over all its boards, that a group plays.
const GROUP_CELLS: usize = 200;

/// The length of the random walks that make the first boards, and the length at which uniform
/// boards take over from them.
const FIRST_WALK: f32 = 20.0;
const LONGEST_WALK: f32 = 3_000.0;

/// The walks grow after a round in which more than this share of the games were finished, and
/// otherwise shrink, so that boards stay about as hard as the beam can manage.
const PASS_MARK: f64 = 0.8;
const GROWTH: f32 = 1.3;
const SHRINKAGE: f32 = 0.9;

/// The width in the first round, and what it has gained by the last.
const FIRST_WIDTH: f32 = 40.0;
const WIDENING: f32 = 140.0;

/// The learning rate falls in a straight line from about `RATE`, and would reach 0 at this multiple
/// of the rounds. So the last rounds still learn, but add little noise.
const RATE: f32 = 0.004;
const RATE_END: f32 = 1.02;

/// A game is given up at this many moves, plus so many for each step of its Manhattan distance.
/// That is far longer than a good solution, and keeps a lost beam from running on.
const GIVE_UP: usize = 40;
const GIVE_UP_PER_STEP: usize = 4;
const GIVE_UP_PUSHES_PER_STEP: usize = 2;

/// The sides of the square boards, each as often as it is drawn. A 0 draws any rectangle.
const SIDES: [usize; 18] = [5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8, 9, 10, 10, 0, 0, 0, 0];

/// One layout in so many has its gap's home anywhere, and one board in so many still comes from a
/// walk once boards are uniform. Both keep the rarer cases in training.
const ODD_HOME_ODDS: usize = 8;
const WALK_ODDS: usize = 5;

/// Boards are compared from this depth on. Before it, the beam has had little to choose between.
const FIRST_DEPTH: usize = 6;

/// Boards one slide apart would teach much the same. Pushes are compared at every level.
const SLIDES_PER_COMPARISON: usize = 2;

/// A rival seldom parts from the solution more than this many slides back, so only these are
/// replayed.
const REPLAYED: usize = 100;

/// A training example: a board on a solution, and a rival that should score worse.
struct Comparison {
    /// By how much the rival's prior is worse.
    prior: f32,
    /// Pairs of weights: one of the board's, and the rival's in its place.
    weights: Vec<[u32; 2]>,
}

/// Games on one layout.
struct Group {
    random: Random,
    comparisons: Vec<Comparison>,
    played: usize,
    finished: usize,
}

/// Returns the content of a metric's file of weights. `report` gets a line after each round.
pub fn train(metric: Metric, seed: u64, rounds: usize, report: impl Fn(&str)) -> Vec<u8> {
    let mut values = vec![0.0; FAMILIES.iter().sum()];
    let (mut random, mut walk) = (Random::new(seed), FIRST_WALK);
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let width = (FIRST_WIDTH + WIDENING * progress * progress) as usize;
        let weights = Weights::new(values);
        let seeds = std::iter::repeat_with(|| Random::new(random.below(1 << 30) as u64));
        let group = |random| Group { random, comparisons: Vec::new(), played: 0, finished: 0 };
        let mut groups: Vec<Group> = seeds.take(GROUPS).map(group).collect();
        let _ = for_each(available_threads(), groups.iter_mut(), |group| {
            let layout = draw_layout(&mut group.random);
            with_node_size!(layout, metric, play(group, layout, metric, &weights, walk, width));
            Continue(())
        });
        let played: usize = groups.iter().map(|group| group.played).sum();
        let finished: usize = groups.iter().map(|group| group.finished).sum();
        walk *= if finished as f64 / played as f64 > PASS_MARK { GROWTH } else { SHRINKAGE };
        walk = walk.clamp(FIRST_WALK, LONGEST_WALK);

        let mut comparisons: Vec<&Comparison> =
            groups.iter().flat_map(|group| &group.comparisons).collect();
        random.shuffle(&mut comparisons);
        values = weights.values;
        let rate = RATE * (RATE_END - progress);
        let errors: f32 = comparisons.iter().map(|pair| pair.descend(&mut values, rate)).sum();
        let (number, error) = (round + 1, errors / comparisons.len() as f32);
        report(&format!("round {number}: {finished} of {played} games finished, error {error:.3}"));
    }
    encode(&values)
}

/// Draws one of the usual squares most of the time, and otherwise any shape and home of the gap.
fn draw_layout(random: &mut Random) -> Layout {
    let (a, b) = (5 + random.below(MAX_SIDE - 4), 2 + random.below(MAX_SIDE - 1));
    let side = SIDES[random.below(SIDES.len())];
    let (rows, columns) = if side == 0 { (a.max(b), a.min(b)) } else { (side, side) };
    let size = Size::new(rows, columns).expect("it is small");
    let homes = (0..size.cells()).map(|home| Layout { size, home });
    let homes: Vec<Layout> = homes.filter(|layout| layout.is_canonical()).collect();
    let is_odd = random.below(ODD_HOME_ODDS) == 0;
    homes[if is_odd { random.below(homes.len()) } else { homes.len() - 1 }]
}

/// Plays a group's games, on boards from random walks of about `walk` slides, and keeps
/// comparisons.
fn play<const N: usize, const B: usize>(
    group: &mut Group,
    layout: Layout,
    metric: Metric,
    weights: &Weights,
    walk: f32,
    width: usize,
) where
    for<'a> Learned<'a, N>: Evaluator<N, B>,
{
    let (mut evaluator, mut beam) =
        (Learned::<N>::new(layout, weights), Beam::<N, B>::new(Simd::detect()));
    let Group { random, comparisons, played, finished } = group;
    let goal = layout.goal_board();
    let homes = |board: &Board, moves: &[Move]| -> Vec<u16> {
        let mut board = board.clone();
        moves.iter().for_each(|&slide| _ = board.slide(slide));
        board.homes(&goal).map(|home| home as u16).collect()
    };
    for _ in 0..GROUP_CELLS / layout.size.cells() {
        let mut board = random.solvable_board(&goal);
        if walk < LONGEST_WALK || random.below(WALK_ODDS) == 0 {
            board = goal.clone();
            for _ in 0..walk as usize / 2 + random.below(walk as usize) {
                board.slide(Move::ALL[random.below(4)]);
            }
        }
        let root = evaluator.root(&homes(&board, &[]));
        let per_step =
            if metric == Metric::Single { GIVE_UP_PER_STEP } else { GIVE_UP_PUSHES_PER_STEP };
        evaluator.upper_bound = GIVE_UP + per_step * usize::from(root.distance);
        beam.start(&evaluator, root, None, width);
        *played += 1;
        let Some(solution) = evaluator.solve(&mut beam, None, |_, _| Some(width)) else { continue };
        *finished += 1;
        // `board` follows the solution at a distance, and is `made` slides along it.
        let mut made = 0;
        let stride = if metric == Metric::Single { SLIDES_PER_COMPARISON } else { 1 };
        for depth in (FIRST_DEPTH..beam.depth()).step_by(stride) {
            let path = beam.path_to(&evaluator, depth, random.below(beam.len_at(depth)));
            let own = &solution[..metric.split(&solution).take(depth).map(<[_]>::len).sum()];
            if !path.starts_with(&own[..made]) {
                continue;
            }
            let boards = [own, &path].map(|moves| homes(&board, &moves[made..]));
            let mut weights = Vec::new();
            let prior = differences(layout, [&boards[0], &boards[1]], |a, b| {
                weights.push([a as u32, b as u32])
            });
            comparisons.extend((!weights.is_empty()).then_some(Comparison { prior, weights }));
            while made + REPLAYED < own.len() {
                board.slide(solution[made]);
                made += 1;
            }
        }
    }
}

impl Comparison {
    /// Takes a step of gradient descent. Returns the error before it: the probability, by the
    /// weights, that the rival is the better board.
    fn descend(&self, values: &mut [f32], rate: f32) -> f32 {
        let margin = |&[own, rival]: &[u32; 2]| values[rival as usize] - values[own as usize];
        let margin = self.prior + self.weights.iter().map(margin).sum::<f32>();
        let error = 1.0 / (1.0 + margin.exp());
        for &[own, rival] in &self.weights {
            values[own as usize] -= rate * error;
            values[rival as usize] += rate * error;
        }
        error
    }
}
