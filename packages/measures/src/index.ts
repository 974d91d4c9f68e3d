export { dice, llr, mi, pmi, yule } from './measures/counting.js';
export { covariance } from './measures/covariance.js';
export { dictionary } from './measures/dictionary.js';
export { measurePlugins } from './measures/index.js';
export { scoreWords } from './scores/score-words.js';
export { type WordPair, type WordPairOptions, wordPairs } from './word-pairs.js';
