//! What an editor, `check`, `fmt` and `explain` can ask of a language, in byte offsets and plain
//! structs. This crate knows no language and no protocol. It is internal to corelab.

mod config_check;
mod fixing;
mod language;
mod levels;
mod results;
mod study;
mod topic;

pub use config_check::{check_config, ensure_sound};
pub use fixing::apply_safe_fixes;
pub use language::{Analysis, Language, Languages, analyze};
pub use levels::{MAX_DIAGNOSTICS, as_reported, checked_diagnostics, reported_diagnostics};
pub use results::*;
pub use study::{Extent, Moment, Note, Repair, Study};
pub use topic::{TermUse, Topic, TopicKind, common_topics, terms_footnote};
