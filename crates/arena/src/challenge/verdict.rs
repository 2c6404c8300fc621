//! What a challenge comes to, in the words of the command line and the editors alike.

use std::path::Path;

use corelab_source::wording::printable;

use super::{Gap, Report};
use crate::short;

/// Up to so many take hardly longer than the usual rounds.
const QUICK_PLACEMENTS: u64 = 2000;

impl Report<'_> {
    pub fn could_soon_be_exact(&self) -> bool {
        !self.every_placement && self.placements <= QUICK_PLACEMENTS
    }

    /// Sentences on whether it enters the hill, and how far it is from its neighbours.
    pub fn verdict(&self) -> Vec<String> {
        let Self { pushes_off, above, below, last, .. } = self;
        let name = short(last.name);
        let entry = match pushes_off.map(|file| Path::new(file).file_name().unwrap_or_default().display()) {
            Some(file) => format!("It enters the hill, and pushes off {name} ({file}) by {}.", last.margin()),
            None if last.points.0 == 0.0 => {
                format!("It does not enter the hill: it only equals {name}, which was there first.")
            }
            None => format!("It does not enter the hill: it trails {name}, the last, by {}.", last.margin()),
        };
        let neighbours = [("trails", above), ("leads", below)].into_iter().filter_map(|(verb, gap)| {
            let gap = gap.filter(|gap| gap.file != last.file)?;
            Some(format!("It {verb} {}, in rank {}, by {}.", short(gap.name), gap.rank, gap.margin()))
        });
        let others = self.ranking.iter().filter(|duel| duel.challenger.is_some() && duel.ranked.file != last.file);
        let level = others.map(|duel| duel.ranked).rfind(|other| other.rank == self.challenger.rank);
        let level = level.map(|other| format!("It is level with {}.", short(other.name)));
        [entry].into_iter().chain(level).chain(neighbours).map(|sentence| printable(&sentence)).collect()
    }
}

impl Gap<'_> {
    fn margin(&self) -> String {
        let decimals = if self.points.0 < 0.1 { 2 } else { 1 };
        format!("{:.decimals$} points{}", self.points, if self.may_be_luck { ", which may be luck" } else { "" })
    }
}
