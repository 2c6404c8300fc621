//! The documents that the client has open, and their analyses.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use corelab_base::{Config, Document, Encoding, Files, Inputs, Recorder, Watched, Watchlist, uri};
use corelab_ide::{Language, Languages};
use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use crate::found::KeptAdvice;
use crate::past::Past;
use crate::positions::{Text, Unit};
use crate::scores::Scores;
use crate::snapshot::Snapshot;

pub struct OpenDocument {
    pub uri: Uri,
    pub path: Option<PathBuf>,
    pub identity: Option<PathBuf>,
    pub version: i32,
    pub text: Text,
    /// `text` in one piece.
    pub content: Arc<str>,
    /// `None` for a `corelab.toml`.
    pub language: Option<Arc<dyn Language>>,
    pub config: Arc<Config>,
    pub config_inputs: Watched,
    /// Of its analysis or, for a `corelab.toml`, its check.
    pub inputs: Inputs,
    /// Of the file on disk, since an editor hands over the text without it.
    pub encoding: Encoding,
    on_disk: OnDisk,
    /// Its text was too large to receive, so edits mean nothing until the whole text comes again.
    pub is_lost: bool,
    /// Its last analysis took long enough for keystrokes to pile up.
    pub is_slow: bool,
    /// When to send its diagnostics; `None` while the client has them.
    pub diagnostics_due: Option<Duration>,
    pub scores: Scores,
    pub past: Past,
    pub advice: KeptAdvice,
    /// Of the present snapshot.
    pub has_begun_study: bool,
    snapshot: Option<Arc<Snapshot>>,
}

#[derive(Clone, Copy, PartialEq)]
enum OnDisk {
    NotYet,
    There,
    Gone,
}

impl OpenDocument {
    pub fn new(item: TextDocumentItem, languages: &Languages, unit: Unit, saved: &dyn Files) -> Self {
        let path = uri::to_path(item.uri.as_str());
        let name = Path::new(item.uri.path().as_str());
        let language = languages.by_id(&item.language_id).unwrap_or_else(|| languages.for_path(name));
        let mut document = Self {
            language: (!Config::is_at(name)).then(|| language.clone()),
            text: Text::new(&item.text, unit),
            content: item.text.into(),
            uri: item.uri,
            version: item.version,
            identity: path.as_deref().map(|path| saved.identity(path)),
            path,
            config: Arc::default(),
            config_inputs: Watched::default(),
            inputs: Inputs::default(),
            encoding: Encoding::default(),
            on_disk: OnDisk::NotYet,
            is_lost: false,
            is_slow: false,
            diagnostics_due: Some(Duration::ZERO),
            scores: Scores::default(),
            past: Past::default(),
            advice: KeptAdvice::default(),
            has_begun_study: false,
            snapshot: None,
        };
        document.reread_encoding(saved);
        document.look_for_file(saved);
        document
    }

    pub fn change(&mut self, params: &DidChangeTextDocumentParams) {
        for change in &params.content_changes {
            self.is_lost &= change.range.is_some();
            if !self.is_lost {
                self.text.apply(change);
            }
        }
        (self.version, self.content) = (params.text_document.version, self.text.content().into());
        self.forget_analysis();
    }

    /// Says whether it changed.
    pub fn reread_config(&mut self, files: Arc<dyn Files>, watchlist: &mut Watchlist) -> bool {
        let inputs = Inputs::default();
        let (path, files) = (self.path.as_deref(), Recorder::new(files, inputs.clone()));
        let config =
            path.filter(|_| self.language.is_some()).map(|path| Config::nearest(&files, path)).unwrap_or_default();
        self.config_inputs = watchlist.watch(&inputs);
        let has_changed = config != *self.config;
        if has_changed {
            self.config = Arc::new(config);
            self.forget_analysis();
        }
        has_changed
    }

    pub fn reread_encoding(&mut self, saved: &dyn Files) {
        let file = self.path.as_deref().and_then(|path| saved.read_regular(path).ok());
        let encoding = file.map(|file| file.encoding).unwrap_or_default();
        if encoding != self.encoding {
            self.encoding = encoding;
            self.forget_analysis();
        }
    }

    pub fn look_for_file(&mut self, saved: &dyn Files) {
        if self.path.as_deref().is_some_and(|path| saved.is_file(path)) {
            self.on_disk = OnDisk::There;
        } else if self.on_disk == OnDisk::There {
            self.on_disk = OnDisk::Gone;
        }
    }

    /// An editor keeps the tab of a file that was deleted or renamed, but others must no longer see it there.
    pub fn stands_for_its_file(&self) -> bool {
        !self.is_lost && self.on_disk != OnDisk::Gone
    }

    pub fn forget_analysis(&mut self) {
        (self.snapshot, self.has_begun_study, self.inputs) = (None, false, Inputs::default());
        self.diagnostics_due.get_or_insert(Duration::ZERO);
    }

    /// Its present text among `files`.
    fn among(&self, files: Arc<dyn Files>) -> Document {
        Document {
            path: self.path.clone(),
            text: self.content.clone(),
            encoding: self.encoding,
            config: self.config.clone(),
            files,
        }
    }

    pub fn has_snapshot(&self, snapshot: &Arc<Snapshot>) -> bool {
        self.snapshot.as_ref().is_some_and(|own| Arc::ptr_eq(own, snapshot))
    }

    pub fn snapshot(&mut self, files: Arc<dyn Files>) -> Option<Arc<Snapshot>> {
        let language = self.language.clone().filter(|_| !self.is_lost)?;
        if self.snapshot.is_none() {
            let document = self.among(Arc::new(Recorder::new(files, self.inputs.clone())));
            self.snapshot = Some(Arc::new(Snapshot::new(self.uri.clone(), self.text.clone(), language, document)));
        }
        self.snapshot.clone()
    }
}
