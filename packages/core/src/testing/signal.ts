import { type Batch, bothSides, type Dictionary, SIDES, type Side, type Sides } from '../documents.js';
import type { FittedSignal, Signal, Training } from '../kinds/signal.js';
import type { Matrix } from '../matrix.js';
import { hashText } from '../random.js';
import { ensure, ensureSameRows, ensureWellFormed, rowOf } from './assert.js';
import { sampleBatch, sampleBatches } from './samples.js';

const VECTOR_SIZE = 8;
const WORDS = Array.from({ length: 60 }, (_, word) => word);
const DICTIONARY: Dictionary = { source: WORDS.map((w) => `en${w}`), target: WORDS.map((w) => `fr${w}`) };

export function checkSignal(signal: Signal): void {
  const probe = samples(12, 2);
  // Self-training starts with no pairs, and with no dev documents either.
  for (const count of [0, 1, 3]) {
    const fitted = signal.fit({ pairs: samples(count, 0), dev: samples(0, 1) });
    if (fitted !== undefined) checkVectors(fitted, probe);
  }

  const training: Training = { pairs: samples(60, 0), dev: samples(20, 1), dictionary: DICTIONARY };
  const fitted = signal.fit(training);
  ensure(fitted !== undefined, 'it must fit 60 pairs that have text, addresses, vectors and a dictionary');
  const vectors = checkVectors(fitted, probe);
  const twins = [
    [signal.fit(training), 'fitting twice must give the same vectors'],
    [signal.restore(structuredClone(fitted.save())), 'a restored signal must give the same vectors'],
  ] as const;
  for (const side of SIDES) {
    for (const [twin, rule] of twins) {
      const again = twin?.embed(probe[side], side);
      ensure(again?.length === vectors[side].length, rule);
      for (const [c, matrix] of again.entries()) ensureSameRows(vectors[side][c], matrix, rule);
    }
    checkIndependence(fitted, probe[side], side, vectors[side]);
    checkBlank(fitted, probe[side], side);
  }
  checkSketches(fitted, vectors);
  checkEvidence(fitted, probe, vectors);
}

function checkVectors(fitted: FittedSignal, batches: Sides<Batch>): Sides<Matrix[]> {
  const { channels } = fitted;
  ensure(channels.length > 0, 'it must have a channel');
  ensure(
    new Set(channels.map(({ name }) => name)).size === channels.length,
    'its channels need different names',
  );
  const vectors = bothSides((side) => fitted.embed(batches[side], side));
  for (const side of SIDES) {
    ensure(vectors[side].length === channels.length, '`embed` must give one matrix for each channel');
    for (const matrix of vectors[side])
      ensureWellFormed(matrix, batches[side].documents.length, 'its vectors');
  }
  for (const [c, { compare }] of channels.entries()) {
    const [source, target] = [vectors.source[c], vectors.target[c]];
    if (compare === undefined) {
      ensure(source.columns === target.columns, "both sides' vectors must have the same length");
      continue;
    }
    ensure(
      source.kind === 'dense' && target.kind === 'dense',
      'a channel with `compare` must have dense vectors',
    );
    const score = compare(
      source.values.subarray(0, source.columns),
      target.values.subarray(0, target.columns),
    );
    ensure(Number.isFinite(score), '`compare` must give a finite score');
  }
  return vectors;
}

function checkIndependence(fitted: FittedSignal, batch: Batch, side: Side, vectors: readonly Matrix[]): void {
  for (const rows of [[7, 2], []]) {
    const documents = rows.map((row) => batch.documents[row]);
    const part = {
      ...sampleBatch(
        documents.map(({ text }) => text),
        batch.language,
      ),
      documents,
    };
    for (const [c, matrix] of fitted.embed(part, side).entries()) {
      ensureSameRows(
        vectors[c],
        matrix,
        "a document's vector must not depend on the rest of its batch",
        rows,
      );
    }
  }
}

function checkBlank(fitted: FittedSignal, { language }: Batch, side: Side): void {
  const documents = [{ id: 'blank', text: '', vector: new Float32Array(VECTOR_SIZE) }];
  for (const [c, matrix] of fitted.embed({ ...sampleBatch([''], language), documents }, side).entries()) {
    ensureWellFormed(matrix, 1, 'the vector of an empty document');
    const isZero = matrix.values.every((value) => value === 0);
    ensure(
      isZero || fitted.channels[c].compare !== undefined,
      'an empty document must get a vector of zeros',
    );
  }
}

function checkSketches(fitted: FittedSignal, vectors: Sides<Matrix[]>): void {
  const { source, target } = bothSides((side) => fitted.sketch?.(vectors[side], side));
  if (source === undefined || target === undefined) return;
  ensure(source.length === fitted.channels.length, '`sketch` must give one entry for each channel');
  for (const [c, sketch] of source.entries()) {
    ensure(sketch?.columns === target[c]?.columns, "both sides' sketches must have the same length");
    if (sketch !== undefined) ensureWellFormed(sketch, vectors.source[c].rows, 'its sketches');
  }
}

function checkEvidence(fitted: FittedSignal, pairs: Sides<Batch>, vectors: Sides<Matrix[]>): void {
  const evidence = fitted.explain?.(pairs);
  if (evidence === undefined) return;
  ensure(evidence.length === pairs.source.documents.length, '`explain` must give one list for each pair');
  for (const [pair, list] of evidence.entries()) {
    for (const { channel, score } of list) {
      const c = fitted.channels.findIndex(({ name }) => name === channel);
      ensure(c >= 0 && Number.isFinite(score), 'evidence must name a channel and have a finite score');
      ensure(score === 0 || rowOf(vectors.source[c], pair).size > 0, 'an empty vector can have no evidence');
    }
  }
}

/** Sample pairs with all that a signal might read. Mates share an address and a vector. */
function samples(count: number, seed: number): Sides<Batch> {
  const batches = sampleBatches(count, seed);
  return bothSides((side) => ({
    ...batches[side],
    documents: batches[side].documents.map((document, index) => {
      const page = `${seed}-${index}`;
      const vector = Float32Array.from({ length: VECTOR_SIZE }, (_, at) => hashText(page, at) / 2 ** 32);
      return { ...document, url: `https://example.org/${batches[side].language}/${page}`, vector };
    }),
  }));
}
