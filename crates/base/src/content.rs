//! Reading a language whose lines stand alone and whose comments start at a semicolon.

use crate::Span;

/// Each line of `text` without its line end, the part before its comment, and the comment.
///
/// Both parts are trimmed, a comment only of spaces and tabs: in an encoding that we do not know, what reads as a
/// no-break space is half a letter. A mail header at the top is passed over, and so is the Ctrl-Z or NUL
/// padding that old systems put at the end.
pub fn content_lines(text: &str) -> impl Iterator<Item = (Span, Span, Option<Span>)> {
    let unpadded = text.trim_end_matches(|c| is_padding(c) || is_blank(c)).len();
    let end = text[unpadded..].find(is_padding).map_or(text.len(), |length| unpadded + length);
    let header = mail_header_lines(&text[..end]);
    line_spans(&text[..end]).skip(header).map(move |line| {
        let cut = line.of(text).find(';').map(|length| line.start + length);
        let code = trimmed(text, Span::new(line.start, cut.unwrap_or(line.end)));
        (line, code, cut.map(|cut| Span::new(cut, cut + text[cut..line.end].trim_end_matches([' ', '\t']).len())))
    })
}

/// White space, no-break and invisible spaces included.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// `span` without the blanks at either end.
pub fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - span.of(text).trim_start_matches(is_blank).len();
    Span::new(start, start + text[start..span.end].trim_end_matches(is_blank).len())
}

/// What probably put the first character of `rest` into a file, where that is a known mishap.
pub fn likely_mishap(rest: &str) -> Option<&'static str> {
    match rest.chars().next()? {
        '>' => Some("this looks like mail quoting: remove the `>` from each line"),
        '&' | '<' => Some("this looks like HTML: copy the text as the browser shows it"),
        '\u{1a}' => Some("this is a Ctrl-Z, which may only stand at the end of a file"),
        '\u{1b}' => Some("this is a terminal's colour code: save the text without colours"),
        '\u{fffd}' => Some("a character was lost when the file was converted from another encoding"),
        _ => None,
    }
}

fn is_padding(character: char) -> bool {
    matches!(character, '\u{1a}' | '\0')
}

/// Lazy, unlike a `LineIndex`, so that a flood of empty lines costs no memory.
fn line_spans(text: &str) -> impl Iterator<Item = Span> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = text[start..].find(['\r', '\n']).map(|length| start + length);
        next = end.map(|end| end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        Some(Span::new(start, end.unwrap_or(text.len())))
    })
}

/// How many lines at the top are the header of a mail or news article. It must name a sender's
/// address, which no program can, and end at an empty line.
fn mail_header_lines(text: &str) -> usize {
    let mut has_sender = false;
    for (index, line) in line_spans(text).map(|line| line.of(text)).enumerate() {
        if line.trim().is_empty() {
            return if has_sender { index } else { 0 };
        }
        let name = line.split([':', ' ']).next().unwrap_or_default();
        let is_field = name.starts_with(char::is_uppercase) && line[name.len()..].starts_with(':');
        let is_sender = name == "From" && line.split(';').next().is_some_and(|value| value.contains('@'));
        let is_continuation = index > 0 && line.starts_with([' ', '\t']);
        if !(is_field || is_sender || is_continuation) {
            return 0;
        }
        has_sender |= is_sender;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> Vec<(&str, Option<&str>)> {
        content_lines(text).map(|(_, code, comment)| (code.of(text), comment.map(|span| span.of(text)))).collect()
    }

    #[test]
    fn lines_are_split_at_their_comments_and_trimmed() {
        let found = parts("\u{a0}a b ; c \r\n;d\re\u{1a}\0\n");
        assert_eq!(found, [("a b", Some("; c")), ("", Some(";d")), ("e", None)]);
    }

    #[test]
    fn a_mail_header_is_passed_over_but_labels_that_resemble_one_are_not() {
        assert_eq!(parts("From: a@example.org\nSubject: x\n y\n\nIC"), [("", None), ("IC", None)]);
        assert_eq!(parts("From: IC ; a@b\nTo: PS\n\nIC").len(), 4);
    }
}
