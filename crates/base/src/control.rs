use std::sync::atomic::AtomicBool;

/// How slow work is stopped, and says how far it is.
#[derive(Clone, Copy)]
pub struct JobControl<'a> {
    pub cancelled: &'a AtomicBool,
    /// Takes the work done and the work in all.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl JobControl<'static> {
    /// For work that nobody watches or cancels.
    pub fn unattended() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { cancelled: &NEVER, progress: &|_, _| () }
    }
}
impl JobControl<'_> {
    /// For a part of the work whose progress is not that of the whole.
    pub fn quietly(self) -> Self {
        Self { progress: &|_, _| (), ..self }
    }
}
