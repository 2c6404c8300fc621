//! What a change does, in words. Each clause comes from running the warrior with the change and without it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use corelab_analysis::profile::{Profile, StepKind, Strategy};
use corelab_arena::bench::{Concern, Performance};
use corelab_arena::{Percentages, Record};
use corelab_base::wording::{counted, grouped, with_commas};
use corelab_mars::{Instruction, Settings, run_alone};
use corelab_redcode::Assembly;

use crate::confirm::Comparison;

/// A warrior with no opponent.
pub(super) struct Alone {
    profile: Profile,
    length: usize,
    early_cycles: u32,
    /// Those outside its code that are no longer empty after them.
    early_cells: Vec<usize>,
}

impl Alone {
    pub fn new(assembly: &Assembly, cancelled: &AtomicBool) -> Option<Self> {
        let (settings, warrior) = (assembly.hill().settings, &assembly.image.warrior);
        let early_cycles = (settings.core_size / 8).clamp(1, settings.cycles.max(1));
        let round = run_alone(Settings { cycles: early_cycles, ..settings }, warrior).ok()?.round;
        let early_cells =
            (warrior.code.len()..round.core().len()).filter(|cell| round.core()[*cell] != Instruction::EMPTY).collect();
        Some(Self {
            profile: Profile::of(assembly, 100_000, cancelled)?,
            length: warrior.code.len(),
            early_cycles,
            early_cells,
        })
    }

    /// A sentence, if it harms itself less than it did.
    pub fn mended_fault(&self, old: &Self) -> Option<String> {
        let (new, old) = (&self.profile, &old.profile);
        if old.death.is_some() && (new.alive || new.cycles > 2 * old.cycles) {
            return Some(format!(
                "Without this change, the warrior dies by itself at cycle {}.",
                with_commas(old.cycles)
            ));
        }
        let first_hit = |profile: &Profile| profile.telling_self_hits().first().map(|(_, hit)| hit.cycle);
        let cycle = first_hit(old).filter(|old| first_hit(new).is_none_or(|new| new > 2 * old))?;
        Some(format!(
            "Without this change, the warrior overwrites its own code at cycle {}.",
            with_commas(cycle.into())
        ))
    }

    /// The most telling difference from `old`.
    pub fn sentence(&self, before: &Self) -> String {
        let (new, old, number) = (&self.profile, &before.profile, |count: usize| with_commas(count as u64));
        let attacks = |profile: &Profile| profile.scans.iter().filter(|scan| scan.attacked).count();
        let differ = |one: usize, other: usize, percent: usize| 100 * one.max(other) > (100 + percent) * one.min(other);
        // Most loops scatter some writes, so only a warrior that is mainly a stone is likened to one.
        let is_telling = |kind: &&Strategy| **kind != Strategy::Stone || new.strategies.first() == Some(kind);
        let gained = new.strategies.iter().filter(is_telling).find(|kind| !old.strategies.contains(kind));
        let step = new.steps.iter().zip(&old.steps).find(|(new, old)| new.kind == old.kind && new.step != old.step);
        let [cells, old_cells] = [self, before].map(|alone| alone.early_cells.len());
        if let Some(fault) = self.mended_fault(before) {
            fault
        } else if let Some(kind) = gained {
            format!("It now {}.", habit(*kind))
        } else if attacks(new) > attacks(old) && new.scans.len() == old.scans.len() {
            format!(
                "Of the first {} that it scans, it now attacks {} instead of {}.",
                counted(new.scans.len(), "cell"),
                attacks(new),
                attacks(old)
            )
        } else if let Some(boot) = new.boot.filter(|_| old.boot.is_none()) {
            format!(
                "It now boots: by cycle {} it runs a copy of itself, away from where it started.",
                with_commas(boot.cycle.into())
            )
        } else if let Some((new, old)) = step {
            let (things, count) =
                (if new.kind == StepKind::Bombs { "bombs" } else { "scans" }, grouped(new.early_targets));
            match new.widest_gap < old.widest_gap {
                true => format!(
                    "Its {things} are spread more evenly: after the first {count}, the widest gap for an opponent to hide in is {} instead of {}.",
                    counted(new.widest_gap, "cell"),
                    with_commas(old.widest_gap.into())
                ),
                false => format!(
                    "Its {things} now land {} cells apart instead of {}.",
                    with_commas(new.step.unsigned_abs()),
                    with_commas(old.step.unsigned_abs())
                ),
            }
        } else if new.alive && old.alive && differ(new.processes, old.processes, 100) {
            format!(
                "With no opponent, it now ends with {} instead of {}.",
                counted(new.processes, "process"),
                number(old.processes)
            )
        } else if differ(cells, old_cells, 10) {
            let (cycles, pace) = (counted(self.early_cycles, "cycle"), if cells > old_cells { "more" } else { "less" });
            format!(
                "It covers {pace} of the core early on: in its first {cycles} it changes {} instead of {}.",
                counted(cells, "cell"),
                number(old_cells)
            )
        } else if self.early_cells != before.early_cells {
            let others = self.early_cells.iter().filter(|cell| before.early_cells.binary_search(cell).is_err()).count();
            let which = if 2 * others > cells { "mostly in other places" } else { "in much the same places" };
            format!("It writes to the core about as fast as before, and {which}.")
        } else if self.length > before.length {
            let more = counted(self.length - before.length, "cell");
            format!("It starts out as before, but is {more} longer, which gives scanners more to find.")
        } else {
            "It starts out just as before, so the change only matters later in a round, or once it meets an opponent."
                .to_owned()
        }
    }
}

fn habit(kind: Strategy) -> &'static str {
    match kind {
        Strategy::Paper => "makes copies of itself that copy themselves in turn, as a paper does",
        Strategy::Vampire => "scatters jumps that lead an opponent into a trap, as a vampire does",
        Strategy::Scanner => "keeps looking for the opponent, as a scanner does",
        Strategy::Stone => "scatters bombs over the core, as a stone does",
        Strategy::Clear => "wipes long rows of cells, as a clear does",
        Strategy::Imp => "runs imps, which keep moving and are hard to kill",
        Strategy::Quickscan => "looks at far cells before anything else, and attacks what it finds",
    }
}

/// The kinds of opponent against which one version clearly does better than another, and a sentence on the one that matters
/// most. `kinds` are by opponent.
pub(super) fn gains_by_kind(
    comparison: &Comparison<'_>,
    [new, old]: [usize; 2],
    kinds: &[Option<Strategy>],
) -> (Vec<Concern>, Option<String>) {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    kinds.iter().enumerate().for_each(|(opponent, kind)| groups.entry(*kind).or_default().push(opponent));
    let gain = |(kind, members): (Option<Strategy>, Vec<usize>)| {
        let [new, old] = [new, old].map(|version| {
            let Performance { terms, duels } = &comparison.performances[version];
            Performance { terms: *terms, duels: members.iter().map(|opponent| duels[*opponent].clone()).collect() }
        });
        let lead = new.lead_over(&old);
        let [new, old] = [new, old].map(|performance| {
            Percentages::of(&Vec::<Record>::from_iter(performance.duels.iter().map(|duel| duel.record())))
        });
        (lead.low > 0.0).then_some((kind, lead.value * members.len() as f64, new, old))
    };
    let gains = Vec::from_iter(groups.into_iter().filter_map(gain));
    let most = gains
        .iter()
        .filter_map(|(kind, gain, new, old)| Some(((*kind)?, gain, new, old)))
        .max_by(|one, other| one.1.total_cmp(other.1));
    let sentence = most.map(|(kind, _, new, old)| {
        let (verb, new, old) = if new.wins.0 - old.wins.0 >= (old.losses.0 - new.losses.0) / 2.0 {
            ("wins", new.wins, old.wins)
        } else {
            ("loses", new.losses, old.losses)
        };
        format!("Against {kind}s, it now {verb} {new:.0}% of its rounds instead of {old:.0}%.")
    });
    (gains.iter().map(|(kind, ..)| Concern::against(*kind)).collect(), sentence)
}
