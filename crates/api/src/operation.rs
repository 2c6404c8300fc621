use corelab_base::{Files, Host, JobControl};

use crate::score::Score;
use crate::{Error, Kind, Program};

/// A request. Its fields are its parameters.
pub trait Operation {
    type Reply;

    fn run(self, context: &Context<'_>) -> Result<Self::Reply, Error>;
}

/// What a host hands in with a request.
pub struct Context<'a> {
    pub host: Host,
    /// The file that the request is about: a command's argument, or the `uri` of an editor's request.
    pub program: Option<&'a Program>,
    pub control: JobControl<'a>,
    /// Gets a score each time that it has been refined.
    pub on_score: &'a dyn Fn(&Score),
    /// Gets a few words on what a search is doing.
    pub on_news: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Context<'a> {
    /// For work that nobody watches or cancels.
    pub fn new(host: Host) -> Self {
        Self { host, program: None, control: JobControl::unattended(), on_score: &|_| (), on_news: &|_| () }
    }

    pub fn under(self, control: JobControl<'a>) -> Self {
        Self { control, ..self }
    }

    pub fn about(self, program: &'a Program) -> Self {
        Self { program: Some(program), ..self }
    }

    pub fn files(&self) -> &dyn Files {
        &*self.host.files
    }

    pub fn warrior(&self) -> Result<&'a Program, Error> {
        let program = Some(self.program()?).filter(|program| program.kind == Kind::Redcode);
        program.ok_or_else(|| Error::Usage("this is only for Redcode warriors".to_owned()))
    }

    pub fn program(&self) -> Result<&'a Program, Error> {
        self.program.ok_or_else(|| Error::Usage("this request needs the `uri` of an open program".to_owned()))
    }
}
