//! Benchmarks, tournaments and tuning for Core War warriors.
