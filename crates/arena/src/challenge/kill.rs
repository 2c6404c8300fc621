//! `;kill TEXT`, by which a challenger takes its author's earlier warriors off the hill.

use corelab_base::Files;
use corelab_redcode::syntax::outline::DirectiveKind;
use corelab_redcode::{Assembly, assemble};
use serde::Serialize;

use crate::Entrant;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Kills {
    /// Their files.
    pub killed: Vec<String>,
    /// The text of each `;kill` that took nobody off.
    pub unmatched_kills: Vec<String>,
    #[serde(skip)]
    pub names: Vec<String>,
    /// Warriors with no author are not all by one person, so a challenger without one kills nothing.
    #[serde(skip)]
    pub has_author: bool,
}

impl Kills {
    /// Takes them out of `hill`.
    pub(super) fn apply(challenger: &Assembly, hill: &mut Vec<Entrant>, files: &dyn Files) -> Self {
        let (outline, text) = (&challenger.outline, &challenger.text);
        let lines = outline.directives(DirectiveKind::Information).filter(|(line, directive)| {
            outline.code.contains(line) && directive.keyword.of(text).eq_ignore_ascii_case(";kill")
        });
        let wanted: Vec<&str> = lines.map(|(_, directive)| directive.value.of(text).trim_end()).collect();
        let has_author = !challenger.author().is_empty() && !challenger.author().eq_ignore_ascii_case("Anonymous");
        let unmatched_kills = wanted.iter().map(|part| (*part).to_owned()).collect();
        let mut kills = Self { has_author, unmatched_kills, ..Self::default() };
        if wanted.is_empty() || !has_author {
            return kills;
        }
        hill.retain(|entrant| {
            let on_disk = entrant.bundled_text.is_none().then(|| files.read(&entrant.path));
            let Some(Ok(file)) = on_disk else { return true };
            let other = assemble(&file.text, &challenger.options);
            let name = other.given_name().filter(|_| other.author() == challenger.author()).unwrap_or_default();
            let is_named = |part: &str| !part.is_empty() && name.contains(part);
            let is_killed = wanted.iter().any(|part| is_named(part));
            if is_killed {
                kills.unmatched_kills.retain(|part| !is_named(part));
                kills.killed.push(entrant.path.to_string_lossy().into_owned());
                kills.names.push(entrant.name.clone());
            }
            !is_killed
        });
        kills
    }
}
