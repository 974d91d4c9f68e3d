import { IsoglossError, messageOf } from '../errors.js';
import type { Kind, Kinds } from '../kinds/index.js';
import { type AnyPlugin, instantiate, isPlugin } from '../plugin.js';
import type { Registry } from '../registry.js';
import type { State } from '../stored.js';
import { ensure } from './assert.js';
import { checkCheck } from './check.js';
import { checkClassifier } from './classifier.js';
import { checkEncoder } from './encoder.js';
import { checkKernel } from './kernel.js';
import { checkMatcher } from './matcher.js';
import { checkMeasure } from './measure.js';
import { checkMetric } from './metric.js';
import { checkReader } from './reader.js';
import { checkSelector } from './selector.js';
import { checkSignal } from './signal.js';
import { checkSolver } from './solver.js';
import { checkTokenizer } from './tokenizer.js';
import { checkTranslator } from './translator.js';
import { checkWeighting } from './weighting.js';
import { checkWriter } from './writer.js';

export { sampleBatch, sampleBatches, samplePairs } from './samples.js';
export { sampleMatrix, sampleScores } from './scores.js';
export { sampleTranslatorTraining } from './translator.js';

const CHECKS: { [K in Kind]: (instance: Kinds[K]) => void | Promise<void> } = {
  reader: checkReader,
  writer: checkWriter,
  tokenizer: checkTokenizer,
  weighting: checkWeighting,
  measure: checkMeasure,
  selector: checkSelector,
  matcher: checkMatcher,
  kernel: checkKernel,
  solver: checkSolver,
  signal: checkSignal,
  classifier: checkClassifier,
  translator: checkTranslator,
  metric: checkMetric,
  check: checkCheck,
  encoder: checkEncoder,
};

export interface CheckOptions {
  readonly options?: State;
  /** The plugins that this one names in its options. */
  readonly registry?: Registry;
}

/** Runs a plugin on small samples, and rejects with the first rule of its kind that it breaks. */
export async function checkPlugin<K extends Kind>(
  plugin: AnyPlugin<K>,
  { options = {}, registry }: CheckOptions = {},
): Promise<void> {
  const { kind, name } = plugin;
  try {
    ensure(isPlugin(plugin), 'it must have a known kind, a name, an options schema and `create`');
    ensure(/^[a-z][a-z0-9-]*$/.test(name), 'its name must be lower-case letters, digits and hyphens');
    ensure(!Object.hasOwn(plugin.options.shape, 'name'), 'no option may be called "name"');
    ensure(
      !plugin.options.safeParse({ ...options, 'no such key': 1 }).success,
      'it must reject unknown options',
    );
    await CHECKS[kind](instantiate<AnyPlugin<K>>({ plugin, options }, registry));
  } catch (cause) {
    throw new IsoglossError('plugin', `The ${kind} "${name}" does not conform: ${messageOf(cause)}.`, {
      cause,
    });
  }
}
