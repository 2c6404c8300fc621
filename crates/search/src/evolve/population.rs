//! The warriors that breed, and who must go when another comes.

use std::sync::{Arc, OnceLock};

use corelab_arena::Random;
use corelab_base::Order;
use corelab_mars::{Instruction, Warrior};

use super::behaviour::Behaviour;
use super::genome::Genome;
use super::schedule::Results;

/// A warrior that the hill allows.
#[derive(Clone)]
pub(super) struct Candidate {
    pub genome: Genome,
    pub warrior: Warrior,
    pub behaviour: Behaviour,
    /// Its merit on the last schedule that it played, and how many matches that rests on.
    pub record: Option<(f64, usize)>,
}

impl Candidate {
    /// A change to one number can move a behaviour over a mark, so some lines must differ in more than their numbers.
    pub fn is_unlike(&self, other: &Self) -> bool {
        let shape = |line: &Instruction| (line.opcode, line.modifier, line.a.mode, line.b.mode);
        let is_new = |line: &&Instruction| other.warrior.code.iter().all(|old| shape(old) != shape(line));
        let lines = &self.warrior.code;
        self.behaviour != other.behaviour && lines.iter().filter(is_new).count() >= lines.len().div_ceil(3).min(2)
    }
}

pub(super) struct Member {
    pub candidate: Candidate,
    /// On the schedule of its generation.
    pub results: Results,
    pub score: f64,
    /// What warriors like it make of each match, and the score of that. It is worked out when its first child needs it.
    pub usual: OnceLock<(Results, f64)>,
    /// The points of that score that are probably luck. They may be below zero.
    pub luck: f64,
    /// The rest, less a little for each line.
    pub merit: f64,
}

pub(super) struct Population {
    /// The best first.
    pub members: Vec<Arc<Member>>,
    pub room: usize,
    /// Nobody enters who is further behind the best.
    pub spread: f64,
}

impl Population {
    /// A family has one place for each behaviour, and no family or behaviour has more than a fifth of all places.
    fn displaced_by(&self, Candidate { genome, behaviour, .. }: &Candidate) -> Option<usize> {
        let places = || 0..self.members.len();
        let alike = Vec::from_iter(places().filter(|at| self.members[*at].candidate.behaviour == *behaviour));
        let kin = Vec::from_iter(places().filter(|at| self.members[*at].candidate.genome.family == genome.family));
        let if_full = |group: &[usize]| group.last().copied().filter(|_| group.len() >= self.room / 5);
        let relative = alike.iter().copied().find(|at| kin.contains(at));
        let crowded = if_full(&alike).into_iter().chain(if_full(&kin)).min();
        relative.or(crowded).or_else(|| places().last().filter(|_| self.members.len() >= self.room))
    }

    /// The merit that it must beat to enter.
    pub fn bar_for(&self, candidate: &Candidate) -> f64 {
        let floor = self.members.first().map_or(f64::MIN, |best| best.merit - self.spread);
        self.displaced_by(candidate).map_or(floor, |at| floor.max(self.members[at].merit))
    }

    /// It enters if it is good enough.
    pub fn offer(&mut self, member: Member) {
        if member.merit > self.bar_for(&member.candidate) {
            self.displaced_by(&member.candidate).map(|at| self.members.remove(at));
            self.members.push(member.into());
            self.members.order_by(|one, other| other.merit.total_cmp(&one.merit));
        }
    }

    /// The mean results of the few that score most like this member, which are mostly of its kind.
    pub fn usual_results(&self, member: &Member) -> Results {
        let mut alike = Vec::from_iter(self.members.iter().map(|other| {
            let gap = member.results.iter().zip(&other.results).take(200).map(|(one, other)| (one - other).powi(2));
            (gap.sum::<f32>(), other)
        }));
        alike.order_by(|one, other| one.0.total_cmp(&other.0));
        let alike = &alike[..alike.len().min(6)];
        let mean = |index: usize| alike.iter().map(|(_, other)| other.results[index]).sum::<f32>() / alike.len() as f32;
        (0..member.results.len()).map(mean).collect()
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        self.members.iter().map(|member| member.candidate.clone()).collect()
    }

    /// The better are drawn more often.
    pub fn draw(&self, random: &mut Random) -> Option<Arc<Member>> {
        let lot = (random.below(1 << 20) as f64 / f64::from(1 << 20)).powf(2.5);
        self.members.get((lot * self.members.len() as f64) as usize).cloned()
    }
}
