//! The core's errors as Python's exceptions.

use corelab_api::Error;
use corelab_api::reports::{Checked, Placed};
use corelab_base::wording::{clipped, counted, printable};
use corelab_base::{Faulty, LineIndex, Span};
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::import_exception!(corelab, AssemblyError);

pub fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(printable(&message.to_string()))
}

pub fn exception(error: Error) -> PyErr {
    if let Error::Faulty(faulty) = error { assembly_error(faulty) } else { value_error(error) }
}

/// The message quotes the line, since a traceback's reader may never have seen the text.
pub fn assembly_error(faulty: Faulty) -> PyErr {
    let Faulty { path, text, errors } = &faulty;
    let mut message = vec![faulty.to_string()];
    message.extend((errors[0].span != Span::at(0)).then(|| line_at(text, errors[0].span.start)));
    message.extend(errors[0].help.as_deref().map(printable));
    message.extend((errors.len() > 1).then(|| format!("and {}", counted(errors.len() - 1, "more error"))));
    let fields = |Placed { code, message, line, column, end_line, end_column, help, .. }| {
        (code, message.to_owned(), line, column, end_line, end_column, help.map(str::to_owned))
    };
    let diagnostics: Vec<_> = Checked::new(path, text, None, errors).diagnostics.into_iter().map(fields).collect();
    AssemblyError::new_err((message.join("\n    "), diagnostics))
}

pub fn line_at(text: &str, offset: usize) -> String {
    let lines = LineIndex::new(text);
    printable(&clipped(&lines.span(lines.line_of(offset)).of(text).trim().replace('\t', " "), 100))
}
