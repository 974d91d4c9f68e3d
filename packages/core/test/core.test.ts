import { describe, expect, test } from 'vitest';
import {
  allocate,
  allocateShared,
  createRegistry,
  defaultContext,
  defineMeasure,
  definePlugin,
  ensureMemory,
  hashText,
  IsoglossError,
  isIsoglossError,
  parseState,
  pluginsIn,
  seededRandom,
  serialTeam,
  sparseSchema,
  z,
} from '../src/index.js';
import { sampleMatrix } from '../src/testing/index.js';

const recall = definePlugin('metric', {
  name: 'recall',
  options: { k: z.int().min(1).default(5), strict: z.boolean().default(false) },
  create: ({ k }) => ({ ofRank: (rank) => Number(rank <= k) }),
});
const overlap = defineMeasure({ name: 'overlap', score: ({ n11 }) => n11 });

describe('the registry', () => {
  const registry = createRegistry([recall, overlap]);

  test('creates a plugin from its name, or its name and options', () => {
    expect(registry.create('metric', 'recall').ofRank(5)).toBe(1);
    expect(registry.create('metric', { name: 'recall', k: 4 }).ofRank(5)).toBe(0);
  });

  test('writes out the defaults', () => {
    expect(registry.resolve('metric', { name: 'recall', k: 2 })).toEqual({
      name: 'recall',
      k: 2,
      strict: false,
    });
  });

  test.each(['overlap', 'constructor', '__proto__'])(
    'answers the unknown name %s with those that exist',
    (name) => {
      expect(() => registry.get('metric', name)).toThrow(
        `There is no metric named "${name}". Known: recall.`,
      );
    },
  );

  test('rejects a name twice in one kind, and allows it in two', () => {
    expect(() => registry.with([recall])).toThrow(/already a metric named "recall"/);
    expect(registry.with([defineMeasure({ name: 'recall', score: () => 1 })]).list('measure')).toHaveLength(
      2,
    );
  });

  test('never changes', () => {
    const given = [recall];
    const own = createRegistry(given);
    given.push(overlap);
    own.with([overlap]);
    expect(own.plugins).toEqual([recall]);
    expect(() => own.plugins.push(overlap)).toThrow(TypeError);
  });

  test('lends itself to a plugin that names another', () => {
    const outer = definePlugin('metric', {
      name: 'outer',
      create: (_, lent) => lent.create('metric', 'recall'),
    });
    expect(registry.with([outer]).create('metric', 'outer').ofRank(6)).toBe(0);
  });
});

describe('plugins', () => {
  test.each([
    [{ k: 0 }, /Option "k" of the metric "recall" cannot be 0\. .*>=1/],
    [{ k: Number.NaN }, /Option "k" .* cannot be NaN/],
    [{ k: '3' }, /Option "k" .* cannot be "3"\. .*number/],
    [{ k: 'x'.repeat(300) }, /cannot be "x{199}…\. /],
    [{ k: () => 3 }, /cannot be this function/],
    [{ K: 3 }, /has no option "K"\. Its options are: k, strict\./],
    [null, /The configuration of the metric "recall" cannot be null/],
  ])('the options %j get an error that says why', (options, message) => {
    expect(() => recall.create(options)).toThrow(message);
    expect(() => recall.create(options)).toThrow(expect.objectContaining({ code: 'usage' }));
  });

  test('an option that JSON cannot write still gets its error', () => {
    expect(() => recall.create({ k: 3n })).toThrow(/Option "k" .* cannot be this bigint/);
  });

  test("are found among a module's exports by their shape", () => {
    const copy = { ...overlap };
    const exports = { default: recall, all: [recall, copy], other: { kind: 'metric' }, nothing: null };
    expect(pluginsIn(exports)).toEqual([recall, copy]);
  });
});

describe('errors', () => {
  test('give the place, the cause and the remedy', () => {
    const error = new IsoglossError('input', 'No text.', {
      place: { file: 'a.jsonl', line: 3 },
      remedy: 'Add it.',
    });
    expect(error.message).toBe('a.jsonl:3: No text. Add it.');
  });

  test('are known across copies of core', () => {
    expect(isIsoglossError(Object.assign(new Error('x'), { name: 'IsoglossError', code: 'input' }))).toBe(
      true,
    );
    expect(isIsoglossError(Object.assign(new Error('x'), { code: 'ENOENT' }))).toBe(false);
  });

  test('say where a saved state is wrong', () => {
    const schema = z.object({ mask: sparseSchema });
    const mask = sampleMatrix([[1, 0]]);
    expect(parseState(schema, { mask })).toEqual({ mask });
    expect(() => parseState(schema, { mask: { ...mask, rows: 2 } })).toThrow(/"mask"/);
  });

  test('refuse work that would not fit', () => {
    const ask = (bytes) => () =>
      ensureMemory(bytes, 'This', 'Use less.', { ...defaultContext, memory: 2 ** 30 });
    expect(ask(2 ** 30)).not.toThrow();
    expect(ask(2 ** 31)).toThrow(/2\.00 GiB.*1\.00 GiB\. Use less\./);
  });
});

describe('random numbers', () => {
  const draw = (seed, method, length = 20_000) => Array.from({ length }, seededRandom(seed)[method]);
  const moment = (values, power) => values.reduce((sum, value) => sum + value ** power, 0) / values.length;

  test('depend on the seed alone', () => {
    expect(draw(1, 'uniform', 5)).toEqual(draw(1, 'uniform', 5));
    expect(new Set([...draw(1, 'uniform', 50), ...draw(2, 'uniform', 50)]).size).toBe(100);
  });

  test('have the moments of their distributions', () => {
    const [uniform, normal] = [draw(3, 'uniform'), draw(3, 'normal')];
    expect([1, 2].map((power) => moment(uniform, power))).toEqual(
      [1 / 2, 1 / 3].map((m) => expect.closeTo(m, 2)),
    );
    expect([1, 2].map((power) => moment(normal, power))).toEqual([0, 1].map((m) => expect.closeTo(m, 1)));
  });

  test('make every permutation equally likely', () => {
    const random = seededRandom(4);
    const seen = new Map();
    for (let trial = 0; trial < 6000; trial++) {
      const order = random.permutation(3).join('');
      seen.set(order, (seen.get(order) ?? 0) + 1);
    }
    expect([...seen.keys()].sort()).toEqual(['012', '021', '102', '120', '201', '210']);
    for (const times of seen.values()) expect(Math.abs(times - 1000)).toBeLessThan(120);
  });

  test('text hashes never change, because saved models hold columns that they chose', () => {
    expect(['', 'isogloss', '東京'].map((text) => hashText(text))).toEqual([
      2872998923, 1524346884, 745305631,
    ]);
  });
});

test('large tensors are shared, and small ones only on request', () => {
  const tensors = [allocate(Float32Array, 1e5), allocate(Float32Array, 4), allocateShared(Float32Array, 4)];
  expect(tensors.map(({ buffer }) => buffer instanceof SharedArrayBuffer)).toEqual([true, false, true]);
});

test('the serial team runs the blocks in order, and reports each', () => {
  const done = [];
  const task = { open: (factor) => (block) => factor * block };
  expect(serialTeam.map(task, 10, 3, { onProgress: (count) => done.push(count) })).toEqual([0, 10, 20]);
  expect(done).toEqual([1, 2, 3]);
});
