/** The redirects that an archive has shown so far. */
export class Redirects {
  readonly #targets = new Map<string, string>();
  readonly #sources = new Map<string, string[]>();

  add(from: string, to: string): void {
    if (this.#targets.has(from)) return;
    this.#targets.set(from, to);
    const sources = this.#sources.get(to) ?? [];
    if (sources.push(from) === 1) this.#sources.set(to, sources);
  }

  /** A page's own address and those that it links to, with all that lead to the first and all that the others lead to. */
  withAliases([own, ...linked]: readonly string[]): string[] {
    const [before, after] = [new Set(own === undefined ? [] : [own]), new Set(linked)];
    // A set's iterator also visits what is added on the way, and nothing twice.
    for (const address of before) for (const source of this.#sources.get(address) ?? []) before.add(source);
    for (const address of after) after.add(this.#targets.get(address) ?? address);
    return [...new Set([...before, ...after])];
  }
}
