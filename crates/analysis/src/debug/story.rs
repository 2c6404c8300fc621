//! The story of a round in words: the first hit that mattered, any stun, the decisive blow, and the death.

use std::rc::Rc;

use corelab_base::JobControl;
use corelab_base::Order;
use corelab_base::wording::{counted, with_commas};
use corelab_debug::{Execution, Explanation, MAX_STEPS};
use corelab_mars::lineage::{Stamp, changes_kind};

use super::ledger::Stamped;
use super::machine::Battle;
use crate::account::{Blow, Cause, Change, Death, Hit, Scene, Stun, Verdict};

const KEPT_VERDICTS: usize = 3;

impl Battle {
    fn with_scene<T>(&self, experiment: impl FnOnce(Scene<'_>) -> T) -> T {
        let lengths = Vec::from_iter(self.roster.entrants.iter().map(|entrant| entrant.sites.len()));
        let (start, patches) = (&self.roster.start, &self.ledger.patches[..]);
        experiment(Scene { start, lengths: &lengths, patches, cancelled: JobControl::unattended().cancelled })
    }

    /// Of the whole round, wherever in it this moment lies.
    pub(super) fn verdict(&self, warrior: usize) -> Rc<Verdict> {
        let (mut kept, patches) = (self.roster.verdicts.borrow_mut(), &self.ledger.patches);
        if let Some((.., verdict)) = kept.iter().find(|(subject, set, _)| (*subject, set) == (warrior, patches)) {
            return verdict.clone();
        }
        let verdict = Rc::new(self.with_scene(|scene| scene.verdict(warrior, MAX_STEPS)));
        kept.insert(0, (warrior, patches.clone(), verdict.clone()));
        kept.truncate(KEPT_VERDICTS);
        verdict
    }

    /// The warrior whose loss is the story for this one: itself, or the one that it has beaten in a duel.
    pub(super) fn loser_for(&self, warrior: usize) -> Option<usize> {
        let rival = (self.round.warriors() == 2).then(|| 1 - warrior);
        [warrior].into_iter().chain(rival).find(|warrior| !self.round.is_alive(*warrior))
    }

    /// Who won, its death, and what the experiment blames.
    pub(super) fn explain_loss(&self, warrior: usize) -> Option<Explanation> {
        let Explanation { text, cause: last_write } = self.explain_death(warrior)?;
        if self.round.warriors() == 1 {
            return Some(Explanation { text, cause: last_write });
        }
        let still = match self.round.warriors() {
            2 => format!("{} does nothing at all", self.rivals(warrior)),
            _ => "its opponents do nothing at all".to_owned(),
        };
        let verdict = self.verdict(warrior);
        let stun = verdict.stun().filter(|_| matches!(verdict.cause, Some(Cause::Opponent(_))));
        let stun = stun.map(|stun| {
            let (name, cycle) = (self.name(warrior), with_commas(stun.cycle.into()));
            format!(" {name} had been stunned (slowed by useless processes) since cycle {cycle}.")
        });
        let stun = stun.unwrap_or_default();
        Some(self.naming_winner(match verdict.cause? {
            Cause::Own(cycle) => {
                let is_edited = !self.ledger.patches.is_empty();
                let lead = if is_edited { "With the values that were set," } else { "That is its own doing:" };
                Explanation {
                    text: format!("{text} {lead} it dies at cycle {} even if {still}.", with_commas(cycle)),
                    cause: last_write.filter(|write| write.thread == warrior),
                }
            }
            Cause::Opponent(Blow { by, .. }) if by.action() == last_write => {
                Explanation { text: text + &stun, cause: last_write }
            }
            Cause::Opponent(Blow { by, .. }) => Explanation {
                text: format!(
                    "{text} But what decided it was a write {}.{stun}",
                    self.program().attribution(by.action()?)
                ),
                cause: by.action(),
            },
        }))
    }

    /// At the end of a round in which it is alive, and has not won a duel.
    pub(super) fn explain_survival(&self, warrior: usize) -> Explanation {
        let state = |survivor: usize| {
            let (verdict, name) = (self.verdict(survivor), self.name(survivor));
            let (account, left) = (&verdict.account, self.round.processes(survivor).len());
            match (account.is_captured(), account.hits.ran_damaged.contains(&true), verdict.stun()) {
                (true, ..) => format!("{name} is alive only because it now runs another warrior's code."),
                (_, _, Some(_)) => {
                    format!(
                        "{name} was stunned (slowed by useless processes) but not killed, and has {}.",
                        counted(left, "process")
                    )
                }
                (_, true, _) => format!("{name} was hit, but goes on with {}.", counted(left, "process")),
                (_, false, _) => format!("{name} never ran a cell that {} had changed.", self.rivals(survivor)),
            }
        };
        let sentences = [self.result()].into_iter().chain(self.survivors_of_note(warrior).map(state));
        Explanation { text: sentences.collect::<Vec<_>>().join(" "), cause: None }
    }

    /// In a melee, the others would crowd out the one that was asked about.
    fn survivors_of_note(&self, warrior: usize) -> impl Iterator<Item = usize> {
        [warrior].into_iter().chain((self.round.warriors() == 2).then(|| 1 - warrior))
    }

    /// In order. It is empty for a warrior alone, since there is no more to say than how it died.
    pub(super) fn turning_points(&self, warrior: usize) -> Vec<Explanation> {
        let mut points = match (self.round.warriors(), self.loser_for(warrior)) {
            (1, _) => Vec::new(),
            (_, Some(loser)) => self.points_for(loser),
            (_, None) => self.survivors_of_note(warrior).flat_map(|survivor| self.points_for(survivor)).collect(),
        };
        points.order_by_key(|point| point.cause.map(|cause| cause.step));
        points
    }

    pub(super) fn points_for(&self, warrior: usize) -> Vec<Explanation> {
        let verdict = self.verdict(warrior);
        let blow = if let Some(Cause::Opponent(blow)) = verdict.cause { Some(blow) } else { None };
        let first_hit = verdict.first_hit().filter(|hit| blow.is_none_or(|blow| blow.by != hit.by));
        // After a stun, a hit on its code is no longer the first thing that went wrong.
        let first_hit = first_hit.filter(|hit| verdict.stun().is_none_or(|stun| hit.by.step <= stun.by.step));
        let mut points = Vec::from_iter(first_hit.and_then(|hit| self.first_hit(warrior, hit)));
        points.extend(verdict.stun().and_then(|stun| self.stun(warrior, stun)));
        if let Some((death, _)) = verdict.loss() {
            points.extend(blow.and_then(|blow| self.blow(warrior, &blow, &death)));
            let follows_blow = |write: &Stamp| blow.is_none_or(|blow| blow.by.step < write.step);
            points.extend(death.own_fatal_write().filter(follows_blow).and_then(|write| self.own_write(write, &death)));
            points.extend(self.death(warrior, &death));
        }
        points
    }

    fn point(&self, title: &str, step: Stamp, rest: String) -> Option<Explanation> {
        let cause = step.action()?;
        Some(Explanation {
            text: format!("{title}, {}: {rest}", self.program().attribution(cause)),
            cause: Some(cause),
        })
    }

    /// As in `core[7] (imp.red:5)`, for the cell that held this instruction of a warrior.
    fn code_name(&self, warrior: usize, cell: u32, index: usize) -> String {
        let site = self.roster.entrants[warrior].sites.start + index;
        let copy = if self.roster.address_of(site) == cell as usize { "" } else { "a copy of " };
        format!("core[{cell}] ({copy}{})", self.program().place(site))
    }

    fn rivals(&self, warrior: usize) -> &str {
        if self.round.warriors() == 2 { self.name(1 - warrior) } else { "any opponent" }
    }

    fn first_hit(&self, warrior: usize, hit: Hit) -> Option<Explanation> {
        let (cell, became) = (self.code_name(warrior, hit.cell, hit.index), self.show(hit.became));
        let (name, what) = (self.name(warrior), if hit.is_inherited { "a copy of it" } else { "that cell" });
        self.point(
            &format!("First hit on {name}"),
            hit.by,
            format!("{cell} became {became}. {name} ran {what} at cycle {}.", with_commas(hit.run_cycle.into())),
        )
    }

    fn stun(&self, warrior: usize, Stun { by, cycle, spawned }: Stun) -> Option<Explanation> {
        let (name, spawned) = (self.name(warrior), counted(spawned, "useless process"));
        let what = match usize::from(by.warrior) == warrior {
            true => "it ran or copied an opponent's SPL".to_owned(),
            false => format!("it wrote an SPL that {name} went on to run"),
        };
        self.point(
            &format!("Stun of {name}"),
            by,
            format!("{what}. By cycle {}, such SPLs had slowed {name} with {spawned}.", with_commas(cycle.into())),
        )
    }

    fn blow(&self, warrior: usize, blow: &Blow, death: &Death) -> Option<Explanation> {
        let (name, stop) = (self.name(warrior), u64::from(blow.by.step) + 1);
        let (first_use, dies) = self.with_scene(|scene| {
            let horizon = scene.horizon(death);
            let real = scene.first_use(warrior, blow, None).map(|used| (used, true));
            let first_use = real.or_else(|| Some((scene.first_use(warrior, blow, Some(horizon))?, false)));
            (first_use, scene.death_if_stopped(warrior, stop, horizon))
        });
        let what = blow.change.map_or("it changed P-space.".to_owned(), |change| self.change(warrior, change));
        let sequel = first_use.and_then(|((step, has_run), is_real)| {
            let (action, cycle) = (step.action()?, with_commas(step.cycle.into()));
            let reader = self.program().whereabouts(action.site, action.address);
            let (lead, verb) = match (is_real, has_run) {
                (true, true) => ("", "ran"),
                (true, false) => ("", "read"),
                (false, _) => {
                    ("Had nothing else happened, ", if has_run { "would have run" } else { "would have read" })
                }
            };
            let place = if has_run { String::new() } else { format!(", on {reader}") };
            Some(format!(" {lead}{name} {verb} that cell at cycle {cycle}{place}."))
        });
        let who = if self.round.warriors() == 2 { self.rivals(warrior) } else { "its opponents" };
        let spared = blow
            .dies_unaided
            .map_or("survives".to_owned(), |cycle| format!("lasts at least until cycle {}", with_commas(cycle)));
        let proof = format!(
            "With {who} stopped just before this, {name} {spared}; stopped just after, it dies at cycle {}.",
            with_commas(dies?)
        );
        self.point("Decisive blow", blow.by, format!("{what}{} {proof}", sequel.unwrap_or_default()))
    }

    fn change(&self, warrior: usize, Change { cell, before, after, index }: Change) -> String {
        let place = index.map_or(format!("core[{cell}], outside {}'s code,", self.name(warrior)), |index| {
            self.code_name(warrior, cell, index)
        });
        match changes_kind(before, after) {
            true => format!("{place} became {}.", self.show(after)),
            false => format!("{place} went from {} to {}.", self.show(before), self.show(after)),
        }
    }

    fn own_write(&self, write: Stamp, death: &Death) -> Option<Explanation> {
        let what = match death.fatal_divisor() {
            Some((cell, _)) => format!("it put the zero in core[{cell}] that it then divided by."),
            None => format!("it wrote a DAT over {}, where it then died.", self.cell_name(death.at.address as usize)),
        };
        self.point("Self-hit", write, what)
    }

    fn death(&self, warrior: usize, death: &Death) -> Option<Explanation> {
        let (cause, instruction) = (death.at.action()?, self.show(death.instruction));
        let (name, cell) = (self.name(warrior), self.cell_name(cause.address));
        let text = format!(
            "Death, at cycle {}: the last process of {name} ran {instruction} in {cell}.",
            with_commas(cause.cycle)
        );
        Some(Explanation { text, cause: Some(cause) })
    }
}
