import { bothSides, type Input, IsoglossError, SIDES, type Sides } from '@isogloss/core';
import { isLanguage } from '../../languages.js';
import { OtherLanguagesError, Variety } from '../../memories/varieties.js';
import { printable, quoted } from '../../printable.js';
import type { Element } from './units.js';

const LANGUAGES_NAMED = 30;

export function languageOf({ attributes }: Element): string {
  return attributes['xml:lang'] ?? attributes.lang ?? '';
}

/** Picks the source and the target from each unit of a file that may have many languages. */
export class SidePicker {
  readonly #input: Input;
  readonly #needsPairs: boolean;
  readonly #seen = new Set<string>();
  #varieties: Sides<Variety> | undefined;
  #hasPairs = false;

  /** With `needsPairs`, a file must have the two languages that the user names, or just two. */
  constructor(input: Input, { needsPairs }: { needsPairs: boolean }) {
    this.#input = input;
    this.#needsPairs = needsPairs;
  }

  /** The variants that fit best, and of equals the first. One never serves both sides. */
  pick(variants: readonly Element[], statedSource: string | undefined): Partial<Sides<Element>> {
    const tags = variants.map(languageOf);
    for (const tag of tags) if (this.#seen.size < LANGUAGES_NAMED) this.#seen.add(tag.toLowerCase());
    this.#varieties ??= this.#chooseVarieties(tags, statedSource);
    const varieties = this.#varieties;
    if (varieties === undefined)
      return isLanguage(statedSource, tags[0] ?? '') ? { source: variants[0] } : {};
    const offers = SIDES.flatMap((side) =>
      tags.map((tag, at) => ({ side, at, fit: varieties[side].fit(tag) })),
    );
    const picked: { source?: Element; target?: Element } = {};
    for (const { side, at, fit } of offers.sort((a, b) => b.fit - a.fit)) {
      if (fit === 0 || picked[side] !== undefined || Object.values(picked).includes(variants[at])) continue;
      picked[side] = variants[at];
      varieties[side].take(tags[at]);
    }
    this.#hasPairs ||= picked.source !== undefined && picked.target !== undefined;
    return picked;
  }

  /** Tells the user of any choice among varieties, and refuses a file that had no pair. */
  finish(): void {
    const input = this.#input;
    const { languages } = input;
    if (this.#seen.size > 0 && !this.#hasPairs && (this.#needsPairs || languages !== undefined)) {
      const wanted = languages ? `both ${languages.source} and ${languages.target}` : 'two languages';
      const seen = [...this.#seen].map(quoted).join(', ');
      throw new OtherLanguagesError(input, `No unit has ${wanted}. The file has ${seen}.`);
    }
    for (const remark of SIDES.flatMap((side) => this.#varieties?.[side].remark() ?? []))
      input.note(printable(remark));
  }

  #chooseVarieties(tags: readonly string[], statedSource: string | undefined): Sides<Variety> | undefined {
    const languages = this.#input.languages ?? this.#firstTwo(tags, statedSource);
    return languages && bothSides((side) => new Variety(languages[side]));
  }

  #firstTwo(tags: readonly string[], statedSource: string | undefined): Sides<string> | undefined {
    const found = [...new Set(tags.map((tag) => tag.toLowerCase()))];
    if (found.length > 2 && this.#needsPairs) {
      throw new IsoglossError(
        'usage',
        `The file has more than two languages: ${found.slice(0, LANGUAGES_NAMED).map(quoted).join(', ')}.`,
        { place: { file: this.#input.name }, remedy: 'Choose two with --langs.' },
      );
    }
    if (found.length < 2) return undefined;
    const source = found.find((language) => isLanguage(statedSource, language)) ?? found[0];
    return { source, target: found[source === found[0] ? 1 : 0] };
  }
}
