//! The course as text.

use corelab_analysis::Picture;
use corelab_api::course::{LessonVerdict, Syllabus};
use corelab_base::wording::{counted, with_commas, wrapped};
use corelab_course::{Block, Lesson, State, blocks, lessons};

const WIDTH: usize = 79;

pub fn prose(text: &'static str) -> String {
    let block = |block| match block {
        Block::Paragraph(text) => wrapped(&text.replace("**", ""), WIDTH).join("\n"),
        Block::Code(code) => code.to_owned(),
    };
    Vec::from_iter(blocks(text).into_iter().map(block)).join("\n\n")
}

pub fn syllabus(syllabus: &Syllabus) -> String {
    let (mut lines, mut part) = (vec!["The course. ✓ is solved, and ★ is solved with a star.".to_owned()], "");
    for (number, lesson) in (1..).zip(&syllabus.lessons) {
        if std::mem::replace(&mut part, lesson.part) != lesson.part {
            lines.push(format!("\n{part}"));
        }
        let mark = [(lesson.star, '★'), (lesson.solved, '✓')].into_iter().find(|(is_earned, _)| *is_earned);
        lines.push(format!("{} {number:>2}  {:<18} {}", mark.map_or(' ', |(_, mark)| mark), lesson.name, lesson.title));
    }
    lines.join("\n")
}

pub fn lesson(lesson: &Lesson) -> String {
    let goals = (1..).zip(&lesson.goals).map(|(number, goal)| format!("  {number}. {}\n", goal.title));
    format!(
        "Lesson {} of {}: {}\n\n{}\n\nYour task\n\n{}\n\n{}  For a star: {}",
        lesson.number,
        lessons().len(),
        lesson.title,
        prose(lesson.idea),
        prose(lesson.task),
        String::from_iter(goals),
        lesson.par.title
    )
}

pub fn commands(lesson: &Lesson) -> String {
    let name = lesson.name;
    let commands = [
        (format!("corelab test {name}.red"), "checks the goals"),
        (format!("corelab learn {name} --cycle 1"), "draws the core at any cycle"),
        (format!("corelab learn {name} --hint"), "gives a hint"),
    ];
    let width = commands[1].0.len();
    commands.map(|(command, use_)| format!("  {command:<width$}  {use_}")).join("\n")
}

pub fn hints(lesson: &Lesson, shown: &[&'static str]) -> String {
    let hint = |(number, hint)| format!("Hint {number} of {}\n{}", lesson.hints.len(), prose(hint));
    let mut parts = Vec::from_iter((1..).zip(shown.iter().copied()).map(hint));
    if shown.len() == lesson.hints.len() {
        parts.push(format!("That was the last hint. To see our solution: corelab learn {} --solution", lesson.name));
    }
    parts.join("\n\n")
}

pub fn goals(lesson: &Lesson, verdict: &LessonVerdict) -> String {
    let titles = lesson.goals.iter().map(|goal| goal.title.to_owned());
    let titles = titles.chain(verdict.is_solved.then(|| format!("For a star: {}", lesson.par.title)));
    let mut lines = vec![format!("Lesson {}: {}", lesson.number, lesson.title)];
    for (title, outcome) in titles.zip(&verdict.outcomes) {
        let mark = match outcome.state {
            State::Met => '✓',
            State::Missed => '✗',
            State::Waiting => '·',
        };
        lines.push(format!("  {mark} {title}"));
        lines.extend(wrapped(&outcome.message, WIDTH - 6).iter().map(|line| format!("      {line}")));
    }
    lines.join("\n")
}

pub fn onwards(lesson: &Lesson) -> String {
    let compare = format!("To compare with our solution: corelab learn {} --solution", lesson.name);
    lesson.next().into_iter().fold(compare, |compare, next| format!("{compare}\nNext: corelab learn {}", next.name))
}

/// Only the cells that hold something, or that something is happening to.
pub fn picture(picture: &Picture) -> String {
    let mut lines =
        vec![format!("The core at cycle {}. The cells left out are empty or far away.", with_commas(picture.cycle))];
    let label_width = picture.cells.iter().flat_map(|cell| &cell.label).map(String::len).max().unwrap_or(0);
    for cell in &picture.cells {
        let name = |warrior: usize| &picture.warriors[warrior].name;
        let next = cell.runs_next.map(|warrior| format!("<- {} runs this next", name(warrior)));
        let waiting = cell.waiting.map(|warrior| format!("<- a process of {} waits here", name(warrior)));
        let note = next.or(waiting).or(cell.has_changed.then(|| "<- just changed".to_owned()));
        if !cell.is_empty || cell.owner.is_some() || note.is_some() {
            let (address, label) = (with_commas(cell.address as u64), cell.label.as_deref().unwrap_or_default());
            let line = format!("  {address:>5}  {label:<label_width$} {:<22} {}", cell.text, note.unwrap_or_default());
            lines.push(line.trim_end().to_owned());
        }
    }
    for warrior in &picture.warriors {
        let crowd =
            if warrior.processes > 1 { format!(" ({})", counted(warrior.processes, "process")) } else { String::new() };
        lines.extend(
            warrior.next.iter().flat_map(|next| wrapped(&format!("Next, {}{crowd} {next}.", warrior.name), WIDTH)),
        );
    }
    lines.extend(picture.ending.iter().flat_map(|ending| wrapped(ending, WIDTH)));
    lines.join("\n")
}
