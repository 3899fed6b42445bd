//! Input that can be given up while it is waited for.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use taquin::Stop;

/// Reads on a thread of its own, so that waiting for a pipe or a person can be given up.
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
        if self.stop.is_stopped() {
            return Err(io::Error::other("interrupted"));
        }
        while self.current.position() == self.current.get_ref().len() as u64 {
            match self.chunks.recv_timeout(Duration::from_millis(100)) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.current.read(buffer)
    }
}
