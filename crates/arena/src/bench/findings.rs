//! The few things that cost a warrior most points, as sentences.

use corelab_source::wording::{clipped, counted};
use serde::Serialize;

use super::{Cause, Group, Manner};
use crate::{LostRound, Points, Rounded};

const MOST: usize = 3;
/// Less is lost in the noise of a score.
const LEAST_POINTS: f64 = 1.0;

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub text: String,
    /// What winning those rounds would add to the score.
    pub points: Rounded,
    pub example: Option<LostRound>,
}

/// The losses by cause and the ties by strategy are together all that a warrior does not win.
pub(super) fn findings(causes: &[Cause], groups: &[Group], boot: Option<u32>, worth: Points) -> Vec<Finding> {
    let rounds: u64 = groups.iter().map(|group| group.record.rounds()).sum();
    let ties = groups.iter().map(|group| of_ties(group, rounds, worth));
    let mut all: Vec<_> = causes.iter().map(|cause| of_losses(cause, boot)).chain(ties).collect();
    all.retain(|finding| finding.points.0 >= LEAST_POINTS);
    all.sort_by(|one, other| other.points.0.total_cmp(&one.points.0));
    all.truncate(MOST);
    all
}

fn of_losses(Cause { manner, share, line, .. }: &Cause, boot: Option<u32>) -> Finding {
    let what = match manner {
        Manner::BeforeBoot => {
            format!("it is hit within the {} that its boot takes", counted(boot.unwrap_or_default(), "cycle"))
        }
        Manner::Stunned => "it is stunned, and then killed".to_owned(),
        Manner::OwnBomb => "it dies on its own bomb".to_owned(),
        Manner::Bombed => "it dies on the opponent's bomb".to_owned(),
        Manner::Astray => "it runs astray, and dies on no bomb".to_owned(),
    };
    let mut text = format!("In {:.0}% of its losses {what}", share.percent.0);
    text.extend(
        share
            .example
            .as_ref()
            .filter(|_| share.has_main_opponent)
            .map(|lost| format!(", most often against {}", clipped(&lost.opponent_name, 30))),
    );
    text.push('.');
    text.extend(line.map(|line| match manner {
        Manner::OwnBomb => format!(" Line {line} usually throws it."),
        _ => format!(" Line {line} usually takes the first damaging hit."),
    }));
    Finding { text, points: share.points, example: share.example.clone() }
}

fn of_ties(Group { strategy, opponents, record, .. }: &Group, rounds: u64, worth: Points) -> Finding {
    let whom = match strategy {
        Some(strategy) => counted(opponents, &strategy.to_string()),
        None => format!("{} of no known strategy", counted(opponents, "opponent")),
    };
    let percent = 100.0 * record.ties as f64 / record.rounds().max(1) as f64;
    let points = 100.0 * record.ties as f64 * (f64::from(worth.win) - f64::from(worth.tie)) / rounds.max(1) as f64;
    Finding {
        text: format!("It ties {percent:.0}% of its rounds against {whom}."),
        points: Rounded(points),
        example: None,
    }
}
