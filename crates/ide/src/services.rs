use std::sync::Arc;

use corelab_base::{Document, JobControl};
use serde_json::Value;

use crate::{Languages, Scorer};

/// All that a language server offers.
#[derive(Clone)]
pub struct Services {
    pub languages: Languages,
    pub scorers: Vec<Arc<dyn Scorer>>,
    pub inquiries: Vec<Inquiry>,
}

/// A question about a document that only one language has. It may be slow, so a host runs it beside the session.
#[derive(Clone, Copy)]
pub struct Inquiry {
    /// The name of the request, whose parameter `uri` names the document.
    pub method: &'static str,
    /// Takes the request's parameters.
    pub answer: fn(&Document, &Value, &JobControl<'_>) -> Result<Value, String>,
}
