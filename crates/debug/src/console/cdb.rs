//! What users of cdb, the debugger of pMARS, will type: its commonest commands work, and the others name ours.

use super::{Answer, Console, moving};

/// Each command of cdb that is not one of ours, and what to do here. Commoner ones come first, since cdb takes
/// abbreviations.
const ADVICE: &[(&str, &str)] = &[
    ("step", "`step` alone runs one instruction, and `forward N` runs N of them"),
    ("go", "`go` alone runs to the next stop, and `break PLACE` sets a breakpoint"),
    ("list", "`list 0,3` shows the cells from 0 to 3"),
    ("continue", "`continue` runs to the next stop"),
    ("registers", "`show processes` lists the processes, and `pc` and `cycle` are expressions"),
    ("skip", "`forward N` runs N instructions"),
    ("trace", "`break core[X]` stops at a cell, and `trace N` prints the next N instructions as they run"),
    ("untrace", "`breaks` lists the breakpoints, and `delete ID` removes one"),
    ("thread", "an editor's Step Out follows one process; in a terminal, `thread N` chooses a warrior"),
    ("edit", "`set core[X] = INSTRUCTION` changes a cell"),
    ("fill", "`set core[X] = INSTRUCTION` changes one cell at a time"),
    ("execute", "a process cannot be moved, but `set core[pc] = jmp LABEL` sends it elsewhere"),
    ("calc", "type the expression alone"),
    ("progress", "`cycle` says how far the warrior has run, and `goto end` says how the round ends"),
    ("pqueue", "`show processes` lists the processes"),
    ("wqueue", "each warrior is a thread; choose one in your editor, or in a terminal with `thread N`"),
    ("pspace", "`pspace[X]` is a cell of P-space, and `show pspace` lists them if a warrior uses it"),
    ("search", "there is no search; `list 0,$` shows the whole core, and `watch CELLS` stops when a cell changes"),
    ("moveable", "a breakpoint on a line or a label follows its copies, and one on `core[X]` stays where it is"),
    ("display", "`corelab watch FILE...` shows the core"),
    ("macro", "there are no macros; pipe a file of commands to `corelab debug`"),
    ("if", "`break PLACE if CONDITION` stops only when the condition holds"),
    ("echo", "`break PLACE log TEXT` prints a message, and an expression alone prints its value"),
    ("write", "redirect the output of `corelab debug` to keep it in a file"),
    ("remark", "in `corelab debug`, a line that starts with `;` is a remark"),
];

/// Runs `step` or `go`. In cdb they take an address to go on from, which has no counterpart here.
pub fn run(console: &mut Console, word: &str, arguments: &str) -> Option<Answer> {
    let command = synonym(word).filter(|_| arguments.is_empty())?;
    Some(command(console, ""))
}

pub fn synonym(word: &str) -> Option<fn(&mut Console, &str) -> Answer> {
    match word.to_ascii_lowercase().as_str() {
        "step" => Some(moving::forward),
        "go" => Some(moving::go_on),
        _ => None,
    }
}

pub fn advice(word: &str) -> Option<String> {
    ADVICE.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(worded)
}

/// For the start of a command's name, or a chain of commands.
pub fn advice_on_shorthand(word: &str, line: &str) -> Option<String> {
    let first = word.split('~').next().filter(|first| !first.is_empty())?.to_ascii_lowercase();
    let entry = ADVICE.iter().find(|(name, _)| name.starts_with(&first))?;
    Some(if line.contains('~') {
        "`~` joins commands in cdb; here each needs a line of its own".into()
    } else {
        worded(entry)
    })
}

fn worded((name, advice): &(&str, &str)) -> String {
    format!("for `{name}` in pMARS's debugger: {advice}")
}

/// cdb's range `0,3` as our `0..3`. An end that is left out is the next instruction, one with a sign counts from there,
/// and `$` is the last cell.
pub fn range(text: &str, next_address: usize) -> Option<String> {
    let (first, last) = text.split_once(',')?;
    let end = |written: &str| match written.trim() {
        "" | "." => next_address.to_string(),
        "$" => "-1".to_owned(),
        offset if offset.starts_with(['+', '-']) => format!("{next_address}{offset}"),
        address => address.to_owned(),
    };
    Some(format!("{}..{}", end(first), end(last)))
}
