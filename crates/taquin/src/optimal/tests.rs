mod two_ended;

use std::collections::{BTreeSet, HashMap, HashSet};

use std::sync::Mutex;

use super::additive::AdditivePdbs;
use super::*;
use crate::board::{Layout, Move, Random};
use crate::pdb::{Catalog, Position};
use crate::platform::{Cores, Simd, lock};

/// As many nodes as a solver stores.
const STORED_NODES: usize = 65_000;

fn heuristic(catalog: &Catalog) -> AdditivePdbs {
    AdditivePdbs::new(&catalog.built(2, Simd::detect()))
}

/// The PDBs of one partition, with move pruning for one solution and for all.
fn pdbs_and_pruning(layout: Layout, tiles: usize) -> (AdditivePdbs, [MovePruning; 2]) {
    let pruning = [5_000, 0].map(|sequences| MovePruning::new(layout.size, sequences));
    (heuristic(&Catalog::of(layout, tiles)), pruning)
}

/// A search for one solution of any length.
pub(super) fn search<'a>(
    homes: &'a [u16],
    pruning: &'a MovePruning,
    cores: &'a Cores,
) -> Search<'a> {
    Search {
        homes,
        thresholds: 0..=usize::MAX,
        wanted: 1,
        pruning,
        pruning_state: pruning.after(&[]).unwrap(),
        stored_nodes: STORED_NODES,
        cores,
        simd: Simd::detect(),
        poll: &|_, _| true,
    }
}

/// Plain breadth-first search, to a depth.
fn distances(layout: Layout, start: Position, depth: u16) -> HashMap<Position, u16> {
    let mut distances = HashMap::from([(start, 0)]);
    let mut level = vec![start];
    for distance in 1..=depth {
        let next =
            level.iter().flat_map(|p| Move::ALL.map(|slide| layout.after(p, slide))).flatten();
        level = next.collect();
        level.retain(|&position| {
            !distances.contains_key(&position) && distances.insert(position, distance).is_none()
        });
    }
    distances
}

fn shortest_paths(
    layout: Layout,
    distances: &HashMap<Position, u16>,
    position: Position,
) -> BTreeSet<Vec<Move>> {
    let Some(rest) = distances[&position].checked_sub(1) else { return [vec![]].into() };
    let mut paths = BTreeSet::new();
    for slide in Move::ALL {
        if let Some(next) =
            layout.after(&position, slide).filter(|next| distances.get(next) == Some(&rest))
        {
            let tails = shortest_paths(layout, distances, next).into_iter();
            paths.extend(tails.map(|tail| [vec![slide], tail].concat()));
        }
    }
    paths
}

#[test]
fn every_stage_finds_the_solutions_of_a_plain_search() {
    let mut random = Random::new(8);
    // Small patterns make weak bounds, so that even these boards need many iterations.
    for (layout, tiles, depth) in
        [(Layout::of(3, 3, 7), 3, 40), (Layout::of(5, 2, 9), 3, 30), (Layout::of(4, 4, 15), 5, 15)]
    {
        let (pdbs, pruning) = pdbs_and_pruning(layout, tiles);
        let distances = distances(layout, layout.goal(), depth);
        let mut positions: Vec<Position> =
            distances.keys().copied().filter(|p| distances[p] != 0).collect();
        positions.sort_unstable();
        for round in 0..90 {
            let position = positions[random.below(positions.len())];
            let expected = shortest_paths(layout, &distances, position);
            let cores = Cores::new(1 + round % 2 * 2);
            let _own = cores.take();
            let stored_nodes = [0, 30, STORED_NODES][round % 3];
            let simd = [Simd::PORTABLE, Simd::detect()][round / 45];
            let (homes, length) = (layout.homes(&position), usize::from(distances[&position]));
            let first = [0, length][usize::from(round % 5 == 0)];
            for wanted in [1, 2, usize::MAX] {
                let plain = search(&homes, &pruning[usize::from(wanted > 1)], &cores);
                let search =
                    Search { stored_nodes, simd, wanted, thresholds: first..=length, ..plain };
                let outcome = pdbs.search(&search);
                assert_eq!((outcome.lower_bound, outcome.is_interrupted), (length, false));
                assert_eq!(outcome.solutions.len(), expected.len().min(wanted));
                let found: BTreeSet<_> = outcome.solutions.into_iter().collect();
                assert!(found.len() == expected.len().min(wanted) && found.is_subset(&expected));

                let too_short = pdbs.search(&Search { thresholds: 0..=length - 1, ..search });
                assert!(too_short.solutions.is_empty() && !too_short.is_interrupted);
                assert_eq!(too_short.lower_bound, length);
            }
        }
    }
}

/// All the solutions of one length that begin with `opening`, and the nodes, as a piece of a proof
/// finds them.
fn run_piece(
    layout: Layout,
    heuristic: &dyn Heuristic,
    pruning: &MovePruning,
    position: &Position,
    (opening, length): (&[Move], usize),
) -> (Vec<Vec<Move>>, u64) {
    let end = opening.iter().try_fold(*position, |position, &slide| layout.after(&position, slide));
    let (Some(end), Some(pruning_state), Some(rest)) =
        (end, pruning.after(opening), length.checked_sub(opening.len()))
    else {
        return (Vec::new(), 0);
    };
    let outcome = heuristic.search(&Search {
        thresholds: rest..=rest,
        wanted: usize::MAX,
        pruning_state,
        stored_nodes: 0,
        simd: [Simd::PORTABLE, Simd::detect()][length / 2 % 2],
        ..search(&layout.homes(&end), pruning, &Cores::new(0))
    });
    (outcome.solutions.iter().map(|rest| [opening, rest].concat()).collect(), outcome.nodes)
}

/// Any partitions may be drawn. These two have no groups in common, and patterns of uneven sizes.
#[test]
fn a_catalog_of_any_partitions_gives_the_best_of_their_sums_and_optimal_solutions() {
    let (layout, mut random) = (Layout::of(3, 3, 8), Random::new(12));
    let partitions = |_| ["aab cab cb.", "abb aab cc."].map(Catalog::partition).into();
    let set =
        Catalog::new("test".into(), layout, Metric::Single, partitions).built(1, Simd::detect());
    let (pdbs, pruning) = (heuristic_of(&set), MovePruning::new(layout.size, 2_000));
    let distances = distances(layout, layout.goal(), 31);
    for _ in 0..200 {
        let position = layout.wander(300, &mut random);
        let sum = |side, partition: usize| -> u16 {
            set.values(&position, side)[3 * partition..][..3].iter().sum()
        };
        let best = sum(0, 0).max(sum(0, 1)).max(sum(1, 0)).max(sum(1, 1));
        assert_eq!(pdbs.estimate(&layout.homes(&position)), best.into());
        let outcome = pdbs.search(&search(&layout.homes(&position), &pruning, &Cores::new(0)));
        assert_eq!(outcome.solutions[0].len(), distances[&position].into());
    }
}

#[test]
fn a_catalog_that_would_overestimate_or_lose_a_tile_is_refused() {
    for patterns in [vec![0b0_0001_1111, 0b0_1111_0000], vec![0b0_0000_1111, 0b0_0111_0000]] {
        let partitions = |_| vec![patterns.clone()];
        let new = || Catalog::new("test".into(), Layout::of(3, 3, 8), Metric::Single, partitions);
        assert!(std::panic::catch_unwind(new).is_err());
    }
}

#[test]
fn pieces_find_the_solutions_of_a_plain_search_with_any_tables_and_move_pruning() {
    let mut random = Random::new(10);
    let openings: Vec<_> =
        (0..64).map(|n| [n / 16, n / 4 % 4, n % 4].map(|m| Move::ALL[m])).collect();
    for (layout, tiles, partitions, depth) in [
        (Layout::of(3, 3, 8), 2, 3, 31),
        (Layout::of(6, 3, 16), 4, 1, 16),
        (Layout::of(9, 2, 17), 4, 1, 20),
        (Layout::of(5, 4, 19), 5, 3, 15),
        (Layout::of(5, 5, 12), 5, 1, 13),
    ] {
        let pdbs = heuristic(&Catalog::standard(layout, Metric::Single, tiles, partitions));
        let heuristics: [&dyn Heuristic; 2] = [&pdbs, &LinearConflicts(layout)];
        let machines = [0, 2_000, 50_000].map(|sequences| MovePruning::new(layout.size, sequences));
        let distances = distances(layout, layout.goal(), depth);
        let mut positions: Vec<Position> =
            distances.keys().copied().filter(|p| distances[p] > 2).collect();
        positions.sort_unstable();
        for _ in 0..25 {
            let position = positions[random.below(positions.len())];
            let (expected, length) =
                (shortest_paths(layout, &distances, position), distances[&position].into());
            assert!(heuristics.iter().all(|h| h.estimate(&layout.homes(&position)) <= length));
            // Each piece has a heuristic and move pruning of its own.
            let mut run = |machines: &[MovePruning], length| -> Vec<Vec<Move>> {
                let piece = |opening: &[Move; 3]| {
                    let heuristic = heuristics[usize::from(random.below(3) == 0)];
                    let pruning = &machines[random.below(machines.len())];
                    run_piece(layout, heuristic, pruning, &position, (opening, length)).0
                };
                openings.iter().flat_map(piece).collect()
            };
            let every = run(&machines[..1], length);
            assert!(every.len() == expected.len() && BTreeSet::from_iter(every) == expected);
            let some = BTreeSet::from_iter(run(&machines, length));
            assert!(some.is_subset(&expected) && some.first() == expected.first());
            assert!(run(&machines, length - 2).is_empty());
        }
    }
}

/// Both update their bound slide by slide. This search works it out afresh for each board.
#[test]
fn pieces_visit_the_nodes_of_a_plain_search_with_the_same_bound() {
    fn plain(
        layout: Layout,
        bound: &dyn Fn(&Position) -> usize,
        position: &Position,
        last: Option<Move>,
        slides: usize,
    ) -> u64 {
        let onward =
            Move::ALL.into_iter().filter(|slide| Some(slide.opposite()) != last && slides != 0);
        let below = |(slide, next): (Move, Position)| {
            1 + if bound(&next) < slides {
                plain(layout, bound, &next, Some(slide), slides - 1)
            } else {
                0
            }
        };
        onward.filter_map(|slide| Some((slide, layout.after(position, slide)?))).map(below).sum()
    }
    let mut random = Random::new(11);
    for (layout, tiles, partitions) in [(Layout::of(5, 4, 18), 5, 3), (Layout::of(9, 2, 17), 4, 1)]
    {
        let pdbs = heuristic(&Catalog::standard(layout, Metric::Single, tiles, partitions));
        let heuristics: [&dyn Heuristic; 2] = [&pdbs, &LinearConflicts(layout)];
        let pruning = MovePruning::new(layout.size, 0);
        for heuristic in heuristics {
            let bound = |position: &Position| heuristic.estimate(&layout.homes(position));
            for _ in 0..4 {
                let position = layout.wander(20_000, &mut random);
                let length = bound(&position) + 4;
                let (solutions, nodes) =
                    run_piece(layout, heuristic, &pruning, &position, (&[], length));
                assert_eq!(
                    (solutions.len(), nodes),
                    (0, plain(layout, &bound, &position, None, length))
                );
            }
        }
    }
}

#[test]
fn move_pruning_keeps_a_shortest_way_to_every_board_and_few_others() {
    for (layout, depth) in [
        (Layout::of(4, 4, 10), 11),
        (Layout::of(8, 2, 15), 15),
        (Layout::of(2, 2, 0), 9),
        (Layout::of(5, 5, 24), 11),
        (Layout::of(6, 3, 7), 12),
    ] {
        let distances = distances(layout, layout.goal(), depth);
        let paths = |sequences| {
            let pruning = MovePruning::new(layout.size, sequences);
            let mut level = vec![(layout.goal(), pruning.after(&[]).unwrap())];
            let (mut reached, mut paths) = (HashSet::from([layout.goal()]), 1);
            for distance in 1..=depth {
                let onward = |&(position, state): &(Position, u32)| {
                    let next = pruning.transitions[state as usize / 16];
                    let exits = state as u8 & layout.size.exits(layout.gap(&position));
                    let allowed = (0..4).filter(move |slide| exits >> slide & 1 == 1);
                    allowed.map(move |slide| {
                        (layout.after(&position, Move::ALL[slide]).unwrap(), next[slide])
                    })
                };
                level = level.iter().flat_map(onward).collect();
                paths += level.len();
                reached.extend(level.iter().map(|&(p, _)| p).filter(|p| distances[p] == distance));
            }
            assert_eq!(reached.len(), distances.len(), "{layout:?}, {sequences}");
            paths
        };
        assert!(paths(0) > paths(2_000) && paths(2_000) >= paths(9_000));
        // Only duplicates that need more room than each other are left.
        assert!((distances.len()..=distances.len() * 1_005 / 1_000).contains(&paths(400_000)));
    }
}

/// Any change to the tables, move pruning or the order of the search changes these numbers. After
/// a deliberate one, run the benchmark and then update them.
#[test]
fn node_count_signature() {
    let layout = Layout::of(4, 4, 15);
    let cores = Cores::new(1);
    let _own = cores.take();
    let signature = [5, 6].map(|tiles| {
        let ((pdbs, pruning), mut random) = (pdbs_and_pruning(layout, tiles), Random::new(9));
        let positions = [(); 8].map(|()| layout.wander(3_000, &mut random));
        let run = |(index, position): (usize, Position)| {
            let (simd, stored_nodes) =
                [(Simd::detect(), STORED_NODES), (Simd::PORTABLE, 500)][index % 2];
            pdbs.search(&Search {
                simd,
                stored_nodes,
                ..search(&layout.homes(&position), &pruning[0], &cores)
            })
        };
        let outcomes = positions.into_iter().enumerate().map(run);
        outcomes.fold((0, 0), |(slides, nodes), found| {
            (slides + found.lower_bound, nodes + found.nodes)
        })
    });
    assert_eq!(signature, [(436, 2_524_529), (436, 879_139)]);
}

#[test]
fn polling_reports_proven_bounds_shares_the_work_and_can_end_it() {
    let layout = Layout::of(4, 4, 15);
    let (pdbs, pruning) = pdbs_and_pruning(layout, 5);
    // This board, the goal transposed, needs 72 slides.
    let homes = Vec::from_iter((0..16).map(|cell| layout.size.transpose_cell(cell) as u16));
    for (threads, limit) in [(1, 10_000), (1, 400_000), (2, u64::MAX)] {
        let cores = Cores::new(threads);
        let _own = cores.take();
        let (polls, callers) = (Mutex::new(Vec::new()), Mutex::new(HashSet::new()));
        let total = || lock(&polls).iter().map(|&(_, nodes)| nodes).sum::<u64>();
        let poll = |bound, nodes| {
            lock(&polls).push((bound, nodes));
            lock(&callers).insert(std::thread::current().id());
            total() < limit && lock(&callers).len() == 1
        };
        let plain = search(&homes, &pruning[0], &cores);
        let outcome = pdbs.search(&Search { poll: &poll, thresholds: 44..=usize::MAX, ..plain });
        assert!(outcome.is_interrupted && outcome.solutions.is_empty());
        assert!((44..72).contains(&outcome.lower_bound));
        // Each iteration has helper threads of its own, so there may be more callers than cores.
        assert_eq!((total(), lock(&callers).len().min(2)), (outcome.nodes, threads));
        let polls = lock(&polls);
        assert!(polls.iter().all(|&(bound, nodes)| (44..=outcome.lower_bound).contains(&bound) && nodes < 4_300));
        if threads == 1 {
            assert!((limit..limit + 9_000).contains(&outcome.nodes));
            assert!(polls.len() as u64 <= outcome.nodes / 4_096 + 20, "it polls too often");
            assert_eq!(polls[polls.len() - 1].0, outcome.lower_bound);
        }
    }
    // The tree and the kernels leave their memory. A kernel that starts late takes over the other's.
    assert!((2..=3).contains(&pdbs.spare_capacities().len()));
}

#[test]
fn a_long_search_holds_few_nodes() {
    let layout = Layout::of(4, 4, 15);
    let ((pdbs, pruning), cores) = (pdbs_and_pruning(layout, 5), Cores::new(0));
    let homes = Vec::from_iter((0..16).map(|cell| layout.size.transpose_cell(cell) as u16));
    let total = Mutex::new(0);
    let poll = |_, nodes| {
        *lock(&total) += nodes;
        *lock(&total) < 5_000_000
    };
    let search = Search { poll: &poll, stored_nodes: 0, ..search(&homes, &pruning[0], &cores) };
    assert!(pdbs.search(&search).is_interrupted);
    assert!(pdbs.spare_capacities().into_iter().max().unwrap() < 20_000);
}
