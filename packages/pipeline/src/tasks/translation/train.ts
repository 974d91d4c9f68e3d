import {
  bothSides,
  type Choice,
  type Context,
  type Sides,
  type Tokens,
  type TranslatorTraining,
} from '@isogloss/core';
import { alignWords, buildPhraseTable, learnDictionary } from '@isogloss/lexicon';
import { learnTypography, splitWords } from '@isogloss/translate';
import { collectPairs, type Many, type PairInput } from '../../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { noteSwappedSides } from '../../inputs/swapped-sides.js';
import { counted } from '../../model/notes.js';
import { withDefaults } from '../../runtime/runtime.js';
import { type TranslationModel, translationModel } from './model.js';
import { languagesOf, type SentencePair, tokensOf, usableSentences } from './sentence-pairs.js';

export interface TranslatorOptions extends RunOptions {
  /** Language tags, such as `{ source: 'fr', target: 'en' }`. */
  readonly languages: Sides<string>;
  /** A translator plugin, by name or as `{ name, ...options }`. The default is `combined`. */
  readonly method?: Choice;
  /** Pairs to tune on, of which 1,000 are used. Without them a tenth of the pairs, 500 at most, is held out. */
  readonly dev?: Many<PairInput>;
}

const KEYS: Keys<TranslatorOptions> = { languages: true, method: true, dev: true, ...RUN_KEYS };

export const DEFAULT_TRANSLATOR = 'combined';

const MOST_DEV_PAIRS = 1000;
const MOST_HELD_OUT = 500;
/** Tuning on fewer does more harm than the default weights. */
const LEAST_HELD_OUT = 30;

/** Learns to translate from pairs of sentences. */
export async function trainTranslator(
  inputs: Many<PairInput>,
  options: TranslatorOptions,
): Promise<TranslationModel> {
  checkKeys('trainTranslator', options, KEYS);
  const [{ registry, context }, languages] = [withDefaults(options), languagesOf(options)];
  const method = registry.resolve('translator', options.method ?? DEFAULT_TRANSLATOR);
  const translator = registry.create('translator', method);
  const given = usableSentences(await collectPairs(inputs), 'training', languages, context);
  const { pairs, dev } =
    options.dev === undefined
      ? holdOut(given)
      : keepApart(
          given,
          usableSentences(await collectPairs(options.dev), 'dev', languages, context),
          context,
        );

  const tokens = tokensOf(pairs, languages, context);
  const devWords = tokensOf(dev, languages, context).source;
  noteSwappedSides(devWords, 'source', (side) => tokens[side].terms, languages, context);
  const sentences = bothSides((side) => dev.map((pair) => splitWords(pair[side].text, languages[side])));
  const fitted = translator.fit(trainingOf(tokens, sentences, context), context);
  const typography = learnTypography(
    pairs.map(({ target }) => target.text),
    languages,
  );
  const counts = { trainingPairs: pairs.length, devPairs: dev.length };
  return translationModel(
    { languages, method, fitted, typography, vocabulary: tokens.source.terms, ...counts },
    context,
  );
}

/** Each table is learnt when it is first asked for, as not every translator needs them all. */
function trainingOf(
  pairs: Sides<Tokens>,
  dev: TranslatorTraining['dev'],
  context: Context,
): TranslatorTraining {
  const dictionary = once(() => learnDictionary(pairs, {}, context));
  const links = once(() => context.cache.stage('word links', pairs, () => alignWords(pairs, {}, context)));
  const phrases = once(() => buildPhraseTable(pairs, links(), {}, context));
  return {
    pairs,
    dev,
    get dictionary() {
      return dictionary();
    },
    get links() {
      return links();
    },
    get phrases() {
      return phrases();
    },
  };
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

interface Split {
  readonly pairs: readonly SentencePair[];
  readonly dev: readonly SentencePair[];
}

const keyOf = ({ source, target }: SentencePair): string =>
  JSON.stringify([source.text, target.text]).normalize();

/** Holds out only pairs that occur once, so that none is both learnt and tuned on. */
function holdOut(given: readonly SentencePair[]): Split {
  const counts = new Map<string, number>();
  for (const key of given.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const dev = given
    .filter((pair) => counts.get(keyOf(pair)) === 1)
    .slice(0, Math.min(MOST_HELD_OUT, Math.floor(given.length / 10)));
  const held = new Set(dev);
  return dev.length < LEAST_HELD_OUT
    ? { pairs: given, dev: [] }
    : { pairs: given.filter((pair) => !held.has(pair)), dev };
}

/** Tuning on a pair that was learnt would put all its trust in long phrases. */
function keepApart(pairs: readonly SentencePair[], given: readonly SentencePair[], context: Context): Split {
  const learnt = new Set(pairs.map(keyOf));
  const dev = given.filter((pair) => !learnt.has(keyOf(pair)));
  if (dev.length < given.length)
    context.note(`Left out ${counted(given.length - dev.length, 'dev pair')} that training has too.`);
  return { pairs, dev: dev.slice(0, MOST_DEV_PAIRS) };
}
