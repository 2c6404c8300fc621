//! Semantic tokens: what a grammar cannot know, such as which names are EQUs and which lines are not code.

use corelab_base::{Order, Span};
use corelab_ide::{SemanticToken, TokenKind};
use corelab_redcode::Assembly;
use corelab_redcode::expand::symbols::Meaning;
use corelab_redcode::syntax::outline::{Directive, DirectiveKind};
use corelab_redcode::syntax::parts::Part;
use corelab_redcode::syntax::token::{Kind, Token};

use super::mentions::Mentions;

pub fn semantic_tokens(assembly: &Assembly, mentions: &Mentions) -> Vec<SemanticToken> {
    let plain = |span: Span, kind| SemanticToken { span, kind, is_definition: false };
    let mut found = Vec::new();
    for (index, line) in assembly.outline.lines.iter().enumerate() {
        let is_prose = |directive: &Directive| directive.kind == DirectiveKind::Expect && directive.claim.is_none();
        if let Some(directive) = line.directive.as_deref().filter(|directive| !is_prose(directive)) {
            found.push(plain(directive.keyword, TokenKind::Directive));
            found.extend(
                directive.claim.iter().flat_map(|claim| &claim.words).map(|word| plain(*word, TokenKind::Directive)),
            );
            if !assembly.expansion.facts.invalid_asserts.contains_key(&index) {
                found.extend(
                    directive.tokens.iter().filter_map(|token| classify(assembly, mentions, token, Part::Expression)),
                );
            }
        } else if assembly.is_code(index) {
            let tokens = assembly.outline.tokens(index).iter().zip(assembly.parts(index));
            found.extend(tokens.filter_map(|(token, part)| classify(assembly, mentions, token, part)));
            found.extend(line.comment.map(|comment| plain(comment, TokenKind::Comment)));
        } else {
            found.push(plain(line.span, TokenKind::Comment));
        }
    }
    found.retain(|token| !token.span.is_empty() && !token.span.of(&assembly.text).contains(['\r', '\n']));
    found.order_by_key(|token| token.span);
    found
}

fn classify(assembly: &Assembly, mentions: &Mentions, token: &Token, part: Part) -> Option<SemanticToken> {
    let mention = mentions.starting_at(token.span.start);
    let kind = match (token.kind, part, mention.map(|mention| &assembly.expansion.symbols.get(mention.id).meaning)) {
        (_, Part::Ignored, _) => TokenKind::Comment,
        (_, _, Some(Meaning::Label(_))) => TokenKind::Label,
        (_, _, Some(Meaning::Equ(_))) => TokenKind::Constant,
        (_, _, Some(Meaning::Counter(_))) => TokenKind::Variable,
        (_, Part::Dot | Part::Modifier, _) => TokenKind::Modifier,
        (_, Part::Mode, _) => TokenKind::Operator,
        (Kind::Keyword(_), ..) => TokenKind::Keyword,
        (Kind::Number { .. }, ..) => TokenKind::Number,
        (Kind::Word(name), ..) if name.predefined().is_some() => TokenKind::Constant,
        (Kind::Word(_), Part::Expression, _) if token.span.len() == 1 => TokenKind::Variable,
        _ => return None,
    };
    Some(SemanticToken { span: token.span, kind, is_definition: mention.is_some_and(|mention| mention.is_definition) })
}
