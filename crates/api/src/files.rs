//! Texts that a client has no file of, or cannot read by itself.

use std::path::Path;

use corelab_base::{SourceFile, screen};
use corelab_dunk::levels;
use corelab_dunk::reports::Levels;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Context, Error, Operation};

/// Dunk's bundled levels, in order.
#[derive(Deserialize, TS)]
pub struct ListLevels {}

impl Operation for ListLevels {
    type Reply = Levels;

    fn run(self, _: &Context<'_>) -> Result<Levels, Error> {
        Ok(Levels::new(&Vec::from_iter(levels::bundled())))
    }
}

/// A file's text, in whatever encoding it was saved.
#[derive(Deserialize, TS)]
pub struct Decode {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Operation for Decode {
    type Reply = String;

    fn run(self, _: &Context<'_>) -> Result<String, Error> {
        let text = SourceFile::read_from(&self.bytes[..], Path::new(&self.name))?.text;
        screen(&text).map_or(Ok(text), |refusal| Err(format!("{}: {}", self.name, refusal.message).into()))
    }
}
