/** What a page keeps in the browser. Each value has an entry of its own, so two tabs do not overwrite each other. */
export class Saved {
  readonly #prefix: string;
  readonly #onFailure: () => void;

  /** `onFailure` is called when storage is forbidden or full. */
  constructor(key: string, onFailure: () => void) {
    this.#prefix = `isogloss ${key} `;
    this.#onFailure = onFailure;
  }

  entries(): Map<string, string> {
    const entries = new Map<string, string>();
    this.#attempt(() => {
      for (const [key, value] of Object.entries<string>(localStorage)) {
        if (key.startsWith(this.#prefix)) entries.set(key.slice(this.#prefix.length), value);
      }
    });
    return entries;
  }

  set(name: string, value: string): void {
    this.#attempt(() => localStorage.setItem(this.#prefix + name, value));
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch {
      this.#onFailure();
    }
  }
}
