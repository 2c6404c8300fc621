//! Leading from the terms in a hover to the glossary.

use corelab_ide::{TermUse, terms_footnote};

/// The client's own command, which takes a term's name.
const COMMAND: &str = "corelab.showGlossary";

/// With links for a client that follows them, and otherwise with a last paragraph that names the command to type.
pub fn lead_to_glossary(markdown: &str, terms: &[TermUse], follows_links: bool) -> String {
    if !follows_links {
        return terms_footnote(terms).map_or(markdown.to_owned(), |footnote| format!("{markdown}\n\n{footnote}"));
    }
    let (mut linked, mut done) = (String::new(), 0);
    for TermUse { span, name } in terms {
        // The query is the JSON of the command's arguments.
        let link = format!("command:{COMMAND}?%5B%22{}%22%5D", name.replace(' ', "%20"));
        let (before, word) = (&markdown[done..span.start], span.of(markdown));
        linked += &format!("{before}[{word}]({link} \"Look it up in the glossary\")");
        done = span.end;
    }
    linked + &markdown[done..]
}
