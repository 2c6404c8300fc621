//! Tests of the real binary, in one test program so that they link once.

mod architecture;
mod arena;
mod cases;
mod claims;
mod commands;
mod dap;
mod debug;
mod docs;
mod dunk;
mod folders;
mod glossary;
mod grid;
mod hills;
mod learn;
mod lsp;
mod mail;
mod pmars;
mod profile;
mod pspace;
mod reference;
mod saved_files;
mod setup;
mod share;
mod slips;
mod steps;
mod support;
mod typescript;
mod watch;
mod why;
#[cfg(windows)]
mod windows;
