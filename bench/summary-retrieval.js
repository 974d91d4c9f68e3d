// The slides' trial of primal-dual sparsity: each target is summed up in source words, and those words alone
// rank the sources. node bench/summary-retrieval.js TRAIN TEST en,fr
import { createBatch, tfidf, words } from '../packages/corpus/dist/index.js';
import { readPairs } from '../packages/formats/dist/index.js';
import { summarizeDocuments } from '../packages/pipeline/dist/index.js';

const [QUERIES, POOL, TOP] = [300, 100, 5];

const [trainPath, testPath, langs] = process.argv.slice(2);
const [source, target] = langs.split(',');
const languages = { source, target };

async function read(path) {
  const pairs = [];
  for await (const pair of readPairs(path, { languages })) pairs.push(pair);
  return pairs;
}

const [training, test] = [await read(trainPath), (await read(testPath)).slice(0, QUERIES)];
const sourcesOf = (pairs) =>
  createBatch(
    pairs.map((pair) => pair.source),
    { language: source, tokenizer: { plugin: words, options: { unspaced: 'characters' } } },
  );
const vectorizer = tfidf.create({ stopWords: true }).fit([sourcesOf(training)]);
const { offsets, indices, values } = vectorizer.transform(sourcesOf(test));
const documents = test.map((_, row) => {
  const own = indices.subarray(offsets[row], offsets[row + 1]);
  return new Map(Array.from(own, (term, at) => [vectorizer.terms[term], values[offsets[row] + at]]));
});

const summaries = await summarizeDocuments(
  test.map((pair) => pair.target),
  training,
  { languages },
);
// A mate is ranked among the pairs of its own hundred, and behind every one that it does not beat.
const ranks = summaries.map((summary, mate) => {
  const scoreOf = (document) =>
    summary.words.reduce((sum, { word, weight }) => sum + weight * (document.get(word) ?? 0), 0);
  const first = mate - (mate % POOL);
  return documents.slice(first, first + POOL).filter((other) => scoreOf(other) >= scoreOf(documents[mate]))
    .length;
});
const lengths = summaries.map((summary) => summary.words.length).sort((a, b) => a - b);
console.log({
  first: ranks.filter((rank) => rank === 1).length / ranks.length,
  inTop: ranks.filter((rank) => rank <= TOP).length / ranks.length,
  medianWords: lengths[lengths.length >> 1],
  withNegative:
    summaries.filter((summary) => summary.words.some(({ weight }) => weight < 0)).length / ranks.length,
});
