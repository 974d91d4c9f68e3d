import { bothSides, type Tokens } from '../documents.js';
import type { PhraseTable, Sentence, Translator, TranslatorTraining } from '../kinds/translator.js';
import { ensure } from './assert.js';
import { sampleBatches } from './samples.js';

export function checkTranslator(translator: Translator): void {
  const training = sampleTranslatorTraining();
  const fitted = translator.fit(training);
  const [first, second] = sentencesOf(sampleBatches(2, 2).source.tokens).map((words) => words.slice(0, 5));
  const sentences = [first, second, [], ['__proto__']];
  const translations = fitted.translate(sentences);
  const same = (a: readonly Sentence[], b: readonly Sentence[]): boolean =>
    JSON.stringify(a) === JSON.stringify(b);

  ensure(translations.length === sentences.length, 'it must give one translation for each sentence');
  ensure(translations[2].length === 0, 'an empty sentence must stay empty');
  ensure(same([translations[3]], [['__proto__']]), 'it must copy an unknown word');
  ensure(
    first.some((word) => translations[0].includes(word.replace('en', 'fr'))),
    'it must learn to translate a language that differs only in its words',
  );
  ensure(
    same(fitted.translate([second]), [translations[1]]),
    'a translation must not depend on the other sentences',
  );
  ensure(
    same(translator.restore(structuredClone(fitted.save())).translate(sentences), translations),
    'it must translate alike after it is saved and restored',
  );
  ensure(
    same(translator.fit(training).translate(sentences), translations),
    'it must translate alike when it is fitted twice',
  );
}

/** In the sample languages, word k of a sentence translates word k, and both sides number them alike. */
export function sampleTranslatorTraining(): TranslatorTraining {
  const [batches, dev] = [sampleBatches(60), sampleBatches(4, 1)];
  const pairs = bothSides((side) => batches[side].tokens);
  const { offsets, terms } = pairs.source;
  const positions = Int32Array.from(sentencesOf(pairs.source).flatMap((words) => [...words.keys()]));
  const filled = (value: number): Float32Array => new Float32Array(terms.length).fill(value);
  const wordOffsets = Int32Array.from({ length: terms.length + 1 }, (_, word) => word);
  const phrases: PhraseTable = {
    ...bothSides((side) => ({
      terms: pairs[side].terms,
      ids: wordOffsets.slice(0, -1),
      offsets: wordOffsets,
    })),
    links: { ...bothSides(() => new Int32Array(terms.length)), offsets: wordOffsets },
    counts: new Int32Array(terms.length).fill(1),
    targetGivenSource: filled(1),
    sourceGivenTarget: filled(1),
    lexicalTargetGivenSource: filled(1),
    lexicalSourceGivenTarget: filled(1),
    movesEarlier: filled(0.01),
    movesLater: filled(0.01),
  };
  return {
    pairs,
    dev: bothSides((side) => sentencesOf(dev[side].tokens)),
    dictionary: {
      ...bothSides((side) => pairs[side].terms),
      targetGivenSource: filled(1),
      sourceGivenTarget: filled(1),
    },
    links: { source: positions, target: positions, offsets },
    phrases,
  };
}

function sentencesOf({ terms, ids, offsets }: Tokens): Sentence[] {
  return Array.from(offsets.subarray(1), (end, d) =>
    Array.from(ids.subarray(offsets[d], end), (id) => terms[id]),
  );
}
