//! The course, as its clients show it.

use std::path::Path;

use corelab_analysis::matchup::{Opening, Replay};
use corelab_analysis::{Picture, picture};
use corelab_base::{Config, Files};
use corelab_course::{Block, Lesson, Outcome, State, blocks, lessons};
use corelab_debug::{Launch, RoundChoice, TaskChoice};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glossary::{ProsePiece, pieces};
use crate::{Context, Error, Mistake, Operation};

#[derive(Deserialize, TS)]
pub struct ListLessons {}

#[derive(Serialize, TS)]
pub struct Syllabus {
    pub lessons: Vec<ListedLesson>,
}

#[derive(Serialize, TS)]
pub struct ListedLesson {
    pub name: &'static str,
    pub title: &'static str,
    pub part: &'static str,
    pub solved: bool,
    /// Its par has been met too.
    pub star: bool,
}

impl Operation for ListLessons {
    type Reply = Syllabus;

    fn run(self, context: &Context<'_>) -> Result<Syllabus, Error> {
        let listed = |lesson: &Lesson| {
            let (Lesson { name, title, part, .. }, progress) = (lesson, lesson.progress(context.files()));
            ListedLesson { name, title, part, solved: progress.solved, star: progress.par }
        };
        Ok(Syllabus { lessons: lessons().iter().map(listed).collect() })
    }
}

/// Gives the file with which a lesson starts. The client writes it, unless it is there.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct StartLesson {
    /// With none, it is the first that is not solved, or else the last.
    pub name: Option<String>,
}

#[derive(Serialize, TS)]
pub struct LessonFile {
    pub file: String,
    pub text: String,
    /// The lines of that text which make a file the lesson's.
    pub header: String,
}

impl Operation for StartLesson {
    type Reply = LessonFile;

    fn run(self, context: &Context<'_>) -> Result<LessonFile, Error> {
        let lesson = match &self.name {
            Some(name) => Lesson::named(name).map_err(Error::Usage)?,
            None => next_lesson(context.files()),
        };
        Ok(LessonFile { file: lesson.file_name(), text: lesson.file_with(lesson.start), header: lesson.header() })
    }
}

/// The first that is not solved, or else the last.
pub fn next_lesson(files: &dyn Files) -> &'static Lesson {
    lessons().iter().find(|lesson| !lesson.progress(files).solved || lesson.next().is_none()).expect("one is last")
}

/// Gives null for a file that names no lesson.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ShowLesson {
    /// Reveal one more.
    pub hint: Option<bool>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonPage {
    pub name: &'static str,
    pub number: usize,
    pub title: &'static str,
    pub idea: Vec<LessonBlock>,
    pub task: Vec<LessonBlock>,
    pub goals: Vec<&'static str>,
    pub par: &'static str,
    /// Those that have been revealed.
    pub hints: Vec<Vec<LessonBlock>>,
    pub hints_left: usize,
    /// Once the lesson has been solved, or no hint is left.
    pub solution: Option<&'static str>,
    /// To show while all goals are met.
    pub afterwards: Vec<LessonBlock>,
    /// The debugger has been taught.
    pub has_debugger: bool,
    /// The name of the next lesson.
    pub next: Option<&'static str>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LessonBlock {
    /// Plain and bold stretches by turns.
    Paragraph(Vec<Vec<ProsePiece>>),
    Code(&'static str),
}

/// A term leads to its entry only where it is first used.
fn shown(prose: &'static str, linked: &mut Vec<&'static str>) -> Vec<LessonBlock> {
    let mut stretch = |text| {
        let mut pieces = pieces(text, &[]);
        for piece in &mut pieces {
            piece.term = piece.term.filter(|term| !linked.contains(term));
            linked.extend(piece.term);
        }
        pieces
    };
    let block = |block| match block {
        Block::Paragraph(text) => LessonBlock::Paragraph(text.split("**").map(&mut stretch).collect()),
        Block::Code(code) => LessonBlock::Code(code),
    };
    blocks(prose).into_iter().map(block).collect()
}

impl Operation for ShowLesson {
    type Reply = Option<LessonPage>;

    fn run(self, context: &Context<'_>) -> Result<Option<LessonPage>, Error> {
        let Some(lesson) = Lesson::of(&context.program()?.file.text) else { return Ok(None) };
        let progress = lesson.progress(context.files());
        let hints = match self.hint {
            Some(true) => {
                let (hints, kept) = lesson.take_hint(context.files());
                kept.map(|()| hints)?
            }
            _ => &lesson.hints[..progress.hints],
        };
        let (hints_left, mut linked) = (lesson.hints.len() - hints.len(), Vec::new());
        let mut shown = |prose| shown(prose, &mut linked);
        Ok(Some(LessonPage {
            name: lesson.name,
            number: lesson.number,
            title: lesson.title,
            idea: shown(lesson.idea),
            task: shown(lesson.task),
            goals: lesson.goals.iter().map(|goal| goal.title).collect(),
            par: lesson.par.title,
            hints: hints.iter().copied().map(&mut shown).collect(),
            hints_left,
            solution: (progress.solved || hints_left == 0).then_some(lesson.solution),
            afterwards: shown(lesson.afterwards),
            has_debugger: lesson.has_debugger(),
            next: lesson.next().map(|next| next.name),
        }))
    }
}

/// Checks the goals, and keeps the progress.
#[derive(Deserialize, TS)]
pub struct JudgeLesson {}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonVerdict {
    /// The first error in the warrior. Then no goal is checked.
    pub error: Option<Mistake>,
    /// Each goal's, and then that of the par.
    pub outcomes: Vec<GoalOutcome>,
    pub is_solved: bool,
    /// Why the progress could not be saved.
    pub unsaved: Option<String>,
    /// Once it is solved on a real hill: the text as an ordinary warrior.
    pub warrior: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoalOutcome {
    pub state: State,
    /// What happened instead, or the figure that was reached. It may be empty.
    pub message: String,
    /// The run that shows it.
    pub launch: Launch,
    /// The launch opens where the run goes wrong.
    pub has_moment: bool,
}

fn lesson_of(context: &Context<'_>) -> Result<&'static Lesson, Error> {
    let line = Lesson::line_in(&context.warrior()?.file.text);
    line.map_or(Err("this file has no `;lesson` line".to_owned()), |(_, lesson)| lesson).map_err(Error::Usage)
}

impl Operation for JudgeLesson {
    type Reply = LessonVerdict;

    fn run(self, context: &Context<'_>) -> Result<LessonVerdict, Error> {
        let (lesson, file) = (lesson_of(context)?, &context.warrior()?.file);
        let attempt = match lesson.judge(file, context.files(), &context.control) {
            Ok(attempt) => attempt,
            Err(error) => {
                return Ok(LessonVerdict { error: Some(Mistake::new(&error, &file.text)), ..Default::default() });
            }
        };
        let (is_solved, unsaved) = (attempt.is_solved(), lesson.record(&attempt, context.files()).err());
        let shown = |Outcome { state, message, replay, has_moment }| GoalOutcome {
            state,
            message,
            launch: replay.launch(),
            has_moment,
        };
        let outcomes = attempt.goals.into_iter().chain([attempt.par]).map(shown).collect();
        let warrior = (is_solved && lesson.is_full_size()).then(|| Lesson::without_its_line(&file.text));
        Ok(LessonVerdict { error: None, outcomes, is_solved, unsaved, warrior })
    }
}

/// The core in a goal's run, written as far as the lesson has taught the notation.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct DrawLesson {
    pub launch: Launch,
    /// With none, it is the one at which the launch opens.
    pub cycle: Option<u64>,
}

impl Operation for DrawLesson {
    type Reply = Picture;

    fn run(self, context: &Context<'_>) -> Result<Picture, Error> {
        let (lesson, config) = (lesson_of(context)?, Config::default());
        // The text is the one being typed, which may have no file yet.
        let sources = Some([(lesson.file_name(), context.warrior()?.file.text.clone())].into());
        let launch = Launch { sources, ..self.launch.of(lesson.file_name().as_ref()) };
        let host = launch.host_over(&context.host);
        let replay = Replay::from_launch(&launch, &config, &*host.files)?;
        Ok(lesson.plain_picture(picture(&replay, self.cycle, &config, &host)?))
    }
}

/// The launch of a lesson's goal. One that asks for no run of its own gets that of the first missed goal, from its start.
pub(crate) fn goal_launch(launch: &Launch, files: &dyn Files) -> Option<Launch> {
    let Launch { task, hill, test, scan, stop_at, opponents, .. } = launch;
    let opening = Opening::of(*stop_at, launch.stop_at_step, *scan, *test, launch.stop_at_cause == Some(true));
    let is_plain = hill.is_none() && opening == Opening::Start && launch.round != Some(RoundChoice::Lost);
    if task.is_none() && (!is_plain || opponents.iter().flatten().next().is_some()) {
        return None;
    }
    Lesson::of(&files.read_regular(&launch.program_path(files).ok()?).ok()?.text)?;
    let stop_at = if task.is_some() { *stop_at } else { Some(0) };
    Some(Launch { task: task.or(Some(TaskChoice::Failing)), stop_at, ..launch.clone() })
}

/// Its warrior is for a small core, where its goals take the place of a score.
pub fn is_practice(text: &str) -> bool {
    Lesson::of(text).is_some_and(|lesson| !lesson.is_full_size())
}

/// `None` if the file is no lesson. `goal` counts from 1, and with none it is the first that is missed.
/// It opens where the goal fails, unless a cycle is given to `stop_at`.
pub fn goal_replay(
    path: &Path,
    goal: Option<usize>,
    stop_at: Option<u64>,
    files: &dyn Files,
) -> Result<Option<Replay>, String> {
    let file = files.read_regular(path)?;
    let Some(lesson) = Lesson::of(&file.text) else { return Ok(None) };
    let replay = lesson.replay(goal, &file, files)?;
    Ok(Some(Replay { opening: stop_at.map_or(replay.opening, Opening::Cycle), ..replay }))
}
