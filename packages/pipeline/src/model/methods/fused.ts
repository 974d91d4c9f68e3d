import type { NamedMethod } from './method.js';

// A signal that the data gives nothing to work on, such as `dictionary` without one, drops out by itself.
export const fusedMethods: Record<string, NamedMethod> = {
  fused: {
    description: 'The default: spelling, learnt translations, topics and length, weighted on dev pairs',
    tokenizer: { name: 'words', unspaced: 'dictionary' },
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
    refit: true,
  },
  compact: {
    description: 'The default with fewer signals and smaller tables, for a model that a web page can load',
    // The default tokeniser cuts Chinese and Japanese alike in every browser, which Intl.Segmenter need not.
    signals: [
      { name: 'spelling', units: ['word'], maxTerms: 20_000 },
      { name: 'sounds', maxTerms: 20_000 },
      { name: 'lexicon', units: ['stem'], maxTerms: 20_000 },
      { name: 'dictionary', units: ['stem'] },
      { name: 'latent', dimensions: 96, maxTerms: 5000 },
      'length',
    ],
    hubness: true,
    refit: true,
  },
};
