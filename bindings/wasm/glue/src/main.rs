//! `taquin-glue MODULE FOLDER NAME` writes the JavaScript and the types for a WebAssembly module.
//!
//! wasm-bindgen's own command must match the crate's version exactly. Built from the same lock file,
//! this one always does, and there is nothing to install.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: taquin-glue MODULE FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
