mod drawing;

use std::io::Write;
use std::path::Path;

use corelab_api::course::{DrawLesson, JudgeLesson, LessonVerdict, ListLessons, next_lesson};
use corelab_api::{Context, Operation, Program};
use corelab_base::Files;
use corelab_course::{Lesson, State};

use crate::failure::{CommandResult, Failure};
use crate::host::{self, Disk};
use crate::input::LanguageFlag;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The lesson to start or read again, by name or number. It writes NAME.red here, unless that file exists
    name: Option<String>,
    /// Show one more hint
    #[arg(long, requires = "name", group = "view")]
    hint: bool,
    /// Show our solution
    #[arg(long, requires = "name", group = "view")]
    solution: bool,
    /// Draw the core at this cycle of your warrior's run
    #[arg(long, value_name = "N", requires = "name", group = "view")]
    cycle: Option<u64>,
    /// Print the list of lessons as JSON
    #[arg(long, group = "view")]
    json: bool,
}

pub fn run(args: Args) -> CommandResult {
    let Some(name) = &args.name else { return list(args.json) };
    let lesson = Lesson::named(name.trim_end_matches(".red")).map_err(Failure::usage)?;
    if args.hint {
        let (hints, kept) = lesson.take_hint(&Disk);
        output::line(drawing::hints(lesson, hints))?;
        return kept.map_err(Failure::input);
    }
    if args.solution {
        return output::line(format_args!("{}\n\n{}", lesson.solution, drawing::prose(lesson.afterwards)));
    }
    if !args.json && args.cycle.is_none() {
        output::line(drawing::lesson(lesson) + "\n")?;
    }
    let (file, is_new) = (lesson.file_name(), start(lesson)?);
    if args.json {
        return list(true);
    }
    let program = LanguageFlag::default().open(Path::new(&file), &Default::default())?;
    if Lesson::of(&program.file.text).is_none_or(|other| other.name != lesson.name) {
        return output::line(format_args!(
            "{file} is here already, and was left as it is. It has no line `;lesson {}`, so its goals are not checked.\n\
             Add that line, or start the lesson in another folder.",
            lesson.name
        ));
    }
    let verdict = JudgeLesson {}.run(&context(&program))?;
    match verdict.error.as_ref().map(|error| format!("{file} has a mistake on line {}: {}", error.line, error.message))
    {
        Some(mistake) if args.cycle.is_some() => return Err(Failure::input(mistake)),
        Some(mistake) => output::line(mistake)?,
        None => output::line(picture(&program, &verdict, Some(args.cycle.unwrap_or(0)))?)?,
    }
    if args.cycle.is_some() {
        return Ok(());
    }
    let state = if is_new { format!("Wrote {file}.") } else { format!("{file} is as you left it.") };
    output::line(format_args!("\n{state} Edit it, and then:\n{}", drawing::commands(lesson)))
}

/// Whether the file had to be written.
fn start(lesson: &Lesson) -> CommandResult<bool> {
    let (file, text) = (lesson.file_name(), lesson.file_with(lesson.start));
    match std::fs::File::create_new(&file).and_then(|mut new| new.write_all(text.as_bytes())) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Failure::input(format_args!("cannot write {file}: {error}"))),
    }
}

fn context(program: &Program) -> Context<'_> {
    Context::new(host::this_machine()).about(program)
}

fn list(as_json: bool) -> CommandResult {
    let syllabus = ListLessons {}.run(&Context::new(host::this_machine()))?;
    if as_json {
        return output::json(&syllabus);
    }
    output::line(drawing::syllabus(&syllabus))?;
    output::line(format_args!("\nNext: corelab learn {}", next_lesson(&Disk).name))
}

/// Of the first goal that is missed, or else the first.
fn picture(program: &Program, verdict: &LessonVerdict, cycle: Option<u64>) -> CommandResult<String> {
    let missed = verdict.outcomes.iter().find(|outcome| !verdict.is_solved && outcome.state == State::Missed);
    let launch = missed.unwrap_or(&verdict.outcomes[0]).launch.clone();
    Ok(drawing::picture(&DrawLesson { launch, cycle }.run(&context(program))?))
}

/// What `corelab test` prints for a lesson's file, if that can be run.
pub fn report(program: &Program) -> CommandResult<Option<String>> {
    let Some(lesson) = Lesson::of(&program.file.text) else { return Ok(None) };
    let verdict = JudgeLesson {}.run(&context(program))?;
    if verdict.error.is_some() {
        return Ok(None);
    }
    let mut parts = vec![drawing::goals(lesson, &verdict)];
    if verdict.is_solved {
        parts.extend([format!("Solved!\n\n{}", drawing::prose(lesson.afterwards)), drawing::onwards(lesson)]);
    } else {
        parts.push(picture(program, &verdict, None)?);
        let file = super::watch::shell_word(&Disk.shown(&program.file.path).to_string_lossy());
        parts.extend(
            lesson.has_debugger().then(|| format!("To debug it: corelab debug {file} --task failing --stop-at 0")),
        );
    }
    parts.extend(verdict.unsaved.map(|problem| format!("Warning: {problem}")));
    Ok(Some(parts.join("\n\n") + "\n\n"))
}
