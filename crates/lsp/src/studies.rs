//! Running a document's program after each edit, as a job that the next edit cancels.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use corelab_base::{Diagnostic, Order};
use corelab_ide::{Hover, InlayHint, Study, as_reported};
use tower_lsp_server::ls_types::Uri;

use crate::documents::Snapshot;
use crate::session::{Interest, Session};
use crate::tasks::{Outcome, Task};

impl Session {
    /// The document's snapshot, whose study is then under way or over.
    pub fn start_study(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        let snapshot = self.snapshot(uri)?;
        if self.documents.get(uri)?.studying.is_none() {
            let interest = Interest::default();
            let (errand, cancelled, snapshot) =
                (self.errand(uri, Task::Study, &interest)?, interest.flag(), snapshot.clone());
            self.documents.get_mut(uri)?.studying = Some(interest);
            self.start_errand(errand, move |session, outcome| {
                // Requests wait for it, so it must end in an answer of some kind.
                let study = if let Some(Outcome::Study(study)) = outcome { study } else { Study::default() };
                let is_current = !cancelled.load(Ordering::Relaxed);
                let (has_news, may_be_repaired) = (!study.diagnostics.is_empty(), study.may_be_repaired);
                let _ = snapshot.study.set(study);
                if has_news && is_current {
                    session.publish_diagnostics(&snapshot.uri);
                }
                if !(may_be_repaired && is_current) || session.start_repairs(snapshot.clone()).is_none() {
                    let _ = snapshot.repairs.set(Vec::new());
                }
            });
        }
        Some(snapshot)
    }

    /// The edit that ends the study's interest ends this search too.
    fn start_repairs(&mut self, snapshot: Arc<Snapshot>) -> Option<()> {
        let interest = self.documents.get_mut(&snapshot.uri)?.studying.take()?;
        let (errand, cancelled) = (self.errand(&snapshot.uri, Task::Repair, &interest), interest.flag());
        self.documents.get_mut(&snapshot.uri)?.studying = Some(interest);
        self.start_errand(errand?, move |session, outcome| {
            let repairs = if let Some(Outcome::Repairs(repairs)) = outcome { repairs } else { Vec::new() };
            let has_news = !repairs.is_empty();
            let _ = snapshot.repairs.set(repairs);
            if has_news && !cancelled.load(Ordering::Relaxed) {
                session.publish_diagnostics(&snapshot.uri);
            }
        });
        Some(())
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
        let mut later: Vec<_> = studies.flat_map(|study| study.diagnostics.clone()).collect();
        snapshot.repairs.get().into_iter().flatten().for_each(|repair| repair.add_to(&mut later));
        let mut all = [snapshot.diagnostics().to_vec(), as_reported(later, &*snapshot.analysis)].concat();
        all.order_by_key(|diagnostic| diagnostic.span.start);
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
