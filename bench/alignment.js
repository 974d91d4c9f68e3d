// How right `align` is, and how true its probabilities, over job sizes, shares of mates and kinds of model.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { seededRandom } from '../packages/core/dist/index.js';
import { readPairs } from '../packages/formats/dist/index.js';
import { align, loadModel, openRuntime } from '../packages/pipeline/dist/index.js';

const USAGE = `node bench/alignment.js PAIRS --langs en,fr [--model FILE]... [flags]

Draws jobs from PAIRS, which no model may have been trained on, and aligns each with no model and with every --model.
Prints a Markdown row for each model and size.

  --name TEXT        what the rows call the corpus (default: PAIRS)
  --sizes 4,40,400   documents a side; a size needs twice as many pairs
  --shares 0,10,50,100   the percentages that have a mate
  --documents 200    small jobs are repeated until they hold this many a side
  --models-only      leaves out the jobs with no model
  --seed 0, --threads N
  --write FILE       also puts the rows in the table of that Markdown file, in place of those of the same job`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    langs: { type: 'string' },
    model: { type: 'string', multiple: true, default: [] },
    name: { type: 'string' },
    sizes: { type: 'string', default: '4,40,400' },
    shares: { type: 'string', default: '0,10,50,100' },
    documents: { type: 'string', default: '200' },
    'models-only': { type: 'boolean' },
    seed: { type: 'string', default: '0' },
    threads: { type: 'string' },
    write: { type: 'string' },
    help: { type: 'boolean', short: 'h' },
  },
});
if (flags.help || positionals.length !== 1 || flags.langs === undefined) {
  console.log(USAGE);
  process.exit(flags.help ? 0 : 2);
}

const numbers = (list) => list.split(',').map(Number);
const [source, target] = flags.langs.split(',');
const languages = { source, target };
const runtime = await openRuntime({ threads: flags.threads && Number(flags.threads) });
const pairs = [];
for await (const pair of readPairs(positionals[0], { languages })) pairs.push(pair);

/** The two sides of a job. Mates have the same id, which `align` does not read. */
function draw(size, mates, random) {
  const order = [...random.permutation(pairs.length)];
  const documents = (side, rows) => rows.map((row) => ({ id: String(row), text: pairs[row][side].text }));
  return [
    documents('source', order.slice(0, size)),
    documents('target', [...order.slice(0, mates), ...order.slice(size, 2 * size - mates)]),
  ];
}

/** Every best guess of some jobs of one size and share. */
async function run(options, size, percentage) {
  const random = seededRandom(1000 * Number(flags.seed) + percentage);
  const outcome = { found: [], mates: 0, documents: 0, foreign: false };
  while (outcome.documents < Number(flags.documents)) {
    const mates = Math.floor((percentage / 100) * size + random.uniform());
    const { matches, conclusion } = await align(...draw(size, mates, random), { ...options, threshold: 0 });
    for (const match of matches)
      outcome.found.push({ score: match.score, right: Number(match.source.id === match.target.id) });
    outcome.mates += mates;
    outcome.documents += size;
    outcome.foreign ||= conclusion.modelFits === false;
  }
  return outcome;
}

const total = (items, term) => items.reduce((sum, item) => sum + term(item), 0);

function f1({ found, mates }) {
  const listed = found.filter(({ score }) => score >= 0.5);
  return (2 * total(listed, ({ right }) => right)) / Math.max(1, listed.length + mates);
}

/** How far the scores add up from the number of right pairs, below 0.5 and above, as a share of the larger. */
function gap({ found, documents }) {
  const off = [false, true].map((upper) =>
    total(found, ({ score, right }) => (score >= 0.5 === upper ? score - right : 0)),
  );
  const scale = Math.max(
    50,
    documents / 10,
    total(found, ({ score }) => score),
    total(found, ({ right }) => right),
  );
  return total(off, Math.abs) / scale;
}

function rowOf(size, outcomes, hasModel) {
  const sure = outcomes.flatMap(({ found }) => found).filter(({ score }) => score >= 0.9);
  const model = !hasModel ? 'none' : outcomes.some(({ foreign }) => foreign) ? 'foreign' : 'fitting';
  const each = (figure) => outcomes.map((outcome) => figure(outcome)).join(' / ');
  return [
    flags.name ?? positionals[0],
    model,
    size,
    each((outcome) => (outcome.mates === 0 ? '–' : f1(outcome).toFixed(2))),
    each((outcome) => gap(outcome).toFixed(2)),
    `${total(sure, ({ right }) => 1 - right)} of ${sure.length}`,
  ];
}

function writeRow(path, cells) {
  const lines = readFileSync(path, 'utf8').split('\n');
  const job = `| ${cells.slice(0, 3).join(' | ')} |`;
  const same = lines.findIndex((line) => line.startsWith(job));
  const end = lines.findLastIndex((line) => line.startsWith('|')) + 1;
  lines.splice(same < 0 ? end : same, same < 0 ? 0 : 1, `| ${cells.join(' | ')} |`);
  writeFileSync(path, lines.join('\n'));
}

const models = await Promise.all(flags.model.map((path) => loadModel(path, runtime)));
const choices = [
  ...(flags['models-only'] ? [] : [{ ...runtime, languages }]),
  ...models.map((model) => ({ model })),
];
const shares = flags.shares.replaceAll(',', ' / ');
console.log(
  `| Corpus | Model | Size | F1 at ${shares}% mated | Gap | Wrong at 0.9 or more |\n${'| --- '.repeat(6)}|`,
);
for (const size of numbers(flags.sizes)) {
  if (2 * size > pairs.length) {
    console.error(`Left out size ${size}, which needs ${2 * size} pairs of the ${pairs.length}.`);
    continue;
  }
  for (const options of choices) {
    const outcomes = [];
    for (const percentage of numbers(flags.shares)) outcomes.push(await run(options, size, percentage));
    const cells = rowOf(size, outcomes, options.model !== undefined);
    console.log(`| ${cells.join(' | ')} |`);
    if (flags.write !== undefined) writeRow(flags.write, cells);
  }
}
