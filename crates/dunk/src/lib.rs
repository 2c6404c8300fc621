//! Dunk assembly: front end, machine, levels and solver.
