//! A value that was set by hand. It is part of the run, so a replay and a link both make it again.

use std::num::NonZeroUsize;

use corelab_base::wording::{clipped, counted, printable};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::{Effects, MAX_STEPS, Machine};

const MOST_IN_A_LAUNCH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Assignment {
    /// It is made after so many steps.
    pub step: u64,
    /// Its names are those that the two expressions use. Users count threads from 1.
    #[serde(serialize_with = "count_from_one", deserialize_with = "count_from_zero")]
    pub thread: usize,
    pub target: String,
    pub value: String,
}

fn count_from_one<S: Serializer>(thread: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    (thread + 1).serialize(serializer)
}

fn count_from_zero<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    Ok(NonZeroUsize::deserialize(deserializer)?.get() - 1)
}

impl Assignment {
    /// Fails unless each can be made in its turn, in the run that `start` begins.
    pub fn try_out(all: &[Self], start: &dyn Machine) -> Result<(), String> {
        if all.len() > MOST_IN_A_LAUNCH {
            return Err(format!("`set` can hold at most {}", counted(MOST_IN_A_LAUNCH, "value")));
        }
        let (mut machine, mut effects, mut now) = (None, Effects::default(), 0);
        for Self { step, thread, target, value } in all {
            let machine = machine.get_or_insert_with(|| start.fork());
            while now < (*step).min(MAX_STEPS) && machine.turn().is_some() {
                effects.clear();
                machine.step(&mut effects);
                now += 1;
            }
            let made = match () {
                () if now > *step => Err("the steps must be in order".to_owned()),
                () if now < *step => Err(format!("the run ends at step {now}")),
                () if *thread >= machine.program().threads.len() => Err(format!("there is no thread {}", thread + 1)),
                () => machine.assign(*thread, target, value),
            };
            let target = printable(&clipped(target, 40));
            made.map_err(|problem| format!("`{target}` cannot be set at step {step}: {problem}"))?;
        }
        Ok(())
    }
}
