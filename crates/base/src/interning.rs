use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// A copy that lives for ever. It is for short texts of which there are few, and keeps each once.
pub fn interned(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(text).copied().unwrap_or_else(|| {
        let text = &*String::leak(text.to_owned());
        kept.insert(text);
        text
    })
}
