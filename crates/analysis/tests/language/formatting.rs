use std::sync::Arc;

use corelab_base::{Config, Document, apply_edits};
use corelab_ide::analyze;

use crate::support::language;

fn formatted(text: &str, config: &str) -> String {
    let config = Arc::new(Config::parse("corelab.toml".as_ref(), config.to_owned()));
    apply_edits(text, &analyze(&language(), Document { config, ..Document::from_text(text) }).format().unwrap())
}

#[test]
fn columns_are_aligned_and_text_outside_the_code_is_left_alone() {
    let text = "Subject:   my   warrior\n;redcode\n;name  Spaced  \n  step\tEQU  3044 ;gap\nmm equ mov.i  0 , 1\n equ nop  0\n   \n\
        top: add . ab # step , bomb ; aim\n MOV bomb,@ bomb;throw\n  ; a note\n  alone\n\tjmp-2\n\
        a_very_long_label_indeed dat 0\n\nfor 0\nsome   prose, here\nrof\nmvo   1,2\n mm\nbomb dat <1 +  2,#0\nend top\n  kept   too\n";
    insta::assert_snapshot!(formatted(text, ""));
}

#[test]
fn line_ends_are_kept() {
    assert_eq!(formatted("jmp 0\r\ndat 1 ;x\r\n", ""), "        jmp     0\r\n        dat     1  ;x\r\n");
    assert_eq!(formatted("jmp 0\r\r\n", ""), "        jmp     0\r\r\n");
    assert_eq!(formatted("jmp 0\rdat 1", ""), "        jmp     0\r        dat     1");
    assert_eq!(formatted("dat 1,\\\n  2", ""), "dat 1,\\\n  2");
}

#[test]
fn the_style_sets_case_and_indent() {
    let style = "[format]\ncase = 'upper'\nindent = 2";
    assert_eq!(formatted("x mov.ab x, 1", style), "x MOV.AB  x, 1");
    assert_eq!(formatted("ab equ ba\nmov. ab 0, 1", style), "ab EQU     ba\n   MOV. ab 0, 1");
}

#[test]
fn a_line_that_cannot_be_read_is_left_alone() {
    assert_eq!(formatted("my~name equ 1\njmp 1+\ndat 0", ""), "my~name equ 1\njmp 1+\n        dat     0");
}
