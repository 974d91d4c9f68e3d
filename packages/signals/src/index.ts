import type { AnyPlugin } from '@isogloss/core';
import { latent } from './latent/latent.js';
import { length } from './length/length.js';
import { dictionary } from './lexicon/dictionary.js';
import { lexicon } from './lexicon/lexicon.js';
import { neighbours } from './neighbours/neighbours.js';
import { spelling } from './spelling.js';
import { vectors } from './vectors.js';

export { dictionary, latent, length, lexicon, neighbours, spelling, vectors };

export const signalPlugins: readonly AnyPlugin[] = [
  spelling,
  lexicon,
  latent,
  neighbours,
  length,
  dictionary,
  vectors,
];
