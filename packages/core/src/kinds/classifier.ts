import type { State } from '../stored.js';

export interface Classifier {
  restore(state: State): unknown;
}
