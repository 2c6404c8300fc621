import * as vscode from "vscode";
import { type BaseLanguageClient, MessageType, ShowMessageNotification } from "vscode-languageclient";

import { messageOf } from "./errors";
import { withoutLinks } from "./inert";

/** About what fits in a notification's one line. */
const ONE_LINE = 50;

/** The server's messages name warriors, and the client would let a name be a link that runs a command. */
export function showMessagesAsText(client: BaseLanguageClient): void {
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    showAsText(type, message);
  });
}

export function showError(error: unknown): void {
  showAsText(MessageType.Error, messageOf(error));
}

function showAsText(type: MessageType, message: string): void {
  const text = withoutLinks(message);
  // Only a notification with a button is shown unfolded.
  const buttons = text.length > ONE_LINE ? ["OK"] : [];
  if (type === MessageType.Error) void vscode.window.showErrorMessage(text, ...buttons);
  else if (type === MessageType.Warning) void vscode.window.showWarningMessage(text, ...buttons);
  else void vscode.window.showInformationMessage(text, ...buttons);
}
