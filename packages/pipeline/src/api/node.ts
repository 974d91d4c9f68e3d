// The portable entry points as Node has them: with every built-in plugin and every core, unless told otherwise.
import { createThreadExecutor } from '@isogloss/threads';
import { type AbortOptions, abortable, type RunOptions } from '../inputs/run-options.js';
import { withDefaults } from '../runtime/runtime.js';
import { thirdPartyPlugins } from '../runtime/standard-registry.js';
import * as classifying from '../tasks/classification/train.js';
import * as sentences from '../tasks/sentences/align-segments.js';
import * as topics from '../tasks/topics/find-topics.js';
import * as summaries from '../tasks/topics/summarize-documents.js';
import * as lexicons from '../tasks/translation/lexicon.js';
import * as translating from '../tasks/translation/train.js';
import * as aligning from './align.js';
import * as cleaning from './clean.js';
import * as training from './train.js';

export const align: typeof aligning.align = async (sources, targets, options) =>
  aligning.align(sources, targets, options?.model === undefined ? withDefaults(options) : options);

export const clean: typeof cleaning.clean = async (input, given = {}) => {
  const options = withDefaults(given);
  const { context, registry } = options;
  const threads = context.team.size;
  const executor =
    threads > 1
      ? createThreadExecutor({ ...context, threads, plugins: thirdPartyPlugins(registry) })
      : undefined;
  return cleaning.cleanOn(executor, input, options).finally(() => executor?.close());
};

export const train: typeof training.train = async (pairs, options) =>
  training.train(pairs, withDefaults(options));

export const alignSegments: typeof sentences.alignSegments = async (pairs, options) =>
  sentences.alignSegments(pairs, withDefaults(options));

export const findTopics = withSignal(topics.findTopics);
export const learnLexicon = withSignal(lexicons.learnLexicon);
export const learnPhrases = withSignal(lexicons.learnPhrases);
export const summarizeDocuments = withSignal(summaries.summarizeDocuments);
export const trainClassifier = withSignal(classifying.trainClassifier);
export const trainTranslator = withSignal(translating.trainTranslator);

/** A call whose last argument is its options, with `signal` among them. */
export function withSignal<Inputs extends unknown[], Options extends RunOptions, Result>(
  call: (...args: [...Inputs, Options]) => Promise<Result>,
): (...args: [...Inputs, Options & AbortOptions]) => Promise<Result> {
  return async (...args) => {
    const inputs = args.slice(0, call.length - 1) as Inputs;
    const { signal, ...options } = withDefaults((args[inputs.length] ?? {}) as Options & AbortOptions);
    return abortable(options.context, signal, (context) =>
      call(...inputs, { ...options, context } as unknown as Options),
    );
  };
}
