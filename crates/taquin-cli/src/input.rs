//! Boards from arguments, files and standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use clap::Args;
use taquin::{Board, Reader, Size, Stop};

#[derive(Args)]
pub struct Inputs {
    /// A file, a board such as "1 2 3/4 0 5", or - for standard input (the default)
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The size of the boards, rows first, such as 2x3
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
}

/// A board, or why there is none.
pub struct Item {
    /// The file, if it is one.
    pub source: Option<String>,
    pub line: Option<usize>,
    pub board: Result<Board, String>,
}

type Items = Box<dyn Iterator<Item = Item> + Send>;

impl Inputs {
    /// Reads lazily, and ends once `stop` is thrown, even while it waits for input.
    pub fn read(&self, stop: &Stop) -> impl Iterator<Item = Item> + Send {
        let inputs = if self.inputs.is_empty() { vec!["-".into()] } else { self.inputs.clone() };
        inputs.into_iter().flat_map(move |input| self.open(&input, stop))
    }

    fn open(&self, input: &OsString, stop: &Stop) -> Items {
        let name = input.to_string_lossy().into_owned();
        if input == "-" {
            return self.items(None, Interruptible::new(io::stdin(), stop));
        }
        if !Path::new(input).exists() {
            return self.items(None, Cursor::new(name));
        }
        match File::open(input) {
            Ok(file) => self.items(Some(name), Interruptible::new(file, stop)),
            Err(error) => Box::new(
                [Item { source: Some(name), line: None, board: Err(error.to_string()) }]
                    .into_iter(),
            ),
        }
    }

    fn items(&self, source: Option<String>, bytes: impl Read + Send + 'static) -> Items {
        let (mut reader, size) = (Reader::new(bytes), self.size);
        Box::new(std::iter::from_fn(move || {
            let board = match reader.next()? {
                Ok(board) if size.is_some_and(|size| size != board.size()) => {
                    Err(format!("the board is {}, which --size denies", board.size()))
                }
                board => board.map_err(|error| error.message().to_owned()),
            };
            Some(Item { source: source.clone(), line: Some(reader.line()), board })
        }))
    }
}

/// Reads on a thread of its own, so that waiting for a pipe or a person can be given up.
struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    stop: Stop,
}

impl Interruptible {
    fn new(mut source: impl Read + Send + 'static, stop: &Stop) -> Self {
        let (sender, chunks) = sync_channel(1);
        let failures = sender.clone();
        let pump = move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let chunk = match source.read(&mut buffer) {
                    Ok(0) => break,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    result => result.map(|length| buffer[..length].to_vec()),
                };
                let failed = chunk.is_err();
                if sender.send(chunk).is_err() || failed {
                    break;
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().spawn(pump) {
            let _ = failures.send(Err(error));
        }
        Self { chunks, current: Cursor::default(), stop: stop.clone() }
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            match self.chunks.recv_timeout(Duration::from_millis(50)) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) if !self.stop.is_stopped() => {}
                Err(RecvTimeoutError::Timeout) => return Err(io::Error::other("interrupted")),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.current.read(buffer)
    }
}
