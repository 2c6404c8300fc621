//! All that the adapter knows of particular editors. The rest of it asks only what a client can do.

use std::path::Path;

use dapts::Source;
use serde_json::Value;

/// What the client said of itself in `initialize`. docs/reference/debug-adapter.md lists the allowances.
#[derive(Clone, Copy, Debug, Default)]
pub struct Client {
    pub lines_start_at_0: bool,
    pub columns_start_at_0: bool,
    pub takes_invalidated: bool,
    pub takes_uris: bool,
    /// In place of a console it has one line, which shows only the latest output.
    pub has_one_line: bool,
    /// It has no view of the machine and opens no listing, and one popup must hold all variables.
    pub has_no_panes: bool,
    /// It takes its first `stopped` only as news that there is a debuggee.
    pub misses_first_stop: bool,
    /// It keeps a processor busy once it has been told that the session is over.
    pub spins_after_terminated: bool,
    /// It takes a refused restart for the end, or shows it as raw JSON.
    pub mistakes_refusals: bool,
    /// After a restart it shows the program as running, until it hears of a stop.
    pub awaits_stop_after_restart: bool,
    /// It disables its toolbar from a step's response until a later stop, and loses the clicks in between.
    pub wants_stop_before_response: bool,
    /// It shows the reason of its earliest stop until it hears of a motion, and marks the frame that it last went to
    /// until that frame's thread ends.
    pub keeps_old_stops: bool,
    /// A `continued` also wipes out a `stopped` that follows it with no response in between.
    pub mixes_up_close_events: bool,
    pub has_filter_boxes: bool,
    /// It adds what `corelab/breakpoints` tells it of to its own lists.
    pub takes_over_breakpoints: bool,
}

impl Client {
    /// What is unknown or malformed counts as missing.
    pub fn new(arguments: &Value) -> Self {
        let (is_helix, is_vs_code) = (arguments["clientID"] == "hx", arguments["clientID"] == "vscode");
        Self {
            lines_start_at_0: arguments["linesStartAt1"] == false,
            columns_start_at_0: arguments["columnsStartAt1"] == false,
            takes_invalidated: arguments["supportsInvalidatedEvent"] == true,
            takes_uris: arguments["pathFormat"] == "uri",
            has_one_line: is_helix,
            has_no_panes: is_helix,
            misses_first_stop: is_helix,
            spins_after_terminated: is_helix,
            mistakes_refusals: is_helix || is_vs_code,
            awaits_stop_after_restart: is_vs_code,
            wants_stop_before_response: is_vs_code,
            keeps_old_stops: is_vs_code,
            mixes_up_close_events: is_vs_code,
            has_filter_boxes: is_vs_code,
            takes_over_breakpoints: arguments["takesOverBreakpoints"] == true,
        }
    }

    /// From the client's count of lines to ours, which starts at 1.
    pub fn line_in(self, line: u32) -> usize {
        line as usize + usize::from(self.lines_start_at_0)
    }

    pub fn line_out(self, line: usize) -> u32 {
        line.saturating_sub(self.lines_start_at_0.into()) as u32
    }

    pub fn column_out(self, column: usize) -> u32 {
        column.saturating_sub(self.columns_start_at_0.into()) as u32
    }

    /// `text` as the client can show it.
    pub fn fit(self, text: &str) -> String {
        if !self.has_one_line {
            return text.to_owned();
        }
        let lines: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        lines.join(" | ")
    }
}

/// What goes before an answer that may not fit on the one line. Helix's variables are its only popup.
pub const WAY_TO_WHOLE_ANSWER: &str = "(All: Space G v)";

pub fn source(path: &Path) -> Source {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Source { name: Some(name.into()), path: Some(path.to_string_lossy().into()), ..Source::default() }
}
