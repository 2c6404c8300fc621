//! Turns `hot-words.txt` into the two ways of finding a word's code: a Huffman tree of comparisons, and a jump table.
//! Also sets `cfg(native_code)` where the build has a code generator.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a build script is its own host")]

use std::cmp::Reverse;
use std::path::Path;

enum Tree {
    /// `None` stands for all words that are not listed.
    Leaf(Option<String>),
    Fork(Box<Tree>, Box<Tree>),
}

/// Rust for a word written as in `MOV.I $>`.
fn word_expression(operation: &str, modes: &str) -> String {
    let (opcode, modifier) = operation.split_once('.').expect("an opcode and a modifier");
    let opcode = format!("{}{}", &opcode[..1], opcode[1..].to_lowercase());
    let mode = |side: usize| "#$@<>*{}".find(&modes[side..=side]).expect("a mode");
    let (a, b) = (mode(0), mode(1));
    format!(
        "Word {{ opcode: Opcode::{opcode}, modifier: Modifier::{modifier}, a_mode: Mode::ALL[{a}], b_mode: Mode::ALL[{b}] }}"
    )
}

fn huffman(mut trees: Vec<(u64, Tree)>) -> Tree {
    loop {
        trees.sort_by_key(|(weight, _)| Reverse(*weight));
        let (light_weight, light) = trees.pop().expect("at least one word");
        let Some((heavy_weight, heavy)) = trees.pop() else { return light };
        trees.push((light_weight + heavy_weight, Tree::Fork(heavy.into(), light.into())));
    }
}

/// The comparisons that lead to each leaf. `leaves` gets the leaves from left to right.
fn comparisons(tree: Tree, leaves: &mut Vec<String>) -> String {
    match tree {
        Tree::Leaf(word) => {
            let arm = word.as_ref().map_or("$other".to_owned(), |_| format!("$hot!({})", leaves.len()));
            leaves.push(word.map_or("None".to_owned(), |word| format!("Some({word})")));
            arm
        }
        Tree::Fork(left, right) => {
            let left = comparisons(*left, leaves);
            let middle = leaves.len();
            format!("if $leaf < {middle} {{ {left} }} else {{ {} }}\n", comparisons(*right, leaves))
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-check-cfg=cfg(native_code)");
    if std::env::var_os("CARGO_FEATURE_JIT").is_some() && std::env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        println!("cargo::rustc-cfg=native_code");
    }
    println!("cargo::rerun-if-changed=hot-words.txt");
    let mut trees = Vec::new();
    for line in std::fs::read_to_string("hot-words.txt")?.lines().filter(|line| !line.starts_with(';')) {
        trees.push(match line.split_whitespace().collect::<Vec<_>>()[..] {
            [operation, modes, weight] => (weight.parse()?, Tree::Leaf(Some(word_expression(operation, modes)))),
            ["others", weight] => (weight.parse()?, Tree::Leaf(None)),
            _ => return Err(format!("hot-words.txt: cannot read `{line}`").into()),
        });
    }
    let mut leaves = Vec::new();
    let tree = comparisons(huffman(trees), &mut leaves);
    let hot = leaves.iter().enumerate().filter(|(_, word)| *word != "None");
    let table: String = hot.map(|(leaf, _)| format!("{leaf} => $hot!({leaf}),\n")).collect();
    let code = format!(
        "pub(super) const LEAVES: [Option<Word>; {}] = [{}];\n\
         macro_rules! choose_leaf {{ ($leaf:ident, $hot:ident, $other:expr) => {{ {tree} }} }}\n\
         macro_rules! look_up_leaf {{ ($leaf:ident, $hot:ident, $other:expr) => {{ match $leaf {{ {table} _ => $other }} }} }}\n",
        leaves.len(),
        leaves.join(",\n"),
    );
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("hot_words.rs"), code)?)
}
