//! Setting a round up to be shown at one moment.

use std::rc::Rc;

use corelab_base::JobControl;
use corelab_base::wording::with_commas;
use corelab_debug::{Assignment, Explanation, Explanations, When};
use corelab_redcode::Assembly;

use super::machine::Battle;
use crate::account::Death;
use crate::expect::{self, Judgement};
use crate::matchup::Opening;
use crate::profile;

type Stop = (When, Option<String>);

impl Battle {
    /// Before the first step, and before any copy is made.
    pub(super) fn open(&mut self, opening: Opening, by_hand: &[Assignment]) -> Result<(), String> {
        let (assembly, mut assignments) = (&self.roster.entrants[0].assembly, Vec::new());
        let stop = match opening {
            Opening::Start => None,
            // The story is of the round in which nothing was set.
            Opening::Cycle(cycle) => {
                let is_then = |death: &Death| u64::from(death.at.cycle) == cycle;
                let has_died = by_hand.is_empty() && self.verdict(0).account.death.as_ref().is_some_and(is_then);
                Some((When::Cycle(cycle), has_died.then(|| self.account_of_the_end()).flatten()))
            }
            Opening::Step(step) => Some((When::Step(step), self.turning_point(step).filter(|_| by_hand.is_empty()))),
            Opening::Cause if by_hand.is_empty() => Some(self.key_moment()?),
            Opening::Cause => return Err("`stopAtCause` cannot be used together with `set`".to_owned()),
            _ if self.round.warriors() > 1 => {
                return Err(
                    "a scan or a claim is checked with the warrior alone, so leave out the opponents".to_owned()
                );
            }
            Opening::Scan(cell) => Some(self.plant(cell, assembly, &mut assignments)),
            Opening::Test(line) => {
                let stop = self.set_up(line as usize, assembly, &mut assignments)?;
                self.ledger.givens = assignments.len();
                Some(stop)
            }
        };
        assignments.extend_from_slice(by_hand);
        Assignment::try_out(&assignments, self)?;
        let program = &mut Rc::get_mut(&mut self.roster).expect("there is no copy yet").program;
        (program.opening, program.assignments) = (stop, assignments);
        Ok(())
    }

    /// What is about to happen at this step, if it is part of the first warrior's story.
    fn turning_point(&self, step: u64) -> Option<String> {
        let points = (step > 0 && self.round.warriors() > 1).then(|| self.points_for(0))?;
        points.into_iter().rfind(|point| point.cause.is_some_and(|cause| cause.step == step)).map(|point| point.text)
    }

    /// Where `why` would go back to from the end.
    fn key_moment(&self) -> Result<Stop, String> {
        let mut end = self.clone();
        end.finish()?;
        let (why, story) = (end.why(0).filter(|_| self.round.warriors() > 1 || !end.round.is_alive(0)), end.story(0));
        let Explanation { text, cause } = why.unwrap_or_else(|| Explanation { text: end.result(), cause: None });
        let is_over = end.loser_for(0).is_some();
        let Some(cause) = cause.or(story.first().and_then(|point| point.cause).filter(|_| !is_over)) else {
            return Ok((When::Step(end.round.steps()), Some(text)));
        };
        let point = story.into_iter().rfind(|point| point.cause == Some(cause));
        Ok((
            When::Step(cause.step),
            Some(point.map_or_else(|| format!("{text} That write comes next."), |point| point.text)),
        ))
    }

    fn account_of_the_end(&self) -> Option<String> {
        let mut battle = self.clone();
        battle.finish().ok()?;
        Some(battle.explain_loss(0)?.text)
    }

    fn plant(&self, cell: u32, assembly: &Assembly, assignments: &mut Vec<Assignment>) -> Stop {
        let cell = cell % self.size();
        assignments.push(at_the_start(&format!("core[{cell}]"), &self.show(profile::TARGET)));
        let scans = profile::scans(assembly, JobControl::unattended().cancelled).unwrap_or_default();
        match scans.iter().find(|scan| scan.cell == cell) {
            Some(scan) => {
                let reason = format!("Line {} is about to scan the target: {}.", scan.line, scan.clause());
                (When::Cycle(u64::from(scan.cycle) - 1), Some(reason))
            }
            None => (
                When::Cycle(0),
                Some(format!(
                    "A target has been put in cell {}, but the warrior does not scan it early on.",
                    with_commas(cell.into())
                )),
            ),
        }
    }

    fn set_up(&self, wanted: usize, assembly: &Assembly, assignments: &mut Vec<Assignment>) -> Result<Stop, String> {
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
            Some(Judgement::Failed(failure)) => {
                (failure.moment, format!("The claim on line {line} fails: {}.", failure.message))
            }
            Some(Judgement::Passed(_)) => (0, format!("The claim on line {line} holds.")),
            Some(Judgement::Malformed(mistake)) => return Err(format!("line {line}: {}", mistake.message)),
            Some(Judgement::Score(_)) => {
                return Err(format!(
                    "line {line} claims a score, which comes from many rounds; debug one lost round instead"
                ));
            }
            Some(Judgement::OutOfBudget) | None => {
                (0, format!("The claim on line {line} takes too long to judge here."))
            }
        };
        let text = &assembly.text;
        assignments.extend(claim.givens.iter().map(|[cell, value]| at_the_start(cell.of(text), value.of(text))));
        Ok((When::Cycle(stop.0), Some(stop.1)))
    }
}

fn at_the_start(target: &str, value: &str) -> Assignment {
    Assignment { step: 0, thread: 0, target: target.to_owned(), value: value.to_owned() }
}
