//! Matches against opponents, which this crate has none of. A host that can play them hands in a [`Referee`].

use std::sync::atomic::AtomicBool;

use corelab_base::{Document, JobControl};
use corelab_mars::{Round, Warrior};
use corelab_redcode::{Assembly, Options};

use crate::expect::Scored;

/// `against` is a path from the document's folder, or else the usual opponents.
#[derive(Clone, Copy)]
pub struct Referee {
    pub score: fn(&Document, &Options, against: Option<&str>, &JobControl<'_>) -> Result<Scored, String>,
    /// Reads the files that such a score rests on, so that the document's files know of them.
    pub consult: fn(&Document, &Options, against: Option<&str>),
    /// What each variant gains over the warrior, in a few rounds against each bundled opponent. `None` if it was
    /// cancelled, or the hill has none.
    pub gains: Gains,
}

type Gains = fn(&Assembly, &[Variant<'_>], rounds: u32, &AtomicBool) -> Option<Vec<Gain>>;

pub struct Variant<'a> {
    pub warrior: &'a Warrior,
    /// Plays the first part of each round, in a way of its own.
    pub prelude: &'a dyn Fn(&mut Round),
}

/// In points, with its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}
