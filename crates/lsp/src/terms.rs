//! Leading from the terms in a hover to the glossary.

use corelab_ide::TermUse;

/// The client's own command, which takes a term's name.
const COMMAND: &str = "corelab.showGlossary";

/// With links for a client that follows them, and otherwise with the meaning of each term at the end.
pub fn lead_to_glossary(markdown: &str, terms: &[TermUse], follows_links: bool) -> String {
    if !follows_links && !terms.is_empty() {
        let list: String = terms.iter().map(|term| format!("- {}: {}\n", term.name, term.meaning)).collect();
        return format!("{markdown}\n\n---\n\n{list}\n`corelab explain TERM` says more.");
    }
    let (mut linked, mut done) = (String::new(), 0);
    for TermUse { span, name, .. } in terms {
        // The query is the JSON of the command's arguments.
        let link = format!("command:{COMMAND}?%5B%22{}%22%5D", name.replace(' ', "%20"));
        let (before, word) = (&markdown[done..span.start], span.of(markdown));
        linked += &format!("{before}[{word}]({link} \"Look it up in the glossary\")");
        done = span.end;
    }
    linked + &markdown[done..]
}
