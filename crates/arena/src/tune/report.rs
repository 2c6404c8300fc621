use std::path::Path;

use corelab_analysis::expect::{self, Broken};
use corelab_base::JobControl;
use serde::Serialize;

use super::{Constant, Refused, Search, Stage, Tuning, Verdict};
use crate::{Placements, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub file: String,
    pub hill: &'static str,
    #[serde(flatten)]
    pub placements: Placements,
    pub every_placement: bool,
    /// The search was stopped by the user, or else at its time limit.
    pub interrupted: bool,
    pub timed_out: bool,
    pub constants: Vec<Constant>,
    pub stages: Vec<Stage>,
    pub rejected: usize,
    /// Candidates that broke a claim, and so were not played.
    pub dropped: usize,
    /// Candidates that would have won, but broke a claim when it was judged in full.
    pub refused: Vec<Refused>,
    /// Those of the present values.
    pub failed_claims: Vec<Broken>,
    /// `None` if the present values won.
    pub confirmation: Option<Confirmation>,
    pub confirmed: bool,
    /// Whether the host has put the new values in the file.
    pub written: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Confirmation {
    #[serde(flatten)]
    pub placements: Placements,
    pub rounds: u32,
    pub old_score: Rounded,
    pub score: Rounded,
    pub gain: Rounded,
    pub interval: [Rounded; 2],
}

impl Search<'_> {
    pub fn report(&self, file: &Path, tuning: Tuning, is_out_of_time: bool, written: bool) -> Report {
        let confirmation = match tuning.verdict {
            Verdict::Compared { placements, rounds, old, new, gain } => {
                let [old_score, score, difference] = [old, new, gain].map(|estimate| Rounded(estimate.value));
                Some(Confirmation { placements, rounds, old_score, score, gain: difference, interval: gain.interval() })
            }
            Verdict::Unbeaten => None,
        };
        Report {
            file: file.to_string_lossy().into_owned(),
            hill: self.assembly.hill().name,
            placements: self.terms.placements,
            every_placement: self.terms.permutes,
            interrupted: tuning.was_stopped && !is_out_of_time,
            timed_out: tuning.was_stopped && is_out_of_time,
            confirmed: tuning.is_confirmed(),
            constants: tuning.constants,
            stages: tuning.stages,
            rejected: tuning.rejected,
            dropped: tuning.dropped,
            refused: tuning.refused,
            failed_claims: expect::broken(self.assembly, file, expect::BRIEF, JobControl::unattended().cancelled),
            confirmation,
            written,
        }
    }
}
