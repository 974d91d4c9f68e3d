// The time of one query on a loaded index: node bench/query.js PAIRS MODEL [INDEX]
// The pairs' targets are the collection, and their sources the queries. INDEX is built if it does not exist.
import { existsSync } from 'node:fs';
import { readPairs } from '../packages/formats/dist/index.js';
import { loadIndex, loadModel, openRuntime, saveIndex } from '../packages/pipeline/dist/index.js';

const QUERIES = 100;
const SHORT_WORDS = 6;

const [pairsPath, modelPath, indexPath] = process.argv.slice(2);
if (modelPath === undefined) {
  console.error('Usage: node bench/query.js PAIRS MODEL [INDEX]');
  process.exit(2);
}
const { context } = await openRuntime({ threads: 1 });
const model = await loadModel(modelPath, { context });
const pairs = [];
for await (const pair of readPairs(pairsPath, { languages: model.languages })) pairs.push(pair);

const isSaved = indexPath !== undefined && existsSync(indexPath);
const index = isSaved
  ? await loadIndex(indexPath)
  : await model.index(pairs.map(({ id, target }) => ({ ...target, id })));
if (indexPath !== undefined && !isSaved) await saveIndex(index, indexPath);

async function time(query) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await model.search([query], index);
  const { user, system } = process.cpuUsage(cpu);
  return { wall: performance.now() - start, cpu: (user + system) / 1000 };
}

const texts = pairs
  .filter((_, at) => at % Math.ceil(pairs.length / QUERIES) === 0)
  .map(({ source }) => source.text);
const shortTexts = texts.map((text) => text.split(/\s+/, SHORT_WORDS).join(' '));
console.log(`${index.ids.length} documents, one thread, times in ms`);
console.log(`The first query, which inverts the index: ${(await time(shortTexts[0])).wall.toFixed(0)}`);
for (const [name, queries] of Object.entries({
  'whole documents': texts,
  [`${SHORT_WORDS} words`]: shortTexts,
})) {
  const times = [];
  for (const query of queries) times.push(await time(query));
  const quantile = (clock, share) =>
    times
      .map((each) => each[clock])
      .sort((a, b) => a - b)
      [Math.floor(share * times.length)].toFixed(1);
  console.log(
    `${name}: median ${quantile('wall', 0.5)}, 95% within ${quantile('wall', 0.95)}; median CPU time ${quantile('cpu', 0.5)}`,
  );
}
