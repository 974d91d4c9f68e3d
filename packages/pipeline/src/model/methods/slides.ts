import type { NamedMethod } from './method.js';

const weighting = { name: 'tfidf', minDocuments: 2, maxShare: 0.5, maxTerms: 50_000 };

/** The retrieval methods of Shawe-Taylor, "Correlation for multilingual analysis" (2006). */
export const slideMethods: Readonly<Record<string, NamedMethod>> = {
  kcca: {
    description: 'Kernel CCA, with a linear kernel on words',
    signals: [{ name: 'subspace', weighting, solver: 'kcca', dimensions: 'auto' }],
  },
  'primal-dual': {
    description: 'Sparse CCA: each component is a few source words against a few target documents',
    signals: [{ name: 'subspace', weighting, solver: 'primal-dual', dimensions: 'auto' }],
  },
};
