//! Each claim as a test.

use std::collections::BTreeMap;

use corelab_base::wording::{clipped, printable};
use corelab_base::{Diagnostic, JobControl, Span};
use corelab_ide::{Study, Test, Verdict};
use corelab_mars::Opcode;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::claim::{Claim, Form};

use super::Analyzed;
use super::study::outcome_hint;
use crate::expect::{self, Bound, Judge, Judged, Judgement, Scored};
use crate::lints::expectations;
use crate::matchup::Opening;

impl Analyzed {
    pub(super) fn list_tests(&self) -> Vec<Test> {
        let text = &self.assembly.text;
        let test = |(line, claim): (usize, &Claim)| {
            let mut launch = Some(Opening::Test(line as u32).launch());
            if let (Ok(Form::Scores { against, .. }), Some(referee)) = (claim.form, self.referee) {
                (referee.consult)(&self.document, &self.options, against.map(|path| path.of(text)));
                launch = None;
            }
            let name = printable(&clipped(claim.span.of(text), 100));
            Test { name, description: String::new(), span: claim.span, task: None, launch }
        };
        self.assembly.claims().map(test).collect()
    }

    pub(super) fn judge_tests(
        &self,
        chosen: &[usize],
        control: &JobControl<'_>,
    ) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        let assembly = &self.assembly;
        if let Some(error) = assembly.errors().first() {
            return Err(error.clone().into());
        }
        let lines: Vec<_> = assembly.claims().map(|(line, _)| line).collect();
        let is_chosen = |line| chosen.iter().any(|index| lines[*index] == line);
        let judged = expect::judge(assembly, self.path(), &is_chosen, expect::IN_FULL, control.cancelled);
        let judged = judged
            .ok_or_else(|| Diagnostic::error("limit", Span::at(0), "the claims could not be run to their end"))?;
        let mut judge = Judge::new(|against| {
            let referee = self.referee.ok_or("scores cannot be played here")?;
            (referee.score)(&self.document, &self.options, against, control)
        });
        Ok(judged.into_iter().map(|judged| self.verdict(judged, |bound| judge.verdict(bound))).collect())
    }

    fn verdict(
        &self,
        Judged { outcome, executed, .. }: Judged,
        play: impl FnOnce(&Bound) -> Result<String, String>,
    ) -> Verdict {
        let mut verdict = Verdict { coverage: coverage(&self.assembly, &executed), ..Verdict::default() };
        let said = match outcome {
            Judgement::Passed(seen) => Ok(seen),
            Judgement::Failed(failure) => {
                (verdict.cycle, verdict.blamed) =
                    (failure.cycle, failure.blamed.and_then(|index| self.assembly.span_of(index)));
                Err(failure.message)
            }
            Judgement::Malformed(mistake) => {
                Err(mistake.help.iter().fold(mistake.message, |message, help| format!("{message}; {help}")))
            }
            Judgement::OutOfBudget => Err("it ran out of budget".to_owned()),
            Judgement::Score(bound) => play(&bound),
        };
        verdict.passed = said.is_ok();
        let (Ok(summary) | Err(summary)) = said;
        Verdict { summary: if summary.is_empty() { "it holds".to_owned() } else { printable(&summary) }, ..verdict }
    }
}

/// A DAT is data, and is not there to be run.
fn coverage(assembly: &Assembly, executed: &[u64]) -> Vec<(usize, u64)> {
    let mut lines = BTreeMap::new();
    for (index, (count, instruction)) in executed.iter().zip(&assembly.image.warrior.code).enumerate() {
        if let Some(line) = assembly.line_of(index).filter(|_| instruction.opcode != Opcode::Dat) {
            *lines.entry(line).or_default() += count;
        }
    }
    lines.into_iter().collect()
}

/// The outcomes of the claims about a score. `score` takes what they are against.
pub fn judge_scores(assembly: &Assembly, score: impl FnMut(Option<&str>) -> Result<Scored, String>) -> Study {
    let (mut study, mut judge) = (Study::default(), Judge::new(score));
    for (_, span, bound) in expect::bounds(assembly) {
        let said = judge.verdict(&bound);
        study.hints.push(outcome_hint(span, said.as_deref().map_err(String::as_str)));
        study.diagnostics.extend(said.err().map(|instead| expectations::failed(span, &instead)));
    }
    study
}
