import { bothSides, type Pair, type Sides } from '../documents.js';
import { type Classifier, type Examples, UNLABELLED } from '../kinds/classifier.js';
import type { View } from '../kinds/solver.js';
import type { DenseMatrix } from '../matrix.js';
import { ensure, ensureSameRows, ensureWellFormed } from './assert.js';
import { sampleView } from './sample-views.js';
import { sampleBatches, samplePairs } from './samples.js';

const TRAINING_PAIRS = 72;

export function checkClassifier(classifier: Classifier): void {
  const pairs = samplePairs(TRAINING_PAIRS);
  const names = [...new Set(pairs.map(({ label }) => label))];
  const batches = sampleBatches(TRAINING_PAIRS);
  const terms = bothSides((side) => batches[side].tokens.terms.filter((term) => /^\D/.test(term)));
  const examplesOf = (chosen: readonly Pair[]): Examples => ({
    ...bothSides((side) =>
      sampleView(
        chosen.map((pair) => pair[side].text),
        terms[side],
      ),
    ),
    labels: Int32Array.from(chosen, ({ label }) => names.indexOf(label)),
  });
  const train = examplesOf(pairs);
  train.labels.fill(UNLABELLED, -12);
  const problem = { classes: names.length, train, dev: examplesOf(samplePairs(18, 1)) };
  const fitted = classifier.fit(problem);
  const restored = classifier.restore(structuredClone(fitted.save()));

  const heldOut = samplePairs(24, 2);
  const [all, part] = [examplesOf(heldOut), examplesOf([heldOut[5], heldOut[2]])];
  const choices: ((views: Sides<View>) => Partial<Sides<View>>)[] = [
    ({ source }) => ({ source }),
    ({ target }) => ({ target }),
    ({ source, target }) => ({ source, target }),
  ];
  for (const given of choices) {
    const predicted = fitted.predict(given(all));
    ensureWellFormed(predicted, heldOut.length, 'the probabilities');
    ensure(predicted.columns === names.length, 'it must give a probability for each class');
    ensureProbable(predicted, all.labels);
    ensureSameRows(predicted, restored.predict(given(all)), 'a restored classifier must predict the same');
    ensureSameRows(predicted, fitted.predict(given(part)), 'a row must not depend on the others', [5, 2]);
  }
  const empty = sampleView([''], terms.target);
  ensureWellFormed(fitted.predict({ target: empty }), 1, 'the probabilities of an empty document');
}

function ensureProbable({ columns, values }: DenseMatrix, labels: Int32Array): void {
  const right = labels.filter((label, item) => {
    const row = values.subarray(item * columns, (item + 1) * columns);
    const total = row.reduce((sum, value) => sum + value, 0);
    ensure(
      Math.min(...row) >= 0 && Math.abs(total - 1) < 1e-4,
      'each row must be probabilities that sum to 1',
    );
    return row.indexOf(Math.max(...row)) === label;
  });
  ensure(right.length > labels.length / 2, 'it must label most held-out items rightly, from either view');
}
