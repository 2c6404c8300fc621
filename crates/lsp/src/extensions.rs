//! What the server adds to LSP, besides the [requests](corelab_api::requests) that it only carries.
//! docs/reference/language-server.md describes it.

use std::path::PathBuf;

use corelab_api::improve::{Concern, Hunk, Improve, MeasureLines, Standing};
use corelab_api::score::Report;
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::Uri;
use tower_lsp_server::ls_types::notification::Notification;
use ts_rs::TS;

/// The commands whose first argument is a document's URI, each with its second argument and its result.
#[derive(TS)]
pub struct Commands {
    #[ts(rename = "corelab.hint")]
    pub hint: ((), String),
    #[ts(rename = "corelab.report")]
    pub report: (ReportOptions, Report),
    #[ts(rename = "corelab.setBaseline")]
    pub set_baseline: (OfVersion, ()),
    #[ts(rename = "corelab.history")]
    pub history: ((), Vec<ListedVersion>),
    #[ts(rename = "corelab.restoreVersion")]
    pub restore_version: (OfVersion, String),
    #[ts(rename = "corelab.baselineText")]
    pub baseline_text: ((), Option<String>),
    #[ts(rename = "corelab.improve")]
    pub improve: (Improve, ()),
    #[ts(rename = "corelab.measureLines")]
    pub measure_lines: (MeasureLines, ()),
    #[ts(rename = "corelab.stopSearch")]
    pub stop_search: ((), ()),
    #[ts(rename = "corelab.takeChanges")]
    pub take_changes: (OfChange, ()),
    #[ts(rename = "corelab.advice")]
    pub advice: ((), Advice),
}

#[derive(TS)]
pub struct Notifications {
    #[ts(rename = "corelab/status")]
    pub status: Status,
    #[ts(rename = "corelab/scoreSoFar")]
    pub score_so_far: ScoreSoFar,
    #[ts(rename = "corelab/reportIsOld")]
    pub report_is_old: ReportIsOld,
    #[ts(rename = "corelab/advice")]
    pub advice: Advice,
}

#[derive(Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ReportOptions {
    /// The notifications about this report repeat it.
    pub id: Option<u32>,
    /// Files and folders, to count as if the warrior's corelab.toml named them.
    pub opponents: Option<Vec<PathBuf>>,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct OfVersion {
    /// Its number.
    pub version: Option<u32>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedVersion {
    pub number: u32,
    /// As in `Version 3: scored 81.6, 5 minutes ago`.
    pub title: String,
    /// What is new in its code, in a few words. It may be empty.
    pub news: String,
    /// What that score was measured against.
    pub basis: String,
    pub text: String,
    /// The document has this text now.
    pub is_present: bool,
    pub is_baseline: bool,
    pub can_be_baseline: bool,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    #[ts(type = "string")]
    pub uri: Uri,
    /// The hill or level.
    pub target: Option<String>,
    pub score: Option<String>,
    /// The score in full, or why there is none.
    pub score_detail: Option<String>,
    /// As in `7 of 21`.
    pub rank: Option<String>,
    /// The rank in full, or why there is none.
    pub rank_detail: Option<String>,
    pub is_scoring: bool,
    pub is_ranking: bool,
    /// The score is that of other code than the baseline's.
    pub has_changed: bool,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &'static str = "corelab/status";
}

/// The score of a report that is still being made.
#[derive(Serialize, Deserialize, TS)]
pub struct ScoreSoFar {
    #[ts(type = "string")]
    pub uri: Uri,
    pub id: Option<u32>,
    /// As in `131 ± 9`.
    pub score: String,
    /// A sentence, to show in place of the report.
    pub detail: String,
}

impl Notification for ScoreSoFar {
    type Params = Self;
    const METHOD: &'static str = "corelab/scoreSoFar";
}

/// Something has changed that a warrior's latest report rests on.
#[derive(Serialize, Deserialize, TS)]
pub struct ReportIsOld {
    #[ts(type = "string")]
    pub uri: Uri,
    pub id: Option<u32>,
}

impl Notification for ReportIsOld {
    type Params = Self;
    const METHOD: &'static str = "corelab/reportIsOld";
}

#[derive(Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct OfChange {
    /// Its place in the list. Without one, it is all that are open.
    pub change: Option<usize>,
}

/// What the searches have found for a warrior, as it bears on the present text.
#[derive(Serialize, Deserialize, TS)]
pub struct Advice {
    #[ts(type = "string")]
    pub uri: Uri,
    pub search: Option<SearchSoFar>,
    /// Why the last search gave nothing.
    pub failure: Option<String>,
    pub edits: Option<FoundEdits>,
    pub worth: Option<WorthOfLines>,
}

impl Notification for Advice {
    type Params = Self;
    const METHOD: &'static str = "corelab/advice";
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SearchSoFar {
    /// Its result is to be looked at. A part goes straight into the text.
    pub has_view: bool,
    pub percentage: u32,
    /// As in `Improving: tried 1,200 edits, kept 2`.
    pub detail: String,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundEdits {
    pub heading: String,
    /// These two are sentences: what it found, and where the figures come from.
    pub verdict: String,
    pub basis: String,
    /// The code, the hill or the opponents have changed in other ways since.
    pub is_old: bool,
    pub changes: Vec<OfferedChange>,
    pub can_take_all: bool,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OfferedChange {
    pub title: String,
    pub gain: f64,
    /// Sentences on what it does, and on taking it alone.
    pub effect: String,
    /// Their lines are those of the present text.
    pub hunks: Vec<Hunk>,
    pub standing: Standing,
    pub can_be_taken: bool,
    pub mends: Vec<Concern>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WorthOfLines {
    pub basis: String,
    pub is_old: bool,
    pub lines: Vec<WorthOfLine>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct WorthOfLine {
    pub line: usize,
    pub code: String,
    /// As in `worth 12 points`.
    pub phrase: String,
}
