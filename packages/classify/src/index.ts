import type { AnyPlugin } from '@isogloss/core';
import { concatSvm, kccaSvm, projectedSvm, semantic, svm, svm2k } from './methods.js';

export { concatSvm, kccaSvm, projectedSvm, semantic, svm, svm2k };

export const classifierPlugins: readonly AnyPlugin<'classifier'>[] = [
  semantic,
  svm,
  concatSvm,
  kccaSvm,
  projectedSvm,
  svm2k,
];
