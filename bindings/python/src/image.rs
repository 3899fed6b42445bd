//! Boards from screenshots and photos.

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::Serialize;
use taquin::Grid;
use taquin_vision::{Hints, Image, ImageError, propose_picture, read_numbers, read_picture};

use crate::board::read_size;
use crate::invalid;

/// A file's bytes, or rows of red, green, blue and alpha.
#[derive(FromPyObject)]
pub enum Source<'py> {
    File(PyBackedBytes),
    Pixels(PyReadonlyArray3<'py, u8>),
}

impl Source<'_> {
    fn decode(&self, py: Python) -> Result<Image, ImageError> {
        match self {
            Self::File(bytes) => py.detach(|| Image::decode(bytes)),
            Self::Pixels(array) => {
                let bytes = array.as_slice().map_err(|_| ImageError::WrongLength)?;
                Image::from_rgba(array.shape()[1], array.shape()[0], bytes)
            }
        }
    }
}

/// The fields of Python's `Reading`.
#[derive(Serialize)]
struct Fields {
    board: Grid,
    goal: Option<Grid>,
    uncertain: Vec<(usize, usize)>,
    corners: Vec<(f32, f32)>,
}

#[pyfunction]
pub fn read_image<'py>(
    py: Python<'py>,
    image: Source,
    picture: Option<Source>,
    fit_edges: bool,
    size: Option<&Bound<PyAny>>,
    corners: Option<[[f32; 2]; 4]>,
) -> PyResult<Bound<'py, PyAny>> {
    let hints = size.map(read_size).transpose()?.into_iter().fold(Hints::new(), Hints::size);
    let hints = corners.into_iter().fold(hints, Hints::corners);
    let image = image.decode(py).map_err(invalid)?;
    let picture = picture.map(|picture| picture.decode(py)).transpose();
    let picture = picture.map_err(|error| invalid(format_args!("picture: {error}")))?;
    let read = || match &picture {
        Some(picture) => read_picture(&image, picture, &hints),
        None if fit_edges => propose_picture(&image, &hints),
        None => read_numbers(&image, &hints),
    };
    let reading = py.detach(read).map_err(invalid)?;
    let fields = Fields {
        board: reading.board(),
        goal: reading.goal(),
        uncertain: reading.uncertain().map(|(row, column)| (row + 1, column + 1)).collect(),
        corners: reading.corners().map(Into::into).into(),
    };
    Ok(pythonize::pythonize(py, &fields)?)
}
