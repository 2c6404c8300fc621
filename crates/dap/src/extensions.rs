//! What the adapter adds to the protocol. docs/reference/debug-adapter.md describes it. Lines and threads count from 1.

use std::path::PathBuf;

use corelab_debug::{BoardView, CourtView, Launch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each request's arguments and response, from which the clients' types are made.
#[derive(TS)]
#[ts(rename = "AdapterRequests")]
pub struct Requests {
    #[ts(rename = "corelab/view")]
    pub view: (ViewOf, View),
    #[ts(rename = "corelab/seek")]
    pub seek: (Seek, ()),
    #[ts(rename = "corelab/play")]
    pub play: (PlayAt, ()),
    #[ts(rename = "corelab/history")]
    pub history: (HistoryOf, History),
    #[ts(rename = "corelab/cell")]
    pub cell: (CellAt, Cell),
    #[ts(rename = "corelab/watch")]
    pub watch: (WatchOn, ()),
    #[ts(rename = "corelab/why")]
    pub why: (OfThread, Story),
    #[ts(rename = "corelab/reload")]
    pub reload: (Reload, Reloaded),
    #[ts(rename = "corelab/uses")]
    pub uses: (OfFile, Use),
    #[ts(rename = "corelab/launch")]
    pub launch: (NoArguments, Launch),
    #[ts(rename = "corelab/moment")]
    pub moment: (NoArguments, Launch),
    #[ts(rename = "corelab/inlineValues")]
    pub inline_values: (OfFile, InlineValues),
}

#[derive(TS)]
pub struct NoArguments {}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ViewOf {
    pub step: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct View {
    pub title: String,
    /// Null unless it is a round of a battle.
    pub round: Option<u64>,
    /// What the launch left open and has settled. As a later launch's `settled`, it gives this round again.
    pub settled: Launch,
    pub step: u64,
    pub time: Time,
    pub running: bool,
    pub turn: Option<usize>,
    pub message: Option<String>,
    pub future: u64,
    pub threads: Vec<Thread>,
    pub watched: Vec<usize>,
    #[serde(flatten)]
    pub picture: Picture,
}

/// A moment as people read it. A `step` is only for seeking.
#[derive(Serialize, TS)]
pub struct Time {
    /// `cycle` in Core War, and `step` in the other games.
    pub unit: &'static str,
    /// As in `cycle 5,999`.
    pub text: String,
    /// As in `Imp's turn`. Null unless several warriors share the cycle.
    pub turn: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Thread {
    pub id: usize,
    pub name: String,
    pub path: String,
    pub cycle: u64,
    pub processes: usize,
    pub address: usize,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Picture {
    Core { core: CorePicture },
    Court { court: CourtView },
    Board { board: BoardView },
}

#[derive(Serialize, TS)]
pub struct CorePicture {
    pub size: usize,
    /// A byte for each, in Base64.
    pub cells: String,
    pub markers: Vec<Vec<usize>>,
}

#[derive(Deserialize, TS)]
pub struct Seek {
    pub step: u64,
}

#[derive(Deserialize, TS)]
pub struct PlayAt {
    pub speed: f64,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct HistoryOf {
    pub points: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct History {
    pub length: u64,
    /// The same length in the unit of the view's `time`.
    pub duration: u64,
    pub steps: Vec<u64>,
    pub processes: Vec<Vec<usize>>,
    pub future: u64,
}

#[derive(Deserialize, TS)]
pub struct CellAt {
    pub address: usize,
}

#[derive(Serialize, TS)]
pub struct Cell {
    pub address: usize,
    pub instruction: String,
    pub label: Option<String>,
    pub source: Option<Place>,
    pub writer: Option<LastWrite>,
    pub text: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Place {
    pub path: String,
    pub line: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LastWrite {
    pub thread_id: usize,
    pub name: String,
    pub step: u64,
    pub cycle: u64,
    pub source: Option<Place>,
}

#[derive(Deserialize, TS)]
pub struct WatchOn {
    pub address: usize,
    pub access: WatchAccess,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WatchAccess {
    Read,
    Write,
    ReadWrite,
    None,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct OfThread {
    pub thread_id: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct Story {
    pub text: String,
    pub story: Vec<StoryPoint>,
}

#[derive(Serialize, TS)]
pub struct StoryPoint {
    pub text: String,
    pub step: u64,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Reload {
    pub keep_focus: Option<bool>,
    /// Files and folders that have other paths now.
    pub moved: Option<Vec<Move>>,
}

#[derive(Deserialize, TS)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

#[derive(TS)]
#[ts(rename = "AdapterEvents")]
pub struct Events {
    #[ts(rename = "corelab/view")]
    pub view: View,
    #[ts(rename = "corelab/breakpoints")]
    pub breakpoints: NewBreakpoints,
}

/// What the console or the view has set, for the client to add to its own lists.
#[derive(Serialize, TS)]
pub struct NewBreakpoints {
    pub added: Vec<NewBreakpoint>,
    /// The exception filters that are on.
    pub filters: Vec<&'static str>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NewBreakpoint {
    pub id: u64,
    #[serde(flatten)]
    pub target: NewTarget,
    pub condition: Option<String>,
    pub hit_condition: Option<String>,
    pub log_message: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum NewTarget {
    Line {
        source: Place,
    },
    /// That of a function breakpoint.
    Name {
        name: String,
    },
}

#[derive(Serialize, TS)]
pub struct Reloaded {
    pub text: String,
}

#[derive(Deserialize, TS)]
pub struct OfFile {
    pub path: PathBuf,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Use {
    pub is_used: bool,
}

#[derive(Serialize, TS)]
pub struct InlineValues {
    pub values: Vec<InlineValue>,
}

#[derive(Serialize, TS)]
pub struct InlineValue {
    pub line: usize,
    pub text: String,
}
