import {
  type AnyPlugin,
  createRegistry,
  type Document,
  type FittedSignal,
  type Sides,
  type Signal,
} from '@isogloss/core';
import { alignUnpaired, type UnpairedAlignment, type UnpairedOptions } from '../../api/align-unpaired.js';
import { sidesOf } from '../../inputs/documents.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals } from '../../model/training/fit-signals.js';
import { type Plan, settingOf } from '../../model/training/train.js';
import type { Match } from '../alignment.js';

const SURE = 0.75;
/** From this many sure pairs on, self-training learns the weight of addresses itself. */
const PAIRS = { least: 5, most: 25 };
const MOST_DOCUMENTS = 200;
/** The share of the sure pairs that their addresses alone must single out. */
const AGREEMENT = 0.7;

/**
 * Aligns with no model. A small site has too few pairs to learn weights from, but enough to show whether its
 * addresses mean anything. If they do, it starts again with them beside spelling.
 */
export async function teach(
  documents: Sides<readonly Document[]>,
  given: UnpairedOptions,
): Promise<UnpairedAlignment> {
  const options = {
    ...given,
    ...(({ registry, context }) => ({ registry, context }))(settingOf(given).setting),
  };
  const first = await alignUnpaired(documents.source, documents.target, options);
  const sure = first.matches.filter(({ score }) => score >= SURE);
  const isSmall =
    sure.length < PAIRS.most && Math.max(documents.source.length, documents.target.length) <= MOST_DOCUMENTS;
  const addresses =
    isSmall && sure.length >= PAIRS.least
      ? provenAddresses(sure, documents.target, settingOf(options))
      : undefined;
  if (addresses === undefined) return first;
  const plugins = options.registry.plugins.map((plugin) =>
    plugin.kind === 'signal' && plugin.name === 'url' ? fittedAlready(plugin, addresses) : plugin,
  );
  return alignUnpaired(documents.source, documents.target, {
    ...options,
    registry: createRegistry(plugins),
    context: { ...options.context, note: () => {} },
  });
}

function provenAddresses(
  sure: readonly Match[],
  targets: readonly Document[],
  { method, setting }: Plan,
): FittedSignal | undefined {
  const pairs = sidesOf(sure);
  const training = {
    pairs: batchesOf(pairs, setting),
    dev: batchesOf({ source: pairs.source, target: targets }, setting),
  };
  const { signals, scores: byAddress } = fitSignals(
    method.signals.filter(({ name }) => name === 'url'),
    training,
    setting,
    training.dev,
  );
  if (signals.length === 0) return undefined;
  const [{ values, columns }] = byAddress;
  const singledOut = sure.filter(({ target }, row) => {
    const scores = values.subarray(row * columns, (row + 1) * columns);
    const mate = targets.findIndex(({ id }) => id === target.id);
    return scores.every((score, column) => column === mate || score < scores[mate]);
  });
  return singledOut.length >= AGREEMENT * sure.length ? signals[0].fitted : undefined;
}

function fittedAlready(plugin: AnyPlugin, fitted: FittedSignal): AnyPlugin {
  return {
    ...plugin,
    create: (options, registry) => ({ ...(plugin.create(options, registry) as Signal), fit: () => fitted }),
  };
}
