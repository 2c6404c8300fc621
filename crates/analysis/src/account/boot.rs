//! When a warrior has moved out of the place where it was loaded.

use corelab_mars::lineage::Stamp;

use super::Fate;

/// A warrior that leaves later was thrown out.
const LATEST_BOOT: u32 = 1000;

#[derive(Default)]
pub(super) struct Departure {
    last_at_home: u32,
    /// Its first step in a copy, and whether that line had never run before.
    first_away: Option<(Stamp, bool)>,
    has_left: bool,
}

impl Departure {
    pub fn run(&mut self, at: Stamp, is_at_home: bool, is_code: bool, is_new: bool, processes: u32) {
        if self.has_left {
            return;
        }
        if is_at_home {
            self.last_at_home = at.cycle;
        } else if is_code {
            self.first_away.get_or_insert((at, is_new));
            // By then each process has had a turn elsewhere.
            self.has_left = at.cycle - self.last_at_home > processes;
        }
    }

    /// A paper's first copy starts with a line that has just run at home, so its spreading is no boot. Nor is a paper
    /// that goes on at home a part of one: the boot is the code that runs nowhere else.
    pub fn boot(&self, fates: &[Fate]) -> Option<(u32, Stamp)> {
        let (away, _) =
            self.first_away.filter(|(_, is_new)| *is_new && self.has_left && self.last_at_home <= LATEST_BOOT)?;
        let is_boot_code =
            |fate: &&Fate| fate.copies == 0 && fate.first_cycle.is_some_and(|first| first <= self.last_at_home);
        let end = fates.iter().filter(is_boot_code).map(|fate| fate.last_at_home.min(self.last_at_home)).max();
        Some((end.unwrap_or(self.last_at_home), away))
    }
}
