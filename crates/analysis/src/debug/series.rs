//! All the rounds of a match, and what P-space carries from one to the next.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use corelab_base::JobControl;
use corelab_base::wording::{counted, with_commas};
use corelab_base::{Host, row};
use corelab_debug::{Execution, Machine, Rounds};
use corelab_mars::{Match, Round};

use super::ledger::Stamped;
use super::machine::Battle;
use super::roster::Roster;
use crate::account::{Account, Scene};
use crate::matchup::Loaded;
use crate::profile::{Ending, rounds_after};

const MAX_ROUND: u64 = 1_000_000;
/// The longest that may be spent on earlier rounds; editors give up soon after.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// How many rounds back `who` looks for a write to P-space.
const FARTHEST_BACK: u64 = 255;
const SHOWN_CELLS: usize = 6;

pub struct Series {
    pub game: Match,
    pub warriors: Vec<Loaded>,
    pub hill: &'static str,
    pub count: u64,
    pub is_every_placement: bool,
    /// See [`Replay`](crate::matchup::Replay).
    pub after: Option<Ending>,
    pub host: Host,
}

impl Series {
    /// The title says so if values are `set_by_hand` in it.
    pub fn battle(self: &Rc<Self>, number: u64, set_by_hand: usize) -> Result<Battle, String> {
        let round = self.rounds_from(number)?.next().expect("a match has no last round");
        let seed = (self.warriors.len() > 1).then(|| self.game.seed());
        let mut circumstances = format!("hill {}, round {number}", self.hill);
        circumstances.extend(seed.map(|seed| format!(" of seed {seed}")));
        circumstances.extend(self.is_every_placement.then_some(", with every placement"));
        let streak = self.after.filter(|_| number > 1).map(|ending| ending.streak(number as usize - 1));
        circumstances.extend(streak.map(|streak| format!(", {streak}")));
        if set_by_hand > 0 {
            circumstances += &format!(", with {} set by hand", counted(set_by_hand, "value"));
        }
        let mut roster = Roster::new(self.warriors.clone(), &round, &circumstances, &*self.host.files);
        (roster.program.seed, roster.series) = (seed, Some((self.clone(), number)));
        Ok(Battle::new(round, roster))
    }

    /// Each before its first step.
    fn rounds_from(&self, number: u64) -> Result<Box<dyn Iterator<Item = Round> + '_>, String> {
        match number {
            0 => return Err("rounds count from 1".to_owned()),
            1..=MAX_ROUND => {}
            _ => return Err(format!("`round` can be at most {}, not {}", with_commas(MAX_ROUND), with_commas(number))),
        }
        if let Some(ending) = self.after {
            let mut rounds = rounds_after(self.game.round(1), ending);
            self.reach(number, |batch| drop(rounds.nth(batch as usize - 1)))?;
            return Ok(Box::new(rounds));
        }
        let mut rounds = self.game.rounds();
        self.reach(number, |batch| rounds.pass_over(batch))?;
        let mut has_begun = false;
        Ok(Box::new(std::iter::from_fn(move || {
            rounds.pass_over(std::mem::replace(&mut has_begun, true).into());
            Some(rounds.upcoming())
        })))
    }

    /// Gives up early when the rounds before `number`, which P-space may depend on, would take too long.
    fn reach(&self, number: u64, mut pass_over: impl FnMut(u64)) -> Result<(), String> {
        let (start, mut passed) = (self.host.clock.now(), 0);
        while passed < number - 1 {
            let batch = (passed / 8 + 1).min(number - 1 - passed);
            pass_over(batch);
            passed += batch;
            let (elapsed, share) = (self.host.clock.now() - start, passed as f64 / (number - 1) as f64);
            if elapsed > Duration::from_millis(500) && elapsed.div_f64(share) > LONGEST_WAIT && share < 1.0 {
                let seconds = elapsed.div_f64(share).as_secs();
                return Err(format!(
                    "round {number} needs the P-space of all the rounds before it, and playing them would take about {seconds} s: choose an earlier round"
                ));
            }
        }
        Ok(())
    }

    /// What happens to a warrior in a round that has not begun.
    fn account(&self, start: &Round, warrior: usize) -> (Account, Round) {
        let lengths = Vec::from_iter(self.warriors.iter().map(|loaded| loaded.warrior.code.len()));
        Scene { start, lengths: &lengths, patches: &[], cancelled: JobControl::unattended().cancelled }.account(warrior)
    }
}

impl Battle {
    fn series(&self) -> &(Rc<Series>, u64) {
        self.roster.series.as_ref().expect("only a battle of a series is asked about its rounds")
    }

    /// The last write in any of these rounds to a cell of a warrior's P-space, with its round.
    fn write_in(&self, numbers: Range<u64>, warrior: usize, index: u32) -> Option<String> {
        let (series, pin) = (&self.series().0, self.roster.entrants[warrior].warrior.pin);
        let shares_it =
            |other: &usize| *other == warrior || pin.is_some() && self.roster.entrants[*other].warrior.pin == pin;
        let write = |(number, start): (u64, Round)| {
            let stored = |writer| Some(series.account(&start, writer).0.stored.get(&index)?.1);
            let last =
                (0..series.warriors.len()).filter(shares_it).filter_map(stored).max_by_key(|write| write.step)?;
            Some(format!("last written in round {number}, {}", self.program().attribution(last.action()?)))
        };
        numbers.clone().zip(series.rounds_from(numbers.start).ok()?).filter_map(write).last()
    }
}

impl Rounds for Battle {
    fn number(&self) -> u64 {
        self.series().1
    }

    fn count(&self) -> u64 {
        self.series().0.count.max(self.number())
    }

    fn start(&self, number: u64) -> Result<Box<dyn Machine>, String> {
        Ok(Box::new(self.series().0.battle(number, 0)?))
    }

    fn outlives_round(&self, location: usize) -> bool {
        self.roster.pspace_at(location).is_some()
    }

    fn origin_of(&self, location: usize) -> String {
        let (number, (warrior, index)) = (self.number(), self.roster.pspace_at(location).unwrap_or_default());
        if self.round.pspace(warrior, index) != self.roster.start.pspace(warrior, index) {
            return "which was set by hand, or by a warrior with the same PIN".to_owned();
        }
        match (index, number) {
            (0, 1) => return "which means that this is the first round".to_owned(),
            (0, _) => {
                return format!(
                    "the result of round {}: 0 means a loss, 1 a win, and a higher number a tie",
                    number - 1
                );
            }
            _ => {}
        }
        // Most cells were written lately, so it looks twice as far back each time.
        let (mut end, earliest) = (number, number.saturating_sub(FARTHEST_BACK).max(1));
        while end > earliest && self.series().0.game.uses_pspace() {
            let start = end.saturating_sub(number - end + 1).max(earliest);
            if let Some(write) = self.write_in(start..end, warrior, index) {
                return write;
            }
            end = start;
        }
        match earliest {
            1 => "and no instruction has written it, in any round so far".to_owned(),
            _ => format!("and no instruction has written it since before round {earliest}"),
        }
    }

    fn table(&self, warrior: usize, numbers: Range<u64>) -> Result<Vec<Vec<String>>, String> {
        let (series, assembly) = (&self.series().0, &self.roster.entrants[warrior].assembly);
        let row = |(number, start): (u64, Round)| {
            let (account, end) = series.account(&start, warrior);
            let result = match (Ending::of(&end, warrior), series.warriors.len()) {
                (Ending::Loss, 1) => "dies".to_owned(),
                (_, 1) => "lives".to_owned(),
                (ending, _) => ending.to_string(),
            };
            let part = account.busiest().map(|index| assembly.part_name(index)).unwrap_or_default();
            let mut stored: Vec<_> =
                account.stored.iter().map(|(index, (value, _))| format!("[{index}] = {value}")).collect();
            if stored.len() > SHOWN_CELLS {
                let more = format!("{} more", stored.len() - SHOWN_CELLS);
                stored.splice(SHOWN_CELLS.., [more]);
            }
            row![number, result, with_commas(end.cycles(warrior)), part, stored.join(", ")]
        };
        let rows = numbers.clone().zip(series.rounds_from(numbers.start)?).map(row);
        Ok([row!["Round", "Result", "Cycles", "Ran most", "Stored in P-space"]].into_iter().chain(rows).collect())
    }
}
