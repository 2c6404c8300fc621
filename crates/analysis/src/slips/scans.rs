//! A change that makes missed scans hit.

use std::cmp::Reverse;

use corelab_base::Order;
use corelab_ide::Repair;
use corelab_mars::signed;

use super::changes::{Word, mending_changes};
use super::{MOST_FINALISTS, Search, Usage};
use crate::lints::missed_scan;
use crate::profile::{ATTACK_CYCLES, Scan, ScanTrial, misses_to_warn_of, offset};

impl Search<'_> {
    pub(super) fn for_scans(mut self) -> Vec<Repair> {
        let (assembly, scans) = (self.assembly, &self.present.scans);
        let (mut misses, mut repairs) = (misses_to_warn_of(scans, assembly).0, Vec::new());
        let warnings = missed_scan::check(assembly, scans);
        // There may be several slips.
        while let Some(&miss) = misses.first() {
            let Some((change, still_missing)) = self.mend(miss) else {
                misses.retain(|other| other.line != miss.line);
                continue;
            };
            let effect = if still_missing.is_empty() { "every scan hits" } else { "the scans of this line hit" };
            for (warning, _) in &warnings {
                let line = assembly.lines.line_of(warning.span.start) + 1;
                if misses.iter().any(|miss| miss.line == line) && !still_missing.contains(&line) {
                    repairs.push(self.repair(warning.code, warning.span, &change, effect));
                }
            }
            misses.retain(|other| still_missing.contains(&other.line));
        }
        repairs
    }

    /// The best change that mends this scan's line, and the lines that still miss with it.
    fn mend(&mut self, miss: &Scan) -> Option<(super::Change, Vec<usize>)> {
        let (assembly, present, cancelled) = (self.assembly, self.present, self.cancelled);
        let (trial, size, cycles) = (ScanTrial::new(assembly)?, assembly.core_size(), miss.cycle + ATTACK_CYCLES);
        let used = self
            .spend(2, cycles.into())
            .then(|| Usage::in_round(trial.with_target(miss.cell, 0, cycles), assembly.image.encoded.len()).used)?;
        let offsets = Vec::from_iter(wide_by(miss, &present.scans, size));
        let (mut finalists, scan_count) = (Vec::new(), present.scans.len() as u64);
        for change in mending_changes(assembly, &used, &offsets) {
            if !self.spend(2, cycles.into()) {
                break;
            }
            // If the slip is in the scan itself, mending it moves the cell.
            let changed = trial.with_changes(&change.instructions);
            let moves_it = change.instructions.iter().any(|(index, _)| *index == miss.index) && miss.is_unrolled;
            if !moves_it && !changed.attacks(miss, cancelled)? {
                continue;
            }
            self.spend(scan_count + 8, cycles.into());
            let scans = changed.scans(assembly, cancelled)?;
            let on_its_line = |scans: &[Scan]| scans.iter().filter(|scan| scan.line == miss.line).count();
            let hits = scans.iter().filter(|scan| scan.attacked).count();
            // A change that scans fewer cells has not made them hit.
            let scans_as_many =
                scans.len() >= present.scans.len() && on_its_line(&scans) >= on_its_line(&present.scans);
            let is_mended = misses_to_warn_of(&scans, assembly).0.iter().all(|scan| scan.line != miss.line);
            if scans_as_many && is_mended && hits > present.attacks() {
                let moved = scans.iter().filter(|scan| present.scans.iter().all(|old| old.cell != scan.cell)).count();
                let is_unlikely = change.word >= Word::Opcode;
                // It is seldom by chance that another of the author's constants fits.
                finalists.push((
                    (Reverse(hits), moved, is_unlikely, change.word != Word::Equ, spread(&scans, size)),
                    change,
                ));
            }
        }
        finalists.order_by_key(|(rank, _)| *rank);
        // A few rounds cannot tell what one more scan that hits is worth, so they choose only among the best at that.
        let most_hits = finalists.first()?.0.0;
        let tried = finalists.into_iter().take(MOST_FINALISTS).take_while(|(rank, _)| rank.0 == most_hits).filter_map(
            |(_, change)| {
                let (changed, health) = self.try_in_full(&change)?;
                (!health.missing.contains(&miss.line)).then_some((change, changed, health))
            },
        );
        let tried = tried.collect();
        self.best(tried).map(|(change, health)| (change, health.missing))
    }
}

/// How far after its target the first bomb lands.
fn aim(scan: &Scan, size: u32) -> Option<i64> {
    Some(signed(offset(scan.cell, scan.attack?.cell, size), size))
}

/// How far a miss is off, from its target and from where the scans that work aim.
fn wide_by(miss: &Scan, scans: &[Scan], size: u32) -> impl Iterator<Item = i64> {
    let usual = scans.iter().filter(|scan| scan.attacked).find_map(|scan| aim(scan, size));
    aim(miss, size).into_iter().flat_map(move |off| [off].into_iter().chain(usual.map(|usual| off - usual)))
}

/// A decoder that is right treats every target alike, aims close to it, and does so at once.
fn spread(scans: &[Scan], size: u32) -> (usize, u64, u32) {
    let mut aims: Vec<_> = scans.iter().filter(|scan| scan.attacked).filter_map(|scan| aim(scan, size)).collect();
    let total = aims.iter().map(|aim| aim.unsigned_abs()).sum();
    aims.order();
    aims.dedup();
    (aims.len(), total, scans.iter().filter_map(|scan| Some(scan.attack?.delay)).sum())
}
