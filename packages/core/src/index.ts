// Plugins describe their options with the same zod that checks them, and need not install it.
export { z } from 'zod';
export { allocate, allocateShared } from './allocate.js';
export type { Backend, MatrixView, TriangularOptions, Tridiagonalization } from './backend.js';
export {
  type Cache,
  type Compute,
  type Context,
  defaultContext,
  ensureMemory,
} from './context.js';
export {
  type Batch,
  bothSides,
  type Dictionary,
  type Document,
  type Mark,
  type MarkedText,
  otherSide,
  type Pair,
  SIDES,
  type Side,
  type Sides,
  type Tokens,
  type WebPage,
} from './documents.js';
export {
  describePlace,
  type ErrorCode,
  type ErrorDetails,
  IsoglossError,
  isIsoglossError,
  messageOf,
  type Place,
} from './errors.js';
export { type Executor, type Job, type JobHost, localExecutor } from './executor.js';
export { type Check, defineCheck } from './kinds/check.js';
export {
  type ClassificationProblem,
  type Classifier,
  type Examples,
  type FittedClassifier,
  UNLABELLED,
} from './kinds/classifier.js';
export type { Encoder } from './kinds/encoder.js';
export { KINDS, type Kind, type Kinds } from './kinds/index.js';
export {
  type FactorOptions,
  type FittedKernel,
  type Kernel,
  type KernelFactor,
  viewSchema,
} from './kinds/kernel.js';
export type { Matcher } from './kinds/matcher.js';
export {
  type Contingency,
  defineMeasure,
  type Measure,
  type MeasureInput,
  type PairMeasure,
  type RowMeasure,
  type ScoreRow,
  type WordData,
} from './kinds/measure.js';
export type { Metric } from './kinds/metric.js';
export type {
  DictionaryRecord,
  DocumentRecord,
  Input,
  Line,
  Link,
  MemoryPart,
  PairRecord,
  Reader,
  Unit,
} from './kinds/reader.js';
export type { Scores, Selector } from './kinds/selector.js';
export type { Channel, Evidence, FittedSignal, Signal, Training } from './kinds/signal.js';
export type { Masks, Problem, Projection, Solver, View } from './kinds/solver.js';
export type { SpanVisitor, Tokenizer } from './kinds/tokenizer.js';
export type {
  FittedTranslator,
  PhraseTable,
  Sentence,
  Translator,
  TranslatorTraining,
  WordLinks,
} from './kinds/translator.js';
export type { Vectorizer, Weighting } from './kinds/weighting.js';
export type { Table, TableRow, Writer } from './kinds/writer.js';
export { canonicalLanguage, primaryLanguage, splitLanguageMarks } from './language-tags.js';
export {
  type DenseMatrix,
  denseSchema,
  type Matrix,
  matrixSchema,
  type SparseMatrix,
  sparseSchema,
} from './matrix.js';
export {
  type AnyPlugin,
  type Configured,
  definePlugin,
  instantiate,
  type OptionsOf,
  type Plugin,
  type PluginDefinition,
  parseOptions,
  pluginsIn,
} from './plugin.js';
export { hashText, type Random, seededRandom } from './random.js';
export { type Choice, choiceSchema, createRegistry, type Registry, type ResolvedChoice } from './registry.js';
export {
  float32Schema,
  float64Schema,
  int8Schema,
  int32Schema,
  parseState,
  type State,
  type Stored,
  stateSchema,
  type Tensor,
} from './stored.js';
export { type MapOptions, serialTeam, type Task, type Team } from './team.js';
