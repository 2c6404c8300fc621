//! What running the warrior adds to the editor.

use std::sync::atomic::AtomicBool;

use corelab_base::wording::{clipped, counted, listed, markdown_text, printable, with_commas};
use corelab_base::{Diagnostic, LintLevel, Order, Span};
use corelab_debug::{Launch, RoundChoice};
use corelab_ide::{Extent, InlayHint, InlayKind, Moment, Note, Study};
use corelab_redcode::Assembly;
use corelab_redcode::constants::constant_in;
use corelab_redcode::expand::symbols::Meaning;

use super::Analyzed;
use crate::expect::{self, Judged, Judgement};
use crate::lints::{broken_loop, dies_alone, expectations, missed_scan, self_hit};
use crate::matchup::Opening;
use crate::profile::{self, Line, Profile, Step};
use crate::steps::Ranking;

const SHOWN_SCANS: usize = 4;

impl Analyzed {
    pub(super) fn run_study(&self, extent: Extent, cancelled: &AtomicBool) -> Option<Study> {
        let (assembly, mut study) = (&self.assembly, Study::default());
        assembly.warrior().filter(|warrior| !warrior.code.is_empty())?;
        let judged = expect::judge(assembly, self.path(), &|_| true, expect::BRIEF, cancelled)?;
        study.diagnostics = expectations::check(assembly, &judged);
        // An editor says beside such a claim when it will be judged.
        if extent == Extent::Warnings {
            study.diagnostics.extend(expectations::unplayed_scores(&judged));
        }
        study.hints = judged.iter().filter_map(outcome).collect();
        study.moments = judged.iter().filter_map(claim_moment).collect();

        let is_on = |code| self.document.config.lint_level(code).map(|level| level != LintLevel::Off);
        let wants_profile = extent == Extent::Everything || is_on(self_hit::EXPLANATION.code) == Some(true);
        let profile = if wants_profile { Some(Profile::of(assembly, Profile::BRIEF, cancelled)?) } else { None };
        let scans =
            profile.as_ref().map_or_else(|| profile::scans(assembly, cancelled), |known| Some(known.scans.clone()))?;
        let missed = missed_scan::check(assembly, &scans);
        study.may_be_repaired =
            !missed.is_empty() || judged.iter().any(|judged| matches!(judged.outcome, Judgement::Failed(_)));
        for (warning, cell) in missed {
            mark(
                &mut study,
                warning,
                format!("Debug this scan, with a target in cell {}", with_commas(cell.into())),
                Opening::Scan(cell),
            );
        }
        let referee = self.referee.filter(|_| is_on(broken_loop::CODE) != Some(false));
        let broken = referee.and_then(|referee| broken_loop::check(assembly, referee, cancelled));
        let mut self_hits = profile.as_ref().map(|profile| self_hit::check(assembly, profile)).unwrap_or_default();
        self_hits.retain(|(hint, _)| broken.as_ref().is_none_or(|(warning, _)| warning.span != hint.span));
        for (diagnostic, cycle) in broken.into_iter().chain(self_hits) {
            let title = format!("Debug from here: the self-hit at cycle {}", with_commas(cycle.into()));
            mark(&mut study, diagnostic, title, Opening::Cycle(u64::from(cycle) - 1));
        }
        let Some(profile) = profile else { return Some(study) };
        study.moments.extend(later_death(assembly));
        study.notes = profile
            .lines
            .iter()
            .filter_map(|line| line_note(line, &profile, assembly))
            .chain(self.step_notes(&profile))
            .collect();
        study.pin = expect::pin(assembly, &profile);
        Some(study)
    }

    /// On the definition of each EQU that is a loop's step, or else the simplest fraction of it.
    fn step_notes(&self, profile: &Profile) -> Vec<Note> {
        let (assembly, size) = (&self.assembly, i64::from(self.assembly.core_size()));
        let mut scope = assembly.expansion.scratch();
        let equs =
            assembly.expansion.symbols.all().filter(|(_, definition)| matches!(definition.meaning, Meaning::Equ(_)));
        let values: Vec<_> = equs
            .take(if profile.steps.is_empty() { 0 } else { usize::MAX })
            .filter_map(|(_, equ)| Some((equ.span, constant_in(&mut scope, assembly.expansion.names.text(equ.name))?)))
            .collect();
        let notes = |step: &Step| {
            let times = |factor: i64| {
                let makes_it = move |value: i64| {
                    [step.step, -step.step].iter().any(|step| (value % size * factor - step) % size == 0)
                };
                values.iter().filter(move |(_, (value, _))| value.unsigned_abs() > 1 && makes_it(*value))
            };
            let simplest = (1..=4).find(|factor| times(*factor).next().is_some());
            let note = |(name, (_, text)): &(Span, (i64, Span))| Note {
                span: name.join(*text),
                markdown: markdown_text(&step.sentences()),
            };
            simplest.into_iter().flat_map(times).map(note).collect::<Vec<_>>()
        };
        profile.steps.iter().flat_map(notes).collect()
    }
}

fn mark(study: &mut Study, diagnostic: Diagnostic, title: String, opening: Opening) {
    study.moments.push(Moment { span: diagnostic.span, title, launch: opening.launch(), is_prominent: false });
    study.diagnostics.push(diagnostic);
}

/// A plain launch plays the first round, in which such a warrior lives.
fn later_death(assembly: &Assembly) -> Option<Moment> {
    let (solo, (ending, streak)) = dies_alone::early_death(assembly).and_then(|(solo, after)| Some((solo, after?)))?;
    Some(Moment {
        span: assembly.span_of(solo.run.death?.last_address_in_code? as usize)?,
        title: format!("Debug the round {}", ending.streak(streak)),
        launch: Launch {
            after: Some(ending.to_string()),
            round: Some(RoundChoice::Number(streak as u64 + 1)),
            ..Opening::Cycle(solo.cycles()).launch()
        },
        is_prominent: false,
    })
}

fn line_note(line: &Line, profile: &Profile, assembly: &Assembly) -> Option<Note> {
    let later = profile.after.iter().filter(|later| later.new_lines.contains(&line.line));
    let mut sentences = vec![match Vec::from_iter(later.map(|later| later.ending.streak(later.streak)))[..] {
        [] => format!("With no opponent, this line {}.", line.runs()),
        ref streaks => {
            format!("With no opponent, this line does not run in the first round. It runs {}.", listed(streaks))
        }
    }];
    let processes = |count| counted(with_commas(count), "process");
    sentences
        .extend((line.deaths > line.strays).then(|| format!("It kills {}.", processes(line.deaths - line.strays))));
    sentences.extend(
        (line.strays > 0).then(|| format!("It sends {} into empty core, to die there.", processes(line.strays))),
    );
    sentences.extend(line.self_hit.filter(|hit| hit.telling).map(|hit| format!("Self-hit: {}.", hit.clause("it"))));
    sentences.extend(profile.boot.filter(|boot| boot.line == line.line).map(|boot| boot.sentence()));
    if profile.death.as_ref().is_some_and(|death| death.place.line.or(death.place.written_by_line) == Some(line.line)) {
        sentences.push(format!("The warrior {}.", profile.fate()));
    }
    let mut paragraphs = vec![sentences.join(" ")];
    for step in profile.steps.iter().filter(|step| step.lines.contains(&line.line)) {
        let rank = Ranking::on(&assembly.hill().settings).sentences(step.step, step.kind.shot());
        paragraphs.extend([step.sentences(), rank]);
    }
    let mut scans: Vec<_> = profile.scans.iter().filter(|scan| scan.line == line.line).collect();
    scans.order_by_key(|scan| scan.attacked);
    if !scans.is_empty() {
        let (shown, misses) = (
            scans.iter().take(SHOWN_SCANS).map(|scan| format!(" A{}.", &scan.clause()[1..])),
            scans.iter().filter(|scan| !scan.attacked).count(),
        );
        let verdict = if misses == 0 { "none".to_owned() } else { misses.to_string() };
        paragraphs.push(format!(
            "It scans {} early on, and would miss a target in {verdict} of them.{}",
            counted(scans.len(), "cell"),
            shown.collect::<String>()
        ));
    }
    let code = Span::new(assembly.lines.span(line.line - 1).start, assembly.span_on(line.line)?.end);
    Some(Note {
        span: code,
        markdown: paragraphs.iter().map(|text| markdown_text(text)).collect::<Vec<_>>().join("\n\n"),
    })
}

/// Shown after a claim. An error is a failure.
pub fn outcome_hint(claim: Span, outcome: Result<&str, &str>) -> InlayHint {
    let label = match outcome {
        Ok("") => "passed".to_owned(),
        Ok(seen) => format!("passed: {seen}"),
        Err(instead) => format!("failed: {}", clipped(instead, 400)),
    };
    InlayHint::outcome(claim.end, outcome.is_ok(), &printable(&label))
}

fn outcome(Judged { span, outcome, .. }: &Judged) -> Option<InlayHint> {
    let undecided = |label: &str| InlayHint { offset: span.end, label: format!("  {label}"), kind: InlayKind::Outcome };
    Some(match outcome {
        Judgement::Passed(seen) => outcome_hint(*span, Ok(seen)),
        Judgement::Failed(failure) => outcome_hint(*span, Err(&failure.message)),
        Judgement::OutOfBudget => undecided("not judged here: `corelab test` has time for it"),
        Judgement::Score(_) => undecided("judged when the warrior is scored"),
        Judgement::Malformed(_) => return None,
    })
}

fn claim_moment(Judged { line, span, outcome, .. }: &Judged) -> Option<Moment> {
    let (title, is_prominent) = match outcome {
        Judgement::Failed(_) => ("Debug this claim where it fails", true),
        Judgement::Passed(_) | Judgement::OutOfBudget => ("Debug this claim", false),
        Judgement::Malformed(_) | Judgement::Score(_) => return None,
    };
    Some(Moment { span: *span, title: title.to_owned(), launch: Opening::Test(*line as u32).launch(), is_prominent })
}
