//! Running a document's program after each edit, as a job that the next edit cancels.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use corelab_ide::{Extent, Hover, InlayHint, Study, as_reported};
use corelab_source::Diagnostic;
use tower_lsp_server::ls_types::Uri;

use crate::documents::Snapshot;
use crate::session::{Interest, News, Session};

impl Session {
    /// The document's snapshot, whose study is then under way or over.
    pub fn start_study(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        let snapshot = self.snapshot(uri)?;
        let studying = &mut self.documents.get_mut(uri)?.studying;
        if studying.is_none() {
            let (cancelled, snapshot) = (studying.insert(Interest::default()).flag(), snapshot.clone());
            self.start_job(move |tell| {
                // Requests wait for it, so it must end in an answer of some kind.
                let study = catch_unwind(AssertUnwindSafe(|| snapshot.analysis.study(Extent::Everything, &cancelled)));
                let study = study.ok().flatten().unwrap_or_default();
                let has_news = !study.diagnostics.is_empty();
                let _ = snapshot.study.set(study);
                tell(News::new(move |session| {
                    if has_news && !cancelled.load(Ordering::Relaxed) {
                        session.publish_diagnostics(&snapshot.uri);
                    }
                }));
            });
        }
        Some(snapshot)
    }

    /// The outcomes of the claims about its score, unless that is old.
    pub fn score_claims(&self, snapshot: &Snapshot) -> Option<&Study> {
        let standing = self
            .documents
            .get(&snapshot.uri)?
            .scores
            .standing(&snapshot.analysis.document().text, &snapshot.target())?;
        standing.outcome.as_ref().ok().filter(|_| !standing.is_old).map(|score| &score.claims)
    }

    /// All that is known so far.
    pub fn diagnostics_of(&self, snapshot: &Snapshot) -> Vec<Diagnostic> {
        let studies = snapshot.study.get().into_iter().chain(self.score_claims(snapshot));
        let later: Vec<_> = studies.flat_map(|study| study.diagnostics.clone()).collect();
        let mut all = [snapshot.diagnostics().to_vec(), as_reported(later, &*snapshot.analysis)].concat();
        all.sort_by_key(|diagnostic| diagnostic.span.start);
        all
    }

    pub fn hints_of(&self, snapshot: &Snapshot) -> Vec<InlayHint> {
        let judged = self.score_claims(snapshot).map_or(&[][..], |claims| &claims.hints);
        let studied = snapshot.study.get().into_iter().flat_map(|study| &study.hints);
        let latest =
            |hint: &InlayHint| judged.iter().find(|judged| judged.offset == hint.offset).unwrap_or(hint).clone();
        snapshot.analysis.inlay_hints().into_iter().chain(studied.map(latest)).collect()
    }

    /// After a score has come, gone or grown old.
    pub fn renew_score_claims(&mut self, uri: &Uri) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        let score = document.scores.last.as_ref().and_then(|last| last.outcome.as_ref().ok());
        let has_claims = score.is_some_and(|score| !score.claims.hints.is_empty());
        if std::mem::replace(&mut document.scores.has_shown_claims, has_claims) || has_claims {
            self.publish_diagnostics(uri);
            self.refresh_views();
        }
    }
}

impl Snapshot {
    /// What the run showed of a line comes first, since a hover's documentation can be long.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let notes =
            self.study.get().into_iter().flat_map(|study| &study.notes).filter(|note| note.span.touches(offset));
        let hovers = notes
            .map(|note| Hover { span: note.span, markdown: note.markdown.clone() })
            .chain(self.analysis.hover(offset));
        hovers.reduce(|all, next| Hover {
            span: next.span,
            markdown: format!("{}\n\n---\n\n{}", all.markdown, next.markdown),
        })
    }
}
