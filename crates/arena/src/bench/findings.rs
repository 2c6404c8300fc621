//! The few things that a warrior's author should look at first, as sentences.

use corelab_analysis::profile::Strategy;
use corelab_base::Order;
use corelab_base::wording::clipped;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::usual::usual;
use super::{Cause, Group, Manner};
use crate::{LostRound, Percentages, Rounded, Terms};

const MOST: usize = 3;
/// Places in a pair of percentages.
const LOSSES: usize = 0;
const TIES: usize = 1;
/// Less is lost in the noise of a score.
const LEAST_POINTS: f64 = 1.0;
/// Percentages that are nearer than this are about the same.
const CLEAR_GAP: f64 = 5.0;
/// Two strategies that usually tie this percentage of their rounds, as papers do, cannot kill each other.
const STALEMATE: f64 = 50.0;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    pub text: String,
    /// What winning those rounds would add to the score.
    pub points: Rounded,
    pub example: Option<LostRound>,
    pub concern: Concern,
    /// How many points more those rounds cost it than they cost a usual warrior of its kind.
    #[serde(skip)]
    excess: f64,
}

/// What a finding is about, so that it can be matched with an edit that helps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    /// Losses that need no opponent.
    OwnDoing,
    /// Opponents of no known strategy.
    Others,
    #[serde(untagged)]
    Against(Strategy),
}

impl Concern {
    pub fn against(kind: Option<Strategy>) -> Self {
        kind.map_or(Self::Others, Self::Against)
    }
}

/// The most unusual first. `own` is the warrior's main strategy.
pub(super) fn findings(causes: &[Cause], groups: &[Group], own: Option<Strategy>, terms: &Terms) -> Vec<Finding> {
    let opponents: usize = groups.iter().map(|group| group.opponents).sum();
    let mut all: Vec<_> = causes.iter().filter(|cause| cause.manner.is_own_doing()).map(of_own_doing).collect();
    for group in groups {
        let usual =
            own.zip(group.strategy).and_then(|(own, kind)| Some((own, usual(own, kind, terms.settings.core_size)?)));
        let against = Against { group, usual, weight: group.opponents as f64 / opponents as f64, terms };
        all.extend(against.losses().into_iter().chain(against.ties()));
    }
    // What it does better than usual does not hold it back.
    all.retain(|finding| finding.points.0 >= LEAST_POINTS && finding.excess > 0.0);
    all.order_by(|one, other| other.excess.total_cmp(&one.excess));
    all.truncate(MOST);
    all
}

fn of_own_doing(Cause { manner, share, line, description }: &Cause) -> Finding {
    let mut text = format!(
        "In {:.0}% of its losses {description}, which would happen even if the opponent did nothing.",
        share.percent.0.max(1.0)
    );
    text.extend(line.map(|line| match manner {
        Manner::OwnBomb => format!(" The bomb most often comes from line {line}."),
        _ => format!(" It most often gets there from line {line}."),
    }));
    Finding {
        text,
        points: share.points,
        example: share.example.clone(),
        concern: Concern::OwnDoing,
        excess: share.points.0,
    }
}

/// The rounds against one kind of opponent.
struct Against<'a> {
    group: &'a Group,
    /// The warrior's own kind, with the percentages that it usually loses and ties.
    usual: Option<(Strategy, [f64; 2])>,
    /// Their share of the score.
    weight: f64,
    terms: &'a Terms,
}

impl Against<'_> {
    fn losses(&self) -> Option<Finding> {
        let Cause { manner, description, share, line } =
            self.group.cause.as_ref().filter(|cause| !cause.manner.is_own_doing())?;
        let (opening, gap) = self.opening(LOSSES);
        let place = line.map(|line| match manner {
            Manner::Stunned => format!(", most often after a hit on line {line}"),
            _ => format!(", most often on line {line}"),
        });
        let text = format!(
            "{opening} In {:.0}% of those losses, {description}{}.",
            share.percent.0,
            place.unwrap_or_default()
        );
        let excess = gap * self.weight * f64::from(self.terms.points.win);
        Some(Finding {
            text,
            points: share.points,
            example: share.example.clone(),
            concern: Concern::against(self.group.strategy),
            excess,
        })
    }

    /// A tie is better than a loss, so ties count only as far as they take the place of wins.
    fn ties(&self) -> Option<Finding> {
        let worth = f64::from(self.terms.points.win) - f64::from(self.terms.points.tie);
        let (text, gap) = self.opening(TIES);
        let gap = gap + self.opening(LOSSES).1.min(0.0);
        let is_stalemate = self.usual.is_some_and(|(_, [_, ties])| ties >= STALEMATE);
        (gap >= CLEAR_GAP && !is_stalemate).then(|| Finding {
            text,
            points: Rounded(self.group.percentages.ties.0 * self.weight * worth),
            example: self.group.tied_round.clone(),
            concern: Concern::against(self.group.strategy),
            excess: gap * self.weight * worth,
        })
    }

    /// The sentence that says how often, and by how many percent that is more than the usual figure at `place`.
    fn opening(&self, place: usize) -> (String, f64) {
        let whom = match (self.group.strategy, &self.group.sole_opponent) {
            (Some(kind), Some(name)) => format!("{} ({})", clipped(name, 30), kind.with_article()),
            (None, Some(name)) => clipped(name, 30),
            (Some(kind), None) => format!("{kind}s"),
            (None, None) => "opponents of no known strategy".to_owned(),
        };
        let Percentages { losses, ties, .. } = self.group.percentages;
        let (verb, percent) = [("loses", losses.written()), ("ties", ties.written())][place];
        let opening = format!("It {verb} {percent:.0}% of its rounds against {whom}");
        match self.usual.map(|(own, usual)| (own, usual[place])) {
            Some((own, usual)) => (format!("{opening}, where a typical {own} {verb} {usual:.0}%."), percent - usual),
            None => (opening + ".", percent),
        }
    }
}
