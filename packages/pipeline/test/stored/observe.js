import { fileURLToPath } from 'node:url';
import { bothSides, defaultContext } from '@isogloss/core';
import { loadClassifier, loadIndex, loadModel, loadTranslator } from '@isogloss/pipeline';

export const FOLDER = fileURLToPath(new URL('../fixtures/stored-v1/', import.meta.url));
export const run = { context: defaultContext };

export const pathOf = (name) => `${FOLDER}${name}.safetensors`;

export const withTypedVectors = (pairs) =>
  pairs.map((pair) => ({
    ...pair,
    ...bothSides((side) => ({ ...pair[side], vector: Float32Array.from(pair[side].vector) })),
  }));

export const sideOf = (pairs, side) => pairs.map((pair) => pair[side]);

const OBSERVERS = {
  async model(path, { pairs }) {
    const model = await loadModel(path, run);
    return {
      scores: await model.score(
        pairs.flatMap(({ source }) => pairs.map(({ target }) => ({ source, target }))),
      ),
    };
  },
  async index(path, { pairs, query }) {
    const model = await loadModel(pathOf('model-fused'), run);
    const queries = [pairs[0].source, { ...pairs[1].source, text: query }];
    return model.search(queries, await loadIndex(path), { top: 3 });
  },
  async classifier(path, { pairs }) {
    const classifier = await loadClassifier(path, run);
    const predictions = [
      ...(await classifier.predict(sideOf(pairs, 'source'), 'source')),
      ...(await classifier.predict(sideOf(pairs, 'target'), 'target')),
      ...(await classifier.predictPairs(pairs)),
    ];
    return { labels: predictions.map(({ label }) => label), scores: predictions.map(({ score }) => score) };
  },
  translator: async (path, { sentences }) => (await loadTranslator(path, run)).translate(sentences),
};

/** What a stored file gives for some inputs. Its name starts with its type. */
export function observe(name, inputs) {
  return OBSERVERS[name.split('-')[0]](pathOf(name), { ...inputs, pairs: withTypedVectors(inputs.pairs) });
}
