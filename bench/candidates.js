// What a search in two stages loses, and an alignment through the index: node bench/candidates.js PAIRS MODEL [INDEX]
// The pairs' targets are the collection, and a spread of their sources the queries.
import { readPairs } from '../packages/formats/dist/index.js';
import { loadIndex, loadModel } from '../packages/pipeline/dist/index.js';

const QUERIES = 2000;
/** Scoring every pair of a larger alignment takes too long. */
const MOST_EXACT = 10_000;

const [pairsPath, modelPath, indexPath] = process.argv.slice(2);
if (modelPath === undefined) {
  console.error('Usage: node bench/candidates.js PAIRS MODEL [INDEX]');
  process.exit(2);
}
const model = await loadModel(modelPath);
const pairs = [];
for await (const pair of readPairs(pairsPath, { languages: model.languages })) pairs.push(pair);
const index = await (indexPath === undefined
  ? model.index(pairs.map(({ id, target }) => ({ ...target, id })))
  : loadIndex(indexPath));
const queries = pairs
  .filter((_, at) => at % Math.ceil(pairs.length / QUERIES) === 0)
  .map(({ id, source }) => ({ ...source, id }));

console.log(`${queries.length} queries, ${index.ids.length} documents`);
for (const exact of [false, true]) {
  const results = await model.search(queries, index, { exact });
  const within = (top) =>
    (
      results.filter(({ id, hits }) => hits.slice(0, top).some((hit) => hit.id === id)).length /
      results.length
    ).toFixed(4);
  console.log(
    `${exact ? 'scored in full' : 'two stages'}: mate first ${within(1)}, in the top 10 ${within(10)}`,
  );
}

const sides = ['source', 'target'].map((side) => pairs.map((pair) => ({ ...pair[side], id: pair.id })));
for (const exact of pairs.length <= MOST_EXACT ? [false, true] : [false]) {
  const { matches } = await model.align(...sides, { allPaired: true, exact });
  const right = matches.filter(({ source, target }) => source.id === target.id).length;
  console.log(
    `aligned ${exact ? 'in full' : 'through the index'}: ${(right / pairs.length).toFixed(4)} right`,
  );
}
