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
pub struct ManualClock(Mutex<Duration>);

impl ManualClock {
    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) += time;
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn date(&self) -> u64 {
        self.now().as_secs()
    }
}
