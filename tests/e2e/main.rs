//! Tests of the real binary, in one test program so that they link once.

mod arena;
mod dap;
mod dunk;
mod grid;
mod setup;
mod support;
mod watch;
