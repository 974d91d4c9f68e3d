// Matching and selection at the sizes of real vocabularies: node bench/selection.js [CASE...]
// Peak memory is that of the process, so give one case at a time to measure it.
import { defaultContext, seededRandom } from '../packages/core/dist/index.js';
import { SparseBuilder } from '../packages/linalg/dist/index.js';
import { mi, scoreWords } from '../packages/measures/dist/index.js';
import { flow, match } from '../packages/selection/dist/index.js';
import { createTeam } from '../packages/threads/dist/index.js';

const context = { ...defaultContext, team: createTeam() };

/** Pairs of 150 words by Zipf's law. Half of a target's words translate its source's. */
function zipfianScores(documents, words) {
  const random = seededRandom(0);
  const draw = () => Math.floor(20 * (1 + words / 20) ** random.uniform()) - 20;
  const [source, target] = [new SparseBuilder(words), new SparseBuilder(words)];
  for (let document = 0; document < documents; document++) {
    for (let position = 0; position < 150; position++) {
      const word = draw();
      source.add(word, 1);
      target.add(random.uniform() < 0.5 ? word : draw(), 1);
    }
    source.endRow();
    target.endRow();
  }
  const terms = Array.from({ length: words }, (_, word) => `w${word}`);
  const [rows, columns] = [source.build(), target.build()].map((counts) => ({
    terms,
    counts,
    weights: counts,
  }));
  return scoreWords({ plugin: mi, options: {} }, { rows, columns, monolingual: false }, context);
}

/** 50 candidates for each document. Its mate is one of them, and often not the best. */
function documentCandidates(documents) {
  const random = seededRandom(0);
  const builder = new SparseBuilder(documents);
  for (let row = 0; row < documents; row++) {
    builder.add(row, Math.exp(2 + random.normal()));
    for (let other = 1; other < 50; other++)
      builder.add(random.integer(documents), Math.exp(random.normal()));
    builder.endRow();
  }
  return builder.build();
}

/** Each prepares its input, and returns the work to be timed. */
const cases = {
  'match-4700-words'() {
    const candidates = zipfianScores(3000, 4700).best(50);
    return () => flow.create().match(candidates, 2);
  },
  'assign-30000-documents'() {
    const candidates = documentCandidates(30_000);
    return () => flow.create().match(candidates, 1);
  },
  'select-50000-words'() {
    const scores = zipfianScores(20_000, 50_000);
    return () => match.create({ k: 2 }).select(scores);
  },
};

console.log('case\tseconds\tcpu_seconds\tpeak_mb\tchosen');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases)) {
  if (!Object.hasOwn(cases, name)) throw new Error(`The cases are: ${Object.keys(cases).join(', ')}.`);
  const work = cases[name]();
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  const chosen = work().values.length;
  const { user, system } = process.cpuUsage(cpuBefore);
  const seconds = [(performance.now() - started) / 1e3, (user + system) / 1e6].map((time) => time.toFixed(2));
  console.log([name, ...seconds, Math.round(process.resourceUsage().maxRSS / 1024), chosen].join('\t'));
}
await context.team.close();
