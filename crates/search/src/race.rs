//! The race. Candidates and the present warrior play the same rounds, in stages that double. A candidate goes out when luck
//! cannot explain how far it is behind, or when a stage has no room for it.

use corelab_base::Order;
use corelab_mars::Warrior;

use crate::job::Until;
use crate::lead::Lead;
use crate::sparring::Sparring;

/// A candidate that is so many standard errors behind goes out.
const DOUBT: f64 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// Of a candidate in the first stage, against all opponents together.
    pub first_rounds: usize,
    /// The most in any stage.
    pub most_rounds: usize,
    /// So many stages keep all that may be best. The later ones keep at most half.
    pub patient_stages: usize,
    pub least_gain: f64,
    pub until: Until<'a>,
}

pub(crate) struct Runner<T> {
    pub item: T,
    pub warrior: Warrior,
    /// Points that count only for its place: of two that score alike, the likelier or the shorter should win.
    pub favour: f64,
    pub lead: Lead,
    number: usize,
}

impl<T> Runner<T> {
    pub fn new(item: T, warrior: Warrior, favour: f64) -> Self {
        Self { item, warrior, favour, lead: Lead::default(), number: 0 }
    }
}

pub(crate) struct Stage {
    pub candidates: usize,
    pub rounds: usize,
    /// The leader's number and its lead at that time, unless the present warrior led.
    leader: Option<(usize, Lead)>,
}

pub(crate) struct Standings<T> {
    /// Those that lasted longest come first.
    pub best_first: Vec<Runner<T>>,
    pub stages: Vec<Stage>,
    /// The present warrior's, in the measure of the objective.
    pub present_score: f64,
}

impl<T> Standings<T> {
    /// The lead of a stage's leader in the rounds after that stage. In the stage itself it was the luckiest of many.
    pub fn later_lead(&self, stage: &Stage) -> f64 {
        let runner = |number: &usize| self.best_first.iter().find(|runner| runner.number == *number);
        stage.leader.as_ref().and_then(|(number, then)| Some(runner(number)?.lead.since(then))).unwrap_or(0.0)
    }
}

impl Sparring<'_> {
    /// `on_stage` gets the number of candidates that start each.
    pub fn race<T>(
        &mut self,
        present: &Warrior,
        mut field: Vec<Runner<T>>,
        plan: Plan<'_>,
        on_stage: &dyn Fn(usize),
    ) -> Standings<T> {
        field
            .iter_mut()
            .enumerate()
            .for_each(|(number, runner)| (runner.number, runner.lead) = (number, self.new_lead()));
        let (mut beaten, mut stages, mut own) = (Vec::new(), Vec::<Stage>::new(), (0, 0));
        let (mut rounds, mut own_by_opponent) = (plan.first_rounds.min(plan.most_rounds), self.new_lead());
        while !field.is_empty() {
            on_stage(field.len());
            let matches = self.draw(rounds, present);
            let warriors = Vec::from_iter([present].into_iter().chain(field.iter().map(|runner| &runner.warrior)));
            let mut takings = self.play(&warriors, &matches, plan.until).into_iter();
            let Some(others) = takings.next().flatten() else { break };
            own = (own.0 + others.iter().sum::<i64>(), own.1 + others.len());
            self.count(&mut own_by_opponent, &matches, &others, &others);
            let mut played = 0;
            for (runner, takings) in field.iter_mut().zip(takings) {
                takings
                    .inspect(|_| played += 1)
                    .iter()
                    .for_each(|takings| self.count(&mut runner.lead, &matches, takings, &others));
            }
            field.retain(|runner| runner.lead.rounds > 0);
            field.order_by(|one, other| merit(other, 0.0).total_cmp(&merit(one, 0.0)));
            let Some(leader) = field.first().filter(|_| played > 0) else { break };
            let (bar, number) = (leader.lead.likely().max(plan.least_gain), leader.number);
            let leader = (leader.lead.value() > 0.0).then(|| (number, leader.lead.clone()));
            stages.push(Stage { candidates: played, rounds: others.len(), leader });
            if played < field.len() || matches.are_whole || rounds >= plan.most_rounds {
                break;
            }
            let room = if stages.len() <= plan.patient_stages { field.len() } else { field.len().div_ceil(2) };
            // Of two with the same lead, the less certain may still be far better.
            field[1..].order_by(|one, other| merit(other, 0.5).total_cmp(&merit(one, 0.5)));
            let mut kept = 0;
            let mut out = Vec::from_iter(field.extract_if(.., |runner| {
                let stays = kept < room && runner.lead.value() + DOUBT * runner.lead.error() >= bar;
                kept += usize::from(stays);
                !stays
            }));
            out.order_by(|one, other| merit(other, 0.0).total_cmp(&merit(one, 0.0)));
            beaten.push(out);
            if field.len() == 1 {
                break;
            }
            rounds = (2 * rounds).min(plan.most_rounds);
        }
        field.retain(|runner| runner.lead.rounds > 0);
        field.extend(beaten.into_iter().rev().flatten());
        let present_score = own_by_opponent.others_worst().unwrap_or(100.0 * own.0 as f64 / own.1.max(1) as f64);
        Standings { best_first: field, stages, present_score }
    }

    /// Its gain, if it is still ahead in new rounds. If time runs out first, the rounds of the race must do.
    pub fn prove<T>(&mut self, present: &Warrior, runner: &mut Runner<T>, plan: Plan<'_>) -> Option<f64> {
        let (mut fresh, mut rounds) =
            (self.new_lead(), runner.lead.rounds.max(4 * plan.first_rounds).min(plan.most_rounds));
        while !runner.lead.is_exact && fresh.rounds < 2 * plan.most_rounds {
            let matches = self.draw(rounds, present);
            let [Some(others), Some(own)] = &self.play(&[present, &runner.warrior], &matches, plan.until)[..] else {
                break;
            };
            [&mut fresh, &mut runner.lead].into_iter().for_each(|lead| self.count(lead, &matches, own, others));
            if fresh.value() - 2.5 * fresh.error() > plan.least_gain || fresh.value() + fresh.error() < plan.least_gain
            {
                break;
            }
            rounds = fresh.rounds.min(plan.most_rounds);
        }
        let (gain, error) =
            if fresh.rounds > 0 { (fresh.value(), fresh.error()) } else { (runner.lead.likely(), runner.lead.error()) };
        (gain > plan.least_gain && gain > error).then_some(gain)
    }
}

/// With so many standard errors of good luck.
fn merit<T>(runner: &Runner<T>, luck: f64) -> f64 {
    // A few rounds say less than what was known before them.
    let weight = 1.0 + 150.0 / runner.lead.rounds.max(1) as f64;
    runner.lead.value() + luck * runner.lead.error() + weight * runner.favour
}
