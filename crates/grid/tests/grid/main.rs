//! Both puzzles through their public interface, in one test program so that it links once.

mod disco;
mod editor;
mod progame;
