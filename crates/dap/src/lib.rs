//! The Debug Adapter Protocol for corelab's machines.
