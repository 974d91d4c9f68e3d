// How right sentence alignment is, and how true its scores, on gold as it stands and as users damage it.
// The constants of packages/segments were chosen by these rows, on the dev splits of Text+Berg and MAC.
import { parseArgs } from 'node:util';
import { seededRandom } from '../packages/core/dist/index.js';
import { compareBeads } from '../packages/evaluation/dist/index.js';
import { readLines } from '../packages/formats/dist/index.js';
import { alignTexts } from '../packages/segments/dist/index.js';

const USAGE = `node bench/sentences.js GOLD --langs de,fr [--jobs NAME,...]

GOLD has a pair of documents on each line: {"source": [sentences], "target": [sentences], "gold": [[[0, 1], [0]], ...]}.
Prints a Markdown row for each kind of job, on one thread:

  whole      all documents in one job
  each       a job for each document
  pieces     a job for each 25 beads
  halves     one job, in which each document lacks half of one side
  unrelated  the pieces, each against the target of another
  shuffled   one job in any order: the pieces, with their targets shuffled`;

const PIECE = 25;
const SURE = 0.95;
const SIDES = ['source', 'target'];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { langs: { type: 'string' }, jobs: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
});
if (flags.help || positionals.length !== 1 || flags.langs === undefined) {
  console.log(USAGE);
  process.exit(flags.help ? 0 : 2);
}

/** The document with only these sentences, in this order. A bead that loses one side falls apart. */
function withOnly(document, source, target) {
  const kept = { source, target };
  const gold = document.gold.flatMap((bead) => {
    const [left, right] = SIDES.map((side) =>
      bead[side].map((number) => kept[side].indexOf(number)).filter((number) => number >= 0),
    );
    if (left.length > 0 && right.length > 0) return [{ source: left, target: right }];
    return [
      ...left.map((number) => ({ source: [number], target: [] })),
      ...right.map((number) => ({ source: [], target: [number] })),
    ];
  });
  const [sources, targets] = SIDES.map((side) => kept[side].map((number) => document[side][number]));
  return { source: sources, target: targets, gold };
}

const numbersIn = (beads, side) => beads.flatMap((bead) => bead[side]).sort((a, b) => a - b);

const piecesOf = (document) =>
  Array.from({ length: Math.floor(document.gold.length / PIECE) }, (_, at) => {
    const beads = document.gold.slice(at * PIECE, (at + 1) * PIECE);
    return withOnly(document, ...SIDES.map((side) => numbersIn(beads, side)));
  });

function halved(document, at) {
  const middle = document.gold.length >> 1;
  const half = at % 4 < 2 ? document.gold.slice(middle) : document.gold.slice(0, middle);
  return withOnly(document, ...SIDES.map((side, k) => numbersIn(at % 2 === k ? half : document.gold, side)));
}

function shuffled(document, seed) {
  const random = seededRandom(seed);
  const keys = document.target.map(() => random.uniform());
  const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  return withOnly(document, [...document.source.keys()], order);
}

function measure(jobs, options) {
  const started = process.cpuUsage();
  const found = jobs.flatMap((job) => {
    const texts = job.map(({ source, target }) => ({ source: source.join('\n'), target: target.join('\n') }));
    return alignTexts(texts, { ...options, lines: 'sentences', keepUnpaired: true }).map(({ rows }) =>
      rows.map(({ sentences, score }) => ({ ...sentences, score })),
    );
  });
  const seconds = process.cpuUsage(started).user / 1e6;
  const gold = jobs.flat().map((document) => document.gold);
  const listed = found.flat().filter(({ score }) => score > 0);
  const sure = found.map((beads) => beads.filter(({ score }) => score >= SURE));
  const sentences = jobs.flat().reduce((sum, { source, target }) => sum + source.length + target.length, 0);
  return [
    compareBeads(found, gold).f1.toFixed(3),
    listed.length,
    sure.flat().length,
    compareBeads(sure, gold).precision.toFixed(3),
    Math.round(sentences / seconds),
  ];
}

const documents = [];
for await (const line of readLines(positionals[0])) {
  if (line.trim() === '') continue;
  const { source, target, gold } = JSON.parse(line);
  documents.push({ source, target, gold: gold.map((bead) => ({ source: bead[0], target: bead[1] })) });
}
const pieces = documents.flatMap(piecesOf);
const JOBS = {
  whole: [documents],
  each: documents.map((document) => [document]),
  pieces: pieces.map((piece) => [piece]),
  halves: [documents.map(halved)],
  unrelated: pieces.slice(2).map(({ source }, at) => [{ source, target: pieces[at].target, gold: [] }]),
  shuffled: [pieces.map(shuffled)],
};
const [source, target] = flags.langs.split(',');
console.log(`| Jobs | F1 | Pairs | At ${SURE} or more | Of those, right | Sentences a CPU second |`);
console.log('| --- | --- | --- | --- | --- | --- |');
for (const name of flags.jobs?.split(',') ?? Object.keys(JOBS)) {
  const row = measure(JOBS[name], { languages: { source, target }, anyOrder: name === 'shuffled' });
  console.log(`| ${[name, ...row].join(' | ')} |`);
}
