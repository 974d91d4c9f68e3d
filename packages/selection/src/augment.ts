import { IsoglossError, type Masks, type SparseMatrix } from '@isogloss/core';
import { multiplySparse } from '@isogloss/linalg';
import { binarize } from './mask.js';

/** Monolingual augmentation (§3.2.4): Ixy ← Binarize(Ixx · Ixy · Iyy). */
export function augment({ xx, xy, yy }: Masks): SparseMatrix {
  if (xx === undefined || xy === undefined || yy === undefined) {
    throw new IsoglossError('usage', 'Augmentation needs a mask for each of the three covariances.', {
      remedy: 'Give xx, xy and yy a measure and a selector each, or turn augmentation off.',
    });
  }
  return binarize(multiplySparse(multiplySparse(xx, xy), yy));
}
