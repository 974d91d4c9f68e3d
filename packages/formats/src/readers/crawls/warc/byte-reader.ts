/** Takes a stream of chunks apart by counts, and holds no more than is asked for. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held: Buffer = Buffer.alloc(0);
  /** How many bytes have been taken or skipped. */
  offset = 0;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** The next bytes, which are still to be taken. There are fewer only at the end. */
  async peek(count: number): Promise<Buffer> {
    if (this.#held.length < count) {
      const parts: Uint8Array[] = [this.#held];
      for (let size = this.#held.length; size < count; ) {
        const { done, value } = await this.#chunks.next();
        if (done) break;
        parts.push(value);
        size += value.length;
      }
      this.#held = Buffer.concat(parts);
    }
    return this.#held.subarray(0, count);
  }

  /** Whether there were that many bytes. */
  async skip(count: number): Promise<boolean> {
    const end = this.offset + count;
    while (this.offset < end && (await this.peek(1)).length > 0) {
      const step = Math.min(end - this.offset, this.#held.length);
      this.#held = this.#held.subarray(step);
      this.offset += step;
    }
    return this.offset === end;
  }
}
