use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The time that a host hands in.
pub trait Clock: Debug + Send + Sync {
    /// Since some moment in the past. It never goes back.
    fn now(&self) -> Duration;

    /// In seconds since 1970, for what outlasts the host.
    fn date(&self) -> u64;
}

/// A clock that moves only when it is told to.
#[derive(Debug, Default)]
pub struct ManualClock(Mutex<Duration>, Duration);

impl ManualClock {
    /// It also moves on by `tick` whenever it is read. Work that watches it then gets equally far on any machine.
    pub fn ticking(tick: Duration) -> Self {
        Self(Mutex::default(), tick)
    }

    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) += time;
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        self.advance(self.1);
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn date(&self) -> u64 {
        self.now().as_secs()
    }
}
