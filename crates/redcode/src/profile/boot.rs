//! When a warrior has moved out of the place where it was loaded.

use corelab_mars::lineage::Stamp;

#[derive(Default)]
pub(super) struct Departure {
    last_at_home: u32,
    first_away: Option<Stamp>,
    has_left: bool,
}

impl Departure {
    /// `is_copied_code` is false for a DAT and for an imp, whose walking away is no boot. Nor is a paper's spreading, so the
    /// line must be one that `is_new`, and never ran at home.
    pub fn run(&mut self, at: Stamp, is_at_home: bool, is_copied_code: bool, is_new: bool, processes: u32) {
        if self.has_left {
            return;
        }
        if is_at_home {
            self.last_at_home = at.cycle;
        } else if is_copied_code {
            self.first_away = self.first_away.or(is_new.then_some(at));
            // By then each process has had a turn elsewhere.
            self.has_left = at.cycle - self.last_at_home > processes;
        }
    }

    /// The last cycle at home, and the first step in a copy. A warrior that only leaves after `latest` was thrown out.
    pub fn boot(&self, latest: u32) -> Option<(u32, Stamp)> {
        Some((self.last_at_home, self.first_away.filter(|_| self.has_left && self.last_at_home <= latest)?))
    }
}
