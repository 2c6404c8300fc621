//! Which words of a text are terms of the glossary.

use corelab_base::Span;
use corelab_ide::TermUse;

use super::glossary::{TERMS, Term};

/// As in "wrap round" or "clear the flag", these are often no terms. They count after an article or before a number.
const EVERYDAY: [&str; 6] = ["clear", "clears", "match", "matches", "round", "mod"];
const ARTICLES: [&str; 12] =
    ["a", "the", "each", "every", "its", "this", "that", "one", "first", "next", "last", "lost"];

/// Every use of a term in plain text or Markdown, in order. Nothing between backticks counts, so users' text that is
/// quoted as code is never taken for a term.
pub fn terms_in(prose: &str) -> Vec<(Span, &'static Term)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(next) = prose[at..].chars().next() {
        let (before, rest) = prose.split_at(at);
        at += if next == '`' {
            code_length(rest)
        } else if !is_in_word(next) {
            next.len_utf8()
        } else if let Some((form, term)) = longest_form(before, rest) {
            found.push((Span::new(at, at + form.len()), term));
            form.len()
        } else {
            rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())
        };
    }
    found
}

/// As [`terms_in`], but only the first use of each term, which is the one to make a link.
pub fn first_terms_in(prose: &str) -> Vec<(Span, &'static Term)> {
    let (mut found, mut seen) = (terms_in(prose), Vec::new());
    found.retain(|(_, term)| {
        let is_new = !seen.contains(&term.name);
        seen.push(term.name);
        is_new
    });
    found
}

/// As [`first_terms_in`], for those who know no language.
pub fn term_uses(prose: &str) -> Vec<TermUse> {
    let uses = first_terms_in(prose).into_iter();
    uses.map(|(span, term)| TermUse { span, name: term.name, meaning: term.summary() }).collect()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "-_".contains(letter)
}

/// Of a span or block of code at the start of `text`. One that is never closed takes all the rest.
fn code_length(text: &str) -> usize {
    let ticks = text.bytes().take_while(|byte| *byte == b'`').count();
    text[ticks..].find(&text[..ticks]).map_or(text.len(), |inside| inside + 2 * ticks)
}

fn longest_form(before: &str, rest: &str) -> Option<(&'static str, &'static Term)> {
    let is_here = |form: &str| {
        // A sentence may start with it, but `MOD` is an opcode.
        let is_spelt = rest.as_bytes()[0].eq_ignore_ascii_case(&form.as_bytes()[0])
            && rest.as_bytes()[1..].starts_with(&form.as_bytes()[1..]);
        is_spelt
            && ends_a_word(&rest[form.len()..])
            && (!EVERYDAY.contains(&form) || is_noun(before, &rest[form.len()..]))
    };
    let forms = TERMS.iter().flat_map(|term| term.forms().map(move |form| (form, term)));
    forms.filter(|(form, _)| is_here(form)).max_by_key(|(form, _)| form.len())
}

/// `core[12]` names a cell.
fn ends_a_word(after: &str) -> bool {
    !after.trim_start_matches('\\').starts_with(|letter| is_in_word(letter) || letter == '[')
}

fn is_noun(before: &str, after: &str) -> bool {
    let previous = before.split_whitespace().next_back().unwrap_or_default();
    ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(previous))
        || after.strip_prefix(' ').is_some_and(|next| next.starts_with(|digit: char| digit.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(prose: &str) -> Vec<(&str, &str)> {
        terms_in(prose).into_iter().map(|(span, term)| (span.of(prose), term.name)).collect()
    }

    #[test]
    fn the_longest_form_of_a_whole_word_counts() {
        assert_eq!(
            found("Imps, an imp ring, a simple imp-step, é, the B-field of core[3]"),
            [("Imps", "imp"), ("imp ring", "imp ring"), ("B-field", "field")]
        );
    }

    #[test]
    fn code_holds_no_terms() {
        assert_eq!(found("`bomb` `` a`imp `` \\`gate\\`\n````\n```\nstone\n````\npaper `decoy"), [("paper", "paper")]);
    }

    #[test]
    fn an_everyday_word_counts_only_as_a_noun() {
        assert_eq!(found("They must match, wrap round and clear it, as the MOD does"), []);
        assert_eq!(found("a clear in round 3 (mod 4)"), [("clear", "clear"), ("round", "round"), ("mod", "modulus")]);
    }

    #[test]
    fn a_term_is_linked_once() {
        assert_eq!(first_terms_in("imp, imps, gate").iter().map(|(span, _)| span.start).collect::<Vec<_>>(), [0, 11]);
    }
}
