import type { NamedMethod } from './method.js';

// A signal that the data gives nothing to work on, such as `dictionary` without one, drops out by itself.
export const fusedMethods: Record<string, NamedMethod> = {
  fused: {
    description: 'The default: spelling, learnt translations, topics and length, weighted on dev pairs',
    signals: [
      'spelling',
      'sounds',
      'numbers',
      'url',
      'lexicon',
      'dictionary',
      'latent',
      'neighbours',
      'length',
      'vectors',
    ],
    hubness: true,
  },
  compact: {
    description: 'The default with fewer signals and smaller tables, for a model that a web page can load',
    signals: [
      { name: 'spelling', units: ['word'], maxTerms: 20_000 },
      { name: 'sounds', maxTerms: 20_000 },
      { name: 'lexicon', units: ['stem'], maxTerms: 20_000 },
      { name: 'dictionary', units: ['stem'] },
      { name: 'latent', dimensions: 96, maxTerms: 5000 },
      'length',
    ],
    hubness: true,
  },
};
