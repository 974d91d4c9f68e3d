import { checkPlugins } from '@isogloss/cleaning';
import {
  type Choice,
  createRegistry,
  type Dictionary,
  defaultContext,
  type Executor,
  IsoglossError,
  localExecutor,
  parseOptions,
  type Sides,
  z,
} from '@isogloss/core';
import type { Memory } from '@isogloss/formats';
import { collectPairs, type Many, type PairInput } from '../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../inputs/option-keys.js';
import { type AbortOptions, abortable, type EncoderOptions, type RunOptions } from '../inputs/run-options.js';
import { opinionsOfEncoder, opinionsOfModel } from '../tasks/cleaning/opinions.js';
import { chooseChecks, prepareJudge } from '../tasks/cleaning/prepare.js';
import { type Cleaning, sortUnits, summaryOf } from '../tasks/cleaning/sorting.js';
import { sampleOf } from '../tasks/cleaning/units.js';
import { judgeMemory } from '../tasks/cleaning/verdicts.js';
import { type Model, scorerOf } from './model.js';

export interface CleanOptions extends RunOptions, EncoderOptions, AbortOptions {
  /** By default the memory's own, or the model's. */
  readonly languages?: Sides<string>;
  /** The least probability of a unit that is kept: 0.5 unless given. */
  readonly threshold?: number;
  /** Further evidence. It must have been trained on other pairs than these. */
  readonly model?: Model;
  readonly dictionary?: Dictionary;
  /** Every check of the registry runs. These give some of them options. */
  readonly checks?: readonly Choice[];
  readonly skipChecks?: readonly string[];
  /** Judges a repeat like any other unit, where otherwise it scores 0. */
  readonly keepRepeats?: boolean;
  /** Where the units are judged. The caller closes its own. */
  readonly executor?: Executor;
}

const KEYS: Keys<CleanOptions> = {
  languages: true,
  threshold: true,
  model: true,
  encoder: true,
  dictionary: true,
  checks: true,
  skipChecks: true,
  keepRepeats: true,
  executor: true,
  signal: true,
  ...RUN_KEYS,
};

/** Fewer units are judged before threads would have started. */
const WORTH_THREADS = 10_000;

const optionsSchema = z.object({
  threshold: z.number().min(0).max(1).default(0.5),
  keepRepeats: z.boolean().default(false),
  skipChecks: z.array(z.string()).default([]),
});

/**
 * Gives each unit of a memory the probability that it is sound, learning from the memory itself.
 *
 * @example
 * const pairs = [{ source: 'Tighten to 25 Nm.', target: 'Serrez à 52 Nm.' }];
 * const cleaning = await clean(pairs, { languages: { source: 'en', target: 'fr' } });
 * for (const { score, reason } of cleaning.rows()) console.log(score, reason);
 */
export function clean(input: Memory | Many<PairInput>, options: CleanOptions = {}): Promise<Cleaning> {
  return cleanOn(undefined, input, options);
}

/** `threads` does the judging if there is enough of it, and the options name no executor. */
export async function cleanOn(
  threads: Executor | undefined,
  input: Memory | Many<PairInput>,
  options: CleanOptions,
): Promise<Cleaning> {
  checkKeys('clean', options, KEYS);
  return abortable(options.context ?? defaultContext, options.signal, (context) =>
    judgeAndSort(threads, input, { ...options, context }),
  );
}

async function judgeAndSort(
  threads: Executor | undefined,
  input: Memory | Many<PairInput>,
  options: CleanOptions,
): Promise<Cleaning> {
  const { threshold, keepRepeats, skipChecks } = parseOptions(optionsSchema, options, 'cleaning');
  const {
    registry = createRegistry(checkPlugins),
    context = defaultContext,
    model,
    encoder,
    dictionary,
  } = options;
  const checks = chooseChecks(registry, options.checks ?? [], skipChecks);
  const memory = isMemory(input) ? input : await memoryOf(input, options.languages ?? model?.languages);
  const languages = options.languages ?? memory.languages ?? model?.languages;
  if (languages === undefined)
    throw new IsoglossError('usage', 'The pairs do not state their two languages.', {
      remedy: 'Pass --langs.',
    });

  const { sample, units } = sampleOf(memory, context.seed);
  const opinionsOf = model
    ? await opinionsOfModel(scorerOf(model), sample, { languages, encoder, context })
    : encoder && (await opinionsOfEncoder(sample, { languages, encoder, context }));
  const state = await prepareJudge(
    sample,
    { languages, checks },
    { registry, context, dictionary, opinionsOf },
  );
  const executor =
    options.executor ??
    (units > WORTH_THREADS ? threads : undefined) ??
    localExecutor({ context, plugins: registry.list('check') });
  const verdicts = await judgeMemory(memory, units, { state, executor, keepRepeats, opinionsOf, context });
  context.note(summaryOf(verdicts, threshold));
  return sortUnits({ ...memory, languages }, verdicts, threshold);
}

function isMemory(input: Memory | Many<PairInput>): input is Memory {
  return typeof input === 'object' && input !== null && 'parts' in input;
}

async function memoryOf(inputs: Many<PairInput>, languages: Sides<string> | undefined): Promise<Memory> {
  const parts = (await collectPairs(inputs)).map(({ id, source, target, label }) => ({
    unit: { cells: { id, source: source.text, target: target.text, label } },
  }));
  const labelled = parts.some(({ unit }) => unit.cells.label !== undefined) ? ['label'] : [];
  const columns = ['id', 'source', 'target', ...labelled];
  return { languages, statedLanguages: {}, columns, otherLanguages: [], parts: () => parts };
}
