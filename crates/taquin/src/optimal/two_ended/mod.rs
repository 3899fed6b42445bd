//! An iteration of IDA* that the two ends share, with the bound that DIBBS uses (Sewell and
//! Jacobson, 2021), but with no stored frontier.
//!
//! Each end has a heuristic towards the other. A node at depth g then has the *b-value* 2g +
//! h(ahead) − h(behind), where h(behind) estimates the way back to its own end. It rises whenever a
//! slide fails to bring the board nearer to the end ahead, or fails to take it farther from the end
//! behind.
//!
//! Each end takes a [`Share`] of the solutions. Down to its *middle* depth it visits only the nodes
//! whose b-value is within its *limit*. Few get that far, and below them it searches as usual. The
//! ends never need to hear of each other, so they take no memory, and their work units can run
//! anywhere.
//!
//! # Why no optimal solution is lost
//!
//! Let no solution be shorter than B, and let the threshold T be B, or B + 2 where an iteration is
//! skipped. The two middles add up to B, and the two limits to 2T − 2. Take an optimal solution, of
//! at most T slides, and any board on it that is at least as deep as the middle from both ends.
//!
//! 1. The ends use the same two heuristics, with ahead and behind exchanged. So that board's two
//!    b-values add up to twice the solution's length, which is at most 2T.
//! 2. A slide adds 2 to 2g, and changes each h-value by 1: it changes every partition's sum by 1,
//!    and those all have one parity. So along any path a b-value never falls, and it keeps its
//!    parity, which is that of T and of the limits.
//! 3. If both b-values were over their limits, each would be over by 2, and their sum would be at
//!    least 2T + 2. So one end has its b-value within the limit, and by 2 that holds for the board M
//!    at that end's middle too.
//! 4. That end reaches M, though perhaps by another path. The solution is optimal, so its way to M is
//!    a shortest one, and move pruning spares the first of the shortest ways, in the order that
//!    `optimal/pruning.rs` defines. Each board on that way lies on an optimal solution, so its
//!    f-value is within T. By 2, its b-value is within the limit.
//! 5. Move pruning *starts afresh* at the middle, so it also spares the first of the shortest ways on
//!    from M, and that end finds a solution. Without the fresh start, it could refuse that solution
//!    in favour of one that misses M, and is not in this end's share.
//!
//! With no move pruning but that of slides which undo each other, every optimal solution is found
//! in this way by at least one end.
//!
//! So a work unit that finds nothing has shown that its opening begins no optimal solution which is
//! in its end's share, and is made of the first shortest way to M and the first shortest way on.
//!
//! With T = B + 2, a solution of B + 2 slides may turn up before one of B. So it proves nothing: the
//! proof keeps it, and searches again with T = B.
//!
//! | where | what |
//! |---|---|
//! | `heuristic`, `node`, `keys`, `tag` | both heuristics in the lanes of vectors |
//! | `expand`, `cache`, `reads` | the inner loop, and where its entries come from |
//! | `search`, `trail` | one end's depth-first search |
//! | `sampler` | estimates of an iteration's size |

mod bounds;
mod cache;
mod expand;
mod heuristic;
mod keys;
mod node;
mod reads;
mod sampler;
mod search;
mod tag;
mod trail;

pub(crate) use bounds::{SKIPPED_SLIDES, Share};
pub(crate) use heuristic::HeuristicPair;
