//! Many answers rest on the same files. Here each thing that they have learnt is kept, and asked again, only once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::inputs::{Question, Reply};
use super::{Files, Inputs};
use crate::Order;

#[derive(Default)]
pub struct Watchlist(HashMap<(Question, u64), Arc<Fact>>);

/// [`Inputs`] that are on a watchlist for as long as this lives.
#[derive(Clone, Default)]
pub struct Watched(Vec<Arc<Fact>>);

struct Fact {
    question: Question,
    reply: Mutex<Reply>,
    has_changed: AtomicBool,
}

impl Watchlist {
    pub fn watch(&mut self, inputs: &Inputs) -> Watched {
        let fact = |(question, reply): (&Question, &Reply)| {
            let new = || {
                let (question, reply) = (question.clone(), reply.clone().into());
                Arc::new(Fact { question, reply, has_changed: false.into() })
            };
            let known = self.0.entry((question.clone(), reply.digest)).or_insert_with(new);
            // The file has changed back since.
            if known.has_changed() {
                *known = new();
            }
            known.clone()
        };
        Watched(inputs.replies().iter().map(fact).collect())
    }

    /// All that some answer still rests on, and that was true when it was last asked.
    pub fn all(&mut self) -> Watched {
        self.0.retain(|_, fact| Arc::strong_count(fact) > 1 && !fact.has_changed());
        Watched(self.0.values().cloned().collect())
    }

    /// Those of them that are about the file with this identity.
    pub fn about(&self, identity: &Path) -> Watched {
        let is_about = |fact: &&Arc<Fact>| fact.reply().identity.as_os_str() == identity.as_os_str();
        Watched(self.0.values().filter(is_about).cloned().collect())
    }
}

impl Watched {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Asks again, and says whether it has found a change. Every answer that rests on that one then knows.
    pub fn recheck(&self, files: &dyn Files) -> bool {
        let differs = |fact: &&Arc<Fact>| {
            // On a copy, so that a slow disk keeps no other thread waiting.
            let mut reply = fact.reply().clone();
            let differs = reply.differs(&fact.question, files);
            *fact.reply() = reply;
            fact.has_changed.fetch_or(differs, Ordering::Relaxed);
            differs
        };
        self.0.iter().filter(differs).count() > 0
    }

    /// As far as has been rechecked.
    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|fact| fact.has_changed())
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
        self.0.order_by_key(Arc::as_ptr);
        self.0.dedup_by_key(|fact| Arc::as_ptr(fact));
    }
}

impl Fact {
    fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    fn reply(&self) -> std::sync::MutexGuard<'_, Reply> {
        self.reply.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
