import {
  type AnyPlugin,
  type Batch,
  type Context,
  type DenseMatrix,
  type Dictionary,
  defaultContext,
  ensureMemory,
  type ResolvedChoice,
  SIDES,
  type Sides,
  type State,
  serialTeam,
  type Task,
  type Training,
} from '@isogloss/core';
import { latent } from '@isogloss/signals';
import type { ModelSignal, Setting } from '../embedder.js';
import { counted } from '../notes.js';
import { isPortable } from '../portable.js';
import { modelRegistry } from '../registry.js';
import { receive, type SentBatches, send } from './batches.js';
import { channelScores } from './channel-scores.js';

/** With fewer words, fitting takes less time than sending the work. With more, doing all at once takes too much memory. */
const WORDS_SIDE_BY_SIDE = { least: 50_000, most: 5_000_000 };
/** The postings and the vectors of a word and its grams, as measured on Europarl. */
const BYTES_PER_WORD = 100;

export interface Fit {
  /** With every weight 1. */
  readonly signal: ModelSignal;
  /** For each channel, sources × targets of the documents that were given to score. */
  readonly scores: readonly DenseMatrix[];
}

interface FitInput extends Pick<Setting, 'languages' | 'tokenizer'> {
  readonly choices: readonly ResolvedChoice[];
  readonly pairs: SentBatches;
  readonly dev: SentBatches;
  readonly scored?: SentBatches;
  readonly dictionary?: Dictionary;
  readonly seed: number;
  readonly memory: number;
}

interface FitOutput {
  readonly found?: { readonly state: State; readonly scores: readonly DenseMatrix[] };
  readonly notes: readonly string[];
}

/** The calling thread gets the input itself and no copy, and so finds its own context, with the team and progress. */
const callers = new WeakMap<FitInput['choices'], Context>();

/**
 * Fits the signals side by side, and scores some documents with each. One that finds nothing to work on gives
 * undefined. Most signals are short loops that only a thread of their own speeds up. `latent` takes the
 * longest and is matrix products, so it stays with the caller, where the back end and the free threads help it.
 */
export function fitEach(
  choices: readonly ResolvedChoice[],
  training: Training,
  setting: Setting,
  scored?: Sides<Batch>,
): (Fit | undefined)[] {
  const { registry, context } = setting;
  const signals = choices.map((choice) => registry.create('signal', choice));
  const isSent = choices.map(
    (choice) => choices.length > 1 && choice.name !== latent.name && isPortable(choice, registry),
  );
  const sent = [...choices.keys()].filter((s) => isSent[s]);
  const fits: (Fit | undefined)[] = choices.map(() => undefined);
  let fittedHere = 0;
  const onProgress = (done: number): void =>
    context.progress('Fitting signals', fittedHere + done, choices.length);
  const meanwhile = (): void => {
    onProgress(0);
    for (const [s, choice] of choices.entries()) {
      if (isSent[s]) continue;
      fits[s] = fitOne(choice, training, setting, scored);
      fittedHere++;
      onProgress(0);
    }
  };
  const words = SIDES.flatMap((side) => [training.pairs[side], training.dev[side]]).reduce(
    (sum, { tokens }) => sum + tokens.ids.length,
    0,
  );
  if (sent.length > 0)
    ensureMemory(
      BYTES_PER_WORD * words,
      `Training on ${counted(words, 'word')}`,
      'Use fewer pairs.',
      context,
    );
  const team =
    words < WORDS_SIDE_BY_SIDE.least || words > WORDS_SIDE_BY_SIDE.most ? serialTeam : context.team;
  const tool = registry.configure('tokenizer', setting.tokenizer);
  const input = inputOf(
    sent.map((s) => choices[s]),
    training,
    setting,
    scored,
  );
  callers.set(input.choices, context);
  const outputs = team.map(fitTask, input, sent.length, { tool, meanwhile, onProgress });
  for (const [at, { found, notes }] of outputs.entries()) {
    const s = sent[at];
    for (const note of notes) context.note(note);
    fits[s] = found && {
      signal: unweighted(choices[s], signals[s].restore(found.state)),
      scores: found.scores,
    };
  }
  return fits;
}

export const fitTask: Task<FitInput, FitOutput, AnyPlugin<'tokenizer'>> = {
  module: import.meta.url,
  name: 'fitTask',
  open({ choices, pairs, dev, scored, dictionary, seed, memory, ...reading }, tool) {
    const training = { pairs: receive(pairs, tool), dev: receive(dev, tool), dictionary };
    const toScore = scored && receive(scored, tool);
    return (block) => {
      const notes: string[] = [];
      const context = {
        ...(callers.get(choices) ?? defaultContext),
        seed,
        memory,
        note: (note: string) => notes.push(note),
      };
      const setting = { ...reading, registry: modelRegistry, context };
      const fit = fitOne(choices[block], training, setting, toScore);
      return { found: fit && { state: fit.signal.fitted.save(), scores: fit.scores }, notes };
    };
  },
};

function fitOne(
  choice: ResolvedChoice,
  training: Training,
  setting: Setting,
  scored: Sides<Batch> | undefined,
): Fit | undefined {
  const fitted = setting.registry.create('signal', choice).fit(training, setting.context);
  if (fitted === undefined) return undefined;
  const signal = unweighted(choice, fitted);
  return { signal, scores: scored === undefined ? [] : channelScores(signal, scored, setting) };
}

function unweighted(choice: ResolvedChoice, fitted: ModelSignal['fitted']): ModelSignal {
  return { choice, fitted, weights: fitted.channels.map(() => 1) };
}

function inputOf(
  choices: readonly ResolvedChoice[],
  { pairs, dev, dictionary }: Training,
  { languages, tokenizer, context: { seed, memory } }: Setting,
  scored: Sides<Batch> | undefined,
): FitInput {
  const batches = { pairs: send(pairs), dev: send(dev), scored: scored && send(scored) };
  return { choices, ...batches, dictionary, languages, tokenizer, seed, memory };
}
