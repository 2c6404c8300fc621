//! The native half of the Python package. `python/corelab` is the half that users see: it checks the types and ranges
//! of arguments, and `_core.pyi` there describes this module.
#![cfg(feature = "extension")]

mod arrays;
mod battle;
mod errors;
mod evolve;
mod hill;
mod scores;
mod warrior;
mod workers;

#[pyo3::pymodule]
mod _core {
    use corelab_mars::{Mode, Modifier, Opcode, Settings};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        battle::battle,
        evolve::evolve,
        hill::Hill,
        scores::{bundled, scores},
        warrior::{Assembled, decode},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        if std::env::var_os("CORELAB_NO_JIT").is_some_and(|value| !value.is_empty() && value != "0") {
            corelab_mars::forbid_native_code();
        }
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("OPCODES", Opcode::ALL.map(Opcode::name))?;
        module.add("MODIFIERS", Modifier::ALL.map(Modifier::name))?;
        module.add("MODES", Mode::ALL.map(Mode::symbol))?;
        module.add("MAX_WARRIORS", Settings::MAX_WARRIORS)?;
        module.add("MAX_SOURCE_BYTES", corelab_base::MAX_SOURCE_BYTES)
    }
}
