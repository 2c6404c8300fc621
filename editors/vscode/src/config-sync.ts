import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  type LanguageClient,
  type StaticFeature,
  type TextDocumentChangeRegistrationOptions,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

import { CONFIG_FILES } from "./languages";

/**
 * Sends the text of each open corelab.toml to the server. In the client's own selector, the file would get every
 * feature, and corelab would compete with a TOML extension to format it.
 */
export function configSync(client: LanguageClient): StaticFeature {
  const id = "corelab-config-sync";
  const registerOptions: TextDocumentChangeRegistrationOptions = {
    documentSelector: [CONFIG_FILES],
    syncKind: TextDocumentSyncKind.Incremental,
  };
  return {
    initialize() {
      client.getFeature(DidOpenTextDocumentNotification.method).register({ id, registerOptions });
      client.getFeature(DidChangeTextDocumentNotification.method).register({ id, registerOptions });
      client.getFeature(DidSaveTextDocumentNotification.method).register({ id, registerOptions });
      client.getFeature(DidCloseTextDocumentNotification.method).register({ id, registerOptions });
    },
    getState: () => ({ kind: "static" }),
    fillClientCapabilities: () => undefined,
    // The four features drop their own registrations.
    clear: () => undefined,
  };
}
