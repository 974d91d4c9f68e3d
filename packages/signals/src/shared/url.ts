import {
  type Batch,
  bothSides,
  type Context,
  definePlugin,
  type FittedSignal,
  primaryLanguage,
  type Sides,
} from '@isogloss/core';
import { rowDots } from '@isogloss/linalg';
import anyAscii from 'any-ascii';
import { createWeighting, weightingOption } from '../terms/weighting.js';
import { wordBatch } from '../terms/word-batch.js';
import { KEEP_UNSEEN, sharedTermsSignal } from './shared-terms.js';

/** By how much the mean cosine of mates' addresses, less its standard error, must pass that of other documents'. */
const LEAST_ADVANTAGE = 0.1;

/**
 * Files that are merely numbered have equal names too. So the signal never starts an alignment: it
 * takes part only once known pairs, or pairs found by their text, show that addresses agree.
 */
export const url = definePlugin('signal', {
  name: 'url',
  description: 'How alike two addresses or paths are, apart from their language codes',
  options: { weighting: weightingOption },
  create({ weighting }, registry) {
    const parts = createWeighting(registry, weighting, { unit: 'word', maxTerms: 50_000, ...KEEP_UNSEEN });
    const signal = sharedTermsSignal(new Map([['parts', parts]]), addressesOf);
    return {
      fit(training, context) {
        if (!training.pairs.source.documents.some((document) => document.url)) return undefined;
        const fitted = signal.fit(training, context);
        return fitted && advantage(fitted, training.pairs, context) >= LEAST_ADVANTAGE ? fitted : undefined;
      },
      restore: (state) => signal.restore(state),
    };
  },
});

function advantage(fitted: FittedSignal, pairs: Sides<Batch>, context?: Context): number {
  const { source, target } = bothSides((side) => fitted.embed(pairs[side], side, context)[0]);
  const rows = Int32Array.from({ length: source.rows }, (_, row) => row);
  const ofOthers = rowDots(
    source,
    target,
    rows,
    rows.map((row) => (row + 1) % rows.length),
    context,
  );
  const leads = rowDots(source, target, rows, rows, context).map((cosine, row) => cosine - ofOthers[row]);
  const mean = leads.reduce((sum, lead) => sum + lead, 0) / leads.length;
  const scatter = leads.reduce((sum, lead) => sum + (lead - mean) ** 2, 0);
  return mean - Math.sqrt(scatter / leads.length / Math.max(1, leads.length - 1));
}

function addressesOf(batch: Batch): Batch {
  const isLanguage = languageMarks(batch.language);
  return wordBatch(
    batch.documents.map(({ url: address }) => partsOf(address ?? '', isLanguage)),
    batch,
  );
}

/** The words and numbers of an address, and then all of them as one, which only its exact twin has. */
function partsOf(address: string, isLanguage: ReadonlySet<string>): string[] {
  const parts =
    address
      .normalize()
      .toLowerCase()
      .replace(/^[a-z]{2,9}:\/\/(www\.)?/, '')
      .replace(/(?<![a-z])([a-z]{2,3})[-_](?:[a-z]{2}|han[st])(?![a-z])/g, (tag, code) =>
        isLanguage.has(code) ? code : tag,
      )
      .match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
  const kept = parts.filter((part) => !isLanguage.has(part));
  return kept.length === 0 ? [] : [...kept, `/${kept.join('/')}`];
}

/** For French: fr, french, français, francais, fre and fra; and what introduces them in a query string. */
function languageMarks(tag: string): Set<string> {
  const code = primaryLanguage(tag);
  const names = /^[a-z]{2,3}$/.test(code)
    ? ['en', code].map(
        (locale) => new Intl.DisplayNames([locale, 'en'], { type: 'language' }).of(code) ?? code,
      )
    : [];
  const spellings = names.map((name) => name.toLowerCase()).flatMap((name) => [name, anyAscii(name)]);
  return new Set([
    code,
    tag.toLowerCase(),
    ...spellings,
    ...spellings.map((name) => name.slice(0, 3)),
    'lang',
    'locale',
    'hl',
  ]);
}
