//! `taquin-glue MODULE FOLDER` writes the JavaScript and the types for a WebAssembly module.
//!
//! wasm-bindgen's own command must match the crate's version exactly. Built from the same lock file,
//! this one always does, and there is nothing to install.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) =
        arguments.next().zip(arguments.next()).ok_or("usage: taquin-glue MODULE FOLDER")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("taquin").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
