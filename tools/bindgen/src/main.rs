//! `corelab-bindgen MODULE FOLDER`. It is a fraction of wasm-bindgen's own command, and cannot be of another version.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os())).or(Err("needs MODULE FOLDER"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("corelab").web(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
