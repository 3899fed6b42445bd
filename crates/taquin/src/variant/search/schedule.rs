//! Shares the time between the beam, which lowers the upper bound, and the proof, which raises the
//! lower one.
//!
//! The work goes in rounds, each with four times the nodes of the last, so an easy puzzle ends at
//! once. A round builds larger PDBs if its nodes justify them, runs a beam, and takes the proof on.
//! Against a deadline, the last round goes to the proof if that may end in time, or else to the beam.

use super::beam::{self, QuickBeam};
use super::graph::Graph;
use super::heuristic::Heuristic;
use super::maze::{GOAL, Maze, START, place};
use super::pdb::MAX_TILES;
use super::proof::Proof;
use super::stages;
use super::window::{self, Pass};
use crate::limits::{Limit, MemoryBudget, SearchBudget};
use crate::platform::Instant;
use crate::variant::room::{GAP, Room};

/// The nodes that the first round expands, which take about a millisecond.
const FIRST_NODES: usize = 4_000;
const GROWTH: usize = 4;

/// A round builds PDBs of up to this many entries at each end for each of its nodes. That takes about
/// as long as expanding them.
const ENTRIES_PER_NODE: usize = 15;

/// Larger PDBs may take a third of the time that is left.
const PDB_TIME_DIVISOR: usize = 3;

/// Those of each end may take an eighth of the memory.
const PDB_MEMORY_DIVISOR: u64 = 8;

/// The beam gets half of a round's nodes, or an eighth if only a proof will do.
const BEAM_DIVISORS: [usize; 2] = [2, 8];

/// From a round of this many nodes on, a puzzle that the beams have failed at is solved in stages.
const STAGES_FROM_NODES: usize = 16_000;

/// Each unit of the width of the stages' beams costs about this many nodes.
const NODES_PER_STAGE_WIDTH: usize = 100;

/// Raising the lower bound by two slides takes about this many times the nodes so far.
const PROOF_GROWTH: f64 = 2.0;

/// The proof gets the last round if it seems to need at most this many times the nodes that are
/// left. It often needs fewer, as it finds shorter solutions too.
const PROOF_OPTIMISM: f64 = 2.0;

/// What is known of a maze's shortest solution.
pub(in crate::variant) struct Bounds {
    pub(in crate::variant) lower: usize,
    /// That of the best solution so far.
    pub(in crate::variant) path: Vec<usize>,
    /// The nodes generated.
    pub(in crate::variant) nodes: u64,
}

impl Bounds {
    pub(in crate::variant) fn upper(&self) -> usize {
        self.path.len() - 1
    }
}

pub(super) struct Schedule<'a> {
    pub(super) room: &'a Room,
    pub(super) maze: &'a Maze,
    pub(super) bounds: &'a mut Bounds,
    /// Whether only a proof will do, so that the beam is just a means to it.
    pub(super) must_prove: bool,
    pub(super) memory: &'a MemoryBudget,
    pub(super) budget: SearchBudget<'a>,
}

impl<'a> Schedule<'a> {
    /// Goes on until the bounds meet, or a limit is reached.
    pub(super) fn run(&mut self) -> Result<(), Limit> {
        let (mut nodes, mut speed) = (FIRST_NODES, f64::INFINITY);
        while !self.is_proven() {
            let tiles = self.pattern_size(nodes);
            let bytes = 2 * Heuristic::entries(self.maze, tiles) as u64;
            let _claim = self.memory.claim(bytes, tiles == 1)?;
            let heuristic = |end| Heuristic::new(self.maze, end, tiles, self.budget);
            let heuristics = &[heuristic(START)?, heuristic(GOAL)?];
            let mut proof = Proof::new(self.maze, heuristics, self.bounds.upper(), self.memory)?;
            self.prove(&mut proof, 0)?;

            // The proof goes on from round to round, until larger PDBs are due.
            while !self.is_proven() {
                let (start, before) = (Instant::now(), self.bounds.nodes);
                match self.nodes_left(speed) / 2 < nodes {
                    true => self.last_round(&mut proof, heuristics, speed)?,
                    false => self.round(&mut proof, heuristics, nodes)?,
                }
                // About two nodes are generated for each that is expanded.
                speed = (self.bounds.nodes - before) as f64
                    / 2.0
                    / start.elapsed().as_secs_f64().max(f64::EPSILON);
                nodes = nodes.saturating_mul(GROWTH);
                let affordable = nodes.min(self.nodes_left(speed) / PDB_TIME_DIVISOR);
                if self.pattern_size(affordable) > tiles {
                    nodes = affordable;
                    break;
                }
            }
        }
        Ok(())
    }

    fn round(
        &mut self,
        proof: &mut Proof,
        heuristics: &[Heuristic; 2],
        nodes: usize,
    ) -> Result<(), Limit> {
        let for_beam = nodes / BEAM_DIVISORS[usize::from(self.must_prove)];
        self.improve(heuristics, for_beam)?;
        self.prove(proof, nodes - for_beam)?;
        if nodes >= STAGES_FROM_NODES && self.has_beam_failed() {
            self.solve_in_stages(nodes / NODES_PER_STAGE_WIDTH)?;
        }
        Ok(())
    }

    fn is_proven(&self) -> bool {
        self.bounds.lower >= self.bounds.upper()
    }

    /// Few shortest solutions are over twice a lower bound.
    fn has_beam_failed(&self) -> bool {
        self.bounds.upper() > 2 * self.bounds.lower
    }

    /// How many nodes can still be expanded before the deadline, at so many a second.
    fn nodes_left(&self, speed: f64) -> usize {
        self.budget.time_left().map_or(f64::INFINITY, |time| time.as_secs_f64() * speed) as usize
    }

    /// The most tiles in a pattern that a round of so many nodes justifies, and the memory allows.
    fn pattern_size(&self, nodes: usize) -> usize {
        let most = nodes
            .saturating_mul(ENTRIES_PER_NODE)
            .min((self.memory.limit() / PDB_MEMORY_DIVISOR).try_into().unwrap_or(usize::MAX));
        let entries = |tiles| Heuristic::entries(self.maze, tiles);
        (2..=MAX_TILES).take_while(|&tiles| entries(tiles) <= most).last().unwrap_or(1)
    }

    /// A little more of the proof shows how far it is from its end. If that is too far, half of the
    /// rest goes to a beam, and half to shortening its solution.
    fn last_round(
        &mut self,
        proof: &mut Proof,
        heuristics: &[Heuristic; 2],
        speed: f64,
    ) -> Result<(), Limit> {
        self.prove(proof, self.nodes_left(speed) / 16)?;
        let steps = self.bounds.upper().saturating_sub(self.bounds.lower) as f64 / 2.0;
        let needed = proof.graph.expanded() as f64 * PROOF_GROWTH.powf(steps);
        if !self.must_prove && needed > PROOF_OPTIMISM * self.nodes_left(speed) as f64 {
            self.improve(heuristics, self.nodes_left(speed) / 2)?;
            if !self.is_proven() {
                let mut pass = Pass::first(self.room, self.quick_beam(window::FIRST_WIDTH));
                pass.repeat(window::MAX_PASSES, &mut self.bounds.path, &mut self.bounds.nodes)?;
            }
        }
        self.prove(proof, usize::MAX)
    }

    /// The budget for a search that has generated `nodes` of those that have been counted.
    fn budget_after(&self, nodes: u64) -> SearchBudget<'a> {
        let others = self.bounds.nodes.saturating_sub(nodes);
        SearchBudget {
            node_limit: self.budget.node_limit.map(|limit| limit.saturating_sub(others)),
            ..self.budget
        }
    }

    /// Runs a beam of about so many nodes.
    fn improve(&mut self, heuristics: &[Heuristic; 2], nodes: usize) -> Result<(), Limit> {
        if self.is_proven() {
            return Ok(());
        }
        let length = self.bounds.upper();
        let is_defeated = nodes > STAGES_FROM_NODES && self.has_beam_failed();
        let strain_weight = if is_defeated { beam::HEAVY_STRAIN } else { beam::LIGHT_STRAIN };
        // A beam has two sides, and the layers of each are full for about half of a solution.
        let width = (nodes / length.min(self.maze.typical_length())).max(1);
        let (mut graph, layers) = Graph::new(self.maze, heuristics, length, nodes, self.memory)?;
        let result = beam::search(
            &mut graph,
            layers,
            (width, nodes.saturating_mul(3)),
            strain_weight,
            self.budget_after(0),
        );
        self.bounds.nodes += graph.generated;
        self.take_solution(&mut graph);
        result
    }

    fn quick_beam(&self, width: usize) -> QuickBeam<'a> {
        QuickBeam::new(width, self.memory, self.budget)
    }

    fn solve_in_stages(&mut self, width: usize) -> Result<(), Limit> {
        let (gap_end, beam) = (place(&self.maze.ends[GOAL][0], GAP as u8), self.quick_beam(width));
        let Some(mut path) = stages::solve(self.room, gap_end, &beam, &mut self.bounds.nodes)?
        else {
            return Ok(());
        };
        let result = Pass::first(self.room, QuickBeam { width: width / 2, ..beam }).repeat(
            1,
            &mut path,
            &mut self.bounds.nodes,
        );
        if path.len() < self.bounds.path.len() {
            self.bounds.path = path;
        }
        result
    }

    /// Takes the proof on by so many nodes.
    fn prove(&mut self, proof: &mut Proof, nodes: usize) -> Result<(), Limit> {
        self.take_solution(&mut proof.graph);
        proof.graph.upper_bound = self.bounds.upper();
        let before = proof.graph.generated;
        let result =
            proof.advance(proof.graph.expanded().saturating_add(nodes), self.budget_after(before));
        self.bounds.nodes += proof.graph.generated - before;
        self.take_solution(&mut proof.graph);
        self.bounds.lower = self.bounds.lower.max(proof.lower_bound());
        result
    }

    fn take_solution(&mut self, graph: &mut Graph) {
        if let Some(path) = graph.path.take().filter(|path| path.len() < self.bounds.path.len()) {
            self.bounds.path = path;
        }
    }
}
