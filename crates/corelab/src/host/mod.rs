//! What the binary hands to the core: this machine's disk and clock, and a log.

mod atomic;
mod cache;
mod clock;
mod disk;
mod log;
mod real_path;

use std::sync::Arc;

use corelab_base::Host;

pub use self::atomic::{ensure_rewritable, rewrite};
pub use self::clock::SystemClock;
pub use self::disk::Disk;
pub use self::log::start_log;

pub fn this_machine() -> Host {
    Host { files: Arc::new(Disk), clock: Arc::new(SystemClock) }
}
