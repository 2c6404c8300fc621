//! Standard input as pMARS shares it out: options, then one warrior after another.

use std::path::Path;

use corelab_base::LineIndex;

use crate::failure::CommandResult;
use crate::input;

/// What has not been taken yet; `None` until it is first needed.
#[derive(Default)]
pub struct Stdin(Option<String>);

impl Stdin {
    /// Up to the end of the first line that holds a `$`.
    pub fn options(&mut self) -> CommandResult<String> {
        let ends_options =
            |line: &str| line.split(';').next().is_some_and(|words| words.split_whitespace().any(|word| word == "$"));
        self.take_before(|lines| lines.iter().position(|line| ends_options(line)).map(|last| last + 1))
    }

    /// Up to the second `;redcode` line.
    pub fn next_warrior(&mut self) -> CommandResult<String> {
        let is_marker = |line: &str| {
            let word = line.trim_start().strip_prefix(';').unwrap_or_default();
            let word = word.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').next();
            word.is_some_and(|word| word.eq_ignore_ascii_case("redcode"))
        };
        self.take_before(|lines| (0..lines.len()).filter(|index| is_marker(lines[*index])).nth(1))
    }

    fn take_before(&mut self, first_left: impl Fn(&[&str]) -> Option<usize>) -> CommandResult<String> {
        let mut text = match self.0.take() {
            Some(rest) => rest,
            None => input::read(Path::new("-"))?.text,
        };
        let index = LineIndex::new(&text);
        let lines: Vec<&str> = index.spans().iter().map(|line| line.of(&text)).collect();
        let end = index.span(first_left(&lines).unwrap_or(lines.len())).start;
        self.0 = Some(text.split_off(end));
        Ok(text)
    }
}
