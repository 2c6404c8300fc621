//! What the binary hands to the core: this machine's disk and clock, and a log.

mod log;

use std::sync::Arc;

use corelab_base::Host;
pub use corelab_disk::{Disk, SystemClock, ensure_rewritable, rewrite};

pub use self::log::start_log;

pub fn this_machine() -> Host {
    Host { files: Arc::new(Disk), clock: Arc::new(SystemClock) }
}
