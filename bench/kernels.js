// Times linalg's kernels. Run `pnpm build` first.
//   node bench/kernels.js [--backend wasm|openblas] [--threads N] [--size N] [--repeats N] [--only PATTERN]
import { parseArgs } from 'node:util';
import { seededRandom } from '../packages/core/dist/index.js';
import * as linalg from '../packages/linalg/dist/index.js';
import { createTeam } from '../packages/threads/dist/index.js';

const { values: flags } = parseArgs({
  options: {
    backend: { type: 'string', default: 'wasm' },
    threads: { type: 'string' },
    size: { type: 'string', default: '3000' },
    repeats: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
  },
});

const TERMS = 50_000;
const TERMS_IN_A_DOCUMENT = 1200;
const CANDIDATES = 50;

const n = Number(flags.size);
const third = Math.ceil(n / 3);
const team = createTeam({ threads: flags.threads === undefined ? undefined : Number(flags.threads) });
const compute = { team, backend: await openBackend(flags.backend) };
const random = seededRandom(1);

async function openBackend(name) {
  if (name === 'wasm') return undefined;
  if (name !== 'openblas') throw new Error(`There is no back end "${name}". Known: wasm, openblas.`);
  const { openblasBackend } = await import('../packages/openblas/dist/index.js');
  return openblasBackend({ threads: team.size });
}

function randomDense(rows, columns) {
  const matrix = linalg.zeros(rows, columns);
  for (let at = 0; at < matrix.values.length; at++) matrix.values[at] = random.uniform() - 0.5;
  return matrix;
}

/** Term r is drawn with a probability proportional to 1 / (r + 100), which is near that of character 4-grams. */
function zipfDocuments(rows) {
  const builder = new linalg.SparseBuilder(TERMS);
  for (let i = 0; i < rows; i++) {
    for (let draw = 0; draw < TERMS_IN_A_DOCUMENT; draw++)
      builder.add(Math.floor(100 * (1 + TERMS / 100) ** random.uniform()) - 100, 1);
    builder.endRow();
  }
  return builder.build();
}

/** Operands are made on first use, outside the timing. */
function lazy(make) {
  let value;
  return () => {
    value ??= make();
    return value;
  };
}

const square = lazy(() => randomDense(n, n));
const positive = lazy(() => linalg.addDiagonal(linalg.gram(square(), compute), n / 10));
const factor = lazy(() => linalg.cholesky(positive(), compute));
const documents = lazy(() => zipfDocuments(n));
const queries = lazy(() => zipfDocuments(n));
const firstRow = (matrix) => linalg.sliceRows(matrix, 0, 1);
const pairs = (pick) => Int32Array.from({ length: n * CANDIDATES }, (_, at) => pick(at));
const candidates = lazy(() => [pairs((at) => Math.floor(at / CANDIDATES)), pairs(() => random.integer(n))]);

// Name, function, arguments, and the textbook count of operations where there is one.
const cases = [
  ['multiply', linalg.multiply, () => [square(), square()], () => 2 * n ** 3],
  ['multiplyTransposed', linalg.multiplyTransposed, () => [square(), square()], () => 2 * n ** 3],
  ['gram', linalg.gram, () => [square()], () => n ** 3],
  ['one row, multiply', linalg.multiply, () => [firstRow(square()), square()], () => 2 * n ** 2],
  [
    'one row, multiplyTransposed',
    linalg.multiplyTransposed,
    () => [firstRow(square()), square()],
    () => 2 * n ** 2,
  ],
  ['multiplyTriangular', linalg.multiplyTriangular, () => [factor(), square(), {}], () => n ** 3],
  ['solveTriangular', linalg.solveTriangular, () => [factor(), square(), {}], () => n ** 3],
  ['cholesky', linalg.cholesky, () => [positive()], () => n ** 3 / 3],
  ['invertCholesky', linalg.invertCholesky, () => [factor()], () => (2 * n ** 3) / 3],
  ['qr, n × n/3', linalg.qr, () => [randomDense(n, third)], () => 4 * third ** 2 * (n - third / 3)],
  [
    'symmetricEigen, n/3 vectors',
    linalg.symmetricEigen,
    () => [positive(), { count: third }],
    () => 2 * n ** 3,
  ],
  [
    'sparse × dense, 256 columns',
    linalg.multiply,
    () => [documents(), randomDense(TERMS, 256)],
    () => 512 * documents().values.length,
  ],
  // A copy of the object has no index yet, so building one is timed too.
  ['sparse gram', (a, on) => linalg.gram({ ...a }, on), () => [documents()]],
  ['sparse × sparse', linalg.multiplyTransposed, () => [queries(), documents()]],
  ['one row, sparse × sparse', linalg.multiplyTransposed, () => [firstRow(queries()), documents()]],
  [
    'rowDots, dense',
    linalg.rowDots,
    () => [square(), square(), ...candidates()],
    () => 2 * CANDIDATES * n ** 2,
  ],
  ['rowDots, sparse', linalg.rowDots, () => [queries(), documents(), ...candidates()]],
];

console.error(`n = ${n}, ${flags.backend}, ${team.size} thread(s), the best of ${flags.repeats}`);
console.log(['kernel', 'ms', 'cpu_ms', 'gflops'].join('\t'));
for (const [name, run, makeArguments, operations] of cases) {
  if (!new RegExp(flags.only).test(name)) continue;
  const operands = makeArguments();
  let best = { wall: Number.POSITIVE_INFINITY };
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    const [start, startCpu] = [performance.now(), process.cpuUsage()];
    run(...operands, compute);
    const wall = performance.now() - start;
    const { user, system } = process.cpuUsage(startCpu);
    if (wall < best.wall) best = { wall, cpu: (user + system) / 1000 };
  }
  const rate = operations === undefined ? '' : (operations() / best.wall / 1e6).toFixed(1);
  console.log([name, best.wall.toFixed(1), best.cpu.toFixed(1), rate].join('\t'));
}
