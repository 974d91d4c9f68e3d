export { alignGroups, type GroupedAlignment, type GroupOptions } from './api/align-groups.js';
export { loadIndex, loadModel, saveIndex, saveModel } from './api/files.js';
export {
  align,
  alignSegments,
  clean,
  findTopics,
  learnLexicon,
  learnPhrases,
  summarizeDocuments,
  train,
  trainClassifier,
  trainTranslator,
} from './api/node.js';
export {
  alignSite,
  alignUnpaired,
  type SiteAlignment,
  type SiteOptions,
  type UnpairedAlignment,
  type UnpairedOptions,
} from './api/older-aligners.js';
export * from './api/review/index.js';
export { withPairVectors, withVectors } from './api/vectors.js';
export * from './browser.js';
export * from './cluster/index.js';
export * from './experiments/index.js';
export * from './groups/index.js';
export { findMethod, namedMethods } from './model/methods/index.js';
export { type Overrides, withOverrides } from './model/subspace/index.js';
export { loadMethod } from './runtime/load-method.js';
export { loadPlugins } from './runtime/load-plugins.js';
export { type OpenEncoderOptions, openEncoder, withEncoders } from './runtime/open-encoder.js';
export { openRuntime, type Runtime, type RuntimeOptions } from './runtime/runtime.js';
export { standardRegistry } from './runtime/standard-registry.js';
export * from './tasks/classification/index.js';
export * from './tasks/topics/index.js';
export * from './tasks/translation/index.js';
