//! From the editor API's plain structs to the protocol's types.

use corelab_base::{self as source, Severity, Span};
use corelab_ide as ide;
use tower_lsp_server::ls_types::*;

use crate::abilities::Abilities;
use crate::positions::Text;

pub const TOKEN_TYPES: [(ide::TokenKind, SemanticTokenType); 9] = [
    (ide::TokenKind::Keyword, SemanticTokenType::KEYWORD),
    (ide::TokenKind::Modifier, SemanticTokenType::MODIFIER),
    (ide::TokenKind::Operator, SemanticTokenType::OPERATOR),
    (ide::TokenKind::Number, SemanticTokenType::NUMBER),
    (ide::TokenKind::Label, SemanticTokenType::FUNCTION),
    (ide::TokenKind::Constant, SemanticTokenType::ENUM_MEMBER),
    (ide::TokenKind::Variable, SemanticTokenType::VARIABLE),
    (ide::TokenKind::Directive, SemanticTokenType::MACRO),
    (ide::TokenKind::Comment, SemanticTokenType::COMMENT),
];

pub fn diagnostic(found: &source::Diagnostic, uri: &Uri, text: &Text, client: &Abilities) -> Diagnostic {
    let related = found.related.iter().take(ide::MAX_DIAGNOSTICS).map(|(span, message)| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), text.range(*span)),
        message: message.clone(),
    });
    Diagnostic {
        range: text.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(found.code.to_owned())),
        source: Some("corelab".to_owned()),
        message: found.in_full(),
        related_information: (client.has_related_information && !found.related.is_empty()).then(|| related.collect()),
        tags: (client.has_diagnostic_tags && found.is_dead_code).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}

/// Markdown reads well enough as plain text, for a client that has no other.
fn markup(value: String, is_markdown: bool) -> MarkupContent {
    MarkupContent { kind: if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}

fn documentation(value: String, is_markdown: bool) -> Documentation {
    if is_markdown { Documentation::MarkupContent(markup(value, true)) } else { Documentation::String(value) }
}

pub fn hover(hover: ide::Hover, text: &Text, client: &Abilities) -> Hover {
    Hover {
        contents: HoverContents::Markup(markup(hover.markdown, client.hovers_markdown)),
        range: Some(text.range(hover.span)),
    }
}

pub fn completions(found: Vec<ide::Completion>, text: &Text, client: &Abilities) -> Vec<CompletionItem> {
    let item = |(rank, completion): (usize, ide::Completion)| {
        let snippet = completion.snippet.filter(|_| client.has_snippets);
        CompletionItem {
            kind: Some(match completion.kind {
                ide::CompletionKind::Keyword => CompletionItemKind::KEYWORD,
                ide::CompletionKind::Operator => CompletionItemKind::UNIT,
                ide::CompletionKind::Label => CompletionItemKind::FUNCTION,
                ide::CompletionKind::Constant => CompletionItemKind::ENUM,
                ide::CompletionKind::Variable => CompletionItemKind::VARIABLE,
                ide::CompletionKind::Value | ide::CompletionKind::Number => CompletionItemKind::VALUE,
                ide::CompletionKind::Snippet => CompletionItemKind::SNIPPET,
            }),
            detail: Some(completion.detail),
            documentation: completion.markdown.map(|docs| documentation(docs, client.completes_markdown)),
            sort_text: Some(format!("{rank:06}")),
            // A client hides what is unlike the text that it would replace.
            filter_text: (completion.kind == ide::CompletionKind::Number && !completion.span.is_empty())
                .then(|| text.slice(completion.span)),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(
                TextEdit::new(text.range(completion.span), snippet.unwrap_or_else(|| completion.label.clone())).into(),
            ),
            label: completion.label,
            ..Default::default()
        }
    };
    found.into_iter().enumerate().map(item).collect()
}

pub fn signature(signature: ide::Signature, client: &Abilities) -> SignatureHelp {
    let label = Text::new(&signature.label, client.unit);
    let parameter = |(span, meaning): &(Span, String)| ParameterInformation {
        label: match client.has_label_offsets {
            true => ParameterLabel::LabelOffsets([span.start, span.end].map(|offset| label.position(offset).character)),
            false => ParameterLabel::Simple(span.of(&signature.label).to_owned()),
        },
        documentation: Some(Documentation::String(meaning.clone())),
    };
    let information = SignatureInformation {
        parameters: Some(signature.parameters.iter().map(parameter).collect()),
        documentation: Some(documentation(signature.markdown, client.signs_markdown)),
        label: signature.label,
        active_parameter: None,
    };
    SignatureHelp {
        signatures: vec![information],
        active_signature: Some(0),
        active_parameter: Some(signature.active as u32),
    }
}

pub fn highlight(occurrence: ide::Occurrence, text: &Text) -> DocumentHighlight {
    let kind = if occurrence.is_definition { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ };
    DocumentHighlight { range: text.range(occurrence.span), kind: Some(kind) }
}

pub fn edits(edits: impl IntoIterator<Item = source::Edit>, text: &Text) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(text.range(edit.span), edit.text)).collect()
}

pub fn workspace_edit(changes: Vec<source::Edit>, uri: &Uri, text: &Text) -> WorkspaceEdit {
    WorkspaceEdit::new([(uri.clone(), edits(changes, text))].into())
}

/// The client refuses it if the text has changed since that version.
pub fn versioned_edit(changes: Vec<source::Edit>, uri: &Uri, version: i32, text: &Text) -> WorkspaceEdit {
    let edit = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(uri.clone(), version),
        edits: edits(changes, text).into_iter().map(OneOf::Left).collect(),
    };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..WorkspaceEdit::default() }
}

pub fn symbol_kind(kind: ide::SymbolKind) -> SymbolKind {
    match kind {
        ide::SymbolKind::Label => SymbolKind::FUNCTION,
        ide::SymbolKind::Constant => SymbolKind::CONSTANT,
        ide::SymbolKind::Variable => SymbolKind::VARIABLE,
        ide::SymbolKind::Task => SymbolKind::METHOD,
    }
}

#[expect(deprecated, reason = "the struct cannot be built without its deprecated field")]
pub fn document_symbol(symbol: ide::Symbol, text: &Text) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind: symbol_kind(symbol.kind),
        range: text.range(symbol.span),
        selection_range: text.range(symbol.name_span),
        tags: None,
        deprecated: None,
        children: None,
    }
}

#[expect(deprecated, reason = "the struct cannot be built without its deprecated field")]
pub fn located_symbol(name: String, kind: SymbolKind, uri: Uri, range: Range) -> SymbolInformation {
    SymbolInformation {
        name,
        kind,
        location: Location::new(uri, range),
        tags: None,
        deprecated: None,
        container_name: None,
    }
}

pub fn fold(fold: ide::Fold, text: &Text) -> Option<FoldingRange> {
    let Range { start, end } = text.range(fold.span);
    let kind = Some(if fold.is_comment { FoldingRangeKind::Comment } else { FoldingRangeKind::Region });
    (start.line < end.line).then(|| FoldingRange {
        start_line: start.line,
        end_line: end.line,
        kind,
        ..Default::default()
    })
}

/// `spans` are each inside the next.
pub fn selection(spans: &[Span], position: Position, text: &Text) -> SelectionRange {
    let nest = |parent: Option<SelectionRange>, span: &Span| {
        Some(SelectionRange { range: text.range(*span), parent: parent.map(Box::new) })
    };
    spans
        .iter()
        .rev()
        .fold(None, nest)
        .unwrap_or(SelectionRange { range: Range::new(position, position), parent: None })
}

pub fn semantic_tokens(tokens: impl IntoIterator<Item = ide::SemanticToken>, text: &Text) -> SemanticTokens {
    let mut previous = Position::new(0, 0);
    let relative = |token: ide::SemanticToken| {
        let Range { start, end } = text.range(token.span);
        let token_type = TOKEN_TYPES.iter().position(|(kind, _)| *kind == token.kind)? as u32;
        if start.line != end.line || start == end {
            return None;
        }
        let before = std::mem::replace(&mut previous, start);
        Some(SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type,
            token_modifiers_bitset: token.is_definition.into(),
        })
    };
    SemanticTokens { result_id: None, data: tokens.into_iter().filter_map(relative).collect() }
}

pub fn inlay_hint(hint: ide::InlayHint, text: &Text) -> InlayHint {
    InlayHint {
        position: text.position(hint.offset),
        label: InlayHintLabel::String(hint.label.trim().to_owned()),
        padding_left: Some(hint.label.starts_with(' ')),
        padding_right: Some(hint.label.ends_with(' ')),
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    }
}
