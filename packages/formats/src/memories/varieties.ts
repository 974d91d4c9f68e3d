import { type Input, IsoglossError, type Sides } from '@isogloss/core';
import { likeness } from '../languages.js';

/**
 * One wanted language among a memory's tags. `zh` may stand for zh-CN or zh-TW: the variety that comes first is
 * preferred throughout, and one in another script is never taken for it.
 */
export class Variety {
  readonly #wanted: string;
  #taken: string | undefined;
  /** The other varieties of the language that were met. */
  readonly #others = new Set<string>();

  constructor(wanted: string) {
    this.#wanted = wanted;
  }

  /** 3 for the very tag, 2 for the variety that is being taken, 1 for another that will do, otherwise 0. */
  fit(tag: string): number {
    const likeWanted = likeness(tag, this.#wanted);
    if (likeWanted !== 1) return likeWanted === 2 ? 3 : 0;
    if (this.#taken === undefined) return 1;
    if (likeness(tag, this.#taken) === 2) return 2;
    if (this.#others.size < 10) this.#others.add(tag);
    return scriptOf(tag) === scriptOf(this.#taken) ? 1 : 0;
  }

  take(tag: string): void {
    if (likeness(tag, this.#wanted) === 1) this.#taken ??= tag;
  }

  /** A sentence for the user, if there was a choice. */
  remark(): string | undefined {
    if (this.#others.size === 0) return undefined;
    const others = [...this.#others].join(', ');
    return `For ${this.#wanted}, ${this.#taken} is preferred to ${others}, and another script is never mixed in. Name a variety with --langs to choose.`;
  }
}

function scriptOf(tag: string): string | undefined {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-')).maximize().script;
  } catch {
    return undefined;
  }
}

/** A file with nothing in the wanted languages, which is no fault if it is one of several. */
export class OtherLanguagesError extends IsoglossError {
  constructor(input: Input, problem: string) {
    super('input', problem, { place: { file: input.name }, remedy: 'Check --langs.' });
  }
}

/** How the languages that a file states lie to the wanted ones. An unstated language suits either side. */
export function directionOf(
  stated: Partial<Sides<string>>,
  wanted?: Sides<string>,
): 'forward' | 'reversed' | undefined {
  if (wanted === undefined) return 'forward';
  const fit = (found: string | undefined, language: string): number =>
    found ? likeness(found, language) : 1;
  const forward = fit(stated.source, wanted.source) * fit(stated.target, wanted.target);
  const reversed = fit(stated.source, wanted.target) * fit(stated.target, wanted.source);
  if (reversed > forward) return 'reversed';
  return forward > 0 ? 'forward' : undefined;
}
