import type { Batch } from '../documents.js';
import type { Weighting } from '../kinds/weighting.js';
import { ensure, ensureSameRows, ensureWellFormed, rowOf } from './assert.js';
import { sampleBatch, samplePairs } from './samples.js';

export function checkWeighting(weighting: Weighting): void {
  const texts = samplePairs(60).map(({ source }) => source.text);
  const vectorizer = weighting.fit([sampleBatch(texts)]);
  const probes = [...texts.slice(0, 4), '', 'constructor __proto__ never seen'];
  const batch: Batch = sampleBatch(probes);
  const vectors = vectorizer.transform(batch);

  ensure(new Set(vectorizer.terms).size === vectorizer.terms.length, 'its terms must be distinct');
  ensure(vectorizer.terms.length <= vectorizer.columns, 'it must have a column for each term');
  for (const [what, matrix] of Object.entries({
    'the weights': vectors,
    'the counts': vectorizer.count(batch),
  })) {
    ensureWellFormed(matrix, probes.length, what);
    ensure(matrix.columns === vectorizer.columns, `${what} must have as many columns as it says`);
    ensure(rowOf(matrix, 4).size === 0, `${what} of an empty document must be empty`);
  }
  for (let row = 0; row < vectors.rows; row++) {
    const length = Math.hypot(...rowOf(vectors, row).values());
    ensure(
      length === 0 || Math.abs(length - 1) < 1e-4,
      'each row of weights must have length 1, or be empty',
    );
  }

  const alone = vectorizer.transform(sampleBatch([probes[5], probes[2]]));
  ensureSameRows(vectors, alone, "a document's vector must not depend on the rest of its batch", [5, 2]);
  const reordered = weighting.fit([sampleBatch(texts.toReversed())]).transform(batch);
  ensureSameRows(vectors, reordered, 'the order of the training documents must not matter');
  const restored = weighting.restore(structuredClone(vectorizer.save())).transform(batch);
  ensureSameRows(vectors, restored, 'it must give the same vectors after `save` and `restore`');
}
