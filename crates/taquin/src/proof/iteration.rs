//! One iteration of a proof: its work units, and an estimate of the nodes that they take.

use std::collections::BTreeMap;

use super::problem::{End, Problems};
use crate::board::Move;
use crate::optimal::Share;

/// How many times more nodes an iteration takes than the one before, until that has been measured.
const USUAL_GROWTH: f64 = 8.0;

/// A measured growth is believed only after an iteration of this many nodes, and within this range.
/// It seems lower than it is when better tables have arrived in between.
const MEASURABLE_NODES: u64 = 10_000;
const CREDIBLE_GROWTH: (f64, f64) = (2.0, 12.0);

/// The estimate for the open units follows the errors on the finished ones, which count in full
/// once they are well above this part of the iteration.
const PRIOR_SHARE: f64 = 0.05;

/// A work unit may have the iteration's nodes divided by a count, up to a cap, by whichever of
/// these rules allows the most. So a small iteration has a few dozen units to keep threads busy, a
/// large one has thousands for a cluster, and none has so many that its checkpoint grows unwieldy.
const UNIT_RULES: [(f64, f64); 3] = [(48.0, 1e7), (4_096.0, 3e8), (50_000.0, f64::INFINITY)];

/// A work unit smaller than this would spend too much of its time on starting.
const LEAST_UNIT_NODES: f64 = 5e4;

/// A unit that overruns is cut into parts that are this many times smaller.
const SPLIT_FACTOR: f64 = 8.0;

/// A unit that was never measured is taken to have this many nodes, so that its parts get some.
const LEAST_SPLIT_NODES: u64 = 100;

/// A two-ended iteration is given up once it has taken this many times the nodes that the start
/// alone was estimated to need, unless less than this part of it is left. That is beyond the
/// sampler's errors, and happens where its pieces are run without their tables.
const MEETING_PATIENCE: (f64, f64) = (3.0, 0.25);

/// The subtree below some opening slides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WorkUnit {
    pub(super) expected: u64,
    /// The nodes that it took, once it has been refuted. Until then it is *open*.
    pub(super) spent: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Iteration {
    /// It is proven that no solution is shorter. The iteration asks about this length, and about
    /// the next too where it skips one.
    pub(crate) threshold: usize,
    /// The nodes that the iteration before took, or 0.
    pub(super) previous_nodes: u64,
    /// The units by their ends and openings. Every path from an end that is searched, if it never
    /// undoes a slide, begins with exactly one of them.
    pub(super) units: BTreeMap<(End, Vec<Move>), WorkUnit>,
    /// There is one if and only if both ends are searched.
    pub(super) meeting: Option<Meeting>,
    /// Whether it is settled which ends are searched.
    pub(super) is_planned: bool,
    /// How many times more nodes each later iteration takes, if that has been sampled.
    sampled_growth: Option<f64>,
}

/// How the two ends divide an iteration.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// The start's share. The goal has its complement.
    pub(super) share: Share,
    /// An estimate of the nodes that the start would take for the whole iteration.
    pub(super) nodes_alone: u64,
}

/// A way to search an iteration.
pub(super) struct Plan {
    pub(super) meeting: Option<Meeting>,
    /// The estimated nodes of each end that is searched.
    pub(super) nodes: [Option<f64>; 2],
    /// How many times more nodes each later iteration takes, if that has been sampled.
    pub(super) growth: Option<f64>,
}

impl Plan {
    pub(super) fn total(&self) -> f64 {
        self.nodes.iter().flatten().sum()
    }
}

/// The size of an iteration, as far as it is known.
pub(crate) struct Forecast {
    /// The nodes that the refuted units have taken.
    spent: f64,
    /// The nodes that the open units will take, judging by how the others turned out.
    pub(crate) left: f64,
    /// How many times more nodes the next iteration will take.
    pub(super) growth: f64,
}

impl Forecast {
    /// The part of the iteration that is still to be searched.
    pub(super) fn open_share(&self) -> f64 {
        (self.left + 1.0) / (self.left + self.spent + 1.0)
    }
}

/// The most nodes that a work unit should have, in an iteration of `nodes`.
fn unit_nodes(nodes: f64) -> f64 {
    UNIT_RULES.iter().map(|&(count, cap)| (nodes / count).min(cap)).fold(LEAST_UNIT_NODES, f64::max)
}

impl Iteration {
    /// One that has no units yet.
    pub(super) fn new(threshold: usize, previous_nodes: u64, meeting: Option<Meeting>) -> Self {
        let units = BTreeMap::new();
        Self { threshold, previous_nodes, units, meeting, is_planned: false, sampled_growth: None }
    }

    pub(super) fn units_of(&self, end: End) -> impl Iterator<Item = (&Vec<Move>, &WorkUnit)> {
        self.units
            .iter()
            .filter(move |((own, _), _)| *own == end)
            .map(|((_, opening), unit)| (opening, unit))
    }

    pub(super) fn searches(&self, end: End) -> bool {
        self.units_of(end).next().is_some()
    }

    /// One end's share, where it has not the whole iteration to itself.
    pub(super) fn share(&self, end: End) -> Option<Share> {
        let share = self.meeting?.share;
        Some(if end == End::Start { share } else { share.complement(self.threshold) })
    }

    /// The greatest length that it asks about.
    pub(super) fn reach(&self) -> usize {
        self.threshold + self.meeting.map_or(0, |meeting| meeting.share.skip)
    }

    /// Whether it is searched as a plan says.
    pub(super) fn follows(&self, plan: &Plan) -> bool {
        End::BOTH.map(|end| self.searches(end)) == plan.nodes.map(|nodes| nodes.is_some())
            && self.share(End::Start) == plan.meeting.map(|meeting| meeting.share)
    }

    /// Takes up a plan, and scales the units to its estimates. Unless the iteration follows that
    /// plan already, all of them are open again.
    pub(super) fn replan(&mut self, problems: &Problems, plan: &Plan) {
        let (keeps_work, old) = (self.follows(plan), self.clone());
        *self = Self::new(self.threshold, self.previous_nodes, plan.meeting);
        (self.is_planned, self.sampled_growth) = (true, plan.growth);
        for (end, nodes) in End::BOTH.into_iter().zip(plan.nodes) {
            let Some(nodes) = nodes else { continue };
            let (most, weight) =
                (unit_nodes(plan.total()), |unit: &WorkUnit| unit.expected as f64 + 1.0);
            let scale = nodes / old.units_of(end).map(|(_, unit)| weight(unit)).sum::<f64>();
            for (opening, unit) in old.units_of(end) {
                match unit.spent.filter(|_| keeps_work) {
                    Some(spent) => {
                        _ = self
                            .units
                            .insert((end, opening.clone()), WorkUnit { expected: spent, ..*unit })
                    }
                    None => self.add(problems, (end, opening.clone()), scale * weight(unit), most),
                }
            }
            if !old.searches(end) {
                self.add(problems, (end, Vec::new()), nodes, most);
            }
        }
    }

    /// The same length asked again, from the start alone unless it is planned anew.
    pub(super) fn restarted(&self, problems: &Problems) -> Self {
        let mut again = Self::new(self.threshold, self.previous_nodes, None);
        let nodes = self.previous_nodes as f64 * USUAL_GROWTH;
        again.add(problems, (End::Start, Vec::new()), nodes, unit_nodes(nodes));
        again
    }

    /// Whether it is two-ended, and has taken so long that one end would be quicker even now.
    pub(super) fn has_overrun(&self) -> bool {
        self.meeting.is_some_and(|meeting| {
            let (alone, forecast) =
                (LEAST_UNIT_NODES.max(meeting.nodes_alone as f64), self.forecast());
            forecast.spent > MEETING_PATIENCE.0 * alone
                && forecast.open_share() > MEETING_PATIENCE.1
        })
    }

    pub(super) fn is_refuted(&self) -> bool {
        self.units.values().all(|unit| unit.spent.is_some())
    }

    /// Closes the open units that begin with `opening`, and shares `nodes` between them. Returns
    /// whether there were any.
    pub(super) fn refute(&mut self, end: End, opening: &[Move], nodes: u64) -> bool {
        let later = self.units.range_mut((end, opening.to_vec())..);
        let covered = later
            .take_while(|((own_end, own), _)| *own_end == end && own.starts_with(opening))
            .map(|(_, unit)| unit);
        let open: Vec<&mut WorkUnit> = covered.filter(|unit| unit.spent.is_none()).collect();
        let count = open.len() as u64;
        open.into_iter().for_each(|unit| unit.spent = Some(nodes / count));
        count != 0
    }

    /// Cuts an open unit that has taken `nodes` without coming to an end. It is taken to be at most
    /// half done.
    pub(super) fn split(&mut self, problems: &Problems, name: (End, Vec<Move>), nodes: u64) {
        if let Some(&unit) = self.units.get(&name).filter(|unit| unit.spent.is_none()) {
            self.units.remove(&name);
            let expected = unit.expected.max(2 * nodes).max(LEAST_SPLIT_NODES) as f64;
            self.add(problems, name, expected, expected / SPLIT_FACTOR);
        }
    }

    /// The iteration after a refuted one. Its units are cut by the sizes that were measured in this
    /// one, unless the proof is complete with a solution of that `length`.
    pub(super) fn next(&self, problems: &Problems, length: Option<usize>) -> Self {
        let Forecast { growth, spent, .. } = self.forecast();
        let is_complete = length == Some(self.reach() + 2);
        let most = if is_complete { f64::MAX } else { unit_nodes(spent * growth) };
        let meeting = self.meeting.map(|Meeting { share, nodes_alone }| Meeting {
            share: share.deepened(),
            nodes_alone: (nodes_alone as f64 * growth.max(USUAL_GROWTH)) as u64,
        });
        let mut next = Self::new(self.reach() + 2, spent as u64, meeting);
        for (name, unit) in &self.units {
            next.add(problems, name.clone(), unit.spent.unwrap_or(0) as f64 * growth, most);
        }
        next
    }

    /// Adds an open unit, in parts that are each expected to take at most `most` nodes.
    fn add(
        &mut self,
        problems: &Problems,
        (end, opening): (End, Vec<Move>),
        expected: f64,
        most: f64,
    ) {
        let mut uncut = vec![(opening, expected)];
        while let Some((opening, expected)) = uncut.pop() {
            if expected <= most || opening.len() + 1 >= self.threshold {
                self.units
                    .insert((end, opening), WorkUnit { expected: expected as u64, spent: None });
            } else {
                let children = problems[end as usize].children(&opening);
                let per_weight = expected / children.iter().map(|(_, weight)| weight).sum::<f64>();
                uncut.extend(children.into_iter().map(|(child, w)| (child, w * per_weight)));
            }
        }
    }

    pub(crate) fn forecast(&self) -> Forecast {
        let (mut of_open, mut of_refuted, mut spent) = (0.0, 0.0, 0.0);
        for unit in self.units.values() {
            *(if unit.spent.is_none() { &mut of_open } else { &mut of_refuted }) +=
                unit.expected as f64;
            spent += unit.spent.unwrap_or(0) as f64;
        }
        let prior = PRIOR_SHARE * (of_open + of_refuted) + 1.0;
        let left = of_open * (spent + prior) / (of_refuted + prior);
        let ratio = (spent + left) / self.previous_nodes as f64;
        let is_credible = self.previous_nodes > MEASURABLE_NODES && ratio > CREDIBLE_GROWTH.0;
        let measured = if is_credible { ratio.min(CREDIBLE_GROWTH.1) } else { USUAL_GROWTH };
        let growth = self
            .sampled_growth
            .filter(|&growth| growth.is_finite() && growth > CREDIBLE_GROWTH.0)
            .unwrap_or(measured);
        Forecast { spent, left, growth }
    }

    /// The nodes that it takes to raise the threshold to `length`, if an iteration has been
    /// measured.
    pub(super) fn nodes_until(&self, length: usize) -> Option<f64> {
        if length == self.threshold {
            return Some(0.0);
        }
        let iterations = (length.saturating_sub(self.reach()) / 2).max(1);
        let Forecast { spent, left, growth } = self.forecast();
        // The later iterations make a geometric series, in units of this one.
        let later = (growth.powf(iterations as f64) - growth) / (growth - 1.0);
        (self.previous_nodes != 0).then_some(left + (left + spent) * later)
    }
}
