import { averagePrecision } from '@isogloss/evaluation';

export interface Prediction {
  readonly id: string;
  /** The likeliest class. */
  readonly label: string;
  /** Its probability. */
  readonly score: number;
  /** Of every class, in the order of the classifier's `labels`. */
  readonly probabilities: Float32Array;
}

export interface ClassifierEvaluation {
  readonly items: number;
  readonly accuracy: number;
  /** For each class of the model that the items have. */
  readonly classes: readonly {
    readonly label: string;
    readonly items: number;
    readonly averagePrecision: number;
  }[];
}

export function evaluatePredictions(
  predictions: readonly Prediction[],
  truth: readonly string[],
  labels: readonly string[],
): ClassifierEvaluation {
  const classes = labels.flatMap((label, column) => {
    const relevant = truth.map((actual) => actual === label);
    const items = relevant.filter(Boolean).length;
    const scores = predictions.map(({ probabilities }) => probabilities[column]);
    return items === 0 ? [] : [{ label, items, averagePrecision: averagePrecision(scores, relevant) }];
  });
  const right = predictions.filter(({ label }, item) => label === truth[item]).length;
  return { items: truth.length, accuracy: right / truth.length, classes };
}
