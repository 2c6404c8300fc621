//! The only list of languages.

use std::sync::Arc;

use corelab_dunk::Dunk;
use corelab_ide::{Language, Languages};
use corelab_redcode::{Options, Redcode};

/// All the languages, with Redcode assembled under `options`.
pub fn all(options: Options) -> Languages {
    let others: Vec<Arc<dyn Language>> = vec![Arc::new(Dunk)];
    Languages::new(Arc::new(Redcode::new(options)), others)
}

pub fn standard() -> Languages {
    all(Options::default())
}
