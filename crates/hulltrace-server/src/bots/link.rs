//! A bad network, on purpose.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

/// What is done to each datagram, in each direction. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impairment {
    /// How long a datagram is held on average; a round trip takes twice this.
    pub delay: Duration,
    /// How much longer or shorter than `delay` a datagram may be held, evenly spread. Datagrams overtake one another.
    pub jitter: Duration,
    /// The share of datagrams that is lost, from 0 to 1.
    pub loss: f64,
}

impl Impairment {
    /// An impairment from its parts.
    pub const fn new(delay: Duration, jitter: Duration, loss: f64) -> Self {
        Self { delay, jitter, loss }
    }
}

/// One direction of an impaired link. Times may count from any start.
#[derive(Clone, Debug)]
pub struct Link {
    impairment: Impairment,
    random: fastrand::Rng,
    /// When each is due, and its place in the order of sending.
    held: BinaryHeap<Reverse<(Duration, u64, Vec<u8>)>>,
    count: u64,
}

impl Link {
    /// A link with this impairment. The seed decides which datagrams are lost and delayed.
    pub fn new(impairment: Impairment, seed: u64) -> Self {
        Self { impairment, random: fastrand::Rng::with_seed(seed), held: BinaryHeap::new(), count: 0 }
    }

    /// Sends a datagram at `now`.
    pub fn push(&mut self, now: Duration, datagram: &[u8]) {
        let Impairment { delay, jitter, loss } = self.impairment;
        if self.random.f64() >= loss {
            let held = (delay + jitter.mul_f64(2.0 * self.random.f64())).saturating_sub(jitter);
            self.count += 1;
            self.held.push(Reverse((now + held, self.count, datagram.into())));
        }
    }

    /// The next datagram that has arrived by `now`.
    pub fn pop(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.held.peek().filter(|Reverse((due, ..))| *due <= now)?;
        self.held.pop().map(|Reverse((.., datagram))| datagram)
    }
}
