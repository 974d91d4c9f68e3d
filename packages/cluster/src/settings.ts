import type { AnyPlugin } from '@isogloss/core';

/** What a caller and a worker are both told. */
export interface ClusterSettings {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  readonly redis: string;
  /** A folder that the caller and all workers see. The default is private to this user on this machine. */
  readonly folder?: string;
  /** The version of the jobs' code. A worker refuses the jobs of another version. */
  readonly version?: string;
  /** The third-party plugins that were loaded here. A worker with other code for one refuses the job. */
  readonly plugins?: readonly AnyPlugin[];
  readonly note?: (message: string) => void;
}
