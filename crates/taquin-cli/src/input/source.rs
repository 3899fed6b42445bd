//! The bytes that an argument stands for.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use taquin::{Board, Cell, Grid, Reader, Size, Stop};
use taquin_vision::Image;

use super::fault::Fault;
use super::pipe::{CHUNK_BYTES, Interruptible};
use crate::console::Console;

/// The most that is read into memory at once, as a list of moves or an image is.
pub const MAX_BYTES: u64 = 512 << 20;

/// Files that people take for images, and that have no decoder here.
const OTHER_IMAGES: [&str; 9] = ["avif", "bmp", "heic", "heif", "jxl", "pdf", "svg", "tif", "tiff"];

/// The usual extensions of files that can be read.
const EXTENSIONS: [&str; 9] = ["csv", "gif", "jpeg", "jpg", "json", "png", "tsv", "txt", "webp"];

pub type Bytes = BufReader<Box<dyn Read + Send>>;

/// Text or an image to read, and the name of its file.
pub struct Source {
    bytes: Bytes,
    pub file: Option<Arc<str>>,
}

impl Source {
    /// An argument is `-`, or a file if there is one of that name, or else the text itself.
    pub fn open(argument: &OsStr, stop: &Stop, console: &Console) -> Result<Self, Fault> {
        let name = argument.to_string_lossy();
        let fault = |cause: String| Fault::of_file(Some(&name), cause);
        let (bytes, file): (Box<dyn Read + Send>, _) = match Path::new(argument).metadata() {
            _ if argument == "-" => {
                if io::stdin().is_terminal() {
                    console.notice(
                        "type a board such as 1 2 3/4 0 5, or its rows and then an empty line",
                    );
                }
                (Box::new(Interruptible::new(io::stdin(), stop)), None)
            }
            Ok(metadata) if metadata.is_dir() => {
                return Err(fault("this is a folder, not a file".into()));
            }
            Ok(metadata) => {
                let file = File::open(argument).map_err(|error| fault(error.to_string()))?;
                let name = Some(name.as_ref().into());
                if metadata.is_file() {
                    (Box::new(file), name)
                } else {
                    (Box::new(Interruptible::new(file, stop)), name)
                }
            }
            Err(error) if looks_like_a_path(&name) => {
                let is_absent = error.kind() == io::ErrorKind::NotFound;
                return Err(fault(if is_absent {
                    "there is no such file".into()
                } else {
                    error.to_string()
                }));
            }
            Err(_) => (Box::new(Cursor::new(argument.as_encoded_bytes().to_vec())), None),
        };
        Ok(Self { bytes: BufReader::with_capacity(CHUNK_BYTES, bytes), file })
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::of_file(self.file.as_deref(), cause.to_string())
    }

    /// Goes by the first bytes to arrive, so that it never waits for more than a board.
    pub fn is_image(&mut self) -> Result<bool, Fault> {
        let is_image = patiently(|| self.bytes.fill_buf().map(Image::is_image))
            .map_err(|error| self.fault(error))?;
        let extension = self.file.as_deref().and_then(|file| Path::new(file).extension());
        if !is_image
            && extension
                .is_some_and(|end| OTHER_IMAGES.iter().any(|other| end.eq_ignore_ascii_case(other)))
        {
            return Err(
                self.fault("this kind of image cannot be read: save it as PNG, JPEG, WebP or GIF")
            );
        }
        Ok(is_image)
    }

    pub fn read_whole(&mut self) -> Result<Vec<u8>, Fault> {
        let (mut rest, mut whole) = ((&mut self.bytes).take(MAX_BYTES), Vec::new());
        match patiently(|| rest.read_to_end(&mut whole)) {
            Err(error) => Err(self.fault(error)),
            Ok(_) if rest.limit() == 0 => Err(self.too_long()),
            Ok(_) => Ok(whole),
        }
    }

    /// The next bytes, or none at the end.
    pub fn read_some(&mut self) -> Result<Vec<u8>, Fault> {
        let bytes = patiently(|| self.bytes.fill_buf().map(Vec::from))
            .map_err(|error| self.fault(error))?;
        self.bytes.consume(bytes.len());
        Ok(bytes)
    }

    pub fn too_long(&self) -> Fault {
        self.fault(format_args!("this is longer than {} MiB", MAX_BYTES >> 20))
    }

    pub fn reader(self, size: Option<Size>) -> Reader<Bytes> {
        size.into_iter().fold(Reader::new(self.bytes), Reader::with_size)
    }
}

/// [`Interruptible`] waits before it says that it would block, so this loop does not spin.
fn patiently<T>(mut read: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
}

/// Whether an argument has a word or an extension in it, and is not laid out like a board.
fn looks_like_a_path(text: &str) -> bool {
    let is_word = |part: &str| {
        part.len() > 1 && part.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
    };
    let extension = Path::new(text).extension().and_then(OsStr::to_str);
    let has_extension =
        extension.is_some_and(|end| is_word(end) && end.chars().all(char::is_alphanumeric));
    let is_plain = !text.contains([' ', ',', '\n', '[', '{']) && !text.starts_with("0x");
    // One word such as `board.png` or `my_boards` would also do as eight letters and a gap.
    let is_known = |end: &str| {
        EXTENSIONS.iter().chain(&OTHER_IMAGES).any(|known| end.eq_ignore_ascii_case(known))
    };
    let is_small_word = is_plain && !text.contains('/') && text.contains(char::is_lowercase);
    let is_name = is_small_word || extension.is_some_and(is_known);
    let is_lettered_puzzle = || {
        let has_gap = |grid: &Grid| !grid.cells().iter().all(Cell::is_tile);
        text.parse::<Grid>().is_ok_and(|grid| grid.size().rows() > 1 && has_gap(&grid))
    };
    (has_extension || (is_plain && text.split('/').any(is_word)))
        && text.parse::<Board>().is_err()
        && !text.contains('=')
        && (is_name || !is_lettered_puzzle())
}
