import * as vscode from "vscode";

/** A cell or a name, with its field if it has one. A mode such as `@` is no part of it. */
const EXPRESSION = /\b(?:(?:core|pspace)\[[^[\]]*\]|here\(\w+\)|[a-z_]\w*)(?:\.[ab]\b)?/i;

/** What a hover evaluates in Redcode. Left to itself, VS Code would cut `bomb.b` short at the pointer. */
export function provideEvaluatableExpression(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.EvaluatableExpression | undefined {
  const range = document.getWordRangeAtPosition(position, EXPRESSION);
  return range && new vscode.EvaluatableExpression(range);
}
