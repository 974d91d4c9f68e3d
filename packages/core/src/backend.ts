/** Dense routines that linalg hands to a native library. Without one, it runs its own kernels. */
export interface Backend {
  readonly name: string;
}
