//! The pages of messages, replies and launch fields, from the TypeScript that ts-rs makes of the Rust types.

use super::{keep_fresh, plain, table};
use crate::typescript::declarations;

/// The types that list messages, each with the heading and the columns of its table.
const MESSAGES: [(&str, &str, [&str; 2]); 5] = [
    ("Operations", "Requests to the language server", ["Parameters", "Result"]),
    ("Commands", "Commands of the language server", ["Second argument", "Result"]),
    ("Notifications", "Notifications from the language server", ["Parameters", ""]),
    ("AdapterRequests", "Requests to the debug adapter", ["Arguments", "Response"]),
    ("AdapterEvents", "Events from the debug adapter", ["Body", ""]),
];

pub struct Type {
    name: String,
    comment: String,
    pub fields: Vec<Field>,
    /// What its fields do not say: the alternatives of a union, or the type that it is another name for.
    rest: String,
}

pub struct Field {
    pub name: String,
    is_optional: bool,
    kind: String,
    comment: String,
}

/// The comment that `text` starts with, on one line, and the text after it.
fn take_comment(text: &str) -> (String, &str) {
    let Some((comment, rest)) = text.trim().strip_prefix("/**").and_then(|inside| inside.split_once("*/")) else {
        return (String::new(), text.trim());
    };
    let words = comment.lines().flat_map(|line| line.trim().trim_start_matches('*').split_whitespace());
    (plain(&words.collect::<Vec<_>>().join(" ")), rest.trim())
}

/// The text before the first `separator` outside brackets, and the text after it.
fn split_at(text: &str, separator: char) -> (&str, &str) {
    let mut depth = 0;
    let is_end = |sign: char| {
        depth += i32::from("<[{(".contains(sign)) - i32::from(">]})".contains(sign));
        depth == 0 && sign == separator
    };
    text.split_once(is_end).unwrap_or((text, ""))
}

fn without_comments(mut text: &str) -> String {
    let mut words = Vec::new();
    while let Some((before, inside)) = text.split_once("/**") {
        words.extend(before.split_whitespace());
        text = inside.split_once("*/").unwrap().1;
    }
    words.extend(text.split_whitespace());
    words.join(" ").replace(", }", " }")
}

fn parse(declaration: &str) -> Type {
    let (comment, text) = take_comment(declaration);
    let (name, body) = text.strip_prefix("export type ").unwrap().trim_end_matches(';').split_once(" = ").unwrap();
    let is_union = !split_at(&without_comments(body), '|').1.is_empty();
    let (mut fields, mut rest) = (Vec::new(), body.strip_prefix('{').filter(|_| !is_union).unwrap_or("}"));
    while !rest.trim_start().starts_with('}') {
        let (comment, text) = take_comment(rest);
        let (name, text) = text.split_once(": ").unwrap();
        let kind;
        (kind, rest) = split_at(text, ',');
        let (name, is_optional) = (name.trim_matches(['"', '?']).into(), name.ends_with('?'));
        fields.push(Field { name, is_optional, kind: without_comments(kind), comment });
    }
    let rest = if fields.is_empty() { body } else { rest.trim_start()[1..].trim() };
    Type { name: name.into(), comment, fields, rest: without_comments(rest) }
}

pub struct Types(Vec<Type>);

impl Types {
    pub fn new() -> Self {
        Self(declarations().iter().map(|declaration| parse(declaration)).collect())
    }

    fn named(&self, name: &str) -> Option<&Type> {
        self.0.iter().find(|known| known.name == name)
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        MESSAGES.iter().flat_map(|(list, ..)| &self.named(list).unwrap().fields).map(|field| field.name.as_str())
    }

    /// Each name of a type becomes a link into `page`.
    fn linked(&self, kind: &str, page: &str) -> String {
        let link = |piece: &str| {
            let word = piece.trim_end_matches(|sign: char| !sign.is_alphanumeric());
            let sign = plain(&piece[word.len()..]).replace('[', "\\[").replace(']', "\\]");
            match self.named(word) {
                Some(_) => format!("[{word}]({page}#{}){sign}", word.to_lowercase()),
                None => format!("{word}{sign}"),
            }
        };
        kind.trim().split_inclusive(|sign: char| !sign.is_alphanumeric()).map(link).collect()
    }

    fn describe(&self, described: &Type) -> String {
        let mut parts = vec![format!("### {}", described.name), described.comment.clone()];
        if described.name == "Launch" {
            parts.push("Its keys are the [launch fields](launch-fields.md).".into());
        } else if !described.fields.is_empty() {
            let row = |field: &Field| {
                let name = format!("`{}`{}", field.name, if field.is_optional { " (optional)" } else { "" });
                [name, self.linked(&field.kind, ""), field.comment.clone()]
            };
            parts.push(table(["Key", "Type", "Notes"], described.fields.iter().map(row)).trim_end().into());
        }
        parts.push(match described.rest.as_str() {
            "" => String::new(),
            "Record<symbol, never>" => "It is an object with no keys.".into(),
            rest => match rest.strip_prefix('&') {
                Some(more) => format!("It also has the keys of {}.", self.linked(more, "")),
                None => format!("It is {}.", self.linked(rest, "")),
            },
        });
        parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n\n")).collect()
    }
}

#[test]
fn the_types_are_fresh() {
    let (types, mut page) = (Types::new(), String::new());
    for (list, heading, [sent, answer]) in MESSAGES {
        let fields = types.named(list).unwrap().fields.iter();
        let messages = fields.map(|field| (format!("`{}`", field.name), field.kind.as_str()));
        page += &format!("## {heading}\n\n");
        page += &if answer.is_empty() {
            table(["Message", sent], messages.map(|(name, kind)| [name, types.linked(kind, "")]))
        } else {
            let pairs = messages.map(|(name, pair)| (name, split_at(&pair[1..pair.len() - 1], ',')));
            let rows = pairs.map(|(name, (sent, answer))| [name, types.linked(sent, ""), types.linked(answer, "")]);
            table(["Message", sent, answer], rows)
        };
        page += "\n";
    }
    page += "## All types\n\n";
    let others = types.0.iter().filter(|known| MESSAGES.iter().all(|(list, ..)| known.name != *list));
    page.extend(others.map(|known| types.describe(known)));
    keep_fresh("types.md", &page);
}

#[test]
fn the_launch_fields_are_fresh() {
    let types = Types::new();
    let rows = types.named("Launch").unwrap().fields.iter().map(|field| {
        assert!(!field.comment.is_empty(), "the launch field {} needs a comment", field.name);
        [format!("`{}`", field.name), types.linked(&field.kind, "types.md"), field.comment.clone()]
    });
    keep_fresh("launch-fields.md", &table(["Field", "Type", "Meaning"], rows));
}
