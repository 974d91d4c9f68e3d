import type { Style } from '../paragraphs.js';

/** Deeper inheritance than this is a circle. */
const MOST_PARENTS = 30;

/** The named styles of a Word or OpenDocument file, each of which may build on another. */
export class NamedStyles {
  readonly #styles = new Map<string | undefined, { readonly parent?: string; readonly own: Style }>();

  define(name: string | undefined, parent: string | undefined, own: Style): void {
    if (name !== undefined) this.#styles.set(name, { parent, own });
  }

  get(name: string | undefined, parents = MOST_PARENTS): Style {
    const style = this.#styles.get(name);
    return style === undefined || parents < 0 ? {} : { ...this.get(style.parent, parents - 1), ...style.own };
  }

  /** What a style does to a whole block. A heading is bold by being one, which is no inline markup. */
  ofBlock(name: string | undefined): Style {
    const { hidden, symbol } = this.get(name);
    return { ...(hidden && { hidden }), ...(symbol && { symbol }) };
  }
}
