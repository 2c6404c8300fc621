//! Redcode as a [`Language`] that knows the course. In a file with a `;lesson` line, the lesson's goals are the tests.

use std::sync::atomic::AtomicBool;

use corelab_analysis::Redcode;
use corelab_arena::referee::REFEREE;
use corelab_base::{Config, Diagnostic, Document, Edit, Files, Fix, JobControl, Severity, SourceFile, Span};
use corelab_debug::{Launch, TaskChoice};
use corelab_ide::*;
use corelab_redcode::Options;

use crate::{Attempt, Lesson, State, lessons};

const GOAL_NOT_MET: &str = "goal-not-met";
const SOLVED: &str = "lesson-solved";
const UNKNOWN_LESSON: &str = "unknown-lesson";

/// These would give the answer away, or use words that have not been taught.
const HUSHED: [&str; 8] = [
    "unused-name",
    "dies-alone",
    "starts-on-dat",
    "self-hit",
    "broken-loop",
    "missed-scan",
    "imp-step",
    "count-as-address",
];

pub struct Course {
    options: Options,
    redcode: Redcode,
}

impl Course {
    pub fn new(options: Options) -> Self {
        Self { redcode: Redcode::new(options.clone()).with_referee(REFEREE), options }
    }
}

impl Language for Course {
    fn id(&self) -> &'static str {
        self.redcode.id()
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.redcode.extensions()
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        let Some((line, lesson)) = Lesson::line_in(&document.text) else { return self.redcode.analyze(document) };
        let mut options = self.options.clone();
        options.hill = lesson.as_ref().map(|lesson| lesson.hill).ok().or(options.hill);
        Box::new(Answer { code: Self::new(options).redcode.analyze(document), line, lesson })
    }

    fn topics(&self) -> Vec<Topic> {
        let warning =
            |code, summary, details| Topic::new(code, TopicKind::Diagnostic(Severity::Warning), summary, details);
        let mut topics = self.redcode.topics();
        topics.push(warning(
            GOAL_NOT_MET,
            "the warrior does not yet meet a goal of its lesson",
            "Hover over the `;lesson` line to read the lesson. The actions there give a hint, or debug the goal.",
        ));
        topics.push(Topic::new(
            SOLVED,
            TopicKind::Diagnostic(Severity::Hint),
            "the warrior meets every goal of its lesson",
            "Hover over the `;lesson` line to read what follows from it.",
        ));
        topics.push(warning(
            UNKNOWN_LESSON,
            "the course has no lesson of this name",
            "So no goal is checked. `corelab learn` lists the lessons.",
        ));
        topics
    }

    fn completion_triggers(&self) -> &'static [char] {
        self.redcode.completion_triggers()
    }

    fn config_keys(&self) -> &'static [&'static str] {
        self.redcode.config_keys()
    }

    fn check_config(&self, config: &Config, files: &dyn Files) -> Vec<Diagnostic> {
        self.redcode.check_config(config, files)
    }
}

/// A file that names a lesson.
struct Answer {
    code: Box<dyn Analysis>,
    line: Span,
    lesson: Result<&'static Lesson, String>,
}

impl Answer {
    fn lesson(&self) -> Result<&'static Lesson, String> {
        self.lesson.clone()
    }

    /// The progress is kept, or else the text says why not.
    fn attempt(&self, control: &JobControl<'_>) -> Result<(&'static Lesson, Attempt, Option<String>), Box<Diagnostic>> {
        let lesson = self.lesson().map_err(|problem| Diagnostic::error(UNKNOWN_LESSON, self.line, problem))?;
        let Document { path, text, files, .. } = self.document();
        let attempt = lesson.judge(&SourceFile::new(path.clone().unwrap_or_default(), &**text), &**files, control)?;
        let unsaved = lesson.record(&attempt, &**files).err();
        Ok((lesson, attempt, unsaved))
    }

    fn page(&self, lesson: &Lesson) -> String {
        let progress = lesson.progress(&*self.document().files);
        let mut parts = vec![format!("**Lesson {} of {}: {}**", lesson.number, lessons().len(), lesson.title)];
        parts.extend([lesson.idea.to_owned(), format!("**Task.** {}", lesson.task)]);
        parts.push((1..).zip(&lesson.goals).map(|(number, goal)| format!("{number}. {}\n", goal.title)).collect());
        parts.push(format!("**For a star.** {}.", lesson.par.title));
        parts.extend(
            (1..).zip(&lesson.hints[..progress.hints]).map(|(number, hint)| format!("**Hint {number}.** {hint}")),
        );
        parts.extend(progress.solved.then(|| format!("**Afterwards.** {}", lesson.afterwards)));
        parts.join("\n\n")
    }
}

fn standing(lesson: &Lesson, attempt: &Attempt, unsaved: Option<String>) -> String {
    let met = attempt.goals.iter().filter(|goal| goal.is_met()).count();
    let standing = match (attempt.is_solved(), attempt.par.is_met()) {
        (false, _) => format!("goals met: {met} of {}", lesson.goals.len()),
        (true, false) => format!("solved. For a star: {}", lesson.par.title),
        (true, true) => "solved, with a star".to_owned(),
    };
    unsaved.into_iter().fold(standing, |standing, problem| format!("{standing}; but {problem}"))
}

fn goal_launch(number: usize) -> Launch {
    Launch { task: Some(TaskChoice::Number(number)), ..Launch::default() }
}

/// What a lesson leaves as it is in any warrior.
macro_rules! as_in_any_warrior {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result {
            self.code.$name($($argument),*)
        })*
    };
}

impl Analysis for Answer {
    as_in_any_warrior! {
        fn document() -> &Document;
        fn waivers() -> Vec<Waiver>;
        fn target() -> Option<String>;
        fn terms_in(markdown: &str) -> Vec<TermUse>;
        fn completions(offset: usize) -> Vec<Completion>;
        fn triggered_completions(offset: usize, trigger: char) -> Vec<Completion>;
        fn signature(offset: usize) -> Option<Signature>;
        fn occurrences(offset: usize) -> Vec<Occurrence>;
        fn rename_target(offset: usize) -> Result<Span, String>;
        fn rename(offset: usize, new_name: &str) -> Result<Vec<Edit>, String>;
        fn symbols() -> Vec<Symbol>;
        fn folds() -> Vec<Fold>;
        fn selections(offset: usize) -> Vec<Span>;
        fn semantic_tokens() -> Vec<SemanticToken>;
        fn actions(span: Span) -> Vec<Fix>;
        fn format() -> Result<Vec<Edit>, String>;
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = self.code.diagnostics();
        found.retain(|found| !HUSHED.contains(&found.code));
        found.extend(self.lesson().err().map(|problem| Diagnostic::warning(UNKNOWN_LESSON, self.line, problem)));
        found
    }

    fn waive(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        self.code.waive(diagnostic).filter(|_| diagnostic.span != self.line)
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        let mut hints = self.code.inlay_hints();
        let is_early = self.lesson.as_ref().is_ok_and(|lesson| !lesson.has_taught("modifier"));
        hints.retain(|hint| !is_early || hint.kind != InlayKind::Modifier);
        hints
    }

    fn study(&self, extent: Extent, cancelled: &AtomicBool) -> Option<Study> {
        let Study { mut diagnostics, notes, mut hints, mut moments, .. } = self.code.study(extent, cancelled)?;
        diagnostics.retain(|found| !HUSHED.contains(&found.code));
        moments.retain(|moment| moment.launch.test.is_some());
        if let Ok((lesson, attempt, unsaved)) = self.attempt(&JobControl { cancelled, progress: &|_, _| () }) {
            let standing = standing(lesson, &attempt, unsaved);
            hints.push(InlayHint::outcome(self.line.end, attempt.is_solved(), &standing));
            // Some editors show no inlay hints.
            let onwards =
                lesson.next().map(|next| format!(". Next: `corelab learn {}`", next.name)).unwrap_or_default();
            diagnostics.extend(attempt.is_solved().then(|| Diagnostic::hint(SOLVED, self.line, standing + &onwards)));
            let goals = (1..).zip(lesson.goals.iter().zip(&attempt.goals));
            for (number, (goal, outcome)) in goals.filter(|(_, (_, outcome))| outcome.state == State::Missed) {
                let message = format!("goal {number} is not met yet: {}", goal.title);
                diagnostics.push(Diagnostic::warning(GOAL_NOT_MET, self.line, message).with_help(&outcome.message));
                let (title, launch) = (format!("Debug goal {number} where it fails"), goal_launch(number));
                moments.push(Moment { span: self.line, title, launch, is_prominent: lesson.has_debugger() });
            }
        }
        Some(Study { diagnostics, notes, hints, moments, ..Study::default() })
    }

    fn hover(&self, offset: usize) -> Option<Hover> {
        match self.lesson {
            Ok(lesson) if self.line.touches(offset) => Some(Hover { span: self.line, markdown: self.page(lesson) }),
            _ => self.code.hover(offset),
        }
    }

    fn lenses(&self) -> Vec<Lens> {
        let mut lenses = self.code.lenses();
        lenses.extend(lenses.first().map(|first| Lens { action: LensAction::Hint, ..first.clone() }));
        lenses
    }

    fn run(&self, _task: Option<usize>) -> Result<RunReport, String> {
        let (lesson, attempt, unsaved) = self.attempt(&JobControl::unattended()).map_err(|error| error.in_full())?;
        let summary = match attempt.first_missed() {
            Some((index, outcome)) => format!("Goal {} is not met yet: {}.", index + 1, outcome.message),
            None => format!("The lesson is {}.", standing(lesson, &attempt, unsaved)),
        };
        Ok(RunReport { succeeded: attempt.is_solved(), summary })
    }

    fn hint(&self) -> Result<RunReport, String> {
        let lesson = self.lesson()?;
        let (shown, kept) = lesson.take_hint(&*self.document().files);
        kept?;
        let hint = shown.last().map_or_else(String::new, |hint| hint.split_whitespace().collect::<Vec<_>>().join(" "));
        Ok(RunReport {
            succeeded: true,
            summary: format!(
                "Hint {} of {} (also in the `;lesson` line's hover): {hint}",
                shown.len(),
                lesson.hints.len()
            ),
        })
    }

    fn tests(&self) -> Vec<Test> {
        let test = |(number, title): (usize, &str)| Test {
            name: format!("Goal {number}"),
            description: title.to_owned(),
            span: self.line,
            task: Some(number),
            launch: Some(goal_launch(number)),
        };
        // A misspelt name fails as a test, so that it cannot pass for a solved lesson.
        let titles = match self.lesson {
            Ok(lesson) => lesson.goals.iter().map(|goal| goal.title).collect(),
            Err(_) => vec!["The file names a lesson"],
        };
        (1..).zip(titles).map(test).collect()
    }

    fn run_tests(&self, chosen: &[usize], control: &JobControl<'_>) -> Result<Vec<Verdict>, Box<Diagnostic>> {
        let (lesson, attempt, _) = self.attempt(control)?;
        let verdict = |index: &usize| {
            let (title, outcome) = (lesson.goals[*index].title, &attempt.goals[*index]);
            let cycle = outcome.replay.launch().stop_at.filter(|_| outcome.has_moment);
            let summary =
                if outcome.message.is_empty() { title.to_owned() } else { format!("{title}: {}", outcome.message) };
            Verdict { passed: outcome.is_met(), summary, cycle, ..Verdict::default() }
        };
        Ok(chosen.iter().map(verdict).collect())
    }
}
