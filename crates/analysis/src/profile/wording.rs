//! A profile's findings as sentences of plain text, for the terminal and the editors alike.

use corelab_base::Order;
use corelab_base::wording::{counted, listed, with_commas};

use super::scans::{ATTACK_CYCLES, ATTACK_REACH, WIDE_TARGET};
use super::{After, Attack, Boot, Line, Profile, Return, Scan, SelfHit, Step, StepKind};

impl Profile {
    /// Such as `dies at cycle 3: it runs into empty core at address 2`.
    pub fn fate(&self) -> String {
        match &self.death {
            Some(death) => format!("dies at cycle {}: {}", with_commas(self.cycles), death.cause),
            None => {
                let processes = counted(with_commas(self.processes as u64), "process");
                format!("survives {}, with {processes} at the end", counted(with_commas(self.cycles), "cycle"))
            }
        }
    }

    /// With their lines, the earliest first.
    pub fn telling_self_hits(&self) -> Vec<(usize, SelfHit)> {
        let telling = |line: &Line| Some((line.line, line.self_hit.filter(|hit| hit.telling)?));
        let mut hits: Vec<_> = self.lines.iter().filter_map(telling).collect();
        hits.order_by_key(|(_, hit)| hit.cycle);
        hits
    }
}

impl After {
    /// Such as ``After a loss, it mostly runs `paper` (line 12).``
    pub fn sentence(&self) -> String {
        let part = match (&self.part, self.busiest_line) {
            (Some(label), Some(line)) => format!("`{label}` (line {line})"),
            (_, line) => format!("line {}", line.unwrap_or_default()),
        };
        let what = match &self.death {
            Some(death) => format!("dies at cycle {}: {}", with_commas(self.cycles), death.cause),
            None => format!("mostly runs {part}"),
        };
        format!("A{}, it {what}.", &self.ending.streak(self.streak)[1..])
    }
}

impl Boot {
    pub fn sentence(self) -> String {
        let Self { cycle, line, cell } = self;
        let [cycle, cell] = [cycle, cell].map(|number| with_commas(number.into()));
        format!(
            "It boots (moves to a copy of its code) by cycle {cycle}, and goes on at the copy of line {line}, in cell {cell}."
        )
    }
}

impl Line {
    /// Such as `runs 4 times, first at cycle 2`.
    pub fn runs(&self) -> String {
        let Some(first) = self.first_cycle.map(|cycle| with_commas(cycle.into())) else {
            return "never runs".to_owned();
        };
        let runs = match self.executed {
            1 => format!("runs once, at cycle {first}"),
            count => format!("runs {} times, first at cycle {first}", with_commas(count)),
        };
        match self.copies {
            0 => runs,
            1 => format!("{runs}, including the runs of 1 copy"),
            copies => format!("{runs}, including the runs of {} copies", with_commas(copies)),
        }
    }
}

impl SelfHit {
    /// Such as `line 4 overwrites it at cycle 22, and a process dies there at cycle 26`.
    pub fn clause(self, victim: &str) -> String {
        let who = self.by_line.map_or("the warrior".to_owned(), |line| format!("line {line}"));
        let sequel = if self.fatal { "a process dies there" } else { "the overwritten cell runs" };
        let [written, run] = [self.cycle, self.run_cycle].map(|cycle| with_commas(cycle.into()));
        format!("{who} overwrites {victim} at cycle {written}, and {sequel} at cycle {run}")
    }
}

impl Scan {
    /// Such as `a target in cell 471 is attacked 5 cycles later, at 468`.
    pub fn clause(&self) -> String {
        let name = |cell: u32| format!("cell {}", with_commas(cell.into()));
        let target = format!("a target in {}", name(self.cell));
        match (self.attacked, self.attack) {
            (true, Some(Attack { cell, delay })) => {
                format!("{target} is attacked {} later, starting at {}", counted(delay, "cycle"), name(cell))
            }
            _ if self.attacked_if_wide => {
                format!(
                    "{target} is not attacked, though one {WIDE_TARGET} cells wide would be: the aim may be a few cells off"
                )
            }
            (_, Some(Attack { cell, .. })) => {
                format!("{target} is not attacked: the attack begins at {} instead", name(cell))
            }
            (_, None) => format!("{target} is not attacked"),
        }
    }

    pub fn meaning_of_a_miss() -> String {
        let close = WIDE_TARGET / 2;
        format!(
            "within {ATTACK_CYCLES} cycles, no bomb lands within {close} cells of the target, and no pair of bombs \
             within {} cells on either side",
            ATTACK_REACH - 1
        )
    }
}

impl StepKind {
    pub(crate) fn shot(self) -> &'static str {
        if self == Self::Bombs { "bomb" } else { "scan" }
    }
}

impl Step {
    pub fn sentences(&self) -> String {
        let Self { step, modulus, spacing, early_targets, widest_gap, even_gap, .. } = self;
        let verb = self.kind.shot();
        let who = match &self.lines[..] {
            [line] => format!("Line {line} {verb}s"),
            lines => format!("Lines {} {verb}", listed(lines)),
        };
        let own_code = match self.reaches_own_code {
            Some(Return { cycle, line }) => {
                format!("It reaches its own code at cycle {}, on line {line}.", with_commas(cycle.into()))
            }
            None => "It never lands on code that is still in use.".to_owned(),
        };
        let lanes = if spacing < modulus { " from several starting points" } else { "" };
        format!(
            "{who} with a step of {step} (mod {modulus}){lanes}, so in time the {verb}s lie at most {} apart. \
             The first {early_targets} leave gaps of up to {}, where an even spread would leave {}. {own_code}",
            counted(spacing, "cell"),
            counted(widest_gap, "cell"),
            with_commas((*even_gap).into()),
        )
    }
}
