// Times whole jobs and their stages, each in a fresh process, with its peak memory.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readDictionary, readPairs } from '../packages/formats/dist/index.js';
import { loadModel, openRuntime, saveModel, train } from '../packages/pipeline/dist/index.js';

const USAGE = `node bench/jobs.js [PAIRS] [--langs en,es] [--method NAME] [--dictionary FILE] [--pairs N] [--backend NAME] [--threads N]

The first fifth of the pairs, 1,000 at most, is for tuning, and the next for testing. Jobs run at 1× and 10×:
with --pairs (by default a tenth of the rest) and with ten times as many, to train on and then to align.`;
const SCALES = [1, 10];
/** The fewest that `train` takes. */
const LEAST_PAIRS = 4;

function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

const text = { type: 'string' };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: 'boolean', short: 'h' },
    langs: { ...text, default: 'en,es' },
    method: text,
    dictionary: text,
    pairs: text,
    backend: text,
    threads: text,
    // These name the one job that a child process runs.
    job: text,
    scale: text,
    model: text,
  },
});
const corpus = positionals[0] ?? fileURLToPath(new URL('../apps/cli/data/en-es.jsonl', import.meta.url));
const [source, target] = flags.langs.split(',');
const languages = { source, target };

async function readParts() {
  const all = [];
  for await (const pair of readPairs(corpus, { languages })) all.push(pair);
  const held = Math.min(1000, Math.floor(all.length / 5));
  const rest = all.slice(2 * held);
  const most = Math.floor(rest.length / Math.max(...SCALES));
  if (most < LEAST_PAIRS) refuse(`${corpus} has ${all.length} pairs, too few to time at 1× and 10×.`);
  const pairs = Number(flags.pairs ?? most);
  if (!Number.isInteger(pairs) || pairs < LEAST_PAIRS || pairs > most)
    refuse(
      `--pairs must be from ${LEAST_PAIRS} to ${most}, since ${corpus} has ${rest.length} pairs for the 10× jobs.`,
    );
  const chosen = rest.slice(0, Number(flags.scale ?? 1) * pairs);
  return { dev: all.slice(0, held), test: all.slice(held, 2 * held), chosen };
}

const sideOf = (pairs, side) => pairs.map((pair) => ({ id: pair.id, text: pair[side].text }));

const JOBS = {
  async train({ dev, chosen }, runtime) {
    const dictionary = flags.dictionary && (await readDictionary(flags.dictionary, { languages }));
    const model = await train(chosen, { ...runtime, languages, method: flags.method, dev, dictionary });
    await saveModel(model, flags.model);
    return { documents: chosen.length };
  },
  async search({ test }, runtime) {
    const model = await loadModel(flags.model, runtime);
    const results = await model.search(sideOf(test, 'source'), sideOf(test, 'target'));
    const right = results.filter(({ id, hits }) => hits[0]?.id === id).length;
    return { documents: test.length, accuracy: Number((right / test.length).toFixed(3)) };
  },
  async align({ chosen }, runtime) {
    const model = await loadModel(flags.model, runtime);
    await model.align(sideOf(chosen, 'source'), sideOf(chosen, 'target'), { allPaired: true });
    return { documents: chosen.length };
  },
};

/** The time up to each report of progress goes to that report's stage. */
async function runJob() {
  const parts = await readParts();
  const stages = new Map();
  const start = performance.now();
  let last = start;
  const progress = (stage, done) => {
    const now = performance.now();
    const name = done === 0 ? 'other' : stage;
    stages.set(name, (stages.get(name) ?? 0) + now - last);
    last = now;
  };
  const threads = flags.threads && Number(flags.threads);
  const figures = await JOBS[flags.job](
    parts,
    await openRuntime({ threads, backend: flags.backend, progress }),
  );
  progress('other', 0);
  const seconds = (milliseconds) => Number((milliseconds / 1000).toFixed(2));
  const slow = [...stages].filter(([, time]) => time > 0.02 * (last - start));
  return {
    ...figures,
    seconds: seconds(last - start),
    'peak MB': Math.round(process.resourceUsage().maxRSS / 1024),
    stages: slow.map(([stage, time]) => `${stage} ${seconds(time)}`).join(', '),
  };
}

async function runAll() {
  await readParts().catch((error) => refuse(error.message));
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-bench-'));
  try {
    for (const scale of SCALES) {
      for (const job of Object.keys(JOBS)) {
        const words = [
          ...process.argv.slice(1),
          '--job',
          job,
          '--scale',
          String(scale),
          '--model',
          join(folder, 'model'),
        ];
        const { stages, ...figures } = JSON.parse(
          execFileSync(process.execPath, words, { encoding: 'utf8' }),
        );
        console.log(
          `${job} ${scale}×: ${Object.entries(figures)
            .map((figure) => figure.join(' '))
            .join(', ')}\n    ${stages}`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (flags.help) console.log(USAGE);
else if (flags.job === undefined) await runAll();
else console.log(JSON.stringify(await runJob()));
