//! From a part's file to lines that fit a warrior.

use corelab_redcode::Assembly;
use corelab_redcode::syntax::token::Keyword;

/// A part's text. A word in capitals stands for a value, and so does the `?` of an EQU.
#[derive(Clone, Copy)]
pub(super) struct Template(pub &'static str);

impl Template {
    /// What one of its names is called in this warrior, which may have the same name already.
    pub fn name(name: &str, assembly: &Assembly) -> String {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        names.find(|name| assembly.expansion.names.find(name).is_none()).unwrap_or_default()
    }

    /// In the style of the warrior, and for the rules of its hill.
    pub fn lines(self, values: &[(&str, String)], assembly: &Assembly) -> String {
        let value = |name: &str| values.iter().find(|(other, _)| *other == name).map(|(_, value)| value.clone());
        let names =
            Vec::from_iter(self.0.lines().filter_map(statement).flat_map(|(labels, ..)| labels.split_whitespace()));
        // Long names stand out of the column of labels, but keep in line with each other.
        let widest = names.iter().map(|name| name.len()).max().unwrap_or(0);
        let filled = |text: &str, renames: bool| {
            let word = |word: &str| match word.starts_with(|first: char| first.is_ascii_uppercase()) {
                true => value(word),
                false => (renames && names.contains(&word)).then(|| Self::name(word, assembly)),
            };
            let is_in_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            let runs = text.as_bytes().chunk_by(|one, next| is_in_a_word(one) && is_in_a_word(next));
            runs.map(String::from_utf8_lossy).map(|run| word(&run).unwrap_or_else(|| run.into())).collect::<String>()
        };
        let line = |line: &str| {
            let Some((labels, keyword, rest)) = statement(line) else {
                return filled(line, line.starts_with(";expect"));
            };
            let (operands, comment) = rest.split_at(rest.find(';').unwrap_or(rest.len()));
            let operands = filled(operands, true).replace('?', &value(labels).unwrap_or_default());
            let keyword = if assembly.hill().icws88 { &keyword[..3] } else { keyword };
            let (operands, comment) = (Vec::from_iter(operands.split_whitespace()).join(" "), filled(comment, false));
            let labels = format!(
                "{:1$}",
                filled(labels, true),
                if labels.len() < 8 && !labels.contains('_') { 0 } else { widest }
            );
            assembly.line_in_its_style(&labels, keyword, &format!("{operands}  {comment}"))
        };
        self.0.lines().map(|text| line(text) + "\n").collect()
    }
}

/// Its labels, its keyword with any modifier, and the rest.
fn statement(line: &str) -> Option<(&str, &str, &str)> {
    let is_keyword = |word: &&str| Keyword::from_name(word.split('.').next().unwrap_or_default()).is_some();
    let keyword = line.split_whitespace().take_while(|word| !word.starts_with(';')).find(is_keyword)?;
    let start = keyword.as_ptr().addr() - line.as_ptr().addr();
    Some((line[..start].trim(), keyword, line[start + keyword.len()..].trim()))
}
