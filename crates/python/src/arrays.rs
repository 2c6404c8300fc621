//! Tables of numbers, which Python wraps as NumPy arrays. Where Rust would abort for want of memory, these raise.

use corelab_base::wording::with_commas;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// A system may promise more memory than it has, and kill the process that uses it.
const MAX_BYTES: usize = 1 << 30;

/// An empty table that will not need to grow.
pub fn room_for<T>(rows: usize, columns: usize) -> PyResult<Vec<T>> {
    let (cells, mut table) = (rows.saturating_mul(columns), Vec::new());
    let reason = if cells > MAX_BYTES / size_of::<T>() {
        "would take more than the limit of 1 GiB"
    } else if table.try_reserve_exact(cells).is_err() {
        "do not fit in memory"
    } else {
        return Ok(table);
    };
    let [rows, columns] = [rows, columns].map(|count| with_commas(count as u64));
    Err(PyMemoryError::new_err(format!("results of {rows} rows and {columns} columns {reason}")))
}

pub fn byte_array<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, bytes.len(), |room| {
        room.copy_from_slice(bytes);
        Ok(())
    })
}
