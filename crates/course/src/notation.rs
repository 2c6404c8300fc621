//! The simulator's texts, without the notation that the course has not taught. It never teaches that of claims.

use corelab_analysis::Picture;
use corelab_base::wording::with_commas;

use crate::Lesson;

const MODIFIERS: [&str; 7] = [".AB ", ".BA ", ".A ", ".B ", ".F ", ".X ", ".I "];
const COMPARISONS: [(&str, &str); 6] = [
    (" == ", "be"),
    (" != ", "differ from"),
    (" >= ", "be at least"),
    (" <= ", "be at most"),
    (" > ", "be more than"),
    (" < ", "be less than"),
];

impl Lesson {
    pub(crate) fn plainly(&self, text: &str) -> String {
        let mut text = cells_in_words(text)
            .replace(&format!("{}:", self.file_name()), "line ")
            .replace("written by the claim's `given`", "which the goal put there");
        if !self.has_taught("modifier") {
            text = MODIFIERS.iter().fold(text, |text, modifier| text.replace(modifier, " "));
        }
        if !self.has_taught("$") {
            text = text.replace('$', "");
        }
        if !self.has_taught("process") {
            text = text.replace("the process dies", "the warrior dies").replace("The process came", "It came");
        }
        text
    }

    pub fn plain_picture(&self, mut picture: Picture) -> Picture {
        let cells = picture.cells.iter_mut().map(|cell| &mut cell.text);
        let sentences = picture.warriors.iter_mut().flat_map(|warrior| &mut warrior.next).chain(&mut picture.ending);
        cells.chain(sentences).for_each(|text| *text = self.plainly(text));
        picture
    }
}

/// A claim's failure, which has the form `WANTED, but INSTEAD`. After a death, the goal's title says enough of the first.
pub(crate) fn failure_in_words(message: &str, own_words: Option<&str>) -> String {
    let Some((wanted, instead)) = message.split_once(", but ") else { return message.to_owned() };
    if let Some(death) = instead.find("the warrior died") {
        return instead[death..].to_owned();
    }
    if let Some(words) = own_words {
        return words.to_owned();
    }
    let instead = quotes_in_words(instead);
    let Some((condition, when)) = wanted.split_once(" should be true ") else {
        return format!("{}, but {instead}", quotes_in_words(wanted));
    };
    let wishes = Vec::from_iter(condition.trim_matches('`').split(" && ").map(wish));
    match &wishes[..] {
        [(subject, wish)] if instead.starts_with(&format!("{subject} is")) => {
            format!("{when}, {subject} should {wish}, but it{}", &instead[subject.len()..])
        }
        _ => {
            let wishes = Vec::from_iter(wishes.iter().map(|(subject, wish)| format!("{subject} should {wish}")));
            format!("{when}, {}, but {instead}", wishes.join(" and "))
        }
    }
}

fn wish(condition: &str) -> (String, String) {
    let read = |(sign, words): &(&str, &str)| {
        let (left, right) = condition.split_once(sign)?;
        let words = if *words == "be" && right.starts_with("core[") && right.ends_with(']') {
            "hold the same as"
        } else {
            words
        };
        Some((in_words(left), format!("{words} {}", in_words(right))))
    };
    COMPARISONS.iter().find_map(read).unwrap_or_else(|| (in_words(condition), "be true".to_owned()))
}

fn quotes_in_words(text: &str) -> String {
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { in_words(part) } else { part.into() }).collect()
}

/// An expression of the debugger's.
pub(crate) fn in_words(expression: &str) -> String {
    let within = |opening| expression.strip_prefix(opening)?.strip_suffix(']');
    match (expression, expression.rsplit_once('.'), within("core["), within("pspace[")) {
        ("pc", ..) => "the next cell to run".to_owned(),
        ("processes", ..) => "the number of processes".to_owned(),
        (_, Some((cell, field @ ("a" | "b"))), ..) => {
            format!("the {}-field of {}", field.to_uppercase(), in_words(cell))
        }
        (_, _, Some("pc"), _) => in_words("pc"),
        (_, _, Some(cells), _) => match cells.split_once("..") {
            Some((first, last)) => format!("a cell from {} to {}", in_words(first), in_words(last)),
            None => format!("cell {}", in_words(cells)),
        },
        (.., Some(cell)) => format!("cell {cell} of P-space"),
        _ if expression.parse::<i64>().is_ok() => expression.to_owned(),
        _ => format!("`{expression}`"),
    }
}

/// `core[5]` becomes `cell 5`.
fn cells_in_words(text: &str) -> String {
    let mut pieces = text.split("core[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| {
        let (cell, rest) = piece.split_once(']').unwrap_or((piece, ""));
        format!("{plain}cell {}{rest}", cell.parse().map_or_else(|_| cell.to_owned(), with_commas))
    })
}
