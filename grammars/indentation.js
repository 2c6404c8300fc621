// VS Code's language configurations with indentation rules, which generate.js writes out as JSON.

import common from "../editors/vscode/language-configuration.json" with { type: "json" };
import keywords from "./keywords.json" with { type: "json" };

const { raw } = String;
const oneOf = (words) => `(?:${words.join("|")})`;
const anyCase = (pattern) => ({ pattern, flags: "i" });

/** A line moves to the margin as soon as it shows a label, and the line after an instruction starts one step in. */
const rules = (labelled, labelledInstruction) => ({
  decreaseIndentPattern: anyCase(labelled),
  increaseIndentPattern: anyCase(labelledInstruction),
});

function redcode() {
  const { opcode, keyword } = keywords.redcode;
  const reserved = oneOf([...opcode, ...keyword]);
  const label = raw`^\s*(?!${reserved}\b)[a-z_][\w&]*`;
  const before = (words) => raw`${label}(?::|\s+${oneOf(words)}\b)`;
  return rules(before([...opcode, ...keyword]), raw`${label}(?::\s*|\s+)${oneOf([...opcode, "FOR"])}\b`);
}

// A numbered line belongs at the margin, and so does the next.
const dunk = () => rules(raw`^\s*\w+:`, raw`^\s*[a-z_]\w*:`);

export const languageConfigurations = {
  redcode: { ...common, indentationRules: redcode() },
  dunk: { ...common, indentationRules: dunk() },
};
