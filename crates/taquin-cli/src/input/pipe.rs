//! Input that can be given up while it is waited for.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use taquin::Stop;

/// How long a read waits before it reports that it would block. A shorter wait notices Ctrl-C
/// sooner, and a longer one is more patient with a slow writer when the reader looks ahead.
const WAIT: Duration = Duration::from_millis(100);

/// How long to sleep when the source itself would block, as standard input does if another program
/// has made it non-blocking. It trades delay against wake-ups, and must be well below [`WAIT`].
const RETRY: Duration = Duration::from_millis(5);

/// As much as a pipe holds on Linux.
pub const CHUNK_BYTES: usize = 1 << 16;

/// Reads on a thread of its own, so that waiting for a pipe or a person can be given up.
///
/// After [`WAIT`] without input a read fails with `WouldBlock`. That lets [`taquin::Reader`] answer
/// without a look ahead, and otherwise brings it back here, where the stop switch is checked.
pub struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    stop: Stop,
}

impl Interruptible {
    pub fn new(mut source: impl Read + Send + 'static, stop: &Stop) -> Self {
        let (sender, chunks) = sync_channel(1);
        let failures = sender.clone();
        let pump = move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match source.read(&mut buffer) {
                    Ok(0) => break,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                        std::thread::sleep(RETRY);
                        continue;
                    }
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
        if self.stop.is_stopped() {
            return Err(io::Error::other("interrupted"));
        }
        while self.current.position() == self.current.get_ref().len() as u64 {
            match self.chunks.recv_timeout(WAIT) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.current.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Would block before each byte.
    struct Hesitant(&'static [u8], bool);

    impl Read for Hesitant {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 {
                Err(io::ErrorKind::WouldBlock.into())
            } else {
                self.0.read(&mut buffer[..1])
            }
        }
    }

    #[test]
    fn a_non_blocking_source_is_read_to_its_end() {
        let source = Interruptible::new(Hesitant(b"1 2/3 0\n0 1/2 3", false), &Stop::new());
        let boards: Vec<_> =
            taquin::Reader::new(source).map(|board| board.unwrap().to_string()).collect();
        assert_eq!(boards, ["1 2/3 0", "0 1/2 3"]);
    }
}
