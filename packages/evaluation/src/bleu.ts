import { IsoglossError } from '@isogloss/core';

export interface BleuResult {
  /** From 0 to 100. */
  readonly bleu: number;
  /** The share of the translations' n-grams that their references hold, for n from 1 to 4. */
  readonly precisions: readonly number[];
  readonly brevityPenalty: number;
  /** The words of the translations over those of the references. */
  readonly lengthRatio: number;
  /** The settings, in sacreBLEU's terms. Figures compare only when these are equal. */
  readonly signature: string;
}

const ORDERS = [1, 2, 3, 4];

/** Corpus BLEU (Papineni et al. 2002) with one reference for each translation, and no smoothing. */
export function bleu(
  translations: readonly string[],
  references: readonly string[],
  { caseSensitive = false }: { readonly caseSensitive?: boolean } = {},
): BleuResult {
  if (translations.length !== references.length) {
    throw new IsoglossError(
      'input',
      `There are ${translations.length} translations but ${references.length} references.`,
      {
        remedy: 'Give one reference for each translation.',
      },
    );
  }
  const [made, wanted] = [translations, references].map((texts) =>
    texts.map((text) => tokenize(caseSensitive ? text : text.toLowerCase())),
  );
  const precisions = ORDERS.map((n) => {
    let [matches, total] = [0, 0];
    for (const [index, words] of made.entries()) {
      const allowed = countNgrams(wanted[index], n);
      for (const [ngram, count] of countNgrams(words, n)) {
        matches += Math.min(count, allowed.get(ngram) ?? 0);
        total += count;
      }
    }
    return matches / Math.max(1, total);
  });
  const [length, referenceLength] = [made, wanted].map((texts) =>
    texts.reduce((sum, words) => sum + words.length, 0),
  );
  const brevityPenalty = Math.exp(Math.min(0, 1 - referenceLength / Math.max(1, length)));
  return {
    bleu:
      100 *
      brevityPenalty *
      precisions.reduce((product, precision) => product * precision) ** (1 / ORDERS.length),
    precisions,
    brevityPenalty,
    lengthRatio: length / Math.max(1, referenceLength),
    signature: `nrefs:1|case:${caseSensitive ? 'mixed' : 'lc'}|tok:13a|smooth:none`,
  };
}

/** In this order, so that `&amp;lt;` ends as `<` and `&amp;quot;` as `&quot;`, as it does in mteval. */
const CLEANING = [
  ['<skipped>', ''],
  ['-\n', ''],
  ['&quot;', '"'],
  ['&amp;', '&'],
  ['&lt;', '<'],
  ['&gt;', '>'],
];

/** The rules of mteval-v13a: ASCII marks split off, but not apostrophes, hyphens in words, or stops in numbers. */
function tokenize(text: string): string[] {
  const plain = CLEANING.reduce((line, [from, to]) => line.replaceAll(from, to), text.trimEnd());
  const spaced = ` ${plain} `
    .replace(/[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/g, ' $& ')
    .replace(/(\D)([.,])/g, '$1 $2 ')
    .replace(/([.,])(\D)/g, ' $1 $2')
    .replace(/(\d)-/g, '$1 - ');
  return spaced.match(/\P{White_Space}+/gu) ?? [];
}

function countNgrams(words: readonly string[], n: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + n <= words.length; start++) {
    const ngram = words.slice(start, start + n).join(' ');
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return counts;
}
