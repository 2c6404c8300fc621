import type { Launch } from "../../core/src/protocol";

export const DEBUG_TYPE = "corelab";

export interface LaunchFields extends Launch {
  /** What an earlier run settled, which gives its round again. */
  settled?: Launch;
  /** Ours alone: the view starts to play as soon as it opens. */
  __autoplay?: boolean;
  /** Ours alone: no launch.json has had a part in it. */
  __isImplicit?: boolean;
}
