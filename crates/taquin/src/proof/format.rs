//! Proofs, pieces and verdicts as text. A checkpoint is the text of a proof.
//!
//! ```text
//! taquin proof 1          the kind, and the version of the format
//! board 1 2 3/4 0 5
//! goal 1 2 3/4 5 0
//! bound 1                 proven, and the first length that this iteration asks about
//! solution L              the best so far, or `none`
//! nodes 0 0               in all, and in the last iteration
//! piece - 0 open          for each: its opening, the nodes expected, and `open` or the nodes spent
//! checksum 0123…          XXH3 of all before this line, in hexadecimal
//! ```
//!
//! A proof whose pieces search from the goal begins `taquin proof from-goal 1` instead. Its
//! openings start at the goal, and its other lines mean the same.
//!
//! A two-ended one begins `taquin proof both-ends 1`. Its `piece` lines start at the board, and
//! `back` lines after them at the goal. Two more lines come before those:
//!
//! ```text
//! share 49 96 0 8741…     the middle, limit and skip of the board's end, and a hash of the heuristics
//! alone 2000000           the nodes that the board's end alone is estimated to take
//! ```
//!
//! The pieces and verdicts of such a proof have `both-ends` after their kind too, and first of all
//! a `share` line for their own end.
//!
//! Slides name the way the tile goes, and `-` is none. The pieces are listed, rather than worked
//! out again, so a release may cut them differently and still go on with an older proof.
//!
//! A refuted piece means that the *first* optimal solution is not in it, by the alphabet `UDLR`
//! under the goal's `Symmetry` (see `optimal/pruning.rs`). A change to that order needs a new
//! version, whose reader keeps an older proof's bound and solution and reopens its pieces. In a
//! two-ended proof, what a refuted piece means is in `optimal/two_ended/mod.rs`. Any change to the
//! h-values must change the hash of the heuristics.

use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::Arc;

use super::iteration::{Iteration, Meeting, WorkUnit};
use super::piece::{Piece, Verdict};
use super::problem::{End, Problem};
use super::state::Proof;
use crate::answer::ProofError;
use crate::board::{Move, is_solvable};
use crate::optimal::Share;
use crate::text::stored::{Fields, MALFORMED, Slides, board, seal, slides, value};

const VERSION: u32 = 1;

/// What follows the kind of a text whose pieces search from the goal, and of one whose iteration is
/// searched from both ends.
const FROM_GOAL: &str = " from-goal";
const BOTH_ENDS: &str = " both-ends";

/// How the text of a proof begins, in every version.
pub(super) const PROOF_MAGIC: &str = "taquin proof ";

/// A solution can be too long to hold twice, so this writes it without making a string.
fn optional(solution: &Option<Vec<Move>>) -> Box<dyn Display + '_> {
    match solution {
        Some(moves) => Box::new(Slides(moves)),
        None => Box::new("none"),
    }
}

fn read_solution(fields: &mut Fields) -> Result<Option<Vec<Move>>, ProofError> {
    Ok(Some(fields.line("solution")?).filter(|&text| text != "none").map(slides).transpose()?)
}

/// Reads a problem, and a length that has the parity of its solutions.
fn read_problem(fields: &mut Fields) -> Result<(Problem, usize), ProofError> {
    let (board, goal) = (board(fields.line("board")?)?, board(fields.line("goal")?)?);
    let bound = value::<u32>(fields.line("bound")?)? as usize;
    let fits = board.size() == goal.size()
        && is_solvable(&board, &goal)
        && board.manhattan(&goal) % 2 == bound % 2;
    if !fits {
        return Err(ProofError::Damaged("its board, goal and bound do not fit together"));
    }
    Ok((Problem { board, goal }, bound))
}

fn problem_lines(Problem { board, goal }: &Problem, bound: usize) -> String {
    format!("board {board}\ngoal {goal}\nbound {bound}")
}

/// Opens a text of some kind, and returns what follows the kind.
fn unseal<'a>(text: &'a str, kind: &str) -> Result<(Fields<'a>, &'static str), ProofError> {
    let first_line = text.lines().next().unwrap_or_default();
    let is_stated =
        |variant: &&str| first_line.contains(variant) && (*variant == BOTH_ENDS || kind == "proof");
    let variant = [FROM_GOAL, BOTH_ENDS].into_iter().find(is_stated).unwrap_or_default();
    Ok((Fields::unseal(text, &format!("{kind}{variant}"), VERSION)?, variant))
}

/// What follows the kind of a text with this share, and the line for it.
fn share_line(share: Option<Share>) -> (&'static str, String) {
    match share {
        Some(Share { middle, limit, skip, heuristics }) => {
            (BOTH_ENDS, format!("share {middle} {limit} {skip} {heuristics}\n"))
        }
        None => ("", String::new()),
    }
}

fn read_share(fields: &mut Fields, variant: &str) -> Result<Option<Share>, ProofError> {
    if variant != BOTH_ENDS {
        return Ok(None);
    }
    let [middle, limit, skip, heuristics] = fields.words("share")?;
    let (middle, limit, skip) = (value(middle)?, value(limit)?, value(skip)?);
    Ok(Some(Share { middle, limit, skip, heuristics: value(heuristics)? }))
}

fn check_share(share: Option<Share>, bound: usize) -> Result<(), ProofError> {
    let suits = share.is_none_or(|share| share.suits(bound));
    suits.then_some(()).ok_or(ProofError::Damaged("its share and bound do not fit together"))
}

/// The ends that a variant of proof searches, each with the name of its lines.
fn unit_lines(variant: &str) -> &'static [(End, &'static str)] {
    match variant {
        BOTH_ENDS => &[(End::Start, "piece"), (End::Goal, "back")],
        FROM_GOAL => &[(End::Goal, "piece")],
        _ => &[(End::Start, "piece")],
    }
}

impl Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solution, iteration, nodes, .. } = self;
        let (problem, solution) =
            (problem_lines(self.problem(), iteration.threshold), optional(solution));
        let (variant, share) = share_line(iteration.share(End::Start));
        let variant = if iteration.searches(End::Start) { variant } else { FROM_GOAL };
        let mut rest = format!("nodes {nodes} {}\n{share}", iteration.previous_nodes);
        if let Some(meeting) = iteration.meeting {
            writeln!(rest, "alone {}", meeting.nodes_alone)?;
        }
        for &(end, name) in unit_lines(variant) {
            for (opening, WorkUnit { expected, spent }) in iteration.units_of(end) {
                let spent = spent.map_or("open".into(), |nodes| nodes.to_string());
                writeln!(rest, "{name} {} {expected} {spent}", Slides(opening))?;
            }
        }
        seal(
            f,
            &format!("proof{variant}"),
            VERSION,
            format_args!("{problem}\nsolution {solution}\n{rest}"),
        )
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let (mut fields, variant) = unseal(text, "proof")?;
        let ((problem, threshold), solution) =
            (read_problem(&mut fields)?, read_solution(&mut fields)?);
        solution.iter().try_for_each(|moves| problem.check_solution(moves, threshold))?;
        let ([nodes, previous_nodes], share) =
            (fields.words("nodes")?, read_share(&mut fields, variant)?);
        check_share(share, threshold)?;
        let meeting = match share {
            Some(share) => Some(Meeting { share, nodes_alone: value(fields.line("alone")?)? }),
            None => None,
        };
        let (problems, mut iteration) =
            (problem.for_both_ends(), Iteration::new(threshold, value(previous_nodes)?, meeting));
        let mut is_whole = true;
        for &(end, name) in unit_lines(variant) {
            while fields.next_is(name) {
                let [opening, expected, spent] = fields.words(name)?;
                let spent = Some(spent).filter(|&spent| spent != "open").map(value).transpose()?;
                iteration.units.insert(
                    (end, slides(opening)?),
                    WorkUnit { expected: value(expected)?, spent },
                );
            }
            is_whole &= problems[end as usize]
                .is_covered_by(iteration.units_of(end).map(|(opening, _)| opening));
        }
        if !fields.is_empty() {
            return Err(MALFORMED.into());
        }
        if iteration.is_refuted() || !is_whole {
            return Err(ProofError::Damaged("its pieces do not make a whole"));
        }
        // A two-ended iteration that is under way keeps its plan, and with it the work done.
        iteration.is_planned =
            meeting.is_some() && iteration.units.values().any(|unit| unit.spent.is_some());
        Ok(Self::of_parts(problems, solution, iteration, value(nodes)?))
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { expected, iteration_nodes, .. }, (variant, share)) =
            (self, share_line(self.share));
        let (problem, opening) = (problem_lines(&self.problem, self.length), Slides(&self.opening));
        let body = format!("{share}{problem}\npiece {opening} {expected} {iteration_nodes}");
        seal(f, &format!("piece{variant}"), VERSION, format_args!("{body}\n"))
    }
}

impl FromStr for Piece {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let (mut fields, variant) = unseal(text, "piece")?;
        let (share, (problem, length)) =
            (read_share(&mut fields, variant)?, read_problem(&mut fields)?);
        check_share(share, length)?;
        let [opening, expected, iteration_nodes] = fields.words("piece")?;
        let (problem, opening) = (Arc::new(problem), slides(opening)?);
        problem.after(&opening).ok_or(MALFORMED)?;
        Ok(Self {
            problem,
            share,
            length,
            opening,
            expected: value(expected)?,
            iteration_nodes: value(iteration_nodes)?,
        })
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { problem, length, nodes, .. }, (variant, share)) =
            (self, share_line(self.share));
        let (opening, solution) = (Slides(&self.opening), optional(&self.solution));
        let body = format!(
            "{share}problem {problem} {length}\npiece {opening} {nodes}\nsolution {solution}"
        );
        seal(f, &format!("verdict{variant}"), VERSION, format_args!("{body}\n"))
    }
}

impl FromStr for Verdict {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let (mut fields, variant) = unseal(text, "verdict")?;
        let share = read_share(&mut fields, variant)?;
        let ([problem, length], [opening, nodes]) =
            (fields.words("problem")?, fields.words("piece")?);
        let (problem, length, nodes) = (value(problem)?, value(length)?, value(nodes)?);
        let (opening, solution) = (slides(opening)?, read_solution(&mut fields)?);
        Ok(Self { problem, share, length, opening, solution, nodes })
    }
}
