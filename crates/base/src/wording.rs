//! Putting users' text and numbers into messages.

/// The candidate that `word` is most likely a misspelling of. Another letter case comes first.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No typo is this long, and the distance costs the square of the length.
    if word.len() > 64 {
        return None;
    }
    let lower = word.to_lowercase();
    let allowed = (word.len() / 3).clamp(1, 3);
    let letters = |text: &str| {
        let mut bytes = text.to_ascii_lowercase().into_bytes();
        bytes.sort_unstable();
        bytes
    };
    // Each letter that a candidate lacks costs an edit, which rules most out before the distance is measured.
    let alphabet = |text: &str| text.bytes().fold(0_u32, |set, byte| set | 1 << (byte % 32));
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .filter(|candidate| {
            !word.is_ascii() || (alphabet(word) & !alphabet(candidate)).count_ones() as usize <= allowed
        })
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed && *distance < word.len())
        // Among equals, swapped letters are the likeliest slip, and the first letter the least likely.
        .min_by_key(|(distance, candidate)| {
            let starts_alike = candidate.to_lowercase().chars().next() == lower.chars().next();
            (*distance, letters(candidate) != letters(word), !starts_alike)
        })
        .map(|(_, candidate)| candidate)
}

/// `3 cells`, `1 cell`, `8,000 processes`.
pub fn counted<N: std::fmt::Display>(count: N, noun: &str) -> String {
    let count = count.to_string();
    let ending = match () {
        () if count == "1" => "",
        () if noun.ends_with('s') => "es",
        () => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `9,120`.
pub fn with_commas(number: u64) -> String {
    grouped(number)
}

/// As [`with_commas`], for a number of any type, which may have a sign or a fraction: `-9,120.5`.
pub fn grouped(number: impl std::fmt::Display) -> String {
    commas_put_in(number.to_string())
}

fn commas_put_in(mut number: String) -> String {
    let sign = usize::from(number.starts_with(['-', '+']));
    let digits = number[sign..].bytes().take_while(u8::is_ascii_digit).count();
    for place in (1..digits).rev().filter(|place| (digits - place) % 3 == 0) {
        number.insert(sign + place, ',');
    }
    number
}

/// At most `length` characters of `text`, with an ellipsis where it was cut.
pub fn clipped(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether a terminal or an editor might act on `character` instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    let reorders_or_breaks = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (character.is_control() && character != '\t') || reorders_or_breaks
}

/// `text` made safe for one line of a terminal.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// A short piece of users' text in backticks, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&clipped(text, 60)))
}

/// `text` as Markdown that shows exactly that text.
pub fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if "\\`*_[]<>&#|~!$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// `text` as inline Markdown code, whatever backticks it holds.
pub fn markdown_code(text: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(text) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{}{pad}{ticks}", printable(text))
}

/// `text` as a fenced Markdown block that it cannot break out of.
pub fn markdown_block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let lines: Vec<String> = text.lines().map(printable).collect();
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// The words of `text`, in lines of at most `width` characters where they fit.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_letter_case_beats_a_typo() {
        assert_eq!(nearest("loop", ["loo", "LOOP"]), Some("LOOP"));
        assert_eq!(nearest("mvo", ["mod", "mov"]), Some("mov"));
        assert_eq!(nearest("banana", ["mov"]), None);
    }

    #[test]
    fn thousands_get_commas() {
        assert_eq!([0, 999, 1000, 1_234_567].map(with_commas), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([-999.0, -1000.0, 2360.2525].map(grouped), ["-999", "-1,000", "2,360.2525"]);
        assert_eq!([counted(8000, "process"), counted("8,000", "cell")], ["8,000 processes", "8,000 cells"]);
    }

    #[test]
    fn users_text_stays_text() {
        assert_eq!(printable("a\x1b[2J"), "a\u{fffd}[2J");
        assert_eq!(markdown_text("[x](y) <b>"), "\\[x\\](y) \\<b\\>");
        assert_eq!(markdown_code("a`b"), "`` a`b ``");
        assert_eq!(markdown_block("", "```"), "````\n```\n````");
    }
}
