use std::path::Path;

use corelab_base::{Config, Diagnostic, Edit, Faulty, Files, Fix, Order, Severity, wording};

use crate::{Languages, TopicKind};

/// Every mistake in a `corelab.toml`, at its place in that file.
pub fn check_config(config: &Config, languages: &Languages, files: &dyn Files) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = config.problem.iter().cloned().collect();
    found.extend(check_keys(config, languages));
    found.extend(languages.iter().flat_map(|language| language.check_config(config, files)));
    found.extend(check_lint_names(config, languages));
    found.order_by_key(|diagnostic| diagnostic.span);
    found
}

/// Fails if the configuration has an error, since its settings would silently give way to the defaults.
pub fn ensure_sound(config: &Config, languages: &Languages, files: &dyn Files) -> Result<(), Faulty> {
    Faulty::check(
        config.path.as_deref().unwrap_or(Path::new("")),
        &config.text,
        &check_config(config, languages, files),
    )
}

fn check_keys(config: &Config, languages: &Languages) -> Vec<Diagnostic> {
    let own_keys = languages.iter().flat_map(|language| language.config_keys());
    let known: Vec<&str> = own_keys.chain(Config::SHARED_KEYS).copied().collect();
    let unknown = config.keys.iter().filter(|key| !known.contains(&key.value.as_str()));
    unknown
        .map(|key| {
            let diagnostic =
                Diagnostic::error("config", key.span, format!("there is no key {}", wording::quoted(&key.value)));
            match wording::nearest(&key.value, known.iter().copied()) {
                Some(near) => diagnostic
                    .with_help(format!("did you mean `{near}`?"))
                    .with_fix(Fix::suggestion(format!("Change to {near}"), vec![Edit::replace(key.span, near)])),
                None => diagnostic.with_help(format!("the keys are {}", known.join(", "))),
            }
        })
        .collect()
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
