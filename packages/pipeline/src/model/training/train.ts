import {
  bothSides,
  type Context,
  type Dictionary,
  type Document,
  defaultContext,
  IsoglossError,
  parseOptions,
  type Side,
  type Sides,
  z,
} from '@isogloss/core';
import { inContentOrder, type Many, type PairInput, sidesOf } from '../../inputs/documents.js';
import { type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { AbortOptions, EncoderOptions, RunOptions } from '../../inputs/run-options.js';
import { noteSwappedSides } from '../../inputs/swapped-sides.js';
import type { ModelSignal, Setting } from '../embedder.js';
import { findMethod } from '../methods/index.js';
import { type Method, type ResolvedMethod, resolveMethod } from '../methods/method.js';
import { counted, sampleOf } from '../notes.js';
import { modelRegistry } from '../registry.js';
import { Scorer } from '../scorer.js';
import { wakeTeam } from '../wake-team.js';
import { batchesOf } from './batches.js';
import { fitAgain, fitSignals, withWeights } from './fit-signals.js';
import { PairSet } from './pair-set.js';
import { MOST_DEV_PAIRS, tune } from './tune.js';

/** With this much text a side the team will be needed, and takes about as long to start as tokenising does. */
const CHARACTERS_TO_WAKE = 500_000;
const LEAST_PAIRS = 4;
const HELD_OUT_SHARE = 0.2;
/** Fewer dev pairs than this, for each training pair, do not repay a second fit. */
const LEAST_SHARE_TO_REFIT = 0.1;
/** Besides its texts. Measured on 200,000 pairs of sentences. */
const HEAP_BYTES_PER_PAIR = 300;

export interface MethodOptions extends RunOptions, EncoderOptions {
  /** Language tags, such as `{ source: 'en', target: 'fr' }`. */
  readonly languages: Sides<string>;
  /** A named method or a configuration. The default is `fused`. */
  readonly method?: string | Method;
  readonly dictionary?: Dictionary;
}

export const METHOD_KEYS: Keys<MethodOptions> = {
  languages: true,
  method: true,
  dictionary: true,
  encoder: true,
  ...RUN_KEYS,
};

export interface TrainOptions extends MethodOptions, AbortOptions {
  /** Pairs to tune on, of which 1,000 are used. Without them, a fifth of the training pairs is held out. */
  readonly dev?: Many<PairInput>;
}

export const TRAIN_KEYS: Keys<TrainOptions> = { ...METHOD_KEYS, dev: true, signal: true };

const languagesSchema = z.object({
  languages: z.strictObject({ source: z.string().min(1), target: z.string().min(1) }),
});

export function settingOf(options: MethodOptions): { method: ResolvedMethod; setting: Setting } {
  const { registry = modelRegistry, context = defaultContext, encoder } = options;
  const { languages } = parseOptions(languagesSchema, options, 'training');
  const method = resolveMethod(findMethod(options.method), registry);
  return { method, setting: { languages, tokenizer: method.tokenizer, registry, context, encoder } };
}

export interface Plan {
  readonly method: ResolvedMethod;
  readonly setting: Setting;
  readonly dictionary?: Dictionary;
}

export function fitScorer(
  all: readonly Documents[],
  ownDev: readonly Documents[] | undefined,
  { method, setting, dictionary }: Plan,
): Scorer {
  const { context } = setting;
  context.ensureHeap?.(HEAP_BYTES_PER_PAIR * all.length);
  if (all.reduce((sum, { source }) => sum + source.text.length, 0) >= CHARACTERS_TO_WAKE)
    wakeTeam(context.team);
  const given = usable(all, 'training', context);
  const { pairs, dev } =
    ownDev === undefined ? holdOut(given) : keepApart(given, usable(ownDev, 'dev', context), context);
  const training = {
    pairs: batchesOf(sidesOf(pairs), setting),
    dev: batchesOf(sidesOf(dev), setting),
    dictionary,
  };
  const vocabularyOf = (side: Side): readonly string[] => training.pairs[side].tokens.terms;
  noteSwappedSides(training.dev.source.tokens, 'source', vocabularyOf, setting.languages, context);
  const { signals, scores } = fitSignals(method.signals, training, setting, training.dev);
  if (signals.length === 0) throw nothingToFit(method);
  context.progress('Tuning', 0, 1);
  const { weights, hubness, calibration } = tune(scores, Int32Array.from(dev.keys()), method.hubness);
  context.progress('Tuning', 1, 1);
  // Without hubness, a sample is enough: it serves only to notice swapped languages.
  const references = bothSides((side) =>
    method.hubness ? sidesOf(dev)[side] : sampleOf(sidesOf(dev)[side]),
  );
  const weighted = withWeights(signals, weights);
  // Pairs that the user set aside as dev stay aside.
  const refits = method.refit && ownDev === undefined && dev.length >= LEAST_SHARE_TO_REFIT * pairs.length;
  const final = refits ? refit(weighted, [...pairs, ...dev], dictionary, setting) : weighted;
  const counts = { trainingPairs: pairs.length + (refits ? dev.length : 0), devPairs: dev.length };
  return new Scorer({ method, signals: final, hubness, calibration, references, ...counts }, setting);
}

function refit(
  signals: readonly ModelSignal[],
  pairs: readonly Documents[],
  dictionary: Dictionary | undefined,
  setting: Setting,
): ModelSignal[] {
  const training = {
    pairs: batchesOf(sidesOf(pairs), setting),
    dev: batchesOf(sidesOf([]), setting),
    dictionary,
  };
  const weighted = signals.filter(({ weights }) => weights.some((weight) => weight > 0));
  return fitAgain(weighted, training, setting).map((again, s) => again ?? weighted[s]);
}

function nothingToFit({ signals }: ResolvedMethod): IsoglossError {
  return new IsoglossError(
    'input',
    `None of the signals (${signals.map(({ name }) => name).join(', ')}) has anything to learn from.`,
    {
      remedy: 'Give more pairs, or what they need, such as --dictionary or --source-vectors.',
    },
  );
}

type Documents = Sides<Document>;
type Parts = { readonly pairs: readonly Documents[]; readonly dev: readonly Documents[] };

function usable(pairs: readonly Documents[], role: string, context: Context): Documents[] {
  const isFilled = ({ text, vector }: Document): boolean => vector !== undefined || /\S/.test(text);
  const filled = pairs.filter(({ source, target }) => isFilled(source) && isFilled(target));
  if (filled.length < pairs.length)
    context.note(`Left out ${counted(pairs.length - filled.length, `${role} pair`)} with an empty side.`);
  return inContentOrder(filled, context.seed);
}

function holdOut(pairs: readonly Documents[]): Parts {
  const different = distinct(pairs);
  ensureEnough(different.length, 2 * LEAST_PAIRS, 'Training without --dev');
  const size = Math.max(LEAST_PAIRS, Math.round(HELD_OUT_SHARE * different.length));
  return withoutLeaks(pairs, different.slice(0, Math.min(MOST_DEV_PAIRS, size)));
}

function keepApart(pairs: readonly Documents[], dev: readonly Documents[], context: Context): Parts {
  const parts = withoutLeaks(pairs, distinct(dev).slice(0, MOST_DEV_PAIRS));
  const repeated = pairs.length - parts.pairs.length;
  if (repeated > 0) context.note(`Left out ${counted(repeated, 'training pair')} that --dev has too.`);
  ensureEnough(parts.dev.length, LEAST_PAIRS, 'Tuning on --dev');
  ensureEnough(parts.pairs.length, LEAST_PAIRS, 'Training, apart from --dev,');
  return parts;
}

/** A repeat among the dev pairs would tie with its original. */
function distinct(pairs: readonly Documents[]): Documents[] {
  const seen = new PairSet();
  return pairs.filter((pair) => seen.add(pair));
}

/** A dev pair that a signal was fitted on would earn that signal too much weight. */
function withoutLeaks(pairs: readonly Documents[], dev: readonly Documents[]): Parts {
  const held = new PairSet();
  for (const pair of dev) held.add(pair);
  return { pairs: pairs.filter((pair) => !held.has(pair)), dev };
}

function ensureEnough(count: number, least: number, what: string): void {
  if (count >= least) return;
  throw new IsoglossError('input', `${what} needs at least ${least} different pairs, and has ${count}.`, {
    remedy: 'Give more, or align with no model: `isogloss align SOURCES TARGETS --langs`.',
  });
}
