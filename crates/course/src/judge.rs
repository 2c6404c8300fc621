//! Whether a warrior meets a lesson's goals. Their claims come from the course, so no edit of the file can change them.

use std::sync::atomic::Ordering;

use corelab_analysis::expect::{self, Bound, Judge, Judgement, Scored};
use corelab_analysis::matchup::{Opening, Replay, Rounds, Rules, Stage};
use corelab_arena::referee::spar;
use corelab_base::wording::{counted, printable};
use corelab_base::{Config, Diagnostic, Files, JobControl, SourceFile, Span};
use corelab_debug::Assignment;
use corelab_redcode::{Assembly, assemble};
use serde::Serialize;
use ts_rs::TS;

use crate::notation::{failure_in_words, in_words};
use crate::{Goal, Lesson};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "GoalState")]
pub enum State {
    Met,
    Missed,
    /// It is judged once the goals before it are met.
    Waiting,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub state: State,
    /// What happened instead, or the figure that was reached. It may be empty.
    pub message: String,
    /// The run that shows it, which opens where a goal is missed.
    pub replay: Replay,
    /// That run has a moment at which it goes wrong.
    pub has_moment: bool,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub goals: Vec<Outcome>,
    pub par: Outcome,
}

impl Outcome {
    pub fn is_met(&self) -> bool {
        self.state == State::Met
    }
}

impl Attempt {
    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(Outcome::is_met)
    }

    /// With its index.
    pub fn first_missed(&self) -> Option<(usize, &Outcome)> {
        self.goals.iter().enumerate().find(|(_, outcome)| !outcome.is_met())
    }
}

impl Lesson {
    /// On the lesson's own hill, whatever the file or a `corelab.toml` says. It fails with the warrior's first error.
    pub fn judge(
        &self,
        file: &SourceFile,
        files: &dyn Files,
        control: &JobControl<'_>,
    ) -> Result<Attempt, Box<Diagnostic>> {
        let rules = Rules { hill: Some(self.hill), rounds: Rounds::Configured, ..Rules::default() };
        let stage =
            Stage::set(&rules, &Config::default(), file.clone(), 1).map_err(|faulty| faulty.errors[0].clone())?;
        let examiner = Examiner { lesson: self, stage, files, control };
        let mut goals = Vec::new();
        for goal in &self.goals {
            let is_slow = goal.claims.iter().any(|claim| claim.starts_with("scores") && !claim.contains("against"));
            let outcome = examiner.goal_if(!is_slow || goals.iter().all(Outcome::is_met), goal);
            goals.push(outcome);
        }
        let par = examiner.goal_if(goals.iter().all(Outcome::is_met), &self.par);
        if control.cancelled.load(Ordering::Relaxed) {
            return Err(Diagnostic::error("limit", Span::at(0), "the goals could not be checked to their end").into());
        }
        Ok(Attempt { goals, par })
    }

    /// The run of a goal, counted from 1 with the par last, or else of the first that is missed.
    pub fn replay(&self, goal: Option<usize>, file: &SourceFile, files: &dyn Files) -> Result<Replay, String> {
        let attempt = self.judge(file, files, &JobControl::unattended()).map_err(|error| error.in_full())?;
        let number = goal.unwrap_or_else(|| attempt.first_missed().map_or(1, |(index, _)| index + 1));
        let outcome = number.checked_sub(1).and_then(|index| attempt.goals.iter().chain([&attempt.par]).nth(index));
        let missing = || format!("there is no goal {number}; this lesson has {}", counted(self.goals.len(), "goal"));
        Ok(outcome.ok_or_else(missing)?.replay.clone())
    }
}

struct Examiner<'a> {
    lesson: &'a Lesson,
    stage: Stage,
    files: &'a dyn Files,
    control: &'a JobControl<'a>,
}

impl Examiner<'_> {
    fn outcome(&self, state: State, message: &str) -> Outcome {
        let message = printable(&self.lesson.plainly(message));
        Outcome { state, message, replay: self.stage.solo(Opening::Start), has_moment: false }
    }

    /// It is told by its first claim that fails, or else by its first.
    fn goal_if(&self, is_due: bool, goal: &Goal) -> Outcome {
        if !is_due {
            return self.outcome(State::Waiting, "this is checked once the goals before it are met");
        }
        if self.stage.first.warrior.code.is_empty() {
            return self.outcome(State::Missed, "the file has no instructions");
        }
        let mut first = None;
        for claim in &goal.claims {
            let outcome = self.claim(claim);
            if !outcome.is_met() {
                return outcome;
            }
            match &mut first {
                Some(Outcome { message, .. }) if !message.is_empty() && !outcome.message.is_empty() => {
                    *message += &format!("; {}", outcome.message);
                }
                Some(_) => {}
                None => first = Some(outcome),
            }
        }
        first.expect("every goal has a claim")
    }

    fn claim(&self, claim: &str) -> Outcome {
        if let Some(limit) = claim.strip_prefix("length <= ") {
            let length = self.stage.first.warrior.code.len();
            let state = if limit.parse().is_ok_and(|limit| length <= limit) { State::Met } else { State::Missed };
            return self.outcome(state, &format!("it has {}", counted(length, "instruction")));
        }
        let (claim, own_words) = claim.split_once(" ; ").map_or((claim, None), |(claim, words)| (claim, Some(words)));
        let (assembly, line) = self.assembly_with(claim);
        let path = self.lesson.file_name();
        let judged =
            expect::judge(&assembly, path.as_ref(), &|other| other == line, expect::IN_FULL, self.control.cancelled);
        let mut outcome = match judged.and_then(|mut judged| judged.pop()).map(|judged| judged.outcome) {
            Some(Judgement::Passed(_)) => self.outcome(State::Met, ""),
            Some(Judgement::Failed(failure)) => {
                let replay = self.stage.solo(Opening::Cycle(failure.moment));
                let message = failure_in_words(&failure.message, own_words);
                Outcome { replay, has_moment: true, ..self.outcome(State::Missed, &message) }
            }
            Some(Judgement::Score(bound)) => return self.fight(&bound),
            Some(Judgement::Malformed(mistake)) => {
                let message = format!("this goal needs the names that the lesson began with: {}", mistake.message);
                return self.outcome(State::Missed, &message);
            }
            Some(Judgement::OutOfBudget) | None => {
                return self.outcome(State::Missed, "this goal cannot be checked; has each FOR its ROF?");
            }
        };
        let givens = assembly.claims().filter(|(other, _)| *other == line).flat_map(|(_, claim)| &claim.givens);
        let givens = Vec::from_iter(givens.map(|given| given.map(|span| span.of(&assembly.text).to_owned())));
        if !outcome.is_met() && !givens.is_empty() && own_words != Some(&outcome.message) {
            let set = Vec::from_iter(
                givens.iter().map(|[target, value]| format!("{} set to {}", in_words(target), in_words(value))),
            );
            outcome.message = format!("tried with {}: {}", set.join(" and "), outcome.message);
        }
        let assignment = |[target, value]: [String; 2]| Assignment { step: 0, thread: 0, target, value };
        outcome.replay.assignments = givens.into_iter().map(assignment).collect();
        outcome
    }

    /// The claim goes below the code, so that no line moves. Its line counts from 1.
    fn assembly_with(&self, claim: &str) -> (Assembly, usize) {
        let Assembly { text, outline, options, .. } = &self.stage.first.assembly;
        let end = outline.lines.get(outline.code.end).map_or(text.len(), |line| line.span.start);
        let code = text[..end].trim_end_matches(['\0', '\x1a']);
        let line_end = if outline.has_cr_line_ends { "\r" } else { "\n" };
        let assembly = assemble(&format!("{code}{line_end}{line_end};expect {claim}"), options);
        let line = assembly.lines.line_of(assembly.text.len()) + 1;
        (assembly, line)
    }

    fn fight(&self, bound: &Bound) -> Outcome {
        let is_enough = |scored: &Scored| Judge::new(|_| Ok(scored.clone())).verdict(bound).is_ok();
        let (scored, replay) = match spar(self.stage.clone(), bound.against(), &is_enough, self.files, self.control) {
            Ok(played) => played,
            Err(problem) => return self.outcome(State::Missed, &problem),
        };
        // Rounded down, so that a miss cannot look like the figure that was asked for.
        let score = scored.score.floor();
        let figures = match &scored.wins[..] {
            [(name, wins)] => {
                // A win is worth 3 points and a tie 1. What the rounding leaves over goes to the larger of the other two.
                let (won, ties) = (wins.floor(), (scored.score - 3.0 * wins).abs());
                let losses = (100.0 - wins - ties).abs();
                let tied = if ties < losses { ties.round() } else { 100.0 - won - losses.round() };
                let rounds = format!("{won}% won, {tied}% tied, {}% lost", 100.0 - won - tied);
                match self.lesson.has_taught("score") {
                    true => format!("score {score} against {name}: {rounds}"),
                    false => format!("against {name}: {rounds}"),
                }
            }
            all => format!("score {score} against all {}", all.len()),
        };
        let is_met = is_enough(&scored);
        let state = if is_met { State::Met } else { State::Missed };
        Outcome { replay, has_moment: !is_met, ..self.outcome(state, &figures) }
    }
}
