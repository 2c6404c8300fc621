import * as vscode from "vscode";
import { type LanguageClient, MessageType, ShowMessageNotification } from "vscode-languageclient/node";

import { withoutLinks } from "./inert";

/** The server's messages name warriors, and the client would let a name be a link that runs a command. */
export function showMessagesAsText(client: LanguageClient): void {
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    const text = withoutLinks(message);
    if (type === MessageType.Error) void vscode.window.showErrorMessage(text);
    else if (type === MessageType.Warning) void vscode.window.showWarningMessage(text);
    else void vscode.window.showInformationMessage(text);
  });
}
