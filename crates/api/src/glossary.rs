//! The game's terms, and texts in which they are marked for a client to make links of.

use corelab_analysis::glossary::{TERMS, Term};
use corelab_analysis::prose::first_terms_in;
use corelab_arena::bench::Report;
use corelab_base::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Context, Error, Operation};

/// In characters, as a finding clips it.
const SHOWN_OF_A_NAME: usize = 30;

#[derive(Deserialize, TS)]
pub struct ListTerms {}

#[derive(Serialize, TS)]
pub struct Glossary {
    pub terms: Vec<ListedTerm>,
}

#[derive(Serialize, TS)]
pub struct ListedTerm {
    pub name: &'static str,
    /// Its other forms, such as plurals.
    pub also: &'static [&'static str],
    pub entry: Vec<ProsePiece>,
}

/// A stretch of plain text, with code in backticks, or else one use of a term.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProsePiece {
    pub text: String,
    /// The term's name.
    pub term: Option<&'static str>,
}

impl Operation for ListTerms {
    type Reply = Glossary;

    fn run(self, _: &Context<'_>) -> Result<Glossary, Error> {
        Ok(Glossary::whole())
    }
}

impl Glossary {
    pub fn whole() -> Self {
        let listed = |term: &Term| {
            let entry = cut(term.entry, &|_, other| other.name != term.name);
            ListedTerm { name: term.name, also: term.also, entry }
        };
        Self { terms: TERMS.iter().map(listed).collect() }
    }
}

/// `text` with the first use of each term marked. Nothing is marked within the `names`, which are users' own words.
pub fn pieces(text: &str, names: &[String]) -> Vec<ProsePiece> {
    let is_in_a_name = |span: Span| {
        let overlaps = |(start, name): (usize, &str)| start < span.end && span.start < start + name.len();
        names.iter().filter(|name| !name.is_empty()).any(|name| text.match_indices(name.as_str()).any(overlaps))
    };
    cut(text, &|span, _| !is_in_a_name(span))
}

/// A failed claim is left out, since its message is mostly the user's own text.
pub(crate) fn sentences_of(report: &Report) -> Vec<Vec<ProsePiece>> {
    // A sentence may cut a long name short.
    let names = report.opponents.iter().map(|opponent| opponent.name.as_str()).chain([report.name.as_str()]);
    let names = Vec::from_iter(names.map(|name| name.chars().take(SHOWN_OF_A_NAME).collect()));
    let findings = report.findings.iter().map(|finding| finding.text.as_str());
    let scans = report.missed_scans.iter().map(|scan| scan.message.as_str());
    let causes = report.losses.causes.iter().map(|cause| cause.description);
    let all = findings.chain(scans).chain(causes).chain(report.dies_alone.as_deref()).chain([report.scale.as_str()]);
    all.map(|sentence| pieces(sentence, &names)).collect()
}

fn cut(text: &str, is_wanted: &dyn Fn(Span, &Term) -> bool) -> Vec<ProsePiece> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (span, term) in first_terms_in(text).into_iter().filter(|(span, term)| is_wanted(*span, term)) {
        pieces.push(ProsePiece { text: text[done..span.start].to_owned(), term: None });
        pieces.push(ProsePiece { text: span.of(text).to_owned(), term: Some(term.name) });
        done = span.end;
    }
    pieces.push(ProsePiece { text: text[done..].to_owned(), term: None });
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_taken_for_a_term() {
        let text = "It loses to Paper Imp, a stone.";
        let found = pieces(text, &["Paper Imp".to_owned(), String::new()]);
        assert_eq!(found.iter().map(|piece| piece.text.as_str()).collect::<String>(), text);
        assert_eq!(found.iter().filter_map(|piece| piece.term).collect::<Vec<_>>(), ["stone"]);
    }
}
