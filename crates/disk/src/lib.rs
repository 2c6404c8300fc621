//! This machine's files and clock, for the binary and the Python package to hand to the core. This crate is internal to corelab.

mod atomic;
mod cache;
mod clock;
mod disk;
mod lock;
mod real_path;

pub use self::atomic::{ensure_rewritable, rewrite};
pub use self::clock::SystemClock;
pub use self::disk::Disk;
pub use self::lock::{lock_file, reserve};
