import words from "../../../grammars/claims.json";

const CLAIM = new RegExp(String.raw`^[^\S\r\n]*;(?:lesson|expect[^\S\r\n]+(?:${words.opening.join("|")}))\b`, "im");

/** A quick look, which needs no server. After any other word, `;expect` is prose. */
export function hasClaim(text: string): boolean {
  return CLAIM.test(text);
}
