//! Conversations with `corelab dap`.

mod breakpoints;
mod client;
mod clients;
mod console;
mod copies;
mod deaths;
mod editing;
mod languages;
mod launching;
mod manual;
mod monkey;
mod openings;
mod place;
mod puzzles;
mod schema;
mod state;
mod stepping;
mod views;
#[cfg(windows)]
mod windows;

/// Its lines are 2 to 5, at addresses 0 to 3.
const BOMBER: &str = ";name Bomber
top   add #4, bomb
      mov bomb, @bomb
      jmp top
bomb  dat #0, #0
";

/// Its loop is lines 2 and 3.
const IDLER: &str = ";name Idler
wait  nop 0
      jmp wait
";
