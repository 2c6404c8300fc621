//! [`Activity`] at the least cost for each step: a touch is one store, and the counting waits for the round's end.

use crate::{Activity, Instruction, Match, Observer, Write};

pub(crate) struct Footprints {
    activities: Vec<Activity>,
    /// Whether a warrior has read or run a cell, and whether it has written it: by warrior, and then by address.
    marks: Vec<[bool; 2]>,
    core_size: usize,
}

impl Footprints {
    pub fn new(game: &Match) -> Self {
        let (warriors, core_size) = (game.warriors().len(), game.settings().core_size as usize);
        Self {
            activities: vec![Activity::default(); warriors],
            marks: vec![[false; 2]; warriors * core_size],
            core_size,
        }
    }

    /// Of the round that has just been played. It is then ready for another.
    pub fn take(&mut self) -> impl Iterator<Item = Activity> {
        self.activities.iter_mut().zip(self.marks.chunks_mut(self.core_size)).map(|(activity, marks)| {
            let count =
                |is_counted: fn([bool; 2]) -> bool| marks.iter().map(|mark| u32::from(is_counted(*mark))).sum::<u32>();
            activity.cells_touched = count(|[read, written]| read | written).into();
            activity.cells_written = count(|[_, written]| written).into();
            marks.fill([false; 2]);
            std::mem::take(activity)
        })
    }
}

impl Observer for Footprints {
    #[inline(always)]
    fn execute(&mut self, warrior: usize, address: u32, _: Instruction) {
        self.activities[warrior].cycles_survived += 1;
        self.read(warrior, address);
    }

    #[inline(always)]
    fn read(&mut self, warrior: usize, address: u32) {
        self.marks[warrior * self.core_size + address as usize][0] = true;
    }

    #[inline(always)]
    fn write(&mut self, warrior: usize, address: u32, _: Write, _: Instruction, _: Instruction) {
        self.marks[warrior * self.core_size + address as usize][1] = true;
    }

    #[inline(always)]
    fn spawn(&mut self, warrior: usize, _: u32) {
        self.activities[warrior].processes_spawned += 1;
    }
}
