//! One run of the debugger's machine, with the claims that watch it.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_base::wording::{counted, listed, quoted, with_commas};
use corelab_base::{Diagnostic, Span};
use corelab_debug::{Effects, Execution, Expressions, ThreadState, Value};
use corelab_redcode::Assembly;

use super::budget::Budget;
use super::check::{Check, locate};
use super::{Failure, Judged, Judgement};
use crate::account::Account;
use crate::debug::Battle;
use crate::profile::account_of;

pub(super) struct Trial<'a> {
    pub battle: Battle,
    assembly: &'a Assembly,
    /// By instruction.
    lines: Vec<usize>,
    executed: Vec<u64>,
    open: Vec<Open<'a>>,
    settled: Vec<Judged>,
}

struct Open<'a> {
    line: usize,
    span: Span,
    check: Check<'a>,
    /// Of working out its expression once.
    cost: u64,
    /// For `at LABEL`, how often it has held.
    times: u64,
    /// For `writes`, the first location that the next step is to write, and how many will do.
    aim: (usize, usize),
}

/// The moment between two steps.
struct Now<'a> {
    state: ThreadState,
    is_over: bool,
    /// The budget allows another step.
    can_go_on: bool,
    /// The step that has just run: its instruction and what it did.
    last: Option<usize>,
    effects: &'a Effects,
}

impl<'a> Trial<'a> {
    pub fn new(battle: Battle, assembly: &'a Assembly) -> Self {
        let lines: Vec<_> = (0..).map_while(|index| assembly.line_of(index)).collect();
        Self { battle, assembly, executed: vec![0; lines.len()], lines, open: Vec::new(), settled: Vec::new() }
    }

    pub fn admit(&mut self, line: usize, span: Span, read: Result<Check<'a>, Box<Diagnostic>>) {
        let outcome = match read {
            Ok(Check::Score(bound)) => Judgement::Score(bound),
            Ok(check) => {
                let cost = check.expression().map_or(0, |text| self.battle.cost_of(text));
                return self.open.push(Open { line, span, check, cost, times: 0, aim: (0, 0) });
            }
            Err(mistake) => Judgement::Malformed(mistake),
        };
        self.settled.push(Judged { line, span, outcome, executed: Vec::new() });
    }

    pub fn run(mut self, budget: &mut Budget, cancelled: &AtomicBool) -> Option<Vec<Judged>> {
        let mut open = std::mem::take(&mut self.open);
        self.settle_spares(&mut open, budget, cancelled)?;
        let (mut effects, mut last) = (Effects::default(), None);
        loop {
            let (is_over, can_go_on) = (self.battle.turn().is_none(), budget.run(1, open.len()));
            let now = Now { state: self.battle.thread(0), is_over, can_go_on, last, effects: &effects };
            open.retain_mut(|open| {
                let outcome = self.look(open, &now, budget).or((!can_go_on).then_some(Judgement::OutOfBudget));
                outcome.map(|outcome| self.settle(open, outcome, self.executed.clone())).is_none()
            });
            if open.is_empty() {
                return Some(self.settled);
            }
            if cancelled.load(Ordering::Relaxed) {
                return None;
            }
            last = now.state.site;
            last.into_iter().for_each(|index| self.executed[index] += 1);
            effects.clear();
            self.battle.step(&mut effects);
        }
    }

    fn settle(&mut self, Open { line, span, .. }: &Open<'_>, outcome: Judgement, executed: Vec<u64>) {
        self.settled.push(Judged { line: *line, span: *span, outcome, executed });
    }

    /// A write is only known to be a self-hit when its cell runs, so these take the profile's whole run.
    fn settle_spares(&mut self, open: &mut Vec<Open<'_>>, budget: &mut Budget, cancelled: &AtomicBool) -> Option<()> {
        let spares: Vec<_> = open.extract_if(.., |open| matches!(open.check, Check::Spares { .. })).collect();
        if spares.is_empty() {
            return Some(());
        }
        let (mut round, cycles) = (self.battle.round().clone(), self.assembly.hill().settings.cycles.into());
        // Half is kept for the other claims.
        let allowed = budget.run_up_to(cycles, if open.is_empty() { 1 } else { 2 });
        round.stop_all_but(0, allowed);
        let (account, end) = account_of(&round, self.lines.len(), cancelled)?;
        for open in spares {
            let Check::Spares { lines, until } = &open.check else { continue };
            let outcome = match self.spared(&account, lines, *until) {
                Judgement::Passed(_) if allowed < cycles && end.is_alive(0) => Judgement::OutOfBudget,
                known => known,
            };
            self.settle(&open, outcome, account.fates.iter().map(|fate| fate.executed).collect());
        }
        Some(())
    }

    fn spared(&self, account: &Account, lines: &RangeInclusive<usize>, until: u64) -> Judgement {
        let Some(hit) =
            account.hits.first_self_hit((0..self.lines.len()).filter(|index| lines.contains(&self.lines[*index])))
        else {
            return Judgement::Passed(String::new());
        };
        let (cycle, blamed) = (u64::from(hit.by.cycle), hit.by.origin.get());
        if cycle > until {
            return Judgement::Passed(format!("first overwritten at cycle {}", with_commas(cycle)));
        }
        let label = self.assembly.labels().find(|(_, index)| *index == hit.index);
        let victim = label.map_or(format!("line {}", self.lines[hit.index]), |(label, _)| quoted(label));
        let writer = blamed.map_or("it".to_owned(), |index| format!("line {}", self.lines[index]));
        let span = if self.is_whole_round(until) {
            String::new()
        } else {
            format!(" in the first {}", counted(until, "cycle"))
        };
        let message = format!(
            "the warrior should not overwrite {victim}{span}, but {writer} did at cycle {}",
            with_commas(cycle)
        );
        Judgement::Failed(Failure { message, cycle: Some(cycle), moment: cycle - 1, blamed })
    }

    /// The outcome, once it is known.
    fn look(&self, open: &mut Open<'_>, now: &Now<'_>, budget: &mut Budget) -> Option<Judgement> {
        let (cycle, is_alive) = (now.state.cycle, now.state.processes > 0);
        let line_of = |index: Option<usize>| index.map(|index| self.lines[index]);
        let cost = open.cost;
        let mut unless = |condition, blamed| match budget.evaluate(cost) {
            true => self.unless(&open.check, condition, now, blamed),
            false => Some(Judgement::OutOfBudget),
        };
        match open.check {
            Check::Survives(cycles) if is_alive && cycle == cycles => Some(Judgement::Passed(String::new())),
            Check::AtCycle { cycle: wanted, condition } if is_alive && cycle == wanted => {
                unless(condition, None).or(Some(Judgement::Passed(String::new())))
            }
            Check::Survives(_) | Check::AtCycle { .. } => now
                .is_over
                .then(|| failed(format!("{}, but {}", self.wanted(&open.check), self.ending(now)), cycle, now.last)),
            Check::Reaches { label, by } => self.in_time(line_of(now.last) == Some(label.line), by, now, &open.check),
            Check::Writes { cells, fixed, by } => {
                let ((first, count), size) = (open.aim, self.assembly.core_size() as usize);
                let is_within = |cell: &usize| {
                    if first < size { *cell < size && (cell + size - first) % size < count } else { *cell == first }
                };
                let is_written = now.effects.writes.iter().any(is_within);
                self.in_time(is_written, by, now, &open.check).or_else(|| {
                    let moved = || budget.evaluate(cost).then(|| locate(&self.battle, cells).unwrap_or_default());
                    let aim = fixed.or_else(moved).map(|aim| open.aim = aim);
                    aim.is_none().then_some(Judgement::OutOfBudget)
                })
            }
            Check::AtLabel { label, .. } if now.is_over => Some(match open.times {
                0 => failed(format!("{}, but {} never ran", self.wanted(&open.check), quoted(label.name)), cycle, None),
                times => Judgement::Passed(format!("checked {}", counted(times, "time"))),
            }),
            Check::AtLabel { label, condition } if line_of(now.state.site) == Some(label.line) => {
                open.times += 1;
                unless(condition, now.state.site)
            }
            Check::Always { condition } if cycle > 0 => {
                unless(condition, now.last).or(now.is_over.then(|| Judgement::Passed(String::new())))
            }
            Check::AtLabel { .. } | Check::Always { .. } | Check::Spares { .. } | Check::Score(_) => None,
        }
    }

    /// For something that must happen by a cycle. It is watched for a while longer, to say how late it is.
    fn in_time(&self, has_happened: bool, by: u64, now: &Now<'_>, check: &Check<'_>) -> Option<Judgement> {
        let cycle = now.state.cycle;
        let waits = cycle <= by || now.can_go_on && cycle < by.saturating_mul(4).saturating_add(1000);
        if !has_happened && !now.is_over && waits {
            return None;
        }
        let at = with_commas(cycle);
        let [did, done] =
            if let Check::Reaches { .. } = check { ["ran", "run"] } else { ["wrote there", "written there"] };
        let instead = match (has_happened, now.state.processes > 0) {
            (true, _) if cycle <= by => return Some(Judgement::Passed(format!("at cycle {at}"))),
            (true, _) => format!("it first {did} at cycle {at}"),
            (false, true) => {
                format!(
                    "it had not {done} when the {} ended at cycle {at}",
                    if now.is_over { "round" } else { "check" }
                )
            }
            (false, false) => format!("it never {did}: {}", self.ending(now)),
        };
        Some(failed(format!("{}, but {instead}", self.wanted(check)), by.min(cycle), None))
    }

    fn is_whole_round(&self, cycles: u64) -> bool {
        cycles == u64::from(self.assembly.hill().settings.cycles)
    }

    /// How a failure's message begins.
    fn wanted(&self, check: &Check<'_>) -> String {
        let deadline =
            |by| if self.is_whole_round(by) { String::new() } else { format!(" by cycle {}", with_commas(by)) };
        match *check {
            Check::Survives(cycles) => format!("the warrior should survive {}", counted(cycles, "cycle")),
            Check::Reaches { label, by } => format!("{} should run{}", quoted(label.name), deadline(by)),
            Check::Writes { cells, by, .. } => format!("the warrior should write to {}{}", quoted(cells), deadline(by)),
            Check::AtCycle { cycle, condition } => {
                format!("{} should be true after cycle {}", quoted(condition), with_commas(cycle))
            }
            Check::AtLabel { label, condition } => {
                format!("{} should be true whenever {} is about to run", quoted(condition), quoted(label.name))
            }
            Check::Always { condition } => format!("{} should always be true", quoted(condition)),
            Check::Spares { .. } | Check::Score(_) => unreachable!("these are not judged step by step"),
        }
    }

    fn ending(&self, now: &Now<'_>) -> String {
        match self.battle.how_it_died(0).filter(|_| now.state.processes == 0) {
            Some(death) => format!("the warrior {}", death.text.trim_end_matches('.')),
            None => format!("a round on this hill ends at cycle {}", with_commas(now.state.cycle)),
        }
    }

    /// The failure, unless the condition is true.
    fn unless(&self, check: &Check<'_>, condition: &str, now: &Now<'_>, blamed: Option<usize>) -> Option<Judgement> {
        let instead = match self.battle.evaluate(0, condition).map_err(String::from).and_then(|value| value.number()) {
            Ok(0) => Some(self.values_in(condition)).filter(|values| !values.is_empty()),
            Ok(_) => return None,
            Err(problem) => Some(format!("it cannot be worked out: {problem}")),
        };
        let (cycle, instead) = (now.state.cycle, instead.as_deref().unwrap_or("it is false"));
        let when = if let Check::AtCycle { .. } = check {
            String::new()
        } else {
            format!("after cycle {}, ", with_commas(cycle))
        };
        Some(failed(format!("{}, but {when}{instead}", self.wanted(check)), cycle, blamed))
    }

    /// A field is signed, as in a listing. `<` and `>` see it as a number from 0, so with those it is shown both ways.
    fn shown(&self, expression: &str, value: Value, condition: &str) -> String {
        let size = i64::from(self.assembly.core_size());
        let is_field = [".a", ".b"].iter().any(|field| expression.ends_with(field));
        match value {
            Value::Number(number) if is_field && (size / 2 + 1..size).contains(&number) => {
                let signed = number - size;
                if condition.contains(['<', '>']) {
                    format!("{signed} (which `<` and `>` count as {number})")
                } else {
                    signed.to_string()
                }
            }
            _ => value.to_string(),
        }
    }

    /// What the sides of its comparisons come to, other than plain numbers.
    fn values_in(&self, condition: &str) -> String {
        let mut values = Vec::new();
        for side in condition.split(['=', '<', '>', '!', '&', '|']).map(str::trim) {
            let bare = side.trim_start_matches('(');
            let readings = [side, bare, side.strip_suffix(')').unwrap_or(side)];
            let read = readings.into_iter().find_map(|side| Some((side, self.battle.evaluate(0, side).ok()?)));
            let value = read
                .filter(|(side, _)| side.parse::<i64>().is_err())
                .map(|(side, value)| format!("{} is {}", quoted(side), self.shown(side, value, condition)));
            values.extend(value.filter(|value| !values.contains(value)));
        }
        listed(values)
    }
}

fn failed(message: String, cycle: u64, blamed: Option<usize>) -> Judgement {
    Judgement::Failed(Failure { message, cycle: Some(cycle), moment: cycle, blamed })
}
