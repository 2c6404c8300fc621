"""pytest-lsp plays real editors' capabilities, and warns of any answer that the client could not take."""

import os

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = [pytest.mark.asyncio, pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")]

TEXTS = {
    "redcode": "top add #gap, bomb\njmp top\nbomb mvo 0, 1\ngap equ 2*2\nfor 2\ndat 0\nrof\n",
    "dunk": "top: IC\nGO top\nMV R1,3\n",
}


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim", "emacs"],
    config=ClientServerConfig(server_command=[os.environ["CORELAB"], "lsp"]),
)
async def client(request, lsp_client: LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


@pytest.mark.parametrize("language", TEXTS)
async def test_every_request(client: LanguageClient, language):
    uri = f"untitled:{language}"
    document = types.TextDocumentIdentifier(uri)
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, TEXTS[language]))
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert [d.range.start.line for d in client.diagnostics[uri] if d.severity == 1] == [2]

    at = {"text_document": document, "position": types.Position(1, 4)}
    everything = types.Range(types.Position(0, 0), types.Position(9, 0))
    assert await client.text_document_hover_async(types.HoverParams(**at))
    assert await client.text_document_completion_async(types.CompletionParams(**at))
    assert await client.text_document_signature_help_async(types.SignatureHelpParams(**at))
    assert await client.text_document_definition_async(types.DefinitionParams(**at))
    assert await client.text_document_document_highlight_async(types.DocumentHighlightParams(**at))
    assert await client.text_document_rename_async(types.RenameParams(**at, new_name="up"))
    assert await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))
    assert await client.text_document_inlay_hint_async(types.InlayHintParams(document, everything))
    assert await client.text_document_selection_range_async(types.SelectionRangeParams(document, [at["position"]]))
    assert await client.text_document_code_action_async(
        types.CodeActionParams(document, everything, types.CodeActionContext([]))
    )
    assert await client.text_document_formatting_async(
        types.DocumentFormattingParams(document, types.FormattingOptions(8, True))
    )
