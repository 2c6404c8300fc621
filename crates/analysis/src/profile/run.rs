//! The observed run that a profile comes from.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use corelab_base::Order;
use corelab_mars::lineage::Stamp;
use corelab_mars::{DeathCause, Instruction, Lookahead, Observer, Round, Settings, Write};
use corelab_redcode::Assembly;

use super::steps::Streams;
use super::tested::Tested;
use super::{
    After, Boot, Death, Line, Profile, Return, SelfHit, Step, StepKind, account_of, alone, finish, is_imp,
    later_rounds, scans, strategies,
};
use crate::Solo;
use crate::account::Account;

/// Long enough for each part of a switcher to have started.
const CYCLES_OF_A_LATER_ROUND: u64 = 4000;
/// Long enough for a loop to have turned a few times, after a quickscan and a boot.
const CYCLES_TO_SHOW_A_STEP: u32 = 4000;

impl Profile {
    /// The most cycles for work that nobody asked for. No known hill has more.
    pub const BRIEF: u32 = 1_000_000;

    /// Runs the warrior for the hill's cycles, or `most_cycles` if those are fewer. `None` if it has errors, or the run was
    /// cancelled.
    pub fn of(assembly: &Assembly, most_cycles: u32, cancelled: &AtomicBool) -> Option<Self> {
        let (warrior, hill) = (assembly.warrior()?, assembly.hill());
        let settings = Settings { cycles: hill.settings.cycles.min(most_cycles), ..hill.settings };
        let start = alone(settings, warrior)?;
        let (mut round, mut watcher) = (start.clone(), Watcher::new(&start, warrior.code.len()));
        finish(&mut round, &mut watcher, cancelled)?;
        let boot = |(cycle, away): (u32, Stamp)| {
            Some(Boot { cycle, line: assembly.line_of(away.origin.get()?)?, cell: away.address })
        };
        let mut profile = Self {
            hill: hill.name,
            alive: round.is_alive(0),
            cycles: round.cycles(0),
            processes: round.processes(0).len(),
            death: watcher.account.death.and_then(|_| Death::of(&Solo::from_round(assembly, start))),
            boot: watcher.account.boot().and_then(boot),
            strategies: strategies(hill.settings, warrior, cancelled)?,
            lines: lines(&watcher.account, assembly),
            scans: scans(assembly, cancelled)?,
            steps: watcher.streams.steps(assembly),
            after: after(assembly, settings, &watcher.account, cancelled)?,
        };
        // Code that has yet to run is only known for such by a self-hit.
        for (line, hit) in profile.telling_self_hits() {
            let is_thrower = |step: &&mut Step| {
                step.kind == StepKind::Bombs && hit.by_line.is_some_and(|by| step.lines.contains(&by))
            };
            for step in profile.steps.iter_mut().filter(is_thrower) {
                if step.reaches_own_code.is_none_or(|known| hit.cycle < known.cycle) {
                    step.reaches_own_code = Some(Return { cycle: hit.cycle, line });
                }
            }
        }
        Some(profile)
    }
}

/// Those of the first cycles. A text with errors is run as it was probably meant.
pub(crate) fn early_steps(assembly: &Assembly) -> Vec<Step> {
    let (warrior, settings) = (&assembly.image.warrior, assembly.hill().settings);
    let settings = Settings { cycles: settings.cycles.min(CYCLES_TO_SHOW_A_STEP), ..settings };
    let Some(mut round) = alone(settings, warrior).filter(|_| !warrior.code.is_empty()) else { return Vec::new() };
    let mut watcher = Watcher::new(&round, warrior.code.len());
    finish(&mut round, &mut watcher, &AtomicBool::new(false));
    watcher.streams.steps(assembly)
}

impl Death {
    fn of(solo: &Solo<'_>) -> Option<Self> {
        Some(Self { place: solo.death()?, cause: solo.cause(solo.run.death?) })
    }
}

fn after(assembly: &Assembly, settings: Settings, first: &Account, cancelled: &AtomicBool) -> Option<Vec<After>> {
    let mut all: Vec<After> = Vec::new();
    for (ending, streak, start) in later_rounds(settings, assembly.warrior()?) {
        let mut beginning = start.clone();
        beginning.stop_all_but(0, CYCLES_OF_A_LATER_ROUND.min(settings.cycles.into()));
        let (account, _) = account_of(&beginning, first.fates.len(), cancelled)?;
        let alive = Lookahead::new(&start, cancelled).outcome(&start).survived(0);
        let solo = (!alive).then(|| Solo::from_round(assembly, start));
        let is_new = |index: &usize| account.fates[*index].executed > 0 && first.fates[*index].executed == 0;
        let mut new_lines: Vec<_> =
            (0..first.fates.len()).filter(is_new).filter_map(|index| assembly.line_of(index)).collect();
        new_lines.dedup();
        let busiest = account.busiest();
        let later = After {
            ending,
            streak,
            alive,
            cycles: solo.as_ref().map_or(settings.cycles.into(), Solo::cycles),
            death: solo.as_ref().and_then(Death::of),
            busiest_line: busiest.and_then(|index| assembly.line_of(index)),
            part: busiest.and_then(|index| assembly.label_above(index)).map(|(label, _)| label.to_owned()),
            new_lines,
        };
        if all.iter().all(|known| (known.ending, known.alive, &known.new_lines) != (ending, alive, &later.new_lines)) {
            all.push(later);
        }
    }
    all.order_by_key(|later| ((later.ending as u8 + 2) % 3, later.streak));
    Some(all)
}

fn lines(account: &Account, assembly: &Assembly) -> Vec<Line> {
    let mut indexes = BTreeMap::<_, Vec<_>>::new();
    for index in 0..account.fates.len() {
        indexes.entry(assembly.line_of(index).unwrap_or_default()).or_default().push(index);
    }
    let line = |(line, indexes): (usize, Vec<usize>)| {
        let fates = || indexes.iter().map(|index| &account.fates[*index]);
        Line {
            line,
            executed: fates().map(|fate| fate.executed).sum(),
            first_cycle: fates().filter_map(|fate| fate.first_cycle).min(),
            copies: fates().map(|fate| fate.copies).sum(),
            deaths: fates().map(|fate| fate.deaths + fate.strays).sum(),
            strays: fates().map(|fate| fate.strays).sum(),
            self_hit: account.hits.first_self_hit(indexes.iter().copied()).map(|hit| SelfHit {
                cycle: hit.by.cycle,
                by_line: account.index_of(hit.by).and_then(|index| assembly.line_of(index)),
                cell: hit.cell,
                run_cycle: hit.run_cycle,
                fatal: hit.is_fatal,
                telling: account.is_telling(&hit),
            }),
        }
    };
    indexes.into_iter().map(line).collect()
}

/// The account, and beside it where the bombs and the scans go.
struct Watcher {
    account: Account,
    /// By instruction.
    imps: Vec<bool>,
    streams: Streams,
    tested: Tested,
}

impl Watcher {
    fn new(round: &Round, length: usize) -> Self {
        Self {
            account: Account::new(round.settings(), &[(0, length)], 0),
            imps: round.core()[..length].iter().copied().map(is_imp).collect(),
            streams: Streams::new(length, round.settings().core_size),
            tested: Tested::default(),
        }
    }

    fn aim(&mut self, channel: usize, target: u32) {
        let lineage = &self.account.lineage;
        // An imp leaves a trail that it never runs again.
        let held = lineage.cells()[target as usize].origin.get().filter(|index| !self.imps[*index]);
        self.streams.aim(lineage.running().0, channel, target, held, self.account.last_run(target));
    }
}

impl Observer for Watcher {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.account.execute(warrior, address, instruction);
        self.tested = Tested::by(instruction);
    }

    fn read(&mut self, warrior: usize, address: u32) {
        self.account.read(warrior, address);
        if let Some(operand) = self.tested.next_read() {
            self.aim(operand, address);
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        if let Write::Copy { .. } = how {
            self.aim(Streams::BOMBS, address);
        }
        self.account.write(warrior, address, how, before, after);
    }

    fn spawn(&mut self, warrior: usize, address: u32) {
        self.account.spawn(warrior, address);
    }

    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {
        self.account.death(warrior, address, cause, processes_left);
    }
}
