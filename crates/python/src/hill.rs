use std::path::Path;

use corelab_base::{Config, MemoryFiles};
use corelab_mars::Settings;
use corelab_redcode::Project;
use pyo3::prelude::*;

use crate::errors::{line_at, value_error};

#[pyclass(frozen, eq, from_py_object, module = "corelab._core")]
#[derive(Clone, Copy, PartialEq)]
pub struct Hill(pub corelab_redcode::Hill);

#[derive(IntoPyObject)]
struct Rules {
    name: &'static str,
    core_size: u32,
    cycles: u32,
    processes: u32,
    length: u32,
    distance: u32,
    pspace: u32,
    read_limit: u32,
    write_limit: u32,
    icws88: bool,
    has_pspace: bool,
}

#[pymethods]
impl Hill {
    /// A built-in hill, or one that `config`, the text of a `corelab.toml`, describes.
    #[new]
    fn new(name: &str, config: String) -> PyResult<Self> {
        let config = Config::parse(Path::new(""), config);
        let mistakes = Project::mistakes(&config, &MemoryFiles::default());
        if let Some(mistake) = config.problem.iter().chain(&mistakes).next() {
            return Err(value_error(format!("{}: {}", line_at(&config.text, mistake.span.start), mistake.message)));
        }
        Project::of(&config).hill_named(name).map(Self).map_err(value_error)
    }

    fn rules(&self) -> Rules {
        let Self(hill) = self;
        let Settings { core_size, cycles, read_limit, write_limit, .. } = hill.settings;
        Rules {
            name: hill.name,
            core_size,
            cycles,
            processes: hill.settings.max_processes,
            length: hill.settings.max_length,
            distance: hill.settings.min_distance,
            pspace: hill.settings.pspace_cells(),
            read_limit: read_limit.unwrap_or(core_size),
            write_limit: write_limit.unwrap_or(core_size),
            icws88: hill.icws88,
            has_pspace: hill.has_pspace && !hill.icws88,
        }
    }
}
