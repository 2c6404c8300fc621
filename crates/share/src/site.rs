//! Where a link leads.

use corelab_base::wording::quoted;
use serde::Serialize;
use ts_rs::TS;

/// A published build is given the address of its published playground.
const PUBLISHED: Option<&str> = option_env!("CORELAB_PLAYGROUND");
/// Where a checkout serves the playground.
const LOCAL: &str = "http://127.0.0.1:8094/";

const HOW_TO_OPEN: &str = "This link leads to a playground on your own computer, so a click on it will not work for anyone else. \
                           Tell whoever gets it to open it in a terminal, with: corelab watch 'LINK'";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Link {
    #[serde(rename = "link")]
    pub address: String,
    /// What the sender must know before passing it on.
    pub advice: Option<&'static str>,
}

pub fn default_site() -> &'static str {
    PUBLISHED.filter(|site| !site.is_empty()).unwrap_or(LOCAL)
}

impl Link {
    pub(crate) fn new(site: Option<&str>, fragment: &str) -> Result<Self, String> {
        let site = site.filter(|site| !site.is_empty()).unwrap_or(default_site());
        let is_plain = !site.contains(|letter: char| letter == '#' || letter.is_whitespace() || letter.is_control());
        let Some(place) = site.strip_prefix("https://").or(site.strip_prefix("http://")).filter(|_| is_plain) else {
            let site = quoted(site);
            return Err(format!(
                "the playground's address must start with https:// or http://, and have no space or #, unlike {site}"
            ));
        };
        let is_at = |host| place.strip_prefix(host).is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '/']));
        let is_local = ["127.0.0.1", "localhost", "[::1]"].into_iter().any(is_at);
        Ok(Self { address: format!("{site}{fragment}"), advice: is_local.then_some(HOW_TO_OPEN) })
    }
}
