use crate::{Outcome, Settings, Warrior};

/// By owner, the cells that have been written. A space grows as it is written, since most never are.
pub(crate) type Writes = Vec<Vec<Option<u32>>>;

/// The P-spaces of all warriors of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PSpaces {
    size: u32,
    /// Whose cells each warrior uses. Cell 0 is always its own.
    owners: Vec<usize>,
    spaces: Writes,
    last_results: Vec<u32>,
}

impl PSpaces {
    pub fn new(settings: &Settings, warriors: &[Warrior]) -> Self {
        // As in pMARS, a warrior without a PIN joins an earlier one whose PIN is 0.
        let owner = |index: usize| {
            let pin = Some(warriors[index].pin.unwrap_or(0));
            warriors[..index].iter().position(|earlier| earlier.pin == pin).unwrap_or(index)
        };
        Self {
            size: settings.pspace_cells(),
            owners: (0..warriors.len()).map(owner).collect(),
            spaces: vec![Vec::new(); warriors.len()],
            last_results: vec![settings.core_size - 1; warriors.len()],
        }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn get(&self, warrior: usize, index: u32) -> u32 {
        match (index % self.size) as usize {
            0 => self.last_results[warrior],
            index => self.spaces[self.owners[warrior]].get(index).copied().flatten().unwrap_or(0),
        }
    }

    pub fn set(&mut self, warrior: usize, index: u32, value: u32) {
        match (index % self.size) as usize {
            0 => self.last_results[warrior] = value,
            index => self.write(self.owners[warrior], index, value),
        }
    }

    fn write(&mut self, owner: usize, index: usize, value: u32) {
        let space = &mut self.spaces[owner];
        space.resize(space.len().max(index + 1), None);
        space[index] = Some(value);
    }

    /// Leaves all cells unwritten.
    #[cfg(feature = "parallel")]
    pub fn take_writes(&mut self) -> Writes {
        self.spaces.iter_mut().map(std::mem::take).collect()
    }

    #[cfg(feature = "parallel")]
    pub fn apply(&mut self, writes: &Writes) {
        for (owner, space) in writes.iter().enumerate() {
            let written = space.iter().enumerate().filter_map(|(index, &value)| Some((index, value?)));
            written.for_each(|(index, value)| self.write(owner, index, value));
        }
    }

    pub fn record(&mut self, outcome: Outcome, core_size: u32) {
        for (warrior, result) in self.last_results.iter_mut().enumerate() {
            *result = if outcome.survived(warrior) { outcome.survivors() as u32 % core_size } else { 0 };
        }
    }
}
