//! The two-ended search and the sampler, held against the one-ended search.

use super::*;
use crate::board::{Board, Goal, Size, Symmetry};

/// PDBs for every layout of a size.
struct Library {
    size: Size,
    pdbs: HashMap<Layout, AdditivePdbs>,
    /// The first keeps every optimal solution.
    machines: [MovePruning; 3],
}

impl Library {
    fn new(rows: usize, columns: usize, tiles: usize, partitions: usize) -> Self {
        let (size, tall) = (
            Size::new(rows, columns).unwrap(),
            Layout::of(rows.max(columns), rows.min(columns), 0),
        );
        let layouts = (0..size.cells())
            .map(|home| Layout { home, ..tall })
            .filter(|layout| layout.is_canonical());
        let build = |layout| {
            (layout, heuristic(&Catalog::standard(layout, Metric::Single, tiles, partitions)))
        };
        let machines = [0, 2_000, 30_000].map(|sequences| MovePruning::new(tall.size, sequences));
        Self { size, pdbs: layouts.map(build).collect(), machines }
    }

    fn towards(&self, goal: &Board) -> &AdditivePdbs {
        &self.pdbs[&Symmetry::new(goal).layout()]
    }

    /// A random goal, and a board some random slides away from it that is not the goal.
    fn problem(&self, slides: usize, random: &mut Random) -> [Board; 2] {
        let goal = random.solvable_board(&Goal::Last.board(self.size).unwrap());
        let (mut board, mut made, mut back) = (goal.clone(), 0, None);
        while made < slides || board == goal {
            let slide = Move::ALL[random.below(4)];
            if Some(slide) != back && board.slide(slide).is_some() {
                (made, back) = (made + 1, Some(slide.opposite()));
            }
        }
        [board, goal]
    }

    /// All the solutions that a one-ended search finds with some move pruning, and its nodes.
    fn one_ended(
        &self,
        [board, goal]: &[Board; 2],
        machine: usize,
        threshold: Option<usize>,
    ) -> Outcome {
        let (homes, cores) = (Symmetry::new(goal).homes(board), Cores::new(0));
        let thresholds = threshold.map_or(0..=usize::MAX, |only| only..=only);
        let plain = search(&homes, &self.machines[machine], &cores);
        self.towards(goal).search(&Search { thresholds, wanted: usize::MAX, ..plain })
    }

    fn pair(&self, [from, to]: [&Board; 2]) -> HeuristicPair<'_> {
        HeuristicPair::new((from, self.towards(from)), (to, self.towards(to))).unwrap()
    }

    /// A search of one iteration towards `to` for all its solutions, with a random machine, with or
    /// without a helping thread, and with any kind of vector.
    fn with_search<T>(
        &self,
        [from, to]: [&Board; 2],
        threshold: usize,
        machine: usize,
        random: &mut Random,
        run: impl FnOnce(Search) -> T,
    ) -> T {
        let (homes, cores) =
            (Symmetry::new(to).homes(from), Cores::new(usize::from(random.below(8) == 0)));
        let simd = Simd::all()[random.below(3)];
        let plain = search(&homes, &self.machines[machine], &cores);
        run(Search { thresholds: threshold..=threshold, wanted: usize::MAX, simd, ..plain })
    }

    /// The solutions in one end's share, as real slides from that end, and the nodes that they
    /// took. Half of the time, it is cut into work units by its first two slides.
    fn one_end(
        &self,
        [from, to]: [&Board; 2],
        bound: usize,
        share: Share,
        machine: usize,
        random: &mut Random,
    ) -> (Vec<Vec<Move>>, u64) {
        let (pair, symmetry, mut found, mut nodes) =
            (self.pair([from, to]), Symmetry::new(to), Vec::new(), 0);
        let openings: Vec<Vec<Move>> = match random.below(2) {
            1 if share.middle > 2 => {
                (0..16).map(|n| vec![Move::ALL[n / 4], Move::ALL[n % 4]]).collect()
            }
            _ => vec![Vec::new()],
        };
        for opening in openings {
            let mut root = from.clone();
            let is_legal =
                opening.iter().all(|&slide| root.slide(symmetry.real_slide(slide)).is_some());
            let Some(pruning_state) = self.machines[machine].after(&opening).filter(|_| is_legal)
            else {
                continue;
            };
            let rest = bound + share.skip - opening.len();
            let outcome = self.with_search([&root, to], rest, machine, random, |search| {
                pair.search(&Search { pruning_state, ..search }, share, opening.len())
            });
            let real = |rest: &Vec<Move>| {
                Vec::from_iter(opening.iter().chain(rest).map(|&slide| symmetry.real_slide(slide)))
            };
            found.extend(outcome.solutions.iter().map(real));
            nodes += outcome.nodes;
        }
        (found, nodes)
    }

    /// The b-value after some slides from one end, by plain lookups.
    fn b_value(&self, [from, to]: [&Board; 2], slides: &[Move]) -> usize {
        let mut board = from.clone();
        board.play(slides).unwrap();
        let [behind, ahead] =
            [from, to].map(|end| self.towards(end).estimate(&Symmetry::new(end).homes(&board)));
        2 * slides.len() + ahead - behind
    }

    /// Every optimal solution by the one-ended search, as real slides.
    fn optimal_solutions(&self, problem: &[Board; 2]) -> BTreeSet<Vec<Move>> {
        let symmetry = Symmetry::new(&problem[1]);
        let real = |solution: &Vec<Move>| {
            Vec::from_iter(solution.iter().map(|&slide| symmetry.real_slide(slide)))
        };
        self.one_ended(problem, 0, None).solutions.iter().map(real).collect()
    }
}

fn reversed(solution: &[Move]) -> Vec<Move> {
    solution.iter().rev().map(|slide| slide.opposite()).collect()
}

/// Any share that suits a bound. Most have a limit near the threshold, which divides the work.
fn random_share(bound: usize, skip: usize, random: &mut Random) -> Share {
    let threshold = bound + skip;
    loop {
        let spread = [2, threshold][usize::from(random.below(4) == 0)];
        let limit = (threshold + 2 * random.below(2 * spread)).saturating_sub(2 * spread);
        let middle = [1 + random.below(bound - 1), bound / 2][random.below(2)];
        let share = Share { middle, limit, skip, heuristics: 0 };
        if share.suits(bound) {
            return share;
        }
    }
}

/// At the optimal length L the two ends must find a solution between them, whatever their shares
/// and their move pruning. So must an iteration that skips from L − 2 to L, or from L to L + 2. At
/// L − 2 they must find none. The lookup cache is tiny in tests.
#[test]
fn both_ends_find_an_optimal_solution_at_its_length_and_nothing_below_it() {
    let mut random = Random::new(13);
    for (library, problems, slides) in [
        (Library::new(3, 4, 3, 1), 1_500, 36),
        (Library::new(4, 4, 4, 1), 1_200, 32),
        (Library::new(4, 4, 4, 3), 600, 34),
        (Library::new(4, 4, 5, 1), 40, 50),
        (Library::new(6, 3, 5, 1), 200, 30),
        (Library::new(3, 3, 8, 1), 100, 60),
        (Library::new(2, 2, 3, 1), 40, 9),
    ] {
        for _ in 0..problems {
            let problem @ [board, goal] =
                &library.problem(slides / 2 + random.below(slides / 2), &mut random);
            let optimal = library.optimal_solutions(problem);
            let length = optimal.first().unwrap().len();
            for (below, skip) in [(2, 0), (0, 0), [(2, 2), (0, 2)][random.below(2)]] {
                let Some(bound @ 2..) = length.checked_sub(below) else { continue };
                let (share, mut found) = (random_share(bound, skip, &mut random), BTreeSet::new());
                for (ends, share) in
                    [([board, goal], share), ([goal, board], share.complement(bound))]
                {
                    let machine = random.below(3);
                    let (solutions, _) = library.one_end(ends, bound, share, machine, &mut random);
                    let is_in_share = |solution: &Vec<Move>| {
                        library.b_value(ends, &solution[..share.middle]) <= share.limit
                    };
                    assert!(solutions.iter().all(is_in_share), "{problem:?}, {share:?}");
                    let oriented = |solution: &Vec<Move>| {
                        if ends[0] == board { solution.clone() } else { reversed(solution) }
                    };
                    // With no move pruning, an end finds all the optimal solutions in its share.
                    if machine == 0 && bound + skip >= length {
                        let mut own = optimal.iter().map(oriented).filter(is_in_share);
                        assert!(
                            own.all(|solution| solutions.contains(&solution)),
                            "{problem:?}, {share:?}"
                        );
                    }
                    found.extend(solutions.iter().map(oriented));
                }
                for solution in &found {
                    let mut end = board.clone();
                    assert!(
                        end.play(solution).is_ok()
                            && end == *goal
                            && solution.len() <= bound + skip
                    );
                }
                assert_eq!(
                    found.is_disjoint(&optimal),
                    bound + skip < length,
                    "{problem:?}, {share:?}"
                );
            }
        }
    }
}

/// The one-ended kernel is independent of this one, so equal counts show that every h-value ahead
/// is right, and that the search prunes all that it should.
#[test]
fn a_share_of_everything_takes_just_the_nodes_of_one_end_and_half_shares_take_fewer() {
    let (library, mut random) = (Library::new(4, 4, 4, 3), Random::new(16));
    let (mut alone, mut halves) = (0, 0);
    for _ in 0..30 {
        let problem @ [board, goal] = &library.problem(70, &mut random);
        let bound = library.one_ended(problem, 1, None).lower_bound - 2;
        let nodes = library.one_ended(problem, 1, Some(bound)).nodes;
        let mut nodes_of = |ends: [&Board; 2], share: Share| {
            library.with_search(ends, bound, 1, &mut random, |search| {
                library.pair(ends).search(&search, share, 0).nodes
            })
        };
        let whole = Share { middle: bound, limit: 2 * bound, skip: 0, heuristics: 0 };
        assert_eq!(nodes_of([board, goal], whole), nodes);
        let half = Share { middle: bound / 2, limit: bound - 2, ..whole };
        (alone, halves) = (alone + nodes, halves + nodes_of([board, goal], half));
    }
    assert!(2 * halves < alone, "{halves} of {alone}");
}

#[test]
fn only_shares_that_leave_no_solution_to_neither_end_suit_a_bound() {
    let share = Share { middle: 5, limit: 10, skip: 0, heuristics: 7 };
    assert_eq!(share.complement(12), Share { middle: 7, limit: 12, ..share });
    assert_eq!(share.deepened(), Share { middle: 6, limit: 12, ..share });
    let skipping = Share { skip: 2, ..share };
    assert_eq!(skipping.complement(12), Share { middle: 7, limit: 16, ..skipping });
    assert_eq!(skipping.deepened(), Share { middle: 7, limit: 12, ..share });
    for (bound, middle, limit, skip, suits) in [
        (12, 12, 22, 0, true),
        (12, 13, 22, 0, false),
        (12, 0, 24, 0, false),
        (12, 0, 26, 2, true),
        (12, 0, 28, 2, false),
        (12, 6, 11, 0, false),
        (11, 6, 19, 0, true),
        (11, 6, 21, 0, false),
        (12, 6, 12, 1, false),
        (12, 6, 12, 4, false),
        (0, 0, 0, 0, false),
    ] {
        assert_eq!(
            Share { middle, limit, skip, ..share }.suits(bound),
            suits,
            "{bound} {middle} {limit} {skip}"
        );
    }
}

#[test]
fn a_fingerprint_is_the_same_at_both_ends_and_differs_between_heuristics() {
    let libraries = [Library::new(3, 4, 3, 1), Library::new(3, 4, 4, 1), Library::new(3, 4, 3, 3)];
    let [board, goal] = &libraries[0].problem(21, &mut Random::new(17));
    let of = |ends| libraries.each_ref().map(|library| library.pair(ends).fingerprint());
    assert_eq!(of([board, goal]), of([goal, board]));
    let all = [of([board, goal]), of([goal, goal])];
    assert_eq!(HashSet::<&u64>::from_iter(all.as_flattened()).len(), 6);
    assert_eq!(
        libraries.each_ref().map(|library| library.pair([board, goal]).has_several_partitions()),
        [false, false, true]
    );
}

#[test]
fn pdbs_with_more_patterns_than_a_lane_holds_make_no_pair() {
    let layout = Layout::of(4, 4, 15);
    let goal = layout.goal_board();
    for (partitions, fits) in [
        (&["aaab bbcc cddd eee."][..], false),
        (&["aaaa bbbb cccc ddd.", "aabb aabb ccdd ccd."], true),
        (&["aaaa bbbb cccc ddd.", "aabb accb accb ddd."], false),
    ] {
        let drawn = |_| partitions.iter().map(|drawing| Catalog::partition(drawing)).collect();
        let pdbs = heuristic(&Catalog::new("test".into(), layout, Metric::Single, drawn));
        assert_eq!(HeuristicPair::new((&goal, &pdbs), (&goal, &pdbs)).is_some(), fits);
    }
}

#[test]
fn the_sampler_is_exact_when_it_keeps_every_node_and_close_when_it_keeps_few() {
    let (library, mut random) = (Library::new(4, 4, 4, 1), Random::new(14));
    let mut ratios = Vec::new();
    for _ in 0..16 {
        let problem @ [board, goal] = &library.problem(90, &mut random);
        let threshold = library.one_ended(problem, 1, None).lower_bound - 2;
        let nodes = library.one_ended(problem, 1, Some(threshold)).nodes as f64;
        let (pair, limit) = (library.pair([board, goal]), threshold);
        library.with_search([board, goal], threshold, 1, &mut random, |search| {
            let all = pair.sample(&search, usize::MAX);
            let share = Share { middle: threshold, limit, skip: 0, heuristics: 0 };
            assert_eq!(all.iter().sum::<f64>(), nodes);
            assert_eq!(
                all[..=limit].iter().sum::<f64>(),
                pair.search(&search, share, 0).nodes as f64
            );
            ratios.extend(
                (nodes > 10_000.0).then(|| pair.sample(&search, 64).iter().sum::<f64>() / nodes),
            );
            assert!(
                pair.sample(&Search { poll: &|_, _| false, ..search }, 64)
                    .iter()
                    .all(|&nodes| nodes == 0.0)
            );
        });
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() >= 8 && (0.85..1.15).contains(&mean), "{ratios:?}");
    assert!(ratios.iter().all(|&ratio| (0.5..2.0).contains(&ratio) && ratio != 1.0), "{ratios:?}");
}
