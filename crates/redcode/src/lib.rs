//! The Redcode assembler, with lints, editor features and debugging.
