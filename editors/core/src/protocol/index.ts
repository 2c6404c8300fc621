// The JSON of the language server and the debug adapter, as types. Import them from here, and not from a file below.

export type * from "./debug";
export type * from "./report";
export type * from "./server";
