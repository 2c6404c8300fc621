//! Setting a round up to be shown at one moment.

use std::rc::Rc;

use corelab_debug::{Effects, Execution, Explanation, Explanations, When};
use corelab_ide::JobControl;

use super::machine::Battle;
use crate::expect::{self, Outcome};
use crate::matchup::Opening;
use crate::{Assembly, profile};

type Stop = (When, Option<String>);

impl Battle {
    /// Before the first step, and before any copy is made.
    pub(super) fn open(&mut self, opening: Opening) -> Result<(), String> {
        let assembly = self.roster.entrants[0].assembly.clone();
        let stop = match opening {
            Opening::Start => return Ok(()),
            Opening::Cycle(cycle) => (When::Cycle(cycle), self.turning_point(cycle)),
            Opening::Step(step) => (When::Step(step), None),
            _ if self.round.warriors() > 1 => {
                return Err("a scan or a claim is run alone, so it takes no opponent".to_owned());
            }
            Opening::Scan(cell) => self.plant(cell, &assembly),
            Opening::Test(line) => self.set_up(line as usize, &assembly)?,
        };
        Rc::get_mut(&mut self.roster).expect("there is no copy yet").program.opening = Some(stop);
        Ok(())
    }

    /// What happens to the first warrior at this cycle, if it is part of the story of its death.
    fn turning_point(&self, cycle: u64) -> Option<String> {
        let (mut battle, mut effects) = (self.clone(), Effects::default());
        battle.follow(0);
        for _ in 0..corelab_debug::MAX_STEPS {
            if battle.turn().is_none() {
                break;
            }
            effects.clear();
            battle.step(&mut effects);
        }
        let end = Some(battle.thread(0)).filter(|end| end.processes == 0)?;
        let is_then = |point: &Explanation| point.cause.is_some_and(|cause| cause.cycle.abs_diff(cycle) <= 1);
        let point = if end.cycle == cycle { battle.why(0) } else { battle.story().into_iter().find(is_then) };
        point.map(|point| point.text)
    }

    fn plant(&mut self, cell: u32, assembly: &Assembly) -> Stop {
        let cell = cell % self.size();
        self.round.set_cell(cell, profile::TARGET);
        self.ledger.lineage.note_edit(cell as usize, true);
        let scans = profile::scans(assembly, JobControl::unattended().cancelled).unwrap_or_default();
        match scans.iter().find(|scan| scan.cell == cell) {
            Some(scan) => {
                let reason = format!("Line {} is about to scan it: {}.", scan.line, scan.clause());
                (When::Cycle(u64::from(scan.cycle) - 1), Some(reason))
            }
            None => (When::Cycle(0), Some(format!("A target stands in cell {cell}, which is not scanned early on."))),
        }
    }

    fn set_up(&mut self, wanted: usize, assembly: &Assembly) -> Result<Stop, String> {
        let (line, claim) = assembly
            .claims()
            .find(|(line, _)| *line == wanted)
            .ok_or(format!("line {wanted} has no `;expect` claim"))?;
        let path = self.roster.program.threads[0].path.clone();
        let judged = expect::judge(
            assembly,
            &path,
            &|other| other == line,
            corelab_debug::MAX_STEPS,
            JobControl::unattended().cancelled,
        );
        let stop = match judged.and_then(|mut judged| judged.pop()).map(|judged| judged.outcome) {
            Some(Outcome::Failed(failure)) => {
                (failure.moment, format!("The claim on line {line} fails: {}.", failure.message))
            }
            Some(Outcome::Passed(_)) => (0, format!("The claim on line {line} holds.")),
            Some(Outcome::Malformed(mistake)) => return Err(format!("line {line}: {}", mistake.message)),
            Some(Outcome::Score(_)) => {
                return Err(format!("line {line} claims a score, which is no one run; debug a lost round"));
            }
            Some(Outcome::OutOfBudget) | None => (0, format!("The claim on line {line} takes too long to judge here.")),
        };
        expect::apply_givens(self, claim, assembly).map_err(|mistake| mistake.message)?;
        Ok((When::Cycle(stop.0), Some(stop.1)))
    }
}
