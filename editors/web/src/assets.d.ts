declare module "*.red" {
  const text: string;
  export default text;
}

/** From the build: the text of the core's worker. */
declare const WORKER_SCRIPT: string;
