import {
  type Calibration,
  type Crowd,
  crowding,
  crowdsOf,
  type Embedded,
  type Hubness,
  type Shard,
  scoreAll,
  type Vectors,
} from '@isogloss/alignment';
import {
  type Context,
  type DenseMatrix,
  type Document,
  otherSide,
  type Side,
  type Sides,
} from '@isogloss/core';
import { contentKey } from '../inputs/documents.js';
import { embedInParts } from './embed-task.js';
import { Embedder, type ModelSignal, type Setting } from './embedder.js';
import type { ResolvedMethod } from './methods/method.js';

/** All that a model has learnt. */
export interface ModelData {
  readonly method: ResolvedMethod;
  readonly signals: readonly ModelSignal[];
  readonly hubness: Hubness;
  readonly calibration: Calibration;
  /** The dev documents. Crowding is measured against them, and not against the queries. */
  readonly references: Sides<readonly Document[]>;
  readonly trainingPairs: number;
  readonly devPairs: number;
}

/** A model's inside: what search, alignment and explanation share. */
export class Scorer extends Embedder {
  readonly data: ModelData;
  #references = new Map<Side, Vectors>();

  constructor(data: ModelData, setting: Setting) {
    super(data.signals, setting);
    this.data = { ...data, signals: this.signals };
  }

  /** The same model with other threads, notes or progress. */
  withContext(context: Context): Scorer {
    if (context === this.setting.context) return this;
    const twin = new Scorer(this.data, { ...this.setting, context });
    twin.#references = this.#references;
    return twin;
  }

  override embed(documents: readonly Document[], side: Side, withSketch = false): Embedded {
    return embedInParts(this, documents, side, withSketch) ?? super.embed(documents, side, withSketch);
  }

  /** documents × the other side's references. */
  againstReferences(vectors: Vectors, side: Side): DenseMatrix {
    const other = otherSide(side);
    const references = this.#references.get(other) ?? this.embed(this.data.references[other], other).vectors;
    this.#references.set(other, references);
    return scoreAll(this.channels, vectors, references, side, this.setting.context);
  }

  /** Each document's best scores with the other side's references. */
  crowds(vectors: Vectors, side: Side): Crowd[] {
    const { strength, neighbours } = this.data.hubness;
    if (strength === 0) return new Array<Crowd>(vectors[0].rows).fill({ sum: 0, next: 0 });
    return crowdsOf(this.againstReferences(vectors, side), neighbours);
  }

  /** What is taken off every score of each document when it is searched for. */
  penalties(vectors: Vectors, side: Side, crowds = this.crowds(vectors, side)): Float32Array {
    const { hubness } = this.data;
    return Float32Array.from(crowds, (crowd) => hubness.strength * crowding(crowd, hubness));
  }

  shardOf(documents: readonly Document[], side: Side, withSketch: boolean): Shard {
    const embedded = this.embed(documents, side, withSketch);
    const penalties = this.withoutBlanks(this.penalties(embedded.vectors, side), embedded.vectors);
    return { ...embedded, penalties, keys: Float64Array.from(documents, contentKey) };
  }

  withoutBlanks(penalties: Float32Array, vectors: Vectors): Float32Array {
    const blanks = this.blanks(vectors);
    return penalties.map((penalty, row) => (blanks[row] ? Number.POSITIVE_INFINITY : penalty));
  }
}
