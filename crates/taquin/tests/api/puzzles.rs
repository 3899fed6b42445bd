//! Puzzles with walls, labels, identical tiles and open goals, against exhaustive search.

use std::collections::{HashMap, HashSet};

use taquin::{Cell, Game, Goal, Grid, Metric, Mode, Move, Notation, Puzzle, SolveError, Target};

use super::*;

/// Written out here, so that these tests do not lean on the reader.
fn grid(text: &str) -> Grid {
    let row = |row: &str| row.split(' ').map(|word| Cell::new(word).unwrap()).collect();
    Grid::from_rows(&Vec::from_iter(text.split('/').map(row))).unwrap()
}

fn puzzle(start: &str, goal: &str) -> Puzzle {
    Puzzle::new(&grid(start), &Target::named(goal).unwrap_or_else(|| grid(goal).into())).unwrap()
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A puzzle with some open cells, which is impossible as often as chance has it.
    fn puzzle(&mut self, size: Size, open: usize) -> Puzzle {
        let kinds = [3, 2 * open, 1_000_000][self.below(3)];
        let mut goal = Vec::from_iter((0..size.cells()).map(|cell| match cell {
            0 => Cell::Gap,
            _ if cell < open => Cell::Number(1 + self.below(kinds) as u32),
            _ => Cell::Wall,
        }));
        self.shuffle(&mut goal);
        let mut tiles = Vec::from_iter(goal.iter().filter(|cell| **cell != Cell::Wall).cloned());
        self.shuffle(&mut tiles);
        let start = Vec::from_iter(
            goal.iter()
                .map(|cell| if *cell == Cell::Wall { Cell::Wall } else { tiles.pop().unwrap() }),
        );
        for _ in 0..self.below(2) * self.below(open) {
            let unnamed = goal[self.below(goal.len())].clone();
            goal.iter_mut()
                .filter(|cell| **cell == unnamed && unnamed != Cell::Wall)
                .for_each(|cell| *cell = Cell::Any);
        }
        Puzzle::new(&Grid::new(size, start).unwrap(), &Target::Grid(Grid::new(size, goal).unwrap()))
            .unwrap()
    }

    fn walk(&mut self, puzzle: &mut Puzzle, slides: usize) {
        (0..slides).for_each(|_| _ = puzzle.slide(Move::ALL[self.below(4)]));
    }
}

/// Plain breadth-first search on the labels, with none of the library's rules.
fn fewest_moves(puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    let (start, goal, size) = (puzzle.start(), puzzle.goal(), puzzle.size());
    let code =
        |cell: &Cell| goal.cells().iter().position(|own| own == cell).map_or(200, |at| at as u8);
    let coded = |cell: &Cell| match cell {
        Cell::Gap => 255,
        Cell::Wall => 254,
        Cell::Any => 200,
        _ => code(cell),
    };
    let [start, goal] = [&start, &goal].map(|grid| Vec::from_iter(grid.cells().iter().map(coded)));
    let (mut ring, mut seen) = (vec![start.clone()], HashSet::from([start]));
    for distance in 0.. {
        if ring.iter().any(|cells| cells.iter().zip(&goal).all(|(a, b)| a == b || *b == 200)) {
            return Some(distance);
        }
        ring.first()?;
        for (cells, (down, right)) in
            itertools::iproduct!(std::mem::take(&mut ring), [(0, 1), (1, 0), (0, -1), (-1, 0)])
        {
            let (mut gap, mut cells) = (cells.iter().position(|&cell| cell == 255).unwrap(), cells);
            for _ in 0..if metric == Metric::Multi { size.cells() } else { 1 } {
                let row = (gap / size.columns()).wrapping_add_signed(down);
                let column = (gap % size.columns()).wrapping_add_signed(right);
                if row >= size.rows()
                    || column >= size.columns()
                    || cells[row * size.columns() + column] == 254
                {
                    break;
                }
                cells.swap(gap, row * size.columns() + column);
                gap = row * size.columns() + column;
                ring.extend(seen.insert(cells.clone()).then(|| cells.clone()));
            }
        }
    }
    None
}

#[test]
fn verdicts_and_lengths_agree_with_exhaustive_search() {
    let (solver, mut dice, mut reasons) = (solver(), Dice(17), Vec::new());
    let sizes = ["3x3", "2x4", "2x5", "3x4", "2x3", "1x5", "4x2", "3x3"].map(size);
    for (round, size) in sizes.into_iter().cycle().take(6_000).enumerate() {
        let open = size.cells().min(8) - dice.below(4) / 2;
        let puzzle = dice.puzzle(size, open);
        let (metric, about) = (
            [Metric::Single, Metric::Multi][round / 8 % 2],
            format!("{puzzle} to {}", puzzle.goal()),
        );
        let (expected, check) = (fewest_moves(&puzzle, metric), puzzle.check());
        assert_eq!(check.solvable, expected.is_some(), "{about}: {}", check.reason);
        let answer = solver
            .solve_puzzle(&puzzle, &Options::new().mode(Mode::Shortest).metric(metric))
            .unwrap();
        assert_eq!((answer.length(), answer.is_shortest()), (expected, check.solvable), "{about}");
        reasons.push(check.reason);
    }
    for words in [
        "never move",
        "dead end",
        "only at single cells",
        "no turning",
        "odd number",
        "wherever",
        "identical",
        "does not name",
    ] {
        assert!(reasons.iter().any(|reason| reason.contains(words)), "{words}");
    }
}

#[test]
fn the_reason_names_the_part_that_is_at_fault() {
    for (start, words) in [
        ("2 1 3 0/= = = 4", "Tile 1 is then in a corridor or a dead end"),
        ("2 1 3/4 5 6/7 0 =", "Lift out 2 and 1"),
        ("2 1 3 =/4 5 6 =/7 8 9 0", "put the open area round 2 right"),
    ] {
        let reason = Puzzle::new(&grid(start), &Target::default()).unwrap().check().reason;
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn loops_that_share_cells_and_loops_that_touch_are_decided_and_solved_exactly() {
    let (solver, mut dice) = (solver(), Dice(3));
    for goal in [
        "1 2 =/3 4 5/= 6 0",
        "1 2 3 1/2 = 3 4/2 0 1 =",
        "1 2 1 1 2/2 = 1 = 2/1 2 3 1 0",
        "1 2 = 1 2/3 4 5 3 0",
    ]
    .map(grid)
    {
        let solved = Puzzle::new(&goal, &goal.clone().into()).unwrap();
        let mut scrambler = solver.puzzle_scrambler(&solved, 1, &Options::new());
        for round in 0..16 {
            let mut cells = scrambler.draw().unwrap().start().cells().to_vec();
            let [a, b] = [0, 1].map(|_| dice.below(cells.len()));
            if round % 2 == 1 && cells[a].is_tile() && cells[b].is_tile() {
                cells.swap(a, b);
            }
            let puzzle =
                Puzzle::new(&Grid::new(goal.size(), cells).unwrap(), &goal.clone().into()).unwrap();
            let answer =
                solver.solve_puzzle(&puzzle, &Options::new().mode(Mode::Shortest)).unwrap();
            assert_eq!(answer.length(), fewest_moves(&puzzle, Metric::Single), "{puzzle}");
        }
    }
}

#[test]
fn proofs_among_walls_agree_with_the_engine_for_plain_boards() {
    // A tile in a dead end keeps the puzzle from the engine, and changes no distance.
    let solver = solver();
    for board in scrambles(size("3x4"), 5, &Options::new(), 40) {
        let with_dead_end = |board: &Board| format!("= 99 = =/{board}");
        let goal = Goal::Last.board(board.size()).unwrap();
        let puzzle = puzzle(&with_dead_end(&board), &with_dead_end(&goal));
        let answer = solver.solve_puzzle(&puzzle, &Options::new().mode(Mode::Shortest)).unwrap();
        assert_eq!(answer.length(), solver.solve(&board, &Options::new()).unwrap().length());
    }
}

#[test]
fn there_is_some_solution_with_no_search_at_all_and_search_keeps_its_bounds() {
    let (solver, mut dice) = (solver(), Dice(5));
    let sizes = ["4x5", "6x6", "3x9", "7x7", "5x5", "13x12"].map(size);
    for (round, size) in sizes.into_iter().cycle().take(900).enumerate() {
        let open = size.cells() - dice.below(size.cells() / 3);
        let target = Target::Grid(dice.puzzle(size, open).goal());
        let solved = Puzzle::solved(size, &target).unwrap();
        let Ok(puzzle) = solver.puzzle_scrambler(&solved, 2, &Options::new()).draw() else {
            continue;
        };
        assert!(puzzle.check().solvable, "{puzzle}");
        if puzzle.plain_goal().is_none() {
            // Every answer is replayed, and held to its lower bound.
            let nodes = if round % 31 == 0 { 150_000 } else { 0 };
            let answer = solver.solve_puzzle(&puzzle, &Options::new().node_limit(nodes)).unwrap();
            assert!(answer.moves().is_some(), "{puzzle} to {target}");
        }
    }
}

#[test]
fn a_short_walk_on_a_large_puzzle_is_proven() {
    let (solver, mut dice) = (solver(), Dice(9));
    for _ in 0..10 {
        let target = Target::Grid(dice.puzzle(size("7x7"), 42).goal());
        let mut puzzle = Puzzle::solved(size("7x7"), &target).unwrap();
        dice.walk(&mut puzzle, 16);
        let answer = solver.solve_puzzle(&puzzle, &Options::new().mode(Mode::Shortest)).unwrap();
        assert_eq!(answer.length(), fewest_moves(&puzzle, Metric::Single));
    }
}

#[test]
fn named_goals_lay_the_labels_round_the_walls() {
    for (start, name, goal) in [
        ("C = A/0 B D", "last", "A = B/C D 0"),
        ("C = A/0 B D", "first", "0 = A/B C D"),
        ("3 = 1/0 2 4", "snake", "1 = 2/0 4 3"),
        ("3 = 1/0 2 4", "snail", "1 = 2/0 4 3"),
        ("6 1 2/0 4 5", "own", "1 2 0/4 5 6"),
        ("8 7 6/5 4 3/2 1 0", "first-row", "1 2 3/? ? ?/? ? ?"),
        ("8 7 6/5 4 3/2 1 0", "fringe", "1 2 3/4 ? ?/7 ? ?"),
    ] {
        assert_eq!(puzzle(start, name).goal().to_string(), goal);
    }
}

#[test]
fn slips_are_still_errors() {
    let fault =
        |start: &str, target: Target| Puzzle::new(&grid(start), &target).unwrap_err().to_string();
    assert!(fault("1 1/2 0", Target::default()).contains("appears twice"));
    assert!(fault("A A/B 0", Target::default()).contains("more than once"));
    assert!(fault("1 two/3 0", Target::default()).contains("neither a tile"));
    assert!(fault("1 =/2 0", grid("1 2/= 0").into()).contains("wall in row 1, column 2"));
    assert!(fault("1 1/2 0", grid("1 2/2 0").into()).contains("1 of tile 1, and the board has 2"));
    assert!(fault("1 ?/2 0", Target::default()).contains("only in a goal"));
}

#[test]
fn letters_go_to_the_engine_and_the_method_speaks_of_them() {
    let (solver, human) = (solver(), Options::new().mode(Mode::Human));
    let letters = puzzle("B C D H/0 E G F/A I J K/M N O L", "last");
    assert_eq!(letters.plain_goal(), Goal::Last.board(size("4x4")).ok().as_ref());
    let step = solver.hint_puzzle(&letters, &human).unwrap().step.unwrap();
    assert_eq!(step.text, "Row 1 starts with A. Bring A home.");
    assert!(step.reason(0).unwrap().contains(" A "));
    let walled = solver.solve_puzzle(&puzzle("1 = 2/3 0 4", "last"), &human);
    assert_eq!(walled.unwrap_err(), SolveError::PlainOnly("the human method"));
}

#[test]
fn hints_reviews_and_games_keep_to_the_walls() {
    let (solver, options) = (solver(), Options::new());
    let ring = puzzle("0 1 2/4 = 3/6 7 5", "last");
    let hint = solver.hint_puzzle(&ring, &options).unwrap();
    assert_eq!((hint.moves, hint.remaining), (vec![Move::Left], Some(4)));
    let read = |text| Notation::Tile.read_for(Metric::Single, &ring, text);
    assert_eq!(read("1 2 3 5"), read("LLUU"));
    assert_eq!(read("LU").unwrap_err().illegal_move(), Some(2));
    let review = solver.review_puzzle(&ring, &read("UDLLUU").unwrap(), &options).unwrap();
    assert_eq!((review.solved, review.distances), (true, Some(vec![4, 5, 4, 3, 2, 1, 0])));

    let mut game = Game::of_puzzle(ring.clone());
    assert!(game.slide(Move::Left) && !game.slide(Move::Up) && !game.push(7));
    let mut resumed: Game = game.to_string().parse().unwrap();
    assert!(resumed.slide(Move::Left) && resumed.push(5) && resumed.is_solved());
    let stored: Game = include_str!("../files/puzzle-game-1.txt").parse().unwrap();
    assert_eq!(stored.puzzle(), game.puzzle());
}

#[test]
fn scrambles_are_uniform_and_at_their_distance() {
    let (solver, solved) = (solver(), puzzle("1 2 = 3/4 5 6 0", "last"));
    let mut scrambler = solver.puzzle_scrambler(&solved, 1, &Options::new());
    let mut counts = HashMap::<String, usize>::new();
    (0..4_000).for_each(|_| *counts.entry(scrambler.draw().unwrap().to_string()).or_default() += 1);
    // Three turns of the square for each of seven cells of the gap, less the goal.
    assert_eq!(counts.len(), 20);
    assert!(counts.values().all(|count| (150..250).contains(count)), "{counts:?}");
    let walled_off = Puzzle::solved(size("3x2"), &grid("1 ?/= =/? =").into()).unwrap();
    assert_eq!(walled_off.to_string(), "1 0/= =/2 =");
    let solved = Puzzle::solved(size("3x3"), &Target::FirstRow).unwrap();
    let mut scrambler = solver.puzzle_scrambler(&solved, 1, &Options::new()).distance(11);
    assert!((0..10).all(|_| fewest_moves(&scrambler.draw().unwrap(), Metric::Single) == Some(11)));
}
