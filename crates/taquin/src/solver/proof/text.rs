//! Proofs, pieces and verdicts as text. A checkpoint is the text of a proof.
//!
//! ```text
//! taquin proof 1          the kind, and the version of the format
//! board 1 2 3/4 0 5
//! goal 1 2 3/4 5 0
//! bound 1                 proven, and the length that this round asks about
//! solution L              the best so far, or `none`
//! nodes 0 0               in all, and in the last round
//! piece - 0 open          for each: its opening, the nodes expected, and `open` or the nodes spent
//! checksum 0123…          XXH3 of all before this line, in hexadecimal
//! ```
//!
//! Slides name the way the tile goes, and `-` is none. The pieces are listed, rather than worked out
//! again, so a release may cut them differently and still go on with an older proof.
//!
//! A refuted piece means that the *first* shortest solution is not in it, by the alphabet `UDLR` in the
//! goal's `Frame` (see `search/automaton.rs`). A change to that order needs a new version, whose reader
//! keeps an older proof's bound and solution and reopens its pieces.

use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{Piece, Problem, Proof, Share, Tally, Verdict};
use crate::board::{Board, Move, is_solvable};

const VERSION: u32 = 1;

/// How the text of a proof begins, in every version.
pub(super) const PROOF_MAGIC: &str = "taquin proof ";

/// Why a proof, a piece or a verdict cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// It is not what it should be, or has been changed.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// A later release wrote it.
    #[error("it is in version {0} of the format, which needs a later taquin")]
    Version(u32),
    /// It is sound, but about something else.
    #[error("it belongs to another board or goal")]
    Foreign,
    /// It is something else altogether.
    #[error("it is not one that taquin wrote")]
    Unknown,
    /// Its file could not be read or written.
    #[error("{message}")]
    #[non_exhaustive]
    File {
        /// What kind of failure it was.
        kind: std::io::ErrorKind,
        /// The system's words for it.
        message: String,
    },
}

const MALFORMED: ProofError = ProofError::Damaged("a line is missing or malformed");

struct Slides<'a>(&'a [Move]);

impl Display for Slides<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [] => f.write_char('-'),
            slides => slides.chunks(4_096).try_for_each(|run| {
                f.write_str(&run.iter().map(|slide| slide.letter()).collect::<String>())
            }),
        }
    }
}

fn slides(text: &str) -> Result<Vec<Move>, ProofError> {
    let slide =
        |letter| Move::ALL.into_iter().find(|slide| slide.letter() == letter).ok_or(MALFORMED);
    if text == "-" { Ok(Vec::new()) } else { text.chars().map(slide).collect() }
}

fn optional(solution: &Option<Vec<Move>>) -> Box<dyn Display + '_> {
    solution
        .as_ref()
        .map_or::<Box<dyn Display>, _>(Box::new("none"), |moves| Box::new(Slides(moves)))
}

fn number<T: FromStr>(text: &str) -> Result<T, ProofError> {
    text.parse().map_err(|_| MALFORMED)
}

/// Writes `body` between the first line and the checksum.
fn seal(f: &mut fmt::Formatter<'_>, kind: &str, body: fmt::Arguments) -> fmt::Result {
    /// A solution can be too long to hold twice.
    struct Hashing<'a, 'b>(&'a mut fmt::Formatter<'b>, Xxh3Default);

    impl Write for Hashing<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.1.update(text.as_bytes());
            self.0.write_str(text)
        }
    }

    let mut out = Hashing(f, Xxh3Default::new());
    write!(out, "taquin {kind} {VERSION}\n{body}")?;
    writeln!(out.0, "checksum {:016x}", out.1.digest())
}

/// The lines of a body whose first line and checksum are right.
struct Fields<'a>(std::vec::IntoIter<&'a str>);

impl<'a> Fields<'a> {
    fn unseal(text: &'a str, kind: &str) -> Result<Self, ProofError> {
        // Line ends may have been changed on the way between systems.
        let mut lines: Vec<&str> = text.trim_start_matches('\u{feff}').trim_end().lines().collect();
        let version = lines.first().and_then(|line| line.strip_prefix(&format!("taquin {kind} ")));
        match version.and_then(|version| version.parse().ok()) {
            Some(VERSION) => {}
            Some(later) if later > VERSION => return Err(ProofError::Version(later)),
            _ => return Err(ProofError::Unknown),
        }
        let stated = lines.pop().and_then(|line| line.strip_prefix("checksum "));
        let stated =
            stated.ok_or(ProofError::Damaged("it is cut short, or has something after its end"))?;
        let mut hasher = Xxh3Default::new();
        lines.iter().flat_map(|line| [line, "\n"]).for_each(|text| hasher.update(text.as_bytes()));
        if stated != format!("{:016x}", hasher.digest()) {
            return Err(ProofError::Damaged("its checksum does not match"));
        }
        Ok(Self(lines.split_off(1).into_iter()))
    }

    fn line(&mut self, name: &str) -> Result<&'a str, ProofError> {
        self.0.next().and_then(|line| line.strip_prefix(name)?.strip_prefix(' ')).ok_or(MALFORMED)
    }

    fn words<const N: usize>(&mut self, name: &str) -> Result<[&'a str; N], ProofError> {
        self.line(name)?.split(' ').collect::<Vec<_>>().try_into().map_err(|_| MALFORMED)
    }

    fn solution(&mut self) -> Result<Option<Vec<Move>>, ProofError> {
        Some(self.line("solution")?).filter(|&text| text != "none").map(slides).transpose()
    }

    /// With a length that its solutions can have.
    fn problem(&mut self) -> Result<(Arc<Problem>, usize), ProofError> {
        let (board, goal): (Board, Board) =
            (number(self.line("board")?)?, number(self.line("goal")?)?);
        let bound: u32 = number(self.line("bound")?)?;
        let fits = board.size() == goal.size()
            && is_solvable(&board, &goal)
            && board.manhattan(&goal) % 2 == bound as usize % 2;
        if !fits {
            return Err(ProofError::Damaged("its board, goal and bound do not fit together"));
        }
        Ok((Arc::new(Problem { board, goal }), bound as usize))
    }
}

impl Problem {
    fn lines(&self, bound: usize) -> String {
        format!("board {}\ngoal {}\nbound {bound}", self.board, self.goal)
    }
}

impl Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, solution) = (self.problem.lines(self.bound), optional(&self.solution));
        let mut pieces = String::new();
        for (opening, Share { expected, spent }) in &self.shares {
            let spent = spent.map_or("open".into(), |nodes| nodes.to_string());
            writeln!(pieces, "piece {} {expected} {spent}", Slides(opening))?;
        }
        let Self { nodes, previous, .. } = self;
        seal(
            f,
            "proof",
            format_args!("{problem}\nsolution {solution}\nnodes {nodes} {previous}\n{pieces}"),
        )
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let mut fields = Fields::unseal(text, "proof")?;
        let ((problem, bound), solution) = (fields.problem()?, fields.solution()?);
        let [nodes, previous] = fields.words("nodes")?;
        let (nodes, previous, tally) = (number(nodes)?, number(previous)?, Tally::default());
        let mut proof =
            Self { problem, solution, bound, shares: Default::default(), tally, previous, nodes };
        while fields.0.len() != 0 {
            let [opening, expected, spent] = fields.words("piece")?;
            let spent = Some(spent).filter(|&spent| spent != "open").map(number).transpose()?;
            proof.shares.insert(slides(opening)?, Share { expected: number(expected)?, spent });
        }
        proof.recount();
        if proof
            .solution()
            .is_some_and(|moves| moves.len() < bound || !proof.problem.is_solved_by(moves))
        {
            return Err(ProofError::Damaged("its solution is wrong"));
        }
        if proof.tally.open == 0 || !proof.problem.is_covered(proof.shares.keys()) {
            return Err(ProofError::Damaged("its pieces do not make a whole"));
        }
        Ok(proof)
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { expected, round, .. } = self;
        let (problem, opening) = (self.problem.lines(self.length), Slides(&self.opening));
        seal(f, "piece", format_args!("{problem}\npiece {opening} {expected} {round}\n"))
    }
}

impl FromStr for Piece {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let mut fields = Fields::unseal(text, "piece")?;
        let ((problem, length), [opening, expected, round]) =
            (fields.problem()?, fields.words("piece")?);
        let opening = slides(opening)?;
        problem.after(&opening).ok_or(MALFORMED)?;
        Ok(Self { problem, length, opening, expected: number(expected)?, round: number(round)? })
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, length, nodes, .. } = self;
        let (opening, solution) = (Slides(&self.opening), optional(&self.solution));
        let body =
            format!("problem {problem} {length}\npiece {opening} {nodes}\nsolution {solution}");
        seal(f, "verdict", format_args!("{body}\n"))
    }
}

impl FromStr for Verdict {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let mut fields = Fields::unseal(text, "verdict")?;
        let ([problem, length], [opening, nodes]) =
            (fields.words("problem")?, fields.words("piece")?);
        let (problem, length, nodes) = (number(problem)?, number(length)?, number(nodes)?);
        Ok(Self { problem, length, opening: slides(opening)?, solution: fields.solution()?, nodes })
    }
}
