use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use corelab_base::wording::quoted;

use crate::{Cell, EvaluationError, Execution, Expressions, Memory, Value, Variable, expression};

/// A machine whose state is a few numbers, and whose code cannot change. That gives it [`Expressions`], with
/// `cycle` and C's operators, and [`Memory`].
pub trait RegisterMachine: Execution {
    /// Expressions name them in any letter case. The index of each is its location.
    fn registers(&self) -> Vec<(&'static str, i64)>;

    /// Changes a register for the user, or says why it cannot take that value.
    fn set_register(&mut self, _location: usize, _value: i64) -> Result<(), String> {
        Err("this machine's state cannot be changed".to_owned())
    }

    fn register_variables(&self) -> Vec<Variable> {
        self.registers().into_iter().map(|(name, value)| Variable::new(name, value).with_expression(name)).collect()
    }

    /// All the registers, as an inline value on the line that runs next.
    fn registers_inline(&self, thread: usize) -> Vec<(usize, String)> {
        let values: Vec<_> = self.registers().iter().map(|(name, value)| format!("{name}={value}")).collect();
        let line = self.thread(thread).site.map(|site| self.program().sites[site].line);
        line.map(|line| (line, values.join(" "))).into_iter().collect()
    }
}

impl<T: RegisterMachine> Expressions for T {
    fn evaluate(&self, thread: usize, text: &str) -> Result<Value, EvaluationError> {
        let mut names = self.registers();
        names.push(("cycle", self.thread(thread).cycle as i64));
        expression::evaluate(text, &names).map(Value::Number)
    }

    fn names(&self, _thread: usize) -> Vec<String> {
        self.registers().into_iter().map(|(name, _)| name).chain(["cycle"]).map(str::to_owned).collect()
    }

    fn locate(&self, _thread: usize, text: &str) -> Result<usize, String> {
        let found = self.registers().iter().position(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("{} is not a register", quoted(text)))
    }

    fn location_name(&self, location: usize) -> String {
        self.registers().get(location).map(|(name, _)| (*name).to_owned()).unwrap_or_default()
    }

    fn assign(&mut self, thread: usize, target: &str, value: &str) -> Result<(), String> {
        let location = self.locate(thread, target)?;
        let value = self.evaluate(thread, value)?.number()?;
        self.set_register(location, value)
    }
}

impl<T: RegisterMachine> Memory for T {
    fn memory_size(&self) -> Option<usize> {
        None
    }

    fn cell(&self, address: usize) -> Option<Cell> {
        let site = self.program().sites.get(address)?;
        Some(Cell { text: site.text.clone(), site: Some(address), label: site.labels.first().cloned(), written: None })
    }

    fn loaded_site(&self, _address: usize) -> Option<usize> {
        None
    }

    fn next_digest(&self, thread: usize) -> u64 {
        let instruction = self.thread(thread).site.map(|site| &self.program().sites[site].text);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((instruction, self.registers()))
    }
}
