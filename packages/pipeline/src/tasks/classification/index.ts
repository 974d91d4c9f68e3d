export type { ClassifierEvaluation, Prediction } from './evaluate.js';
export { loadClassifier, saveClassifier } from './files.js';
export type { TextClassifier } from './text-classifier.js';
export type { ClassifierFeature } from './text-features.js';
export type { ClassifierOptions } from './train.js';
