//! The Language Server Protocol for corelab's languages.
