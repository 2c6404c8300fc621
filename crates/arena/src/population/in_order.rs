use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// How many results each thread may have waiting behind a slow one.
const BACKLOG: usize = 128;

/// Works on rayon's pool, starting the items in their order, and hands the results over in that order too.
pub(super) fn map<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    items.chunks(BACKLOG * rayon::current_num_threads()).try_for_each(|chunk| {
        let queue = Mutex::new((0, BTreeMap::new(), &mut take));
        chunk.iter().enumerate().par_bridge().try_for_each(|(index, item)| {
            let result = work(item);
            let (next, waiting, take) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(next) {
                take(result)?;
                *next += 1;
            }
            Ok(())
        })
    })
}
