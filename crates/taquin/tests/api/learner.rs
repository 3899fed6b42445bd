//! A model learner, who reads the sentences as a person would and has no other help.

use std::collections::{HashMap, VecDeque};

use taquin::{Lesson, Mode};

use super::*;

/// What a sentence asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Task {
    /// 0 for the gap.
    tile: u16,
    target: usize,
    /// A bit for each cell whose tile must not move.
    fixed: u32,
}

struct Learner {
    rows: usize,
    columns: usize,
    cells: Vec<u16>,
    /// A bit for each finished cell.
    finished: u32,
    /// The cell at which the row or column in hand ends.
    end: usize,
    seed: u64,
    traps: usize,
    /// By the target and the fixed cells.
    distances: HashMap<(bool, usize, u32), Distances>,
}

/// The slides that an instruction takes from each cell of the tile and of the gap.
type Distances = HashMap<(usize, usize), u32>;

/// A lesson's sentences, about other tiles.
fn recite(lesson: Lesson, tiles: &[(u16, u16)]) -> Vec<String> {
    let rename = |word: &str| {
        let (number, rest) = word.split_at(word.trim_end_matches([',', '.']).len());
        let known = tiles.iter().find(|(taught, _)| number.parse() == Ok(*taught));
        known.map_or(word.into(), |(_, own)| format!("{own}{rest}"))
    };
    let line = |text: &String| Vec::from_iter(text.split(' ').map(rename)).join(" ");
    lesson.instructions().iter().map(line).collect()
}

fn number(word: &str) -> u16 {
    word.parse().unwrap()
}

impl Learner {
    fn new(size: Size) -> Self {
        let (rows, columns) = (size.rows(), size.columns());
        let (cells, finished, end, seed, traps, distances) = Default::default();
        Self { rows, columns, cells, finished, end, seed, traps, distances }
    }

    fn cell(&self, tile: u16) -> usize {
        self.cells.iter().position(|&own| own == tile).unwrap()
    }

    fn is_home(&self, tile: u16) -> bool {
        self.cells[usize::from(tile) - 1] == tile
    }

    fn neighbours(&self, cell: usize, fixed: u32) -> Vec<usize> {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let around = [
            (row > 0).then(|| cell - self.columns),
            (row + 1 < self.rows).then_some(cell + self.columns),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.columns).then_some(cell + 1),
        ];
        around.into_iter().flatten().filter(|cell| fixed >> cell & 1 == 0).collect()
    }

    /// The cells of a tile and the gap after each slide. The gap is its own tile if it is to walk.
    fn successors(&self, (tile, gap): (usize, usize), fixed: u32) -> Vec<(usize, usize)> {
        let after = |next| match tile {
            _ if tile == gap => (next, next),
            _ if tile == next => (gap, next),
            _ => (tile, next),
        };
        self.neighbours(gap, fixed).into_iter().map(after).collect()
    }

    /// Takes a random one of the shortest ways.
    fn carry_out(&mut self, Task { tile, target, fixed }: Task) -> Result<(), &'static str> {
        let key = (tile == 0, target, fixed);
        if !self.distances.contains_key(&key) {
            let gaps = (0..self.cells.len()).filter(|&gap| fixed >> gap & 1 == 0);
            let ends = gaps.filter(|&gap| (gap == target) == (tile == 0));
            let mut open = VecDeque::from_iter(ends.map(|gap| ((target, gap), 0)));
            let mut distances = HashMap::new();
            while let Some((state, distance)) = open.pop_front() {
                if *distances.entry(state).or_insert(u32::MAX) == u32::MAX {
                    distances.insert(state, distance);
                    open.extend(self.successors(state, fixed).iter().map(|&s| (s, distance + 1)));
                }
            }
            self.distances.insert(key, distances);
        }
        let (distances, mut state) = (&self.distances[&key], (self.cell(tile), self.cell(0)));
        for left in (0..*distances.get(&state).ok_or("it cannot be done")?).rev() {
            let mut choices = self.successors(state, fixed);
            choices.retain(|next| distances[next] == left);
            self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let next = choices[(self.seed >> 33) as usize % choices.len()];
            self.cells.swap(state.1, next.1);
            state = next;
        }
        Ok(())
    }

    /// The cell that some words point to, in a sentence about `tile`.
    fn place(&self, words: &[&str], tile: u16) -> usize {
        match words {
            ["to", rest @ ..] => self.place(rest, tile),
            ["home"] | ["its", "home"] => usize::from(tile) - 1,
            ["where", other, "belongs"] => usize::from(number(other)) - 1,
            ["the", "end", "of", "the", "row"] | ["the", "bottom", "of", "the", "column"] => {
                self.end
            }
            ["just", "below", rest @ ..] => self.place(rest, tile) + self.columns,
            ["just", "right", "of", rest @ ..] => self.place(rest, tile) + 1,
            ["two", "rows", "below", rest @ ..] => self.place(rest, tile) + 2 * self.columns,
            ["two", "columns", "right", "of", rest @ ..] => self.place(rest, tile) + 2,
            ["it"] => self.cell(0),
            [other] => self.cell(number(other)),
            _ => panic!("the learner does not know {words:?}"),
        }
    }

    /// Does what a sentence says. A test for a trap returns whether there is one.
    fn obey(&mut self, sentence: &str) -> Result<bool, String> {
        let plain = sentence.to_lowercase().replace([',', '.'], "");
        let words = Vec::from_iter(plain.split_whitespace());
        self.obey_words(&words, self.finished)
            .map_err(|fault| format!("{sentence} On {:?}, {fault}", self.cells))
    }

    fn obey_words(&mut self, words: &[&str], fixed: u32) -> Result<bool, &'static str> {
        let until = |end: &str| words.iter().position(|&word| word == end).unwrap();
        match words {
            ["keep", ..] => {
                let tiles = words[1..until("still")].iter().filter(|&&word| word != "and");
                let fixed = tiles.fold(fixed, |all, tile| all | 1 << self.cell(number(tile)));
                return self.obey_words(&words[until("still") + 2..], fixed);
            }
            ["bring", tile, place @ ..] => {
                let tile = number(tile);
                self.carry_out(Task { tile, target: self.place(place, tile), fixed })?
            }
            ["walk", "the", "gap", place @ ..] => {
                self.carry_out(Task { tile: 0, target: self.place(place, 0), fixed })?
            }
            ["slide" | "then", "tile", tile, way, rest @ ..] => {
                let (from, gap) = (self.cell(number(tile)), self.cell(0));
                let to = match *way {
                    "up" => from.wrapping_sub(self.columns),
                    "down" => from + self.columns,
                    "left" => from.wrapping_sub(1),
                    _ => from + 1,
                };
                if to != gap || !self.neighbours(gap, fixed).contains(&from) {
                    return Err("that tile cannot slide so");
                }
                self.cells.swap(from, gap);
                return self.obey_words(rest, fixed);
            }
            ["if", tile, "is", "now", "at", ..] => {
                let (tile, there) = (number(tile), self.place(&words[5..until("or")], 0));
                let shuts_in = self.place(&words[until("with") + 2..until("then")], tile);
                let is_shut_in = self.cell(0) == there && self.cell(tile) == shuts_in;
                return Ok(self.cell(tile) == there || is_shut_in);
            }
            ["turn", .., a, b, c, "with", "the", "gap", "last"] => {
                let last = self.cells.len() - 1;
                let ring = [last - self.columns - 1, last - self.columns, last, last - 1];
                let wanted = [number(a), number(b), 0, number(c)];
                let start = ring.iter().position(|&cell| self.cells[cell] == 0).unwrap();
                let mut turns = start..start + 12;
                while ring.map(|cell| self.cells[cell]) != wanted {
                    let turn = turns.next().ok_or("they never come right")?;
                    self.cells.swap(ring[turn % 4], ring[(turn + 1) % 4]);
                }
            }
            [] | ["if", "not", "skip", ..] => {}
            _ => panic!("the learner does not know {words:?}"),
        }
        Ok(false)
    }

    fn finish(&mut self, tiles: &[u16]) -> Result<(), String> {
        tiles.iter().for_each(|tile| self.finished |= 1 << (tile - 1));
        let is_done = tiles.iter().all(|&tile| self.is_home(tile));
        is_done.then_some(()).ok_or_else(|| format!("{tiles:?} are not home in {:?}", self.cells))
    }

    fn do_pair(&mut self, [usual, trapped]: [&[String]; 2], pair: [u16; 2]) -> Result<(), String> {
        self.end = usize::from(pair[1]) - 1;
        let mut sentences = if pair.iter().all(|&tile| self.is_home(tile)) { &[] } else { usual };
        while let Some(sentence) = sentences.split_off_first() {
            if self.obey(sentence)? {
                (sentences, self.traps) = (trapped, self.traps + 1);
            }
        }
        self.finish(&pair)
    }

    /// Follows the order of the first lesson.
    fn solve_by_lessons(&mut self, recall: &mut Recall) -> Result<(), String> {
        let (width, top) = (self.columns as u16, ((self.rows - 2) * self.columns) as u16);
        for start in (0..top).step_by(self.columns) {
            for tile in start + 1..=start + width - 2 {
                self.obey(&recall.get(Lesson::Tile, &[(1, tile)])[0])?;
                self.finish(&[tile])?;
            }
            let pair = [start + width - 1, start + width];
            let names = [(3, pair[0]), (4, pair[1])];
            let [usual, trap] = [Lesson::RowEnd, Lesson::Trap].map(|l| recall.get(l, &names));
            self.do_pair([&usual, &trap], pair)?;
        }
        for tile in top + 1..=top + width - 2 {
            let names = [(9, tile), (13, tile + width)];
            let [usual, trap] = [Lesson::Column, Lesson::ColumnTrap].map(|l| recall.get(l, &names));
            self.do_pair([&usual, &trap], [tile, tile + width])?;
        }
        let last = [top + width - 1, top + width, top + 2 * width - 1];
        self.obey(&recall.get(Lesson::Corner, &[(11, last[0]), (12, last[1]), (15, last[2])])[0])?;
        self.finish(&last)
    }

    /// Reads the words of each step of a solution, and none of its slides.
    fn solve_by_steps(&mut self, solver: &Solver, size: Size) -> Result<(), String> {
        let (human, goal) = (Options::new().mode(Mode::Human), self.cells.len() as u16);
        while let Some(step) =
            solver.hint(&Board::new(size, &self.cells).unwrap(), &human).unwrap().step
        {
            // On the gap's last walk the words are the slides.
            if step.kind == taquin::StepKind::Gap {
                return Ok(());
            }
            let is_finished =
                |&cell: &usize| step.is_finished(cell / self.columns, cell % self.columns);
            self.finished = (0..self.cells.len()).filter(is_finished).map(|cell| 1 << cell).sum();
            self.end = usize::from(*step.tiles.last().unwrap()) - 1;
            for instruction in &step.instructions {
                let mut sentences = instruction.text.split_inclusive(". ");
                if self.obey(sentences.next().unwrap())? {
                    self.traps += 1;
                    sentences.try_for_each(|sentence| self.obey(sentence).map(drop))?;
                }
            }
            self.finish(&step.tiles)?;
        }
        self.finish(&Vec::from_iter(1..goal))
    }
}

/// The lessons as they have been recited so far.
#[derive(Default)]
struct Recall(HashMap<(Lesson, u16), std::rc::Rc<[String]>>);

impl Recall {
    fn get(&mut self, lesson: Lesson, tiles: &[(u16, u16)]) -> std::rc::Rc<[String]> {
        self.0.entry((lesson, tiles[0].1)).or_insert_with(|| recite(lesson, tiles).into()).clone()
    }
}

const SIZES: [&str; 5] = ["3x3", "4x4", "5x5", "3x5", "2x5"];

#[test]
fn the_lessons_alone_finish_every_board() {
    for size in SIZES.map(size) {
        let (mut learner, mut recall) = (Learner::new(size), Recall::default());
        for board in scrambles(size, 15, &Options::new(), 10_000) {
            (learner.cells, learner.finished) = (board.cells().to_vec(), 0);
            assert_eq!(learner.solve_by_lessons(&mut recall), Ok(()), "{board}");
        }
        assert!(learner.traps > 1_000, "{size}");
    }
}

#[test]
fn the_words_of_a_solution_are_enough_without_its_slides() {
    let solver = solver();
    for size in SIZES.map(size) {
        let mut learner = Learner::new(size);
        for board in scrambles(size, 16, &Options::new(), 1_000) {
            learner.cells = board.cells().to_vec();
            assert_eq!(learner.solve_by_steps(&solver, size), Ok(()), "{board}");
        }
        assert!(learner.traps > 20, "{size}");
    }
}
