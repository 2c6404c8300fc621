//! What keeps a hostile text from costing more than a moment. Real warriors stay far below them.

/// Parentheses within each other; EQUs within EQUs; FOR loops and macros within each other.
pub const MAX_NESTING: usize = 64;

/// Tokens on one line, once expanded.
pub const MAX_LINE_TOKENS: usize = 2000;

/// Tokens read in all, counting every pass of a loop and every use of an EQU. This bounds the time.
pub const MAX_READ_TOKENS: usize = 3_000_000;

/// Those of them that are kept, which a pass that makes nothing is not. This bounds the memory.
pub const MAX_EXPANDED_TOKENS: usize = 200_000;

/// Characters in a name that `&` builds.
pub const MAX_BUILT_NAME: usize = 255;

/// Errors after which the rest of the text is not read.
pub const MAX_ERRORS: usize = 10_000;

/// pMARS's own limit on the labels of one instruction.
pub const MAX_LABELS: usize = 7;
