//! Boards at one distance, all equally likely, on sizes that are too large for a census.
//!
//! Both methods are rejection sampling. Each draws uniformly from a set in which every board at
//! that distance stands exactly once, and the smaller set wastes fewer draws:
//!
//! - all solvable boards, or
//! - all walks of that length from the goal that never undo a slide. A board stands for just one
//!   of its walks: that of its first shortest solution, in the order of [`Move::ALL`].

use crate::board::{Board, Move, Random};
use crate::limits::Limit;
use crate::pdb::SMALL_CELLS;
use crate::solver::ExactSearch;

/// After this many draws, the boards are taken to be too rare. On 4×4 the rarest distance that is
/// allowed takes 1,400 draws on average.
const MAX_DRAWS: usize = 50_000;

/// Beyond this distance, fewer than one 4×4 board in 30,000 is that far from the goal.
const MAX_DISTANCE_ON_4X4: usize = 68;

/// Above 16 cells there are limits on the distance, so that each proof is quick, and on the cells,
/// so that the table of walks is small.
const MAX_DISTANCE_IF_LARGE: usize = 30;
const MAX_CELLS: usize = 400;

pub(super) struct UniformSampler {
    distance: usize,
    /// The number of walks, by their length, the gap's first cell and their first slide. It is `None`
    /// if boards are drawn instead.
    walks: Option<Vec<Vec<[u64; 4]>>>,
}

impl UniformSampler {
    /// Returns `None` where no method is quick enough. The distance is at least 1.
    pub(super) fn new(goal: &Board, distance: usize) -> Option<Self> {
        let size = goal.size();
        let most = match size.cells() {
            _ if (size.rows(), size.columns()) == (4, 4) => MAX_DISTANCE_ON_4X4,
            ..=SMALL_CELLS => usize::MAX,
            cells if cells <= MAX_CELLS => MAX_DISTANCE_IF_LARGE,
            _ => 0,
        };
        let walks = (distance <= most).then(|| count_walks(goal, distance))?;
        let all_walks = walks[distance][goal.gap_cell()].into_iter().fold(0, u64::saturating_add);
        let all_boards = (3..=size.cells() as u64).fold(1, u64::saturating_mul);
        Some(Self { distance, walks: (all_walks < all_boards).then_some(walks) })
    }

    /// Returns `None` where the boards prove too rare.
    pub(super) fn draw(
        &self,
        random: &mut Random,
        search: &ExactSearch,
    ) -> Result<Option<Board>, Limit> {
        for _ in 0..MAX_DRAWS {
            search.budget.check(0)?;
            let accepted = match &self.walks {
                Some(walks) => self.try_walk(walks, random, search)?,
                None => self.try_board(random, search)?,
            };
            if accepted.is_some() {
                return Ok(accepted);
            }
        }
        Ok(None)
    }

    fn try_board(&self, random: &mut Random, search: &ExactSearch) -> Result<Option<Board>, Limit> {
        let (goal, distance) = (search.target.goal, self.distance);
        // A board's distance has the parity of its Manhattan distance.
        let mut boards = std::iter::repeat_with(|| random.solvable_board(goal));
        let board = boards.find(|board| board.manhattan(goal) % 2 == distance % 2);
        let board = board.expect("the boards are endless");
        let solution = search.shortest(&board, distance)?;
        Ok(solution.is_some_and(|moves| moves.len() == distance).then_some(board))
    }

    fn try_walk(
        &self,
        walks: &[Vec<[u64; 4]>],
        random: &mut Random,
        search: &ExactSearch,
    ) -> Result<Option<Board>, Limit> {
        let (mut board, mut back) = (search.target.goal.clone(), None);
        for made in 0..self.distance {
            // Each slide is as likely as the number of walks that go on with it.
            let mut counts = walks[self.distance - made][board.gap_cell()];
            back.into_iter().for_each(|back: Move| counts[back as usize] = 0);
            let slide = Move::ALL[random.weighted(&counts)];
            board.slide(slide);
            back = Some(slide.opposite());
            // The walk so far must be the first shortest solution of its board, in reverse.
            if made > 0 && search.shortest(&board, made - 1)?.is_some() {
                return Ok(None);
            }
            for (_, rival) in board.neighbours().take_while(|&(slide, _)| Some(slide) != back) {
                if search.shortest(&rival, made)?.is_some() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(board))
    }
}

/// For each length up to `longest`, each cell of the gap and each first slide, the number of walks.
fn count_walks(goal: &Board, longest: usize) -> Vec<Vec<[u64; 4]>> {
    let size = goal.size();
    let mut walks = vec![vec![[0; 4]; size.cells()]];
    for length in 1..=longest {
        let count = |gap: usize, slide: Move| {
            let Some(next) = size.source(gap, slide) else { return 0 };
            let onward = Move::ALL.into_iter().filter(|&other| other != slide.opposite());
            let counts = onward.map(|other| walks[length - 1][next][other as usize]);
            if length == 1 { 1 } else { counts.fold(0, u64::saturating_add) }
        };
        let row = (0..size.cells()).map(|gap| Move::ALL.map(|slide| count(gap, slide))).collect();
        walks.push(row);
    }
    walks
}
