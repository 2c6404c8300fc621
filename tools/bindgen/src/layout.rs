//! Puts a module's functions in the order that compresses best. No instruction changes but in the number that it calls.
//!
//! gzip only finds a repeat within 32 kB, and generic code has many near copies, so those should be neighbours.

use std::cmp::Reverse;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Operator, Parser, Payload, TypeRef};

/// A number below this takes one byte.
const SHORT_NUMBERS: usize = 128;

pub fn compressible(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body),
            _ => {}
        }
    }
    let (mut calls, mut shapes) = (vec![0; imported + bodies.len()], Vec::new());
    for body in &bodies {
        // Near copies differ in their numbers, so a shape has only the opcodes.
        let mut shape = Vec::new();
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, offset) = operator?;
            shape.push(module[offset]);
            if let Operator::Call { function_index } = operator {
                calls[function_index as usize] += 1;
            }
        }
        shapes.push(shape);
    }
    let mut order = Vec::from_iter(0..bodies.len());
    order.sort_by_key(|body| Reverse(calls[imported + body]));
    let most_called = SHORT_NUMBERS.saturating_sub(imported).min(order.len());
    order[most_called..].sort_by_key(|body| (&shapes[*body], bodies[*body].as_bytes()));

    let mut numbers = Vec::from_iter(0..calls.len() as u32);
    for (place, body) in order.iter().enumerate() {
        numbers[imported + body] = (imported + place) as u32;
    }
    let mut reordered = Module::new();
    Layout { order, numbers }.parse_core_module(&mut reordered, Parser::new(0), module)?;
    let reordered = reordered.finish();
    wasmparser::validate(&reordered)?;
    Ok(reordered)
}

struct Layout {
    /// For each new place, the body that goes there.
    order: Vec<usize>,
    /// For each function, its new number. The imported ones come first, and keep theirs.
    numbers: Vec<u32>,
}

impl Reencode for Layout {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.numbers[function as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for body in &self.order {
            new.function(types[*body]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|body| self.parse_function_body(new, bodies[body].clone()))
    }
}
