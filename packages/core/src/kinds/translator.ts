import type { State } from '../stored.js';

export interface Translator {
  restore(state: State): unknown;
}
