export { perplexity } from './ngrams/perplexity.js';
export { splitWords } from './text/split.js';
export { learnTypography, restoreTypography, type Typography } from './text/typography.js';
export { combined } from './translators/combined.js';
export { mmr, mmrFsm } from './translators/mmr.js';
export { phrase } from './translators/phrase.js';
export { translatorPlugins } from './translators/plugins.js';
export { ridge } from './translators/ridge.js';
export { word } from './translators/word.js';
