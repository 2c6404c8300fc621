//! Running a document's program after each edit, as a task that the next edit cancels.

use std::sync::Arc;

use corelab_base::{Diagnostic, Inputs, Order};
use corelab_ide::{Hover, InlayHint, Repair, Study, as_reported};
use tower_lsp_server::ls_types::Uri;

use crate::session::{Purpose, Session};
use crate::snapshot::Snapshot;
use crate::tasks::Work;
use crate::terms::lead_to_glossary;

impl Session {
    /// The document's snapshot, whose study is then under way or over.
    pub fn start_study(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        let snapshot = self.snapshot(uri)?;
        if !std::mem::replace(&mut self.documents.get_mut(uri)?.has_begun_study, true) {
            self.start_task(Some(uri), Work::Study, Purpose::Study(snapshot.clone()));
        }
        Some(snapshot)
    }

    pub fn is_current(&self, snapshot: &Arc<Snapshot>) -> bool {
        self.documents.get(&snapshot.uri).is_some_and(|open| open.has_snapshot(snapshot))
    }

    pub fn finish_study(&mut self, snapshot: &Arc<Snapshot>, study: Study, inputs: &Inputs) {
        self.documents[&snapshot.uri].inputs.add(inputs);
        let (has_news, may_be_repaired) = (!study.diagnostics.is_empty(), study.may_be_repaired);
        let _ = snapshot.study.set(study);
        if may_be_repaired {
            self.start_task(Some(&snapshot.uri), Work::Repairs, Purpose::Repairs(snapshot.clone()));
        } else {
            snapshot.give_up();
        }
        if has_news {
            self.publish_diagnostics(&snapshot.uri);
        }
    }

    pub fn finish_repairs(&mut self, snapshot: &Snapshot, repairs: Vec<Repair>) {
        let has_news = !repairs.is_empty();
        let _ = snapshot.repairs.set(repairs);
        if has_news {
            self.publish_diagnostics(&snapshot.uri);
        }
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
        snapshot
            .analysis
            .inlay_hints()
            .into_iter()
            .chain(studied.map(latest))
            .chain(self.worth_hints(snapshot))
            .collect()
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
    pub fn hover(&self, offset: usize, advice: Option<Hover>, follows_term_links: bool) -> Option<Hover> {
        let notes =
            self.study.get().into_iter().flat_map(|study| &study.notes).filter(|note| note.span.touches(offset));
        let join = |all: Hover, next: Hover| Hover {
            span: next.span,
            markdown: format!("{}\n\n---\n\n{}", all.markdown, next.markdown),
        };
        let notes = notes.map(|note| Hover { span: note.span, markdown: note.markdown.clone() });
        // Advice has labels in its prose, where they could be taken for terms.
        let explained = notes.chain(self.analysis.hover(offset)).reduce(join).map(|Hover { span, markdown }| Hover {
            span,
            markdown: lead_to_glossary(&markdown, &self.analysis.terms_in(&markdown), follows_term_links),
        });
        advice.into_iter().chain(explained).reduce(join)
    }
}
