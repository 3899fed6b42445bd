//! Chooses the end that each large iteration of a proof is searched from, or both.

use std::time::Duration;

use super::iteration::{Meeting, Plan};
use super::problem::End;
use super::state::Proof;
use crate::engine::{BothEnds, Estimate};
use crate::limits::{Limit, SearchBudget};
use crate::optimal::SKIPPED_SLIDES;

/// An iteration is planned once it has this many nodes to go, and the whole proof this many, which
/// is a few seconds. With fewer, sampling and loading the other end's tables cost more than they
/// are likely to save. Tests plan every iteration.
const WORTH_PLANNING: (f64, f64) = if cfg!(test) { (0.0, 0.0) } else { (8e6, 3e7) };

/// A call with less time left than this does not plan, as that would take too much of it.
const LEAST_TIME: Duration = Duration::from_secs(3);

/// While the beam's solution may still be far too long, a proof is reckoned to take at most this
/// many times the nodes of its current iteration.
const MOST_ITERATIONS_AHEAD: f64 = 8.0;

/// The part of a proof's nodes that the other end's tables are expected to save.
const SAVINGS: f64 = 0.5;

/// With three partitions, a node of the two-ended kernel takes about this part of the time of one
/// of the one-ended kernel: 0.75 with AVX-512 and 0.95 with AVX2, for all its second heuristic.
const TWO_ENDED_COST: f64 = 0.85;

/// With a single partition the one-ended kernel is this many times quicker, and the other hardly at
/// all. Tests ignore that, so that small boards go from both ends too.
const SINGLE_PARTITION_DISCOUNT: f64 = if cfg!(test) { 1.0 } else { 2.0 };

/// An iteration is skipped only while more than this part of it is still to be searched.
const WORTH_SKIPPING: f64 = 0.5;

/// The sampler keeps one node of each stratum for this many nodes of the iteration, within this
/// range. It then takes about 1% of the time, and for a long proof is usually within a fifth of the
/// truth.
const NODES_PER_WIDTH: f64 = 1e6;
const WIDTHS: (f64, f64) = (64.0, 2_000.0);

/// For the time that is left, the growth from one iteration to the next is sampled too: in proofs
/// with this many nodes to go, and at a threshold at most this far beyond the current one.
const WORTH_FORECASTING: f64 = if cfg!(test) { 0.0 } else { 5e8 };
const LOOKAHEAD: usize = 10;

/// The nodes that having both ends' tables may save, if the current iteration is worth planning.
/// `speedup` is how many times faster its pieces run than they would on this machine.
pub(super) fn likely_savings(proof: &Proof, speedup: f64, budget: SearchBudget) -> Option<u64> {
    let iteration = &proof.iteration;
    let now = iteration.forecast().left / speedup;
    let in_all = (proof.nodes_left()? / speedup).min(MOST_ITERATIONS_AHEAD * now);
    let is_large = now >= WORTH_PLANNING.0 && in_all >= WORTH_PLANNING.1;
    let has_time = budget.time_left().is_none_or(|time| time >= LEAST_TIME);
    let is_free = !iteration.is_planned && !proof.has_given_up_meeting;
    (is_large && has_time && is_free)
        .then(|| (SAVINGS * (in_all + proof.nodes as f64 / speedup)) as u64)
}

/// The cheapest way to finish the current iteration, by a sample of it.
pub(super) fn plan(proof: &Proof, ends: &BothEnds, budget: SearchBudget) -> Result<Plan, Limit> {
    let (iteration, forecast) = (&proof.iteration, proof.iteration.forecast());
    let bound = iteration.threshold;
    let last_threshold = proof.length().map_or(0, |length| length.saturating_sub(2));
    let width = |nodes: f64| (nodes / NODES_PER_WIDTH).clamp(WIDTHS.0, WIDTHS.1) as usize;
    let discount = if ends.has_several_partitions() { 1.0 } else { SINGLE_PARTITION_DISCOUNT };
    let two_ended_cost = TWO_ENDED_COST * discount;

    // 1. The last iteration proves all that the one before it does. A call with a limit runs both
    // all the same, as it may have time to raise the bound only once.
    let is_unlimited = budget.deadline.is_none() && budget.node_limit.is_none();
    if bound + SKIPPED_SLIDES == last_threshold
        && is_unlimited
        && forecast.open_share() > WORTH_SKIPPING
    {
        let estimate =
            ends.estimate([bound, SKIPPED_SLIDES], width(forecast.left * forecast.growth), budget)?;
        let [from_start, from_goal, from_both] = plans(estimate);
        // One end alone cannot skip, and would have this iteration to run too.
        let alone = from_start.total().min(from_goal.total()) * (1.0 + 1.0 / forecast.growth);
        if two_ended_cost * from_both.total() < alone {
            return Ok(from_both);
        }
    }

    // 2. Compare the three ways. One that searches the same end as now keeps the work that is done.
    let cheapest = |estimate: Estimate, open_share: f64| {
        let cost = |plan: &Plan| match plan.meeting {
            Some(_) => two_ended_cost * plan.total(),
            None if iteration.follows(plan) => open_share * plan.total(),
            None => plan.total(),
        };
        plans(estimate)
            .into_iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .expect("there are three")
    };
    let mut plan =
        cheapest(ends.estimate([bound, 0], width(forecast.left), budget)?, forecast.open_share());

    // 3. Sample a later iteration, for the time that is left.
    let ahead = LOOKAHEAD.min(last_threshold.saturating_sub(bound));
    if ahead != 0 && proof.nodes_left().is_some_and(|nodes| nodes >= WORTH_FORECASTING) {
        let later = cheapest(ends.estimate([bound + ahead, 0], width(forecast.left), budget)?, 1.0);
        plan.growth = Some((later.total() / plan.total()).powf(2.0 / ahead as f64));
    }
    Ok(plan)
}

/// The plans for a search from the start, from the goal, and from both.
fn plans(Estimate { alone, share, shared }: Estimate) -> [Plan; 3] {
    let meeting = Meeting { share, nodes_alone: alone[End::Start as usize] as u64 };
    let ways = [
        (None, [Some(alone[0]), None]),
        (None, [None, Some(alone[1])]),
        (Some(meeting), shared.map(Some)),
    ];
    ways.map(|(meeting, nodes)| Plan { meeting, nodes, growth: None })
}
