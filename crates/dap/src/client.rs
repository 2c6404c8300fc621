use std::path::Path;

use serde_json::{Value, json};

/// What the client said of itself in `initialize`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Client {
    /// Helix needs several allowances; docs/debug-adapter.md lists them.
    pub is_helix: bool,
    /// So does VS Code.
    pub is_vs_code: bool,
    pub lines_start_at_0: bool,
    pub columns_start_at_0: bool,
    pub takes_invalidated: bool,
    pub takes_uris: bool,
}

impl Client {
    pub fn new(arguments: &Value) -> Self {
        Self {
            is_helix: arguments["clientID"] == "hx",
            is_vs_code: arguments["clientID"] == "vscode",
            lines_start_at_0: arguments["linesStartAt1"] == false,
            columns_start_at_0: arguments["columnsStartAt1"] == false,
            takes_invalidated: arguments["supportsInvalidatedEvent"] == true,
            takes_uris: arguments["pathFormat"] == "uri",
        }
    }

    /// From the client's count of lines to ours, which starts at 1.
    pub fn line_in(self, line: u32) -> usize {
        line as usize + usize::from(self.lines_start_at_0)
    }

    pub fn line_out(self, line: usize) -> usize {
        line.saturating_sub(self.lines_start_at_0.into())
    }

    pub fn column_out(self, column: usize) -> usize {
        column.saturating_sub(self.columns_start_at_0.into())
    }

    /// `text` as the client can show it: Helix has only its status line.
    pub fn fit(self, text: &str) -> String {
        if !self.is_helix {
            return text.to_owned();
        }
        let lines: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        lines.join(" | ")
    }
}

pub fn source(path: &Path) -> Value {
    json!({"name": path.file_name().unwrap_or_default().to_string_lossy(), "path": path.to_string_lossy()})
}
