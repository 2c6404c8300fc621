use corelab_ide::InlayKind;
use serde_json::Value;

/// The editor's settings. Whatever is missing or malformed is on.
#[derive(Clone, Debug, Default)]
pub struct Settings(Value);

impl Settings {
    /// They come bare or under `corelab`. Clients that keep none send null or `{}`, which changes nothing.
    pub fn update(&mut self, sent: &Value) {
        let sent = sent.get("corelab").unwrap_or(sent);
        if sent.as_object().is_some_and(|keys| !keys.is_empty()) {
            self.0 = sent.clone();
        }
    }

    pub fn shows(&self, kind: InlayKind) -> bool {
        let key = match kind {
            InlayKind::Address => "addresses",
            InlayKind::Modifier => "modifiers",
            InlayKind::Value => "values",
            InlayKind::Outcome => "outcomes",
        };
        self.0["inlayHints"][key] != false
    }

    pub fn scores_on_save(&self) -> bool {
        self.0["scoreOnSave"] != false
    }
}
