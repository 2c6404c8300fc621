//! The text that the client has of each file, which its line numbers count in. It may be newer than the run.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::Files;
use corelab_debug::{Launch, LineMap, Program};

#[derive(Default)]
pub struct Drafts {
    /// By identity: an unsaved text, and what the file held when it was sent.
    unsaved: HashMap<PathBuf, (Arc<str>, Option<Arc<str>>)>,
}

fn saved(path: &Path, files: &dyn Files) -> Option<Arc<str>> {
    files.read_regular(path).ok().map(|file| file.text.into())
}

impl Drafts {
    /// `sources` are all the unsaved texts.
    pub fn note(&mut self, sources: BTreeMap<String, String>, folder: &Path, files: &dyn Files) {
        let draft = |(path, text): (String, String)| {
            let identity = files.identity(&folder.join(path));
            let draft = (text.into(), saved(&identity, files));
            (identity, draft)
        };
        self.unsaved = sources.into_iter().map(draft).collect();
    }

    /// An unsaved text holds until its file changes.
    pub fn text(&self, identity: &Path, files: &dyn Files) -> Option<Arc<str>> {
        let now = saved(identity, files);
        self.unsaved.get(identity).filter(|(_, then)| *then == now).map(|(text, _)| text.clone()).or(now)
    }

    /// With these texts as its `sources`.
    pub fn add_to(&self, launch: Launch, files: &dyn Files) -> Launch {
        let entry = |identity: &PathBuf| {
            Some((identity.to_string_lossy().into_owned(), self.text(identity, files)?.to_string()))
        };
        Launch { sources: Some(self.unsaved.keys().filter_map(entry).collect()), ..launch }
    }

    /// By thread.
    pub fn texts(&self, program: &Program, files: &dyn Files) -> Vec<Arc<str>> {
        program.threads.iter().map(|thread| self.text(&thread.identity, files).unwrap_or(thread.text.clone())).collect()
    }

    pub fn lines_by_thread(&self, program: &Program, files: &dyn Files) -> Vec<LineMap> {
        program.threads.iter().map(|thread| self.lines_of(&thread.path, program, files)).collect()
    }

    /// From the lines of the run to the client's.
    pub fn lines_of(&self, path: &Path, program: &Program, files: &dyn Files) -> LineMap {
        let identity = files.identity(path);
        let launched = program.threads.iter().find(|thread| thread.identity == identity).map(|thread| &thread.text);
        let texts = launched.zip(self.text(&identity, files));
        texts.map_or_else(|| LineMap::new("", ""), |(launched, now)| LineMap::new(launched, &now))
    }
}
