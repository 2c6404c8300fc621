//! A warrior's history as a list for the user, and as code actions for an editor that has no such list.

use corelab_api::history::{Scored, Version};
use corelab_base::wording::counted;
use serde_json::json;
use tower_lsp_server::ls_types::Command;

use crate::commands::{RESTORE_VERSION, SET_BASELINE};
use crate::extensions::{ListedVersion, OfVersion};
use crate::session::Session;
use crate::snapshot::Snapshot;

impl Session {
    /// The latest first.
    pub fn versions(&self, snapshot: &Snapshot) -> Vec<ListedVersion> {
        let Some(open) = self.documents.get(&snapshot.uri) else { return Vec::new() };
        let (history, hill, now) = (&open.past.history, snapshot.target(), self.host.clock.date());
        let listed = |version: &Version| {
            let (score, basis) = match &version.score {
                Some(Scored { value, basis }) => (format!("scored {value:.1}"), format!("Against {basis}")),
                None if version.has_errors => ("has errors".to_owned(), format!("For hill {}", version.hill)),
                None => ("not scored".to_owned(), format!("For hill {}", version.hill)),
            };
            let when = version.time.map(|time| format!(", {}", ago(now.saturating_sub(time)))).unwrap_or_default();
            let is_baseline = history.is_baseline(version) && version.hill == hill;
            ListedVersion {
                number: version.number,
                title: format!("Version {}: {score}{when}", version.number),
                news: history.news_in(version),
                basis,
                text: version.text.clone(),
                is_present: version.text == *open.content,
                can_be_baseline: version.hill == hill && !version.has_errors && !is_baseline,
                is_baseline,
            }
        };
        history.versions.iter().rev().map(listed).collect()
    }

    pub fn version_commands(&self, snapshot: &Snapshot) -> Vec<Command> {
        let mut commands = Vec::new();
        for version in self.versions(snapshot).into_iter().filter(|version| !version.is_present) {
            let arguments = vec![json!(snapshot.uri), json!(OfVersion { version: Some(version.number) })];
            let news = if version.news.is_empty() { String::new() } else { format!(" ({})", version.news) };
            let title = format!("Restore {}{news}", version.title.replacen('V', "v", 1));
            commands.push(Command::new(title, RESTORE_VERSION.into(), Some(arguments.clone())));
            if version.can_be_baseline {
                let title = format!("Make version {} the baseline", version.number);
                commands.push(Command::new(title, SET_BASELINE.into(), Some(arguments)));
            }
        }
        commands
    }
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".to_owned(), |(length, name)| format!("{} ago", counted(seconds / length, name)))
}
