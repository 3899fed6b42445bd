use taquin::{Goal, Limit, Mode, Move, Notation, Step, StepKind};

use super::*;

fn human(goal: &Board) -> Options {
    Options::new().mode(Mode::Human).goal(goal.clone())
}

/// The goal with its gap walked right and then down.
fn aim(goal: &Board) -> Board {
    let mut aim = goal.clone();
    while aim.slide(Move::Left).or_else(|| aim.slide(Move::Up)).is_some() {}
    aim
}

/// The cells in the order in which the method fills them, grouped by step.
fn plan(size: Size) -> Vec<(StepKind, Vec<usize>)> {
    let (rows, width) = (size.rows(), size.columns());
    let mut plan = Vec::new();
    for start in (0..rows - 2).map(|row| row * width) {
        plan.extend((start..start + width - 2).map(|cell| (StepKind::Tile, vec![cell])));
        plan.push((StepKind::RowEnd, vec![start + width - 2, start + width - 1]));
    }
    let top = (rows - 2) * width;
    plan.extend((top..top + width - 2).map(|cell| (StepKind::Column, vec![cell, cell + width])));
    plan.push((StepKind::Corner, vec![top + width - 2, top + width - 1, top + 2 * width - 2]));
    plan
}

/// Holds steps to the method as the manual states it.
fn audit(start: &Board, goal: &Board, steps: &[Step]) {
    let (aim, plan, mut board) = (aim(goal), plan(goal.size()), start.clone());
    let mut done = 0;
    for (number, step) in steps.iter().enumerate() {
        let letters = Notation::Tile.write(&board, &step.moves).unwrap();
        if step.kind == StepKind::Gap {
            assert!(
                number + 1 == steps.len()
                    && letters.trim_start_matches('D').chars().all(|c| c == 'R')
            );
            board.play(&step.moves).unwrap();
            continue;
        }
        let is_home = |board: &Board, cells: &[usize]| {
            cells.iter().all(|&c| board.cells()[c] == aim.cells()[c])
        };
        done += plan[done..].iter().take_while(|(_, cells)| is_home(&board, cells)).count();
        let (kind, cells) = &plan[done];
        assert_eq!(
            (step.kind, &step.tiles),
            (*kind, &cells.iter().map(|&c| aim.cells()[c]).collect()),
            "{start}"
        );
        assert!(step.tiles.iter().all(|tile| step.text.contains(&tile.to_string())));
        let placed: std::collections::HashSet<u16> =
            plan[..done].iter().flat_map(|(_, cells)| cells).map(|&c| aim.cells()[c]).collect();
        assert!(
            board.play(&step.moves).unwrap().iter().all(|tile| !placed.contains(tile)),
            "{start}"
        );
        assert!(is_home(&board, cells));
        let ends_well = match kind {
            StepKind::RowEnd => letters.ends_with("RU") || letters.len() <= 2,
            StepKind::Column => letters.ends_with("DL") || letters.len() <= 2,
            StepKind::Corner => letters.len() <= 6,
            _ => true,
        };
        assert!(ends_well, "{start}: {step:?}");
    }
    assert_eq!(&board, goal);
}

#[test]
fn every_small_board_follows_the_method_and_every_hint_leads_on() {
    let solver = solver();
    let sizes = ["2x2", "2x3", "3x2", "2x4", "4x2"].map(size);
    let odd =
        sizes[..3].iter().flat_map(|&size| (0..size.cells()).map(move |gap| odd_goal(size, gap)));
    let plain = sizes[3..]
        .iter()
        .flat_map(|&size| [Goal::Last, Goal::First].map(|goal| goal.board(size).unwrap()));
    for goal in odd.chain(plain).chain([board("1 2 3/4 5 6/7 8 0")]) {
        let (options, mut next) = (human(&goal), std::collections::HashMap::new());
        for cells in rings(&goal).flatten().skip(1) {
            let mut board = Board::new(goal.size(), &cells).unwrap();
            let answer = solver.solve(&board, &options).unwrap();
            audit(&board, &goal, answer.steps());
            let hint = solver.hint(&board, &options).unwrap();
            assert_eq!(hint.step.as_ref(), Some(&answer.steps()[0]));
            assert_eq!(board.slide(hint.moves[0]).unwrap(), hint.tile.unwrap());
            next.insert(cells, board.cells().to_vec());
        }
        for start in next.keys() {
            let trail = std::iter::successors(Some(start), |&cells| next.get(cells));
            assert!(trail.take(200).count() < 200, "hints from {start:?} go round in circles");
        }
    }
}

#[test]
fn large_boards_follow_the_method() {
    let solver = solver();
    let sizes = [
        "4x4", "3x5", "5x3", "5x5", "2x30", "30x2", "3x40", "40x3", "8x8", "11x10", "9x17", "24x24",
    ];
    for (seed, size) in sizes.map(size).into_iter().cycle().take(120).enumerate() {
        let goal =
            odd_goal(size, if seed % 5 < 2 { size.cells() - 1 } else { seed * 7 % size.cells() });
        let board = &scrambles(size, seed as u64, &human(&goal), 1)[0];
        let answer = solver.solve(board, &human(&goal)).unwrap();
        audit(board, &goal, answer.steps());
        assert!(answer.steps().iter().flat_map(|step| &step.moves).eq(answer.moves().unwrap()));
    }
}

#[test]
fn hints_are_the_method_and_end_after_any_detour() {
    let solver = solver();
    for (seed, size) in
        ["5x5", "3x7", "9x2", "6x5", "12x9"].map(size).into_iter().cycle().take(15).enumerate()
    {
        let goal = [Goal::Last, Goal::Snail, Goal::First][seed % 3].board(size).unwrap();
        let options = Options::new().goal(goal.clone());
        let mut board = scrambles(size, seed as u64, &options, 1).remove(0);
        for (count, slide) in
            (0..300).zip(Move::ALL.into_iter().cycle()).filter(|(count, _)| count % 7 != 0)
        {
            let hinted = solver.hint(&board, &options).unwrap().moves.pop();
            board.slide(hinted.filter(|_| count % 9 > 1).unwrap_or(slide));
        }
        let planned = solver.solve(&board, &human(&goal)).unwrap();
        let mut made = Vec::new();
        while let Some(step) = solver.hint(&board, &options).unwrap().step {
            let rows = board.finished_lines(&aim(&goal)).0.min(size.rows() - 2);
            board.slide(step.moves[0]);
            made.push(step.moves[0]);
            assert!(step.kind == StepKind::Gap || board.finished_lines(&aim(&goal)).0 >= rows);
            assert!(made.len() <= planned.length().unwrap());
        }
        assert_eq!(board, goal);
        assert!(seed % 3 != 0 || made == planned.moves().unwrap());
    }
}

#[test]
fn the_tricks_are_those_of_the_manual() {
    let first_step = |text: &str| {
        let board = board(text);
        let step = solver().hint(&board, &Options::new().mode(Mode::Human)).unwrap().step.unwrap();
        (step.kind.name(), Notation::Tile.write(&board, &step.moves).unwrap(), step.text)
    };
    assert!(
        matches!(first_step("1 2 4 0/5 6 3 8/9 10 7 11/13 14 15 12"), ("row-end", moves, _) if moves == "RU")
    );
    assert!(
        matches!(first_step("1 2 0 4/5 6 3 8/9 10 7 11/13 14 15 12"), ("row-end", moves, _) if moves == "U")
    );
    assert!(
        matches!(first_step("1 2 3 4/5 6 7 8/13 9 10 11/0 14 15 12"), ("column", moves, _) if moves == "DL")
    );
    assert!(first_step("1 2 4 3/5 6 7 8/9 10 11 12/13 15 14 0").2.contains("3 is trapped"));
    assert!(first_step("1 2 4 0/5 6 7 3/9 10 11 8/13 15 14 12").2.contains("3 is trapped"));
    assert!(
        first_step("0 2/1 3").2.contains(" clockwise")
            && first_step("0 1/3 2").2.contains("anticlockwise")
    );
    assert!(matches!(first_step("0 1 2 3/"), ("gap", moves, _) if moves == "LLL"));
    assert!(matches!(first_step("1/0/2"), ("gap", moves, _) if moves == "U"));
}

#[test]
fn solutions_are_shorter_than_those_of_tathams_hints() {
    for (text, count, his) in
        [("4x4", 300, 107), ("5x5", 100, 236), ("7x7", 10, 725), ("20x20", 5, 19_600)]
    {
        let (solver, options) = (solver(), Options::new().mode(Mode::Human));
        let length = |board| solver.solve(board, &options).unwrap().length().unwrap();
        assert!(
            scrambles(size(text), 3, &options, count).iter().map(length).sum::<usize>()
                < his * count,
            "{text}"
        );
    }
}

#[test]
fn a_solution_too_long_to_hold_is_refused() {
    let solve = |text, solver: Solver, mode| {
        solver.solve(&scrambles(size(text), 1, &Options::new(), 1)[0], &Options::new().mode(mode))
    };
    for mode in [Mode::Human, Mode::Auto, Mode::Shortest] {
        assert_eq!(solve("2x32768", solver(), mode).unwrap().limit(), Some(Limit::Length));
        let answer = solve("99x99", solver().with_memory(1 << 20), mode).unwrap();
        assert_eq!((answer.limit(), answer.length()), (Some(Limit::Memory), None));
    }
}
