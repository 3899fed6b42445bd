//! Many boards, held and solved without a Python object for each.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use taquin::{Board, Limit, Mode, Size, SolveError, Solver};

use crate::board::{read, read_size, reader, square, unreadable, within};
use crate::engine::{failed, run};
use crate::invalid;
use crate::options::Options;

/// The length of a board that the time limit left unproven.
pub const UNPROVEN: i32 = -2;

#[pyclass(module = "taquin._core")]
pub struct Batch {
    size: Option<Size>,
    boards: Vec<Board>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(size: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self { size: size.map(read_size).transpose()?, boards: Vec::new() })
    }

    fn __len__(&self) -> usize {
        self.boards.len()
    }

    fn add_each(&mut self, boards: &Bound<PyAny>) -> PyResult<()> {
        for board in boards.try_iter()? {
            boards.py().check_signals()?;
            self.push(boards.py(), read(&board?, self.size))?;
        }
        Ok(())
    }

    fn add_text(&mut self, py: Python, text: &str) -> PyResult<()> {
        reader(text, self.size).try_for_each(|board| self.push(py, board.map_err(unreadable)))
    }

    /// `cells` are native 64-bit integers, and `shape` is that of one board.
    fn add_array(&mut self, py: Python, cells: &[u8], shape: Vec<usize>) -> PyResult<()> {
        let size = match shape[..] {
            [rows, columns] => Size::new(rows, columns).map_err(invalid)?,
            [cells] => self.size.map_or_else(|| square(cells), Ok)?,
            _ => return Err(invalid("an array of boards has two or three dimensions")),
        };
        let count: usize = shape.iter().product();
        if let Some(asked) = self.size.filter(|&asked| asked != size || count != asked.cells()) {
            return Err(invalid(format_args!("the array's boards are not {asked}")));
        }
        let cells: Vec<i64> = cells.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect();
        cells
            .chunks(count)
            .try_for_each(|cells| self.push(py, Board::new(size, cells).map_err(invalid)))
    }

    /// Some of the boards, as text for another process.
    fn lines(&self, start: usize, count: usize) -> Vec<String> {
        self.boards.iter().skip(start).take(count).map(Board::to_string).collect()
    }

    /// Whether every board is solved in an instant, and whether every one is proven in moments.
    /// It fails now where `lengths` would over the goal or the metric.
    fn survey(&self, py: Python, options: &Options) -> PyResult<(bool, bool)> {
        let all = self.options(py, options)?;
        for (&size, asked) in &all {
            let solved = options.goal(py, size)?.board(size).map_err(invalid)?;
            run(py, (None, true), |solver, _| {
                solver.solve(&solved, &asked.clone().mode(Mode::Shortest))
            })?
            .map_err(failed)?;
        }
        let can_prove = all.keys().all(|&size| Solver::can_prove(size, options.metric));
        Ok((all.keys().all(|size| size.is_brief()), can_prove))
    }

    /// Native 32-bit integers.
    fn lengths<'py>(&self, py: Python<'py>, options: &Options) -> PyResult<Bound<'py, PyBytes>> {
        let length = |solver: &Solver, board: &_, options: &_| match solver
            .shortest_length(board, options)
        {
            Ok(length) => Ok([length.map_or(-1, |length| length as i32)]),
            Err(SolveError::Limit(Limit::Time)) => Ok([UNPROVEN]),
            Err(error) => Err(error),
        };
        self.map(py, options, length)?.map_err(failed)
    }

    /// The size that all the boards have, and their cells as native 16-bit integers.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<((usize, usize), Bound<'py, PyBytes>)> {
        let size = self.boards.first().map(Board::size).or(self.size);
        if let Some(index) = self.boards.iter().position(|board| Some(board.size()) != size) {
            return Err(invalid(format_args!("boards[{index}] has another size than boards[0]")));
        }
        let cells = self.boards.iter().flat_map(Board::cells).flat_map(|tile| tile.to_ne_bytes());
        let shape = size.map_or((0, 0), |size| (size.rows(), size.columns()));
        Ok((shape, PyBytes::new(py, &Vec::from_iter(cells))))
    }
}

impl Batch {
    /// Runs `work` on each board, on all threads, and returns its numbers as native integers.
    pub fn map<'py, const N: usize, E: Send>(
        &self,
        py: Python<'py>,
        options: &Options,
        work: impl Fn(&Solver, &Board, &taquin::Options) -> Result<[i32; N], E> + Sync,
    ) -> PyResult<Result<Bound<'py, PyBytes>, E>> {
        let mut asked = self.options(py, options)?;
        // Handing out one small board takes as long as solving it.
        let share = if asked.keys().all(|size| size.is_brief()) { 256 } else { 1 };
        let bytes = run(py, (options.threads, false), |solver, stop| {
            asked.values_mut().for_each(|options| *options = options.clone().stop(stop));
            let one = |board: &Board| work(solver, board, &asked[&board.size()]);
            let several = |boards: &[Board]| boards.iter().map(one).collect::<Result<Vec<_>, _>>();
            let (mut bytes, mut failure) = (Vec::with_capacity(4 * N * self.boards.len()), None);
            solver.batch(self.boards.chunks(share), stop, several, |results| {
                let numbers = results.iter().flatten().flatten();
                bytes.extend(numbers.flat_map(|number| number.to_ne_bytes()));
                failure = results.err();
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            failure.map_or(Ok(bytes), Err)
        })?;
        Ok(bytes.map(|bytes| PyBytes::new(py, &bytes)))
    }

    fn push(&mut self, py: Python, board: PyResult<Board>) -> PyResult<()> {
        let place = |error| within(py, &format!("boards[{}]", self.boards.len()), error);
        self.boards.push(board.map_err(place)?);
        Ok(())
    }

    fn options(&self, py: Python, options: &Options) -> PyResult<HashMap<Size, taquin::Options>> {
        let mut all = HashMap::new();
        for size in self.boards.chunk_by(|a, b| a.size() == b.size()).map(|same| same[0].size()) {
            if let Entry::Vacant(place) = all.entry(size) {
                options.goal(py, size)?.board(size).map_err(invalid)?;
                place.insert(options.for_size(py, size)?);
            }
        }
        Ok(all)
    }
}
