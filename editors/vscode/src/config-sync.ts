import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  type BaseLanguageClient,
  type StaticFeature,
  type TextDocumentChangeRegistrationOptions,
  TextDocumentSyncKind,
} from "vscode-languageclient";

import { CONFIG_FILES } from "./languages";
import { fileSchemes } from "./naming";

/**
 * Sends the text of each open corelab.toml to the server. In the client's own selector, the file would get every
 * feature, and corelab would compete with a TOML extension to format it.
 */
export function configSync(client: BaseLanguageClient): StaticFeature {
  const id = "corelab-config-sync";
  const registerOptions: TextDocumentChangeRegistrationOptions = {
    documentSelector: fileSchemes().map((scheme) => ({ scheme, pattern: CONFIG_FILES })),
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
