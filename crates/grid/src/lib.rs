//! The grid puzzles Alien Disco and ProGame 0.
