//! What a challenge comes to, in the words of the command line and the editors alike.

use std::path::Path;

use corelab_base::wording::printable;

use super::{Gap, Report};
use crate::short;

impl Report<'_> {
    /// Sentences on whether it enters the hill, and how far it is from its neighbours.
    pub fn verdict(&self) -> Vec<String> {
        let Self { pushes_off, above, below, last, .. } = self;
        let name = short(last.name);
        let entry = match pushes_off.map(|file| Path::new(file).file_name().unwrap_or_default().display()) {
            Some(file) => {
                format!("It enters the hill, and pushes off {name} ({file}), which it leads by {}.", last.margin())
            }
            None if last.points.0 == 0.0 => {
                format!("It does not enter the hill: it has the same score as {name}, which was there first.")
            }
            None => format!("It does not enter the hill: it trails {name}, the lowest on it, by {}.", last.margin()),
        };
        let neighbours = [("trails", above), ("leads", below)].into_iter().filter_map(|(verb, gap)| {
            let gap = gap.filter(|gap| gap.file != last.file)?;
            Some(format!("It {verb} {}, in rank {}, by {}.", short(gap.name), gap.rank, gap.margin()))
        });
        let others = self.ranking.iter().filter(|duel| duel.challenger.is_some() && duel.ranked.file != last.file);
        let level = others.map(|duel| duel.ranked).rfind(|other| other.rank == self.challenger.rank);
        let level = level.map(|other| format!("It is level with {}.", short(other.name)));
        let sentences = [entry].into_iter().chain(level).chain(neighbours).chain(self.doubt());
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
}

impl Gap<'_> {
    fn margin(&self) -> String {
        let decimals = if self.points.0 < 0.1 { 2 } else { 1 };
        format!("{:.decimals$} points{}", self.points, if self.may_be_luck { ", which may be luck" } else { "" })
    }
}
