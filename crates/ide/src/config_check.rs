use corelab_source::{Config, Diagnostic, Severity, wording};

use crate::{Languages, TopicKind};

/// Every mistake in a `corelab.toml`, at its place in that file.
pub fn check_config(config: &Config, languages: &Languages) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = config.problem.iter().cloned().collect();
    found.extend(languages.iter().flat_map(|language| language.check_config(config)));
    for opponent in config.opponents.iter().filter(|opponent| !opponent.value.exists()) {
        let message = format!("there is no file or folder {}", wording::quoted(opponent.span.of(&config.text)));
        found
            .push(Diagnostic::warning("config", opponent.span, message).with_help("paths start at this file's folder"));
    }
    found.extend(check_lint_names(config, languages));
    found.sort_by_key(|diagnostic| diagnostic.span);
    found
}

fn check_lint_names(config: &Config, languages: &Languages) -> Vec<Diagnostic> {
    if config.lints.is_empty() {
        return Vec::new();
    }
    let topics: Vec<_> = languages.iter().flat_map(|language| language.topics()).collect();
    let codes_of = |wanted: &[Severity]| -> Vec<&str> {
        let matching =
            topics.iter().filter(|topic| wanted.iter().any(|level| topic.kind == TopicKind::Diagnostic(*level)));
        matching.map(|topic| topic.word.as_str()).collect()
    };
    let (lints, errors) = (codes_of(&[Severity::Warning, Severity::Hint]), codes_of(&[Severity::Error]));
    let unknown = config.lints.iter().map(|(name, _)| name).filter(|name| !lints.contains(&name.value.as_str()));
    unknown
        .map(|name| {
            let quoted = wording::quoted(&name.value);
            if errors.contains(&name.value.as_str()) {
                return Diagnostic::error("config", name.span, format!("{quoted} is an error, and has no level"));
            }
            let diagnostic = Diagnostic::error("config", name.span, format!("there is no lint {quoted}"));
            match wording::nearest(&name.value, lints.iter().copied()) {
                Some(near) => diagnostic.with_help(format!("did you mean `{near}`?")),
                None => diagnostic.with_help("`corelab explain` lists them"),
            }
        })
        .collect()
}
