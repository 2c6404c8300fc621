/// The rules of a match. `None` stands for the default that follows from the core size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    pub core_size: u32,
    /// Turns that each warrior gets before a round is a tie.
    pub cycles: u32,
    pub max_processes: u32,
    pub max_length: u32,
    pub min_distance: u32,
    pub pspace_size: Option<u32>,
    pub read_limit: Option<u32>,
    pub write_limit: Option<u32>,
}

/// Why no match can be played under some settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    #[error("the {name} must be from 1 to {max}, not {value}")]
    OutOfRange { name: &'static str, value: u64, max: u32 },
    #[error("the distance ({distance}) must be at least the length limit ({length})")]
    DistanceBelowLength { distance: u32, length: u32 },
    #[error("a core of {core_size} cells has no room for {warriors} warriors {distance} cells apart")]
    CoreTooSmall { core_size: u32, warriors: usize, distance: u32 },
    #[error("the {name} ({limit}) must divide the core size ({core_size})")]
    LimitDoesNotDivide { name: &'static str, limit: u32, core_size: u32 },
}

impl Settings {
    pub const MAX_CORE_SIZE: u32 = 1 << 20;
    pub const MAX_PROCESSES: u32 = i32::MAX as u32;
    pub const MAX_LENGTH: u32 = 1000;
    pub const MAX_WARRIORS: u32 = 36;

    /// The '94 hill, which is also pMARS's default.
    pub const STANDARD: Self = Self {
        core_size: 8000,
        cycles: 80_000,
        max_processes: 8000,
        max_length: 100,
        min_distance: 100,
        pspace_size: None,
        read_limit: None,
        write_limit: None,
    };

    /// By default, the core size over its largest divisor up to 16.
    pub fn pspace_cells(&self) -> u32 {
        let divisor = || (1..=16).rev().find(|divisor| self.core_size.is_multiple_of(*divisor)).unwrap_or(1);
        self.pspace_size.unwrap_or_else(|| self.core_size / divisor())
    }

    /// As [`Match::placements`](crate::Match::placements), for callers that have no warriors yet.
    #[doc(hidden)]
    pub fn placements(&self) -> u64 {
        2 * (u64::from(self.core_size) + 1).saturating_sub(2 * u64::from(self.min_distance))
    }

    /// Checks that so many warriors can play under these settings.
    pub fn validate(&self, warriors: usize) -> Result<(), SettingsError> {
        let Self { core_size, min_distance: distance, max_length: length, .. } = *self;
        let limits = [("read limit", self.read_limit), ("write limit", self.write_limit)]
            .map(|(name, limit)| (name, limit.unwrap_or(core_size)));
        let ranges = [
            ("number of warriors", warriors as u64, Self::MAX_WARRIORS),
            ("core size", core_size.into(), Self::MAX_CORE_SIZE),
            ("number of cycles", self.cycles.into(), i32::MAX as u32),
            ("process limit", self.max_processes.into(), Self::MAX_PROCESSES),
            ("length limit", length.into(), Self::MAX_LENGTH),
            ("P-space size", self.pspace_cells().into(), core_size),
        ];
        if let Some((name, value, max)) =
            ranges.into_iter().find(|(_, value, max)| !(1..=(*max).into()).contains(value))
        {
            return Err(SettingsError::OutOfRange { name, value, max });
        }
        if distance < length {
            return Err(SettingsError::DistanceBelowLength { distance, length });
        }
        if warriors as u64 * u64::from(distance) > core_size.into() {
            return Err(SettingsError::CoreTooSmall { core_size, warriors, distance });
        }
        match limits.into_iter().find(|(_, limit)| !core_size.is_multiple_of(*limit)) {
            Some((name, limit)) => Err(SettingsError::LimitDoesNotDivide { name, limit, core_size }),
            None => Ok(()),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::STANDARD
    }
}
