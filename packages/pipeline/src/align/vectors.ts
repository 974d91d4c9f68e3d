import type { Document, Side, Sides } from '@isogloss/core';
import { Scorer } from '../model/scorer.js';
import type { Plan } from '../model/training/train.js';
import { adoptEncoder, VectorSupply } from '../model/vector-supply.js';
import type { Pool } from './tidy/pool.js';

interface Material {
  readonly learner: Scorer | Plan;
  readonly pools: Sides<Pool>;
  readonly known: readonly Sides<Document>[];
}

/** Encodes a job's documents, if it has an encoder. They are tidy by now, so boilerplate is in no vector. */
export async function withVectors(
  given: Scorer | Plan,
  pools: Sides<Pool>,
  known: readonly Sides<Document>[],
): Promise<Material> {
  const signals = given instanceof Scorer ? given.choices : given.method.signals;
  const learner =
    given instanceof Scorer ? given : { ...given, setting: await adoptEncoder(given.setting, signals) };
  const supply = await VectorSupply.open(learner.setting, signals);
  const encoded = async (side: Side): Promise<Pool> => ({
    ...pools[side],
    documents: await supply.documents(pools[side].documents, side),
  });
  return {
    learner,
    pools: { source: await encoded('source'), target: await encoded('target') },
    known: await supply.pairs(known),
  };
}
