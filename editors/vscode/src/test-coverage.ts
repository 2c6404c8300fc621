import * as vscode from "vscode";

import type { Test } from "../../core/src/protocol";

/** How often some tests of a file ran each of its lines, all together. */
export class LineCoverage extends vscode.FileCoverage {
  private constructor(
    uri: vscode.Uri,
    readonly lines: vscode.StatementCoverage[],
  ) {
    super(uri, new vscode.TestCoverageCount(lines.filter(({ executed }) => executed).length, lines.length));
  }

  /** None if the tests tell nothing of lines, as a claim about a score does not. */
  static of(uri: vscode.Uri, tests: Test[]): LineCoverage | undefined {
    const counts = new Map<number, number>();
    for (const [line, count] of tests.flatMap(({ result }) => result?.coverage ?? [])) {
      counts.set(line, (counts.get(line) ?? 0) + count);
    }
    const lines = Array.from(
      counts,
      ([line, count]) => new vscode.StatementCoverage(count, new vscode.Position(line - 1, 0)),
    );
    return lines.length > 0 ? new LineCoverage(uri, lines) : undefined;
  }
}
