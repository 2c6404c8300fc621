//! Symbols across the open documents and the workspace's files.

use std::path::PathBuf;
use std::sync::Arc;

use corelab_ide::{Analysis, Document, Languages, analyze};
use corelab_source::{SourceFile, sources_below};
use tower_lsp_server::ls_types::{SymbolInformation, Uri};

use crate::documents::Snapshot;
use crate::positions::{Text, Unit};
use crate::wire;

/// A client asks again as the query grows, so more would only be slow.
const MAX_SYMBOLS: usize = 1000;

pub struct Search {
    pub query: String,
    pub open: Vec<Arc<Snapshot>>,
    pub folders: Vec<PathBuf>,
    pub languages: Languages,
    pub unit: Unit,
}

impl Search {
    pub fn run(&self) -> Vec<SymbolInformation> {
        let in_open = self.open.iter().flat_map(|open| self.matches(&*open.analysis, &open.uri, &open.text));
        let is_open =
            |path: &PathBuf| self.open.iter().any(|open| open.analysis.document().path.as_ref() == Some(path));
        let extensions = self.languages.extensions();
        let paths = self.folders.iter().flat_map(|folder| sources_below(folder, &extensions).unwrap_or_default());
        let on_disk = paths.filter(|path| !is_open(path)).filter_map(|path| {
            let file = SourceFile::read(&path).ok()?;
            let analysis = analyze(&**self.languages.for_path(&path), Document::from_file(&file));
            Some(self.matches(&*analysis, &Uri::from_file_path(&path)?, &Text::new(&file.text, self.unit)))
        });
        in_open.chain(on_disk.flatten()).take(MAX_SYMBOLS).collect()
    }

    /// The symbols that hold the query's letters in order, in any letter case.
    fn matches(&self, analysis: &dyn Analysis, uri: &Uri, text: &Text) -> Vec<SymbolInformation> {
        let found = analysis.symbols().into_iter().filter(|symbol| {
            let mut letters = symbol.name.chars();
            self.query.chars().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
        });
        found.map(|symbol| wire::located_symbol(symbol, uri, text)).collect()
    }
}
