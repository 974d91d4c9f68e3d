import type { Choice } from '@isogloss/core';
import { DEFAULT_MASKS, type MaskChoices, matchedMasks } from '../subspace/options.js';
import type { NamedMethod } from './method.js';

/** Every dictionary entry that passes the measure's threshold, and Match(k) by MI within each language. */
function dictionaryMasks(within: number): MaskChoices {
  const xy = { measure: 'dictionary', selector: { name: 'threshold', value: 0 } };
  return { ...matchedMasks('mi', 1, within), xy };
}

function plain(description: string, solver: Choice): NamedMethod {
  return { description, signals: [{ name: 'subspace', solver }] };
}

function masked(description: string, masks: MaskChoices): NamedMethod {
  return { description, signals: [{ name: 'subspace', masks, solver: 'cca' }] };
}

/** A row of Table 1, and the same with monolingual augmentation. */
function withAugmented(name: string, row: string, masks: MaskChoices): Record<string, NamedMethod> {
  return {
    [name]: masked(`CCA on covariances masked by ${row}`, masks),
    [`${name}-aug`]: masked(`CCA on covariances masked by ${row}+Aug`, { ...masks, augment: true }),
  };
}

/** The methods of "Improving Bilingual Projections via Sparse Covariance Matrices" (2011). */
export const paperMethods: Record<string, NamedMethod> = {
  cca: plain('Regularised canonical correlation analysis', 'cca'),
  opca: plain('Oriented principal component analysis', 'opca'),
  lsi: plain('Cross-language latent semantic indexing', 'lsi'),
  'sparse-cca': masked('CCA on covariances masked by --measure (mi) and --select (match)', DEFAULT_MASKS),
  ...withAugmented('yule2-match2', 'Yule(2)+Match(2)', matchedMasks('yule', 2, 2)),
  ...withAugmented('yule3-match2', 'Yule(3)+Match(2)', matchedMasks('yule', 3, 2)),
  ...withAugmented('mi2-match2', 'MI(2)+Match(2)', matchedMasks('mi', 2, 2)),
  'dictionary-match1': masked('CCA on covariances masked by Dictionary+Match(1)', dictionaryMasks(1)),
  ...withAugmented('dictionary-match2', 'Dictionary+Match(2)', dictionaryMasks(2)),
};
