use corelab_ide::InlayKind;
use serde_json::Value;

/// The editor's settings. Whatever is missing or malformed is on.
#[derive(Clone, Debug, Default)]
pub struct Settings(Value);

impl Settings {
    /// They come bare or under `corelab`. Clients also send null, `{}` or another server's, which changes nothing.
    pub fn update(&mut self, sent: &Value) {
        let is_ours = ["inlayHints", "scoreOnSave"].iter().any(|key| sent.get(key).is_some());
        let named = sent.get("corelab").filter(|ours| ours.as_object().is_some_and(|keys| !keys.is_empty()));
        if let Some(ours) = named.or(is_ours.then_some(sent)) {
            self.0 = ours.clone();
        }
    }

    pub fn shows(&self, kind: InlayKind) -> bool {
        let key = match kind {
            InlayKind::Address => "addresses",
            InlayKind::Modifier => "modifiers",
            InlayKind::Value => "values",
            InlayKind::Outcome => "outcomes",
            InlayKind::Worth => return true,
        };
        self.0["inlayHints"][key] != false
    }

    pub fn scores_on_save(&self) -> bool {
        self.0["scoreOnSave"] != false
    }
}
