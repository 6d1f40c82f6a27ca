//! Output that never makes its writer wait: a thread of its own deals with the disk or the pipe.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A queue of bytes before some output. Clones share it. Once the last is dropped, what waits is still written.
#[derive(Clone)]
pub(crate) struct Spool(Arc<Inlet>);

/// Closes the queue when it is dropped.
struct Inlet(Arc<Queue>);

struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    capacity: usize,
}

#[derive(Default)]
struct State {
    waiting: Vec<u8>,
    is_writing: bool,
    is_closed: bool,
    has_refused: bool,
    /// What the output said when it failed. Nothing is written after that.
    failure: Option<String>,
}

impl Spool {
    /// At most `capacity` bytes wait, besides those that the output is busy with.
    pub(crate) fn new(out: impl Write + Send + 'static, capacity: usize) -> io::Result<Self> {
        let queue = Arc::new(Queue { state: Mutex::default(), changed: Condvar::new(), capacity });
        let spool = Self(Arc::new(Inlet(queue.clone())));
        std::thread::Builder::new().name("spool".into()).spawn(move || queue.pour_into(out))?;
        Ok(spool)
    }

    /// Queues all of the bytes or none. It fails if they do not fit, or if the output has failed.
    pub(crate) fn push(&self, bytes: &[u8]) -> io::Result<()> {
        let queue = self.queue();
        let mut state = queue.lock();
        if state.failure.is_some() || state.waiting.len() + bytes.len() > queue.capacity {
            state.has_refused = true;
            state.check()?;
            return Err(io::Error::other(format!("the output is more than {} bytes behind", queue.capacity)));
        }
        state.waiting.extend(bytes);
        queue.changed.notify_all();
        Ok(())
    }

    /// Waits until all that was queued has been written. The error is `TimedOut` if that takes too long.
    pub(crate) fn drain(&self, patience: Duration) -> io::Result<()> {
        let queue = self.queue();
        let is_busy = |state: &mut State| state.failure.is_none() && (state.is_writing || !state.waiting.is_empty());
        let waited = queue.changed.wait_timeout_while(queue.lock(), patience, is_busy);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if is_busy(&mut state) { Err(io::ErrorKind::TimedOut.into()) } else { state.check() }
    }

    /// Whether a push has failed.
    pub(crate) fn has_refused(&self) -> bool {
        self.queue().lock().has_refused
    }

    fn queue(&self) -> &Queue {
        let Inlet(queue) = &*self.0;
        queue
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes).map(|()| bytes.len())
    }

    /// The thread flushes after every write, so there is nothing to ask for.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Inlet {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pour_into(&self, mut out: impl Write) {
        let mut batch = Vec::new();
        loop {
            let waited = self.changed.wait_while(self.lock(), |state| state.waiting.is_empty() && !state.is_closed);
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            if state.waiting.is_empty() || state.failure.is_some() {
                return;
            }
            batch.clear();
            std::mem::swap(&mut batch, &mut state.waiting);
            state.is_writing = true;
            drop(state);

            let written = out.write_all(&batch).and_then(|()| out.flush());
            let mut state = self.lock();
            state.is_writing = false;
            state.failure = written.err().map(|error| error.to_string());
            self.changed.notify_all();
        }
    }
}

impl State {
    fn check(&self) -> io::Result<()> {
        self.failure.as_deref().map_or(Ok(()), |failure| Err(io::Error::other(failure)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    const PATIENCE: Duration = Duration::from_secs(20);

    #[test]
    fn a_stalled_output_refuses_whole_pieces_and_gets_all_the_others_in_order() {
        let (mut reader, writer) = io::pipe().unwrap();
        let spool = Spool::new(writer, 1 << 16).unwrap();
        let pieces = (0..=255).map(|number| [number; 10_000]);
        let accepted = Vec::from_iter(pieces.filter(|piece| spool.push(piece).is_ok()));
        assert!((6..256).contains(&accepted.len()));
        drop(spool);
        let mut written = Vec::new();
        reader.read_to_end(&mut written).unwrap();
        assert!(written == accepted.concat());
    }

    #[test]
    fn a_failure_of_the_output_comes_back() {
        let spool = Spool::new(io::Cursor::new([0; 4]), 100).unwrap();
        spool.push(b"fits").unwrap();
        spool.drain(PATIENCE).unwrap();
        spool.push(b"does not").unwrap();
        assert_eq!(spool.drain(PATIENCE).unwrap_err().kind(), io::ErrorKind::Other);
        assert!(spool.push(b"more").is_err());
    }
}
