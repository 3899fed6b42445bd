//! `taquin search`

mod plot;
mod records;
mod table;
mod totals;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use taquin::study::{self, Algorithm, Heuristic, SearchResult, StudyError};
use taquin::{Options, Puzzle, Solver};
use taquin_draw::tree;

use self::totals::Totals;
use crate::args::{Effort, Moves, choice, positive};
use crate::console::Console;
use crate::input::{Fault, Inputs, Item};
use crate::json;
use crate::picture::{has_extension, replace_file};
use crate::status::{Failure, Outcome, Status};

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    inputs: Inputs,
    /// The searches to run, with commas between them
    #[arg(long, value_name = "A", value_delimiter = ',', default_value = "astar", value_parser = choice(ALGORITHMS))]
    algorithm: Vec<Algorithm>,
    /// The heuristics for greedy, astar and idastar, with commas between them
    #[arg(long, value_name = "H", value_delimiter = ',', default_value = "manhattan", value_parser = choice(HEURISTICS))]
    heuristic: Vec<Heuristic>,
    /// For astar and idastar, f = g + W × h. Several may have commas between them [default: 1]
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = weight, allow_negative_numbers = true)]
    weight: Vec<f64>,
    /// End a search once it has generated this many boards
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Draw the tree of one search of one board, in a file that ends in .svg or .dot
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// How many of the tree's nodes to draw, from the first
    #[arg(long, value_name = "N", default_value = "200", value_parser = positive, requires = "tree")]
    tree_nodes: NonZeroUsize,
    /// Plot the boards generated against the length of the solution, in a file that ends in .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    moves: Moves,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A table for each board, and for several boards one of means
    #[default]
    Text,
    /// One short line for each search
    Length,
    /// One JSON object for each search
    Json,
    /// A heading, and one row for each search
    Csv,
}

const ALGORITHMS: &[(Algorithm, &str)] = &[
    (Algorithm::Bfs, "Breadth-first search"),
    (Algorithm::Bidirectional, "Breadth-first search from both ends"),
    (Algorithm::Iddfs, "Iterative deepening"),
    (Algorithm::Greedy, "Greedy best-first search"),
    (Algorithm::AStar, "A*"),
    (Algorithm::IdaStar, "Iterative-deepening A*"),
];

const HEURISTICS: &[(Heuristic, &str)] = &[
    (Heuristic::Misplaced, "The tiles that are not home"),
    (Heuristic::Manhattan, "The rows and columns between each tile and its home"),
    (Heuristic::LinearConflict, "The same, and two for each tile that must step out of its line"),
    (Heuristic::Pdb, "Additive pattern databases, up to 30 cells"),
];

/// The most cells of all the boards in a tree. They make an SVG of some 25 MB, which a browser still opens.
const MAX_TREE_CELLS: usize = 250_000;

fn weight(text: &str) -> Result<f64, String> {
    let weight = text.parse().ok().filter(|weight| study::Search::WEIGHTS.contains(weight));
    weight.ok_or_else(|| StudyError::Weight.to_string())
}

/// An algorithm with those of the settings that it uses.
#[derive(Clone, Copy)]
struct Combination {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
}

impl Combination {
    fn name(self) -> String {
        let weight = self.weight.filter(|&weight| weight != 1.0).map(|weight| format!("×{weight}"));
        let heuristic = self.heuristic.map(|heuristic| heuristic.to_string());
        [Some(self.algorithm.to_string()), heuristic, weight].into_iter().flatten().join(" ")
    }

    fn search(self) -> study::Search<'static> {
        let search = study::Search::new(self.algorithm).weight(self.weight.unwrap_or(1.0));
        search.heuristic(self.heuristic.unwrap_or_default())
    }
}

/// Each combination with its result, for one board.
type Comparison = Vec<(Combination, SearchResult)>;

impl Search {
    /// Searches run one after another, so that each has all the memory and an undisturbed clock.
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let combinations = self.combinations()?;
        let (goals, options) = (
            self.effort.target.goals(self.inputs.options.size, console)?,
            self.effort.options(console),
        );
        let options = self.node_limit.into_iter().fold(options, Options::node_limit);
        let mut items = self
            .inputs
            .read(&goals, console.stop(), console)
            .map(|item| item?.unless_in_doubt())
            .fuse();
        let first = Vec::from_iter(items.by_ref().take(if self.tree.is_some() { 2 } else { 0 }));
        self.check_pictures(first.len() * combinations.len())?;
        if self.format == Format::Csv {
            console.print(records::CSV_HEADING)?;
        }
        let (mut worst, mut totals) = (Status::Done, Totals::new(&combinations));
        for item in first.into_iter().chain(items).take_while(|_| !console.stop().is_stopped()) {
            match item
                .and_then(|item| Ok((self.compare(&item, &combinations, solver, &options)?, item)))
            {
                Ok((comparison, Item { puzzle, .. })) => {
                    self.despite_closed_pipe(
                        console.stream(|out| self.write(&puzzle, &comparison, console, out)),
                    )?;
                    let statuses = comparison.iter().map(|(_, r)| Status::of(r.solvable, r.limit));
                    worst = statuses.fold(worst, Status::max);
                    totals.add(&comparison);
                    self.draw_tree(&comparison, console)?;
                }
                Err(fault) => {
                    worst = Status::Invalid;
                    self.refuse(&fault, combinations.len(), console)?;
                }
            }
            console.count_result();
        }
        if self.format == Format::Text && totals.boards > 0 {
            self.despite_closed_pipe(console.print(table::ending(
                &totals,
                self.moves.notation(),
                console,
            )))?;
        }
        self.draw_plot(&totals, console)?;
        Ok(worst)
    }

    /// A reader who has seen enough of the output still wants the pictures.
    fn despite_closed_pipe(&self, printed: Result<(), Failure>) -> Result<(), Failure> {
        let has_pictures = self.plot.is_some() || self.tree.is_some();
        printed.or_else(|failure| {
            if has_pictures && failure.status == Status::Done { Ok(()) } else { Err(failure) }
        })
    }

    fn combinations(&self) -> Result<Vec<Combination>, Failure> {
        if !self.weight.is_empty() && !self.algorithm.iter().any(|each| each.takes_weight()) {
            return Err(Failure::invalid("--weight is for astar and idastar"));
        }
        let weights = if self.weight.is_empty() { &[1.0][..] } else { &self.weight };
        let all = itertools::iproduct!(&self.algorithm, &self.heuristic, weights);
        let combinations = all.map(|(&algorithm, &heuristic, &weight)| Combination {
            algorithm,
            heuristic: algorithm.is_informed().then_some(heuristic),
            weight: algorithm.takes_weight().then_some(weight),
        });
        Ok(combinations.unique_by(|combination| combination.name()).collect())
    }

    /// Refuses before any search what could not be drawn after it.
    fn check_pictures(&self, searches: usize) -> Result<(), Failure> {
        let is_tree = |path: &Path| has_extension(path, "svg") || has_extension(path, "dot");
        let objection = match (self.tree.as_deref(), self.plot.as_deref()) {
            (Some(path), _) if !is_tree(path) => {
                "--tree takes a file name that ends in .svg or .dot"
            }
            (Some(_), _) if searches > 1 => "--tree draws one search of one board",
            (_, Some(path)) if !has_extension(path, "svg") => {
                "--plot takes a file name that ends in .svg"
            }
            _ => return Ok(()),
        };
        Err(Failure::invalid(objection))
    }

    fn compare(
        &self,
        item: &Item,
        combinations: &[Combination],
        solver: &Solver,
        options: &Options,
    ) -> Result<Comparison, Fault> {
        let goal =
            item.plain_goal("a textbook search").map_err(|error| item.fault(error.to_string()))?;
        let options = &options.clone().goal(goal);
        let nodes = if self.tree.is_some() { self.tree_nodes.get() } else { 0 };
        let size = item.puzzle.size();
        if nodes.saturating_mul(size.cells()) > MAX_TREE_CELLS {
            let most = MAX_TREE_CELLS / size.cells();
            return Err(
                item.fault(format!("a tree of {size} boards can have at most --tree-nodes {most}"))
            );
        }
        let run = |&combination: &Combination| {
            let result =
                solver.search(item.puzzle.board(), &combination.search().record(nodes), options);
            Ok((combination, result.map_err(|error| item.fault(error.to_string()))?))
        };
        combinations.iter().map(run).collect()
    }

    fn write(
        &self,
        board: &Puzzle,
        comparison: &Comparison,
        console: &Console,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut each, notation) = (comparison.iter(), self.moves.letters());
        match self.format {
            Format::Text => table::write(board, comparison, self.moves.notation(), console, out),
            Format::Length => {
                each.try_for_each(|(_, result)| writeln!(out, "{}", records::length(result)))
            }
            Format::Json => each.try_for_each(|run| records::write_json(board, run, notation, out)),
            Format::Csv => each.try_for_each(|run| records::write_csv(board, run, notation, out)),
        }
    }

    /// Reports a board that has no results, and keeps its place among the lines of the output.
    fn refuse(&self, fault: &Fault, searches: usize, console: &Console) -> Result<(), Failure> {
        console.notice(fault);
        match self.format {
            Format::Text | Format::Csv => Ok(()),
            Format::Length => console.print(vec!["error"; searches].join("\n")),
            Format::Json => console.print(json::line(fault)),
        }
    }

    fn draw_tree(&self, comparison: &Comparison, console: &Console) -> Result<(), Failure> {
        if let Some((path, (combination, result))) = self.tree.as_ref().zip(comparison.first()) {
            let write = if has_extension(path, "dot") { tree::write_dot } else { tree::write_svg };
            replace_file(path, |out| {
                write(&combination.name(), result, self.moves.letters(), out)
            })?;
            console.notice(format_args!("saved {}", path.display()));
        }
        Ok(())
    }

    fn draw_plot(&self, totals: &Totals, console: &Console) -> Result<(), Failure> {
        if let Some(path) = self.plot.as_ref().filter(|_| totals.boards > 0) {
            replace_file(path, |out| {
                out.write_all(plot::svg(totals).map_err(io::Error::other)?.as_bytes())
            })?;
            console.notice(format_args!("saved {}", path.display()));
        }
        Ok(())
    }
}
