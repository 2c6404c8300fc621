//! Builds that make no code: those for other processors, or without the `jit` feature. They keep to the portable loops.

use super::plan::Plan;
use crate::Settings;
use crate::fast::cell::Cell;
use crate::fast::melee::Melee;
use crate::fast::queues::Queues;
use crate::fast::slots::FromEnd;

pub(super) enum Code {}

impl Code {
    pub fn new(_: &Settings, _: &Plan) -> Option<Self> {
        None
    }

    pub unsafe fn run_duel(&self, _: &mut Queues<FromEnd>, _: &mut [Cell], _: usize) {
        match *self {}
    }

    pub unsafe fn run_melee(&self, _: &mut Melee, _: &mut [Cell], _: usize) -> usize {
        match *self {}
    }
}
