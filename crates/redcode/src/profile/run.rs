//! The observed run that a profile comes from.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicBool;

use corelab_mars::lineage::{Lineage, Stamp, changes_kind};
use corelab_mars::{DeathCause, Instruction, Observer, Opcode, Round, Settings, Write};

use super::boot::Departure;
use super::steps::Streams;
use super::strategies::is_imp;
use super::tested::Tested;
use super::{Boot, Death, Line, Profile, Return, SelfHit, SelfHits, Step, StepKind, alone, finish, scans, strategies};
use crate::{Assembly, Solo};

/// No boot takes longer.
/// A line with more is a paper's.
const MOST_TELLING_COPIES: u64 = 4;
const LATEST_BOOT: u32 = 1000;

impl Profile {
    /// The most cycles for work that nobody asked for. No known hill has more.
    pub const BRIEF: u32 = 1_000_000;

    /// Runs the warrior for the hill's cycles, or `most_cycles` if those are fewer. `None` if it has errors, or the run was
    /// cancelled.
    pub fn of(assembly: &Assembly, most_cycles: u32, cancelled: &AtomicBool) -> Option<Self> {
        let (warrior, hill) = (assembly.warrior()?, assembly.hill());
        let settings = Settings { cycles: hill.settings.cycles.min(most_cycles), ..hill.settings };
        let mut round = alone(settings, warrior)?;
        let mut watcher = Watcher::new(&round, warrior.code.len());
        finish(&mut round, &mut watcher, cancelled)?;
        let solo = if round.is_alive(0) { None } else { Solo::dying_within(assembly, settings.cycles) };
        let death = |solo: Solo| Some(Death { place: solo.death()?, cause: solo.cause(solo.run.death?) });
        let boot = |(cycle, away): (u32, Stamp)| {
            Some(Boot { cycle, line: assembly.line_of(away.origin.get()?)?, cell: away.address })
        };
        let mut profile = Self {
            hill: hill.name,
            alive: round.is_alive(0),
            cycles: round.cycles(0),
            processes: round.processes(0).len(),
            death: solo.and_then(death),
            boot: watcher.departure.boot(LATEST_BOOT).and_then(boot),
            strategies: strategies(hill.settings, warrior, cancelled)?,
            lines: watcher.lines(assembly, (!round.is_alive(0)).then(|| round.cycles(0))),
            scans: scans(assembly, cancelled)?,
            steps: watcher.streams.steps(assembly),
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

impl SelfHits {
    /// In a round that has not begun, with how often each of the warrior's instructions runs.
    pub fn of_run(mut round: Round, length: usize, cancelled: &AtomicBool) -> Option<(Self, Vec<u64>)> {
        let mut watcher = Watcher::new(&round, length);
        finish(&mut round, &mut watcher, cancelled)?;
        Some((watcher.self_hits, watcher.counts.iter().map(|count| count.executed).collect()))
    }
}

struct Watcher {
    lineage: Lineage,
    /// By instruction.
    counts: Vec<Line>,
    imps: Vec<bool>,
    /// By cell, the last cycle that ran it.
    last_run: Vec<u32>,
    self_hits: SelfHits,
    departure: Departure,
    streams: Streams,
    tested: Tested,
    /// For each process, in the order of the queue, its last step.
    processes: VecDeque<Option<Stamp>>,
}

impl Watcher {
    fn new(round: &Round, length: usize) -> Self {
        Self {
            lineage: Lineage::new(round, [length]),
            counts: vec![Line::default(); length],
            imps: round.core()[..length].iter().copied().map(is_imp).collect(),
            last_run: vec![0; round.core().len()],
            self_hits: SelfHits::new(length, round.core().len()),
            departure: Departure::default(),
            streams: Streams::new(length, round.settings().core_size),
            tested: Tested::default(),
            processes: [None].into(),
        }
    }

    /// `death` is the cycle of the warrior's.
    fn lines(&self, assembly: &Assembly, death: Option<u64>) -> Vec<Line> {
        let mut indexes = BTreeMap::<_, Vec<_>>::new();
        for index in 0..self.counts.len() {
            indexes.entry(assembly.line_of(index).unwrap_or_default()).or_default().push(index);
        }
        let line = |(line, indexes): (usize, Vec<usize>)| {
            let counts = || indexes.iter().map(|index| &self.counts[*index]);
            let copies = counts().map(|count| count.copies).sum();
            Line {
                line,
                executed: counts().map(|count| count.executed).sum(),
                first_cycle: counts().filter_map(|count| count.first_cycle).min(),
                copies,
                deaths: counts().map(|count| count.deaths).sum(),
                self_hit: self.self_hits.first_of(indexes.iter().copied()).map(|hit| SelfHit {
                    cycle: hit.by.cycle,
                    by_line: hit.by.origin.get().and_then(|index| assembly.line_of(index)),
                    cell: hit.cell,
                    run_cycle: hit.run_cycle,
                    fatal: hit.is_fatal,
                    telling: copies <= MOST_TELLING_COPIES && (hit.is_in_flow || death == Some(hit.run_cycle.into())),
                }),
            }
        };
        indexes.into_iter().map(line).collect()
    }

    fn aim(&mut self, channel: usize, target: u32) {
        let (at, held) = (self.lineage.running().0, self.lineage.cells()[target as usize].origin.get());
        // An imp leaves a trail that it never runs again.
        let held = held.filter(|index| !self.imps[*index]);
        self.streams.aim(at, channel, target, held, self.last_run[target as usize]);
    }
}

impl Observer for Watcher {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        let (at, record) = self.lineage.running();
        let last_run = std::mem::replace(&mut self.last_run[address as usize], at.cycle);
        if let Some(index) = at.origin.get() {
            let count = &mut self.counts[index];
            count.executed += 1;
            count.first_cycle.get_or_insert(at.cycle);
            count.copies += u64::from(record.placed.is_step() && last_run <= record.placed.cycle);
        }
        self.self_hits.run(at, self.processes.pop_front().flatten());
        self.processes.push_back(Some(at));
        let is_copied_code = instruction.opcode != Opcode::Dat && !is_imp(instruction);
        let is_new = at.origin.get().is_some_and(|index| self.counts[index].executed == 1);
        self.departure.run(
            at,
            (address as usize) < self.counts.len(),
            is_copied_code,
            is_new,
            self.processes.len() as u32,
        );
        self.tested = Tested::by(instruction);
    }

    fn read(&mut self, _: usize, address: u32) {
        if let Some(operand) = self.tested.next_read() {
            self.aim(operand, address);
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        if let Write::Copy { .. } = how {
            self.aim(Streams::BOMBS, address);
            let (at, record) = (self.lineage.running().0, self.lineage.cells()[address as usize]);
            if let Some(index) = record.origin.get().filter(|_| changes_kind(before, after)) {
                self.self_hits.change(address, index, at);
            }
        }
        self.lineage.write(warrior, address, how, before, after);
    }

    fn spawn(&mut self, _: usize, _: u32) {
        self.processes.push_back(Some(self.lineage.running().0));
    }

    fn death(&mut self, _: usize, _: u32, _: DeathCause, _: usize) {
        let (at, record) = self.lineage.running();
        self.processes.pop_back();
        at.origin.get().into_iter().for_each(|index| self.counts[index].deaths += 1);
        if record.placed.is_step() {
            self.self_hits.death(at);
        }
    }
}
