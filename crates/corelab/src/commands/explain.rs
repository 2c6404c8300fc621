use std::path::Path;

use corelab_analysis::Redcode;
use corelab_analysis::glossary::TERMS;
use corelab_analysis::prose::{first_terms_in, term_uses};
use corelab_api::reports::Explained;
use corelab_base::{CONFIG_FILE_NAME, Config, wording};
use corelab_ide::{Topic, TopicKind, common_topics, terms_footnote};
use corelab_redcode::Project;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::input::LanguageFlag;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Such as imp, 'imp ring', mov, .ab, '}', ';assert', CORESIZE, nano or dies-alone; with none, list them all
    #[arg(allow_hyphen_values = true)]
    word: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the reference page, in Markdown
    #[arg(long, conflicts_with_all = ["word", "json"])]
    markdown: bool,
    /// Keep to the terms of Core War, such as core, process and imp
    #[arg(long)]
    glossary: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

/// A topic and the id of its language.
type Entry = (&'static str, Topic);

pub fn run(args: Args) -> CommandResult {
    let languages = corelab_api::languages();
    let chosen = args.language.chosen()?.map(|kind| kind.id());
    let mut entries: Vec<Entry> = Vec::new();
    for language in languages.iter().filter(|language| chosen.is_none_or(|id| id == language.id())) {
        entries.extend(language.topics().into_iter().map(|topic| (language.id(), topic)));
    }
    entries.extend(common_topics().into_iter().map(|topic| ("any", topic)));
    if args.word.is_some() {
        let project = Project::of(&Config::nearest(&Disk, Path::new(CONFIG_FILE_NAME)));
        entries.extend(
            project
                .hills
                .iter()
                .map(corelab_analysis::hill_topic)
                .filter(|_| chosen.is_none_or(|id| id == Redcode::ID))
                .map(|topic| (Redcode::ID, topic)),
        );
    }
    entries.retain(|(_, topic)| !args.glossary || topic.kind == TopicKind::Term);
    if let Some(word) = &args.word {
        entries = matching(word, entries)?;
    }
    if args.json {
        output::json(&Explained::new(&entries))
    } else if args.markdown && args.glossary {
        output::line(glossary_page())
    } else if args.markdown {
        entries.retain(|(_, topic)| topic.kind != TopicKind::Term);
        output::line(reference_page(chosen, &entries))
    } else if args.word.is_some() {
        let several = entries.iter().any(|(language, _)| *language != entries[0].0);
        let text = |(language, topic): &Entry| match several {
            true => format!("[{language}] {}", topic.markdown()),
            false => topic.markdown(),
        };
        output::line(entries.iter().map(text).chain(further_terms(&entries)).collect::<Vec<_>>().join("\n\n"))
    } else {
        let row = |(language, topic): &Entry| format!("{language:8} {:22} {}", topic.word, topic.summary);
        output::line(entries.iter().map(row).collect::<Vec<_>>().join("\n"))
    }
}

/// How to look up the other terms that these entries use.
fn further_terms(entries: &[Entry]) -> Option<String> {
    let of_redcode = entries.iter().filter(|(language, _)| *language == Redcode::ID);
    let prose: String = of_redcode.map(|(_, topic)| format!("{}\n{}\n", topic.summary, topic.details)).collect();
    let mut terms = term_uses(&prose);
    terms.retain(|term| entries.iter().all(|(_, topic)| topic.word != term.name));
    terms_footnote(&terms)
}

/// The entries for `word`. It may leave out a leading dot or semicolon, and `mov.ab` names two.
fn matching(word: &str, entries: Vec<Entry>) -> CommandResult<Vec<Entry>> {
    let named = |word: &str| -> Vec<Entry> {
        let is_named = |topic: &Topic| {
            let bare = topic.word.strip_prefix(['.', ';']).filter(|bare| !bare.is_empty());
            let is_alias = topic.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(word));
            is_alias
                || topic.word.eq_ignore_ascii_case(word)
                || bare.is_some_and(|bare| bare.eq_ignore_ascii_case(word))
        };
        entries.iter().filter(|(_, topic)| is_named(topic)).cloned().collect()
    };
    let mut found = named(word);
    if let Some(dot) = word.find('.').filter(|_| found.is_empty()) {
        let parts = [named(&word[..dot]), named(&word[dot..])];
        if parts.iter().all(|part| !part.is_empty()) {
            found = parts.concat();
        }
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let advice = match wording::nearest(word, entries.iter().map(|(_, topic)| topic.word.as_str())) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`corelab explain` lists every word".to_owned(),
    };
    Err(Failure::usage(format_args!("there is nothing to explain for {}; {advice}", wording::quoted(word))))
}

fn glossary_page() -> String {
    let mut page =
        "# Glossary\n\nThe terms of Core War, and those of corelab's reports. `corelab explain TERM` shows the same \
                    entries, and `corelab explain --glossary --markdown` generates this page."
            .to_owned();
    let mut terms = Vec::from_iter(TERMS);
    terms.sort_by_key(|term| term.name.to_lowercase());
    for term in terms {
        let mut entry = term.entry.to_owned();
        for (span, other) in first_terms_in(term.entry).into_iter().rev().filter(|(_, other)| *other != term) {
            let anchor = other.name.to_lowercase().replace(' ', "-").replace('\'', "");
            entry.replace_range(span.start..span.end, &format!("[{}](#{anchor})", span.of(term.entry)));
        }
        page += &format!("\n\n## {}\n\n{entry}", term.name);
    }
    page
}

fn reference_page(language: Option<&str>, entries: &[Entry]) -> String {
    let flag = language.map(|id| format!(" --lang {id}")).unwrap_or_default();
    let mut page = format!("# Reference: {}\n\n", language.unwrap_or("all languages"));
    page += &format!(
        "Generated by `corelab explain --markdown{flag}`. Hover and `corelab explain WORD` show the same text."
    );
    let mut kinds: Vec<TopicKind> = Vec::new();
    for (_, topic) in entries {
        if !kinds.contains(&topic.kind) {
            kinds.push(topic.kind);
        }
    }
    for kind in kinds {
        page += &format!("\n\n## {}{}s", kind.name()[..1].to_uppercase(), &kind.name()[1..]);
        for (_, topic) in entries.iter().filter(|(_, topic)| topic.kind == kind) {
            page += &format!("\n\n### {}\n\n*{}*", wording::markdown_code(&topic.word), topic.summary);
            if !topic.details.is_empty() {
                page += &format!("\n\n{}", topic.details.trim());
            }
        }
    }
    page
}
