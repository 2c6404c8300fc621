use std::time::Duration;

/// Hands out steps at a steady rate. Its times are those of a [`Clock`](corelab_base::Clock).
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    steps_per_second: f64,
    owed: f64,
    last: Duration,
}

impl Pace {
    /// How often a moving picture is redrawn.
    pub const FRAME: Duration = Duration::from_millis(34);

    pub fn new(steps_per_second: f64, now: Duration) -> Self {
        Self { steps_per_second, owed: 0.0, last: now }
    }

    /// The steps that have come due since the last call.
    pub fn take(&mut self, now: Duration) -> u64 {
        // A machine that cannot keep up must not run up a debt that makes every frame longer.
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last, now)).min(4 * Self::FRAME);
        self.owed += elapsed.as_secs_f64() * self.steps_per_second;
        let due = self.owed.floor();
        self.owed -= due;
        due as u64
    }
}
