import type { AnyPlugin } from '@isogloss/core';
import { latent } from './latent/latent.js';
import { length } from './length/length.js';
import { dictionary } from './lexicon/dictionary.js';
import { lexicon } from './lexicon/lexicon.js';
import { neighbours } from './neighbours.js';
import { numbers } from './shared/numbers.js';
import { sounds } from './shared/sounds.js';
import { spelling } from './shared/spelling.js';
import { url } from './shared/url.js';
import { vectors } from './vectors.js';

export { dictionary, latent, length, lexicon, neighbours, numbers, sounds, spelling, url, vectors };

export const signalPlugins: readonly AnyPlugin[] = [
  spelling,
  sounds,
  numbers,
  url,
  lexicon,
  dictionary,
  latent,
  neighbours,
  length,
  vectors,
];
