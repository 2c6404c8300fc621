//! What the tasks come to, shown beside them as the user types.

use corelab_base::wording::counted;
use corelab_base::{LineIndex, Span};
use corelab_ide::{InlayHint, Lens, LensAction, RunReport};

use super::File;
use crate::Assembly;
use crate::machine::{Instruction, Registers, Run};

/// What a request that comes with every keystroke may spend. Tasks past it show no outcome.
const STEP_BUDGET: u32 = 500_000;

pub fn affordable_runs(
    program: &[Instruction],
    starts: impl Iterator<Item = Registers>,
) -> impl Iterator<Item = (Registers, Run)> {
    starts.scan(0, |spent, start| {
        let run = (*spent < STEP_BUDGET).then(|| Run::of(program, start))?;
        *spent += run.steps;
        Some((start, run))
    })
}

impl File {
    fn runs(&self) -> &[Run] {
        self.runs.get_or_init(|| {
            let Some(program) = &self.assembly.program else { return Vec::new() };
            affordable_runs(program, self.assembly.tasks.iter().map(|task| task.start)).map(|(_, run)| run).collect()
        })
    }

    /// The indices of the tasks that a directive gives.
    pub(super) fn tasks_of(&self, directive: Span) -> std::ops::Range<usize> {
        let tasks = &self.assembly.tasks;
        tasks.partition_point(|task| task.span < directive)..tasks.partition_point(|task| task.span <= directive)
    }

    pub(super) fn run_of(&self, task: usize) -> Option<&Run> {
        self.runs().get(task)
    }

    /// Each directive that gives tasks.
    fn task_directives(&self) -> impl Iterator<Item = Span> {
        self.assembly.tasks.chunk_by(|a, b| a.span == b.span).map(|tasks| tasks[0].span)
    }
}

pub fn hints(file: &File) -> Vec<InlayHint> {
    // Nothing has missed before anything is written.
    if file.assembly.program.as_ref().is_some_and(|program| program.is_empty()) {
        return Vec::new();
    }
    let has_passed = file.runs().len() == file.assembly.tasks.len() && file.runs().iter().all(Run::has_scored);
    let hint = |offset: usize, tasks: std::ops::Range<usize>| {
        let runs = file.runs().get(tasks.clone())?;
        let mut text = verdict(&file.assembly, runs, tasks.start);
        if has_passed && tasks.end == file.assembly.tasks.len() {
            text += &standing(&file.assembly);
        }
        Some(InlayHint::outcome(offset, runs.iter().all(Run::has_scored), &text))
    };
    let of_tasks = file.task_directives().filter_map(|directive| hint(directive.end, file.tasks_of(directive)));
    let last = file.assembly.statements.last().filter(|_| is_far_from_tasks(file));
    let beside_code = last.and_then(|last| hint(file.line_at(last.span.end)?.1.span.end, 0..file.assembly.tasks.len()));
    of_tasks.chain(beside_code).collect()
}

/// A level's goal and courts stand between them, so what is shown at the tasks scrolls out of sight.
fn is_far_from_tasks(file: &File) -> bool {
    const NEAR: usize = 5;
    let code = file.assembly.statements.first().map_or(file.text().len(), |first| first.span.start);
    let between = file.task_directives().next().and_then(|tasks| file.text().get(tasks.end..code));
    between.is_some_and(|between| LineIndex::new(between).spans().len() > NEAR)
}

/// The steps of a run that scores, or else why it does not.
pub fn in_short(assembly: &Assembly, run: &Run) -> String {
    if run.has_scored() { format!("scored in {}", counted(run.steps, "step")) } else { assembly.summary_of(run) }
}

/// One line about the runs of the tasks from the index `first` on.
fn verdict(assembly: &Assembly, runs: &[Run], first: usize) -> String {
    let scored = runs.iter().filter(|run| run.has_scored()).count();
    let steps: u64 = runs.iter().map(|run| u64::from(run.steps)).sum();
    match (runs, runs.iter().position(|run| !run.has_scored())) {
        ([run], _) => in_short(assembly, run),
        (_, None) => format!("scored in all {scored} tasks, in {}", counted(steps, "step")),
        (_, Some(index)) => {
            format!(
                "scored in {scored} of {}; task {} {}",
                runs.len(),
                first + index + 1,
                assembly.summary_of(&runs[index])
            )
        }
    }
}

/// What to add about the length of a program that scores in every task.
pub fn standing(assembly: &Assembly) -> String {
    let length = assembly.statements.len();
    let lines = counted(length, "line");
    match assembly.par {
        _ if length > assembly.max_lines => format!("; {lines}, over the limit of {}", assembly.max_lines),
        Some(par) => format!("; {lines}, par {par}"),
        None => String::new(),
    }
}

pub fn lenses(file: &File) -> Vec<Lens> {
    let mut lenses = Vec::new();
    for span in file.task_directives() {
        let tasks = file.tasks_of(span);
        // A level has one line for all of its tasks, so it offers the one that needs attention.
        let failing = tasks.clone().find(|task| file.run_of(*task).is_some_and(|run| !run.has_scored()));
        lenses.push(Lens { span, action: LensAction::Run, task: (tasks.len() == 1).then_some(tasks.end) });
        lenses.push(Lens { span, action: LensAction::Debug, task: Some(failing.unwrap_or(tasks.start) + 1) });
    }
    let code = file.assembly.statements.first().map_or(Span::at(file.text().len()), |first| first.span);
    let place = file.task_directives().next().map(|tasks| if is_far_from_tasks(file) { code } else { tasks });
    lenses.extend(place.map(|span| Lens { span, action: LensAction::Hint, task: None }));
    lenses
}

pub fn run(file: &File, task: Option<usize>) -> Result<RunReport, String> {
    let program = file.assembly.runnable().map_err(|error| error.message)?;
    let (tasks, first) = match task {
        Some(number) => (vec![file.assembly.task(number)?], number - 1),
        None => (file.assembly.tasks.clone(), 0),
    };
    let runs = Run::of_each(program, tasks.iter().map(|task| task.start));
    let succeeded = runs.iter().all(Run::has_scored);
    let has_passed = succeeded && runs.len() == file.assembly.tasks.len();
    let standing = if has_passed { standing(&file.assembly) } else { String::new() };
    Ok(RunReport { succeeded, summary: verdict(&file.assembly, &runs, first) + &standing })
}
