import type { Context } from '../context.js';

/** A pretrained model that gives texts of like meaning like vectors, whatever their language. */
export interface Encoder {
  /** What a user would call it. Messages show it and models store it, so it holds no secret. */
  readonly name: string;
  /** All that its vectors depend on besides the text, if that is not just its options. Cached vectors go by it. */
  readonly identity?: string;
  /** How many texts it is best given at once. A cache keeps each batch as soon as it is done. */
  readonly batchSize?: number;
  /** A vector for each text, all of one size. No text is blank. A long one must count whole. */
  encode(texts: readonly string[], context?: Context): Promise<Float32Array[]>;
}
