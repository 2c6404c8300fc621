use crate::machine::Registers;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// What follows `;level`.
    pub id: String,
    pub name: String,
    pub description: String,
    pub tasks: Vec<Registers>,
    pub par: Option<usize>,
    pub max_lines: usize,
    /// Its file, where a hint looks for its author's solution.
    pub(crate) text: String,
}

#[derive(Debug)]
pub struct LevelError {
    pub message: String,
    /// The bundled level that was probably meant.
    pub nearest: Option<&'static str>,
}

impl LevelError {
    pub fn advice(&self) -> String {
        match self.nearest {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`corelab levels` lists the bundled ones".to_owned(),
        }
    }
}

impl From<String> for LevelError {
    fn from(message: String) -> Self {
        Self { message, nearest: None }
    }
}
