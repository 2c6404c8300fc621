//! What a challenge comes to, in the words of the command line and the editors alike.

use std::path::Path;

use corelab_base::wording::{printable, quoted};

use super::{Gap, Kills, Report};
use crate::short;
use crate::tournament::Ranking;

impl Report<'_> {
    /// Sentences on whether it enters the hill, and how far it is from its neighbours.
    pub fn verdict(&self) -> Vec<String> {
        let Self { pushes_off, above, below, last, .. } = self;
        let name = short(last.name);
        let entry = match pushes_off.map(file_name) {
            Some(file) => {
                format!("It enters the hill, and pushes off {name} ({file}), which it leads by {}.", self.margin(last))
            }
            None if self.enters => "It enters the hill, and pushes nobody off, since a place is free.".to_owned(),
            None if last.points.0 == 0.0 => {
                format!("It does not enter the hill: it has the same score as {name}, which was there first.")
            }
            None => {
                let lowest = if self.entrants > self.places + 1 { "that has a place" } else { "on it" };
                format!("It does not enter the hill: it trails {name}, the lowest {lowest}, by {}.", self.margin(last))
            }
        };
        let named = (pushes_off.is_some() || !self.enters).then_some(last.file);
        let neighbours = [("trails", above), ("leads", below)].into_iter().filter_map(|(verb, gap)| {
            let gap = gap.filter(|gap| Some(gap.file) != named)?;
            Some(format!("It {verb} {}, in rank {}, by {}.", short(gap.name), gap.rank, self.margin(&gap)))
        });
        let others = self.ranking.iter().filter(|duel| duel.challenger.is_some() && Some(duel.ranked.file) != named);
        let level = others.map(|duel| duel.ranked).rfind(|other| other.rank == self.challenger.rank);
        let level = level.map(|other| format!("It is level with {}.", short(other.name)));
        let sentences =
            self.kills.sentences().into_iter().chain([entry]).chain(level).chain(neighbours).chain(self.doubt());
        sentences.map(|sentence| printable(&sentence)).collect()
    }

    fn doubt(&self) -> Option<String> {
        match self.possible_ranks {
            _ if self.is_settled => None,
            [best, worst] if best < worst => {
                Some(format!("Luck still matters: its rank could be anywhere from {best} to {worst}."))
            }
            _ => Some("Luck still matters: it could push off a different warrior.".to_owned()),
        }
    }

    fn margin(&self, Gap { points, may_be_luck, .. }: &Gap<'_>) -> String {
        let decimals = if points.0 < 0.1 { 2 } else { 1 };
        let size = match self.ranked_by {
            Ranking::Average => format!("{points:.decimals$} points"),
            _ if points.0 == 0.0 => "the order of the files alone".to_owned(),
            _ => format!("{points:.decimals$} in worth at the moment when the lower one is removed"),
        };
        size + if *may_be_luck { ", which may be luck" } else { "" }
    }
}

impl Kills {
    /// One for each warrior that is killed, and for each `;kill` that kills none.
    pub fn sentences(&self) -> Vec<String> {
        let killed = self.names.iter().zip(&self.killed);
        let killed = killed.map(|(name, file)| format!("Its `;kill` takes off {} ({}).", short(name), file_name(file)));
        let unmatched = self.unmatched_kills.iter().map(|part| {
            let reason = match (part.is_empty(), self.has_author) {
                (true, _) => "it gives no name".to_owned(),
                (false, false) => "the challenger names no `;author`".to_owned(),
                (false, true) => format!("no warrior by the same author has {} in its name", quoted(part)),
            };
            format!("A `;kill` takes nobody off: {reason}.")
        });
        killed.chain(unmatched).map(|sentence| printable(&sentence)).collect()
    }
}

fn file_name(file: &str) -> std::borrow::Cow<'_, str> {
    Path::new(file).file_name().unwrap_or_default().to_string_lossy()
}
