//! Symbols across the open documents and the workspace's files.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use corelab_base::{Document, Files, fingerprint, uri};
use corelab_ide::{Languages, analyze};
use tower_lsp_server::ls_types::{Range, SymbolInformation, SymbolKind, Uri};

use crate::positions::{Text, Unit};
use crate::snapshot::Snapshot;
use crate::wire;

/// A client asks again as the query grows, so more would only be slow.
const MAX_SYMBOLS: usize = 1000;

/// The symbols of the files that have been searched, by the text of their paths, which hashes far faster than a path.
/// Copies share it.
#[derive(Clone, Default)]
pub struct Index(Arc<Mutex<HashMap<OsString, Entry>>>);

struct Entry {
    stamp: Option<u64>,
    fingerprint: String,
    symbols: Vec<Symbol>,
}

struct Symbol {
    name: String,
    /// It rules most names out without a look at them.
    letters: u32,
    kind: SymbolKind,
    range: Range,
}

/// The same for both cases of a letter.
fn letter_set(text: &str) -> u32 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte % 32))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    uri: String,
    path: PathBuf,
}

impl Folder {
    pub fn new(uri: &str) -> Option<Self> {
        Some(Self { uri: uri.trim_end_matches('/').to_owned(), path: uri::to_path(uri)? })
    }

    /// It starts as the client spelt the folder's.
    fn uri_of(&self, file: &Path) -> Option<Uri> {
        let [folder, file] = [&self.path, file].map(uri::from_path);
        format!("{}{}", self.uri, file.strip_prefix(folder.trim_end_matches('/'))?).parse().ok()
    }
}

pub struct Search {
    pub query: String,
    pub open: Vec<Arc<Snapshot>>,
    pub folders: Vec<Folder>,
    pub index: Index,
    pub files: Arc<dyn Files>,
    pub languages: Languages,
    pub unit: Unit,
}

impl Search {
    /// What it has read before it is cancelled stays in the index.
    pub fn run(&self, is_cancelled: impl Fn() -> bool) -> Vec<SymbolInformation> {
        let mut found = Vec::new();
        for open in &self.open {
            let symbols: Vec<_> =
                open.analysis.symbols().into_iter().map(|symbol| placed(symbol, &open.text)).collect();
            self.collect(&symbols, || Some(open.uri.clone()), &mut found);
        }
        let open: HashSet<_> =
            self.open.iter().filter_map(|open| Some(open.analysis.document().path.as_ref()?.as_os_str())).collect();
        let mut index = self.index.0.lock().unwrap_or_else(PoisonError::into_inner);
        for folder in self.folders.iter().take_while(|_| !is_cancelled()) {
            for path in self.files.list(&folder.path, &self.languages.extensions()).files {
                if found.len() >= MAX_SYMBOLS || is_cancelled() {
                    break;
                }
                if !open.contains(path.as_os_str())
                    && let Some(entry) = self.entry(&path, &mut index)
                {
                    self.collect(&entry.symbols, || folder.uri_of(&path), &mut found);
                }
            }
        }
        found.truncate(MAX_SYMBOLS);
        found
    }

    fn entry<'a>(&self, path: &Path, index: &'a mut HashMap<OsString, Entry>) -> Option<&'a Entry> {
        let stamp = self.files.stamp(path);
        if stamp.is_none() || index.get(path.as_os_str()).is_none_or(|known| known.stamp != stamp) {
            let text = self.files.read_regular(path).ok()?.text;
            let fingerprint = fingerprint(text.as_bytes());
            let unchanged = index.remove(path.as_os_str()).filter(|known| known.fingerprint == fingerprint);
            let symbols = unchanged.map(|known| known.symbols).unwrap_or_else(|| {
                let symbols = analyze(&**self.languages.for_path(path), Document::from_text(&text)).symbols();
                let text = Text::new(&text, self.unit);
                symbols.into_iter().map(|symbol| placed(symbol, &text)).collect()
            });
            index.insert(path.into(), Entry { stamp, fingerprint, symbols });
        }
        index.get(path.as_os_str())
    }

    /// Adds the symbols that hold the query's letters in order, in any letter case.
    fn collect(&self, symbols: &[Symbol], uri: impl Fn() -> Option<Uri>, found: &mut Vec<SymbolInformation>) {
        let wanted = letter_set(&self.query);
        let matching =
            symbols.iter().filter(|symbol| wanted & !symbol.letters == 0).filter(|Symbol { name, .. }| {
                let mut letters = name.chars();
                self.query.chars().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
            });
        found.extend(matching.filter_map(|Symbol { name, kind, range, .. }| {
            Some(wire::located_symbol(name.clone(), *kind, uri()?, *range))
        }));
    }
}

fn placed(symbol: corelab_ide::Symbol, text: &Text) -> Symbol {
    Symbol {
        letters: letter_set(&symbol.name),
        name: symbol.name,
        kind: wire::symbol_kind(symbol.kind),
        range: text.range(symbol.name_span),
    }
}
