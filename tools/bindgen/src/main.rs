//! `corelab-bindgen MODULE FOLDER`. It is a fraction of wasm-bindgen's own command, and cannot be of another version.

#![allow(clippy::disallowed_methods, reason = "a build tool is its own host")]

mod layout;

use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os())).or(Err("needs MODULE FOLDER"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("corelab").web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(&folder)?;
    let bound = Path::new(&folder).join("corelab_bg.wasm");
    Ok(fs::write(&bound, layout::compressible(&fs::read(&bound)?)?)?)
}
