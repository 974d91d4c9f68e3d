// Writes the stored files that are missing from the fixtures, and records what each gives.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as isogloss from '@isogloss/pipeline';
import { dictionary, documentPairs, languages, sentencePairs } from './corpus.js';
import { FOLDER, observe, pathOf, run, withTypedVectors } from './observe.js';

const options = { ...run, languages };
const pairs = withTypedVectors(documentPairs(40, 1));
const namesOf = (kind) => isogloss.standardRegistry.list(kind).map(({ name }) => name);

const model = (method) => async (path) =>
  isogloss.saveModel(await isogloss.train(pairs, { ...options, method, dictionary }), path);
const named = (name, overrides) =>
  model(isogloss.withOverrides(isogloss.findMethod(name), { dimensions: 6, ...overrides }));

const WRITERS = [
  ['model-fused', model('fused')],
  // A model drops the signals that earn no weight, so each also has a file of its own.
  ...isogloss
    .findMethod('fused')
    .signals.map((signal) => [`model-${signal.name ?? signal}`, model({ signals: [signal] })]),
  ...['cca', 'mi2-match2-aug', 'opca', 'lsi', 'primal-dual'].map((name) => [`model-${name}`, named(name)]),
  ['model-bm25', model({ signals: [{ name: 'subspace', weighting: 'bm25', dimensions: 6 }] })],
  ...namesOf('kernel').map((kernel) => [
    `model-kcca-${kernel}`,
    named('kcca', { solver: { name: 'kcca', kernel } }),
  ]),
  [
    'index',
    async (path) => {
      const fused = await isogloss.loadModel(pathOf('model-fused'), run);
      const documents = withTypedVectors(documentPairs(8, 2)).map(({ target }) => target);
      await isogloss.saveIndex(await fused.index(documents), path);
    },
  ],
  ...namesOf('classifier').map((method) => [
    `classifier-${method}`,
    async (path) => {
      // The default features are large, and one file of them is enough.
      const features = method === 'svm' ? undefined : [{ weighting: 'tfidf' }];
      await isogloss.saveClassifier(
        await isogloss.trainClassifier(pairs, { ...options, method, features }),
        path,
      );
    },
  ]),
  ...namesOf('translator').map((method) => [
    `translator-${method}`,
    async (path) =>
      isogloss.saveTranslator(
        await isogloss.trainTranslator(sentencePairs(12, 1), { ...options, method }),
        path,
      ),
  ]),
];

const record = `${FOLDER}expected.json`;
const { inputs, outputs } = existsSync(record)
  ? JSON.parse(readFileSync(record, 'utf8'))
  : {
      inputs: {
        pairs: documentPairs(3, 2),
        query: 'tired pupil in Québec',
        sentences: [...sentencePairs(3, 2).map(({ source }) => source), 'Zoë sees a king.'],
      },
      outputs: {},
    };

mkdirSync(FOLDER, { recursive: true });
for (const [name, write] of WRITERS.filter(([name]) => !existsSync(pathOf(name)))) {
  await write(pathOf(name));
  outputs[name] = await observe(name, inputs);
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(7)) : value);
  writeFileSync(record, `${JSON.stringify({ inputs, outputs }, rounded, 1)}\n`);
  console.log(`Wrote ${name}.`);
}
