import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { carryOver } from '../src/editor/model/carry-over.js';
import * as allEdits from '../src/editor/model/edits.js';
import { advance, replay } from '../src/editor/model/history.js';
import { fatesOf } from '../src/editor/model/memory.js';
import { decide, Pairing } from '../src/editor/model/pairing.js';
import { projectFromText, projectToText } from '../src/editor/model/project-file.js';
import { projectOf } from '../src/editor/model/project-of.js';
import { realign } from '../src/editor/model/realign.js';
import { atRow, stepping } from '../src/editor/storage/intents.js';
import { Session } from '../src/editor/storage/session.js';
import { loadJournal, removeProject } from '../src/editor/storage/store.js';

const edits = { ...allEdits };
const SIDES = ['source', 'target'];

/** Each argument is a pair of documents, as rows of "source|target". A "!" confirms its row. */
function projectWith(...bitexts) {
  const project = projectOf({
    languages: { source: 'en', target: 'fr' },
    pairs: bitexts.map((rows, at) => ({
      source: { id: `s${at}`, text: rows },
      target: { id: `t${at}`, text: rows },
      score: 0.8,
    })),
    sentences: bitexts.flatMap((rows, at) =>
      rows.split(', ').map((row) => {
        const [source, target] = row.replace('!', '').split('|');
        return { ids: { source: `s${at}`, target: `t${at}` }, source, target, score: 0.95 };
      }),
    ),
  });
  const marks = bitexts.flatMap((rows) => rows.split(', '));
  return {
    ...project,
    rows: project.rows.map((row, at) => ({ ...row, isConfirmed: marks[at].includes('!') })),
  };
}

const spelt = ({ rows }) =>
  rows.map((row) => `${row.source}|${row.target}${row.isConfirmed ? '!' : ''}`).join(', ');
const after = (project, step) =>
  typeof step === 'string' ? project : replay(project, [{ kind: 'step', step }]).project;

/** An aligner that pairs the lines of the same number. */
const byLine = async ({ texts }) =>
  texts.flatMap((text, document) => {
    const [sources, targets] = SIDES.map((side) => text[side].split('\n'));
    return Array.from({ length: Math.max(sources.length, targets.length) }, (_, at) => ({
      document,
      source: sources[at] ?? '',
      target: targets[at] ?? '',
      score: 0.7,
    }));
  });

let count = 0;
function open(project) {
  const id = `project ${count++}`;
  const sessions = [];
  const tab = async () => {
    sessions.push(new Session(id, (await loadJournal(id)) ?? { began: project, entries: [] }));
    return sessions.at(-1);
  };
  return { id, tab, close: () => sessions.map((session) => session.close()) };
}

test.each([
  ['A|a, B|, C|c', 'mergeCells', [], 0, 'source', 'A B|a, C|c'],
  ['A|a, |b, C|c', 'mergeCells', [], 0, 'source', 'A C|a, |b, |c'],
  ['表。|a, 図。|b', 'mergeRows', [], 0, 'source', '表。図。|a b'],
  ['A B|a, |b', 'split', ['A B', 1], 0, 'source', 'A|a, B|b'],
  ['A B|a!, C|c', 'split', ['A B', 2], 0, 'source', 'A|a, B|, C|c'],
  ['A|b, B|c, C|, D|d', 'shift', [1], 0, 'target', 'A|, B|b, C|c, D|d'],
  ['A|b, B|c, C|x!', 'shift', [1], 0, 'target', 'A|, B|b, |c, C|x!'],
  ['A|, |a', 'shift', [-1], 1, 'target', 'A|a'],
  ['A|a, B|b', 'shift', [-1], 1, 'target', '|a, A|b, B|'],
  ['A|a, B|', 'retype', [' '], 1, 'source', 'A|a'],
])('%s: %s %j at row %i of the %s gives %s', (before, name, options, at, side, expected) => {
  const project = projectWith(before);
  const edit = options.length > 0 ? edits[name](...options) : edits[name];
  expect(spelt(after(project, edit(project.rows, at, side)))).toBe(expected);
});

test('pairs that a shift makes unseen stay out of the memory', () => {
  const project = projectWith('A|b, B|c, C|d, D|, E|e');
  const { rows } = after(project, edits.shift(1)(project.rows, 0, 'target'));
  expect(fatesOf(rows, 0.5, {}, () => false)).toEqual(['unpaired', 'edited', 'unlikely', 'unlikely', 'sure']);
});

test('realigning keeps what is confirmed and learns from it, and ends with its documents', async () => {
  const project = projectWith('A|, B|, |b, C|c!, |d, D|', 'E|, |e');
  let texts = [];
  const step = await realign(project, 1, (request) => {
    texts = request.texts;
    return byLine(request);
  });
  expect(spelt(after(project, step))).toBe('A|, B|b, C|c!, D|d, E|, |e');
  expect(texts).toContainEqual({ source: 'C', target: 'c' });
});

test('no run of edits, undos and reloads loses or repeats any text', async () => {
  const kinds =
    'mergeCells mergeRows split up down confirm type delete realign undo undo redo reload file'.split(' ');
  const actions = fc.array(
    fc.tuple(fc.constantFrom(...kinds), fc.nat(), fc.constantFrom(...SIDES), fc.nat()),
    {
      minLength: 30,
      maxLength: 60,
    },
  );
  // Each column of each pair of documents, as its letters. Every letter is different.
  const columnsOf = ({ rows }) =>
    ['0:0', '1:1'].flatMap((pair) =>
      SIDES.map((side) =>
        rows.map((row) => (row.pair === pair ? row[side].replace(/\s/g, '') : '')).join(''),
      ),
    );
  await fc.assert(
    fc.asyncProperty(actions, async (run) => {
      const began = projectWith('AB C|ab, D\nE|, |c d, FG|ef!, H|g h', '|i, IJ K|jk, L|, 表。図|l m');
      const { tab, close } = open(began);
      let session = await tab();
      const history = [{ project: began, columns: columnsOf(began) }];
      let [now, typed] = [0, 0x4e00];
      for (const [kind, place, side, offset] of run) {
        const { project } = session.state;
        const at = place % project.rows.length;
        const row = project.rows[at];
        let { columns } = history[now];
        const retold = (own, text) => {
          const column = 2 * Number(row.pair[0]) + SIDES.indexOf(own);
          columns = columns.with(column, columns[column].replace(row[own].replace(/\s/g, ''), text));
        };
        if (kind === 'reload') {
          await session.sync();
          session = await tab();
        } else if (kind === 'file') expect(projectFromText(projectToText(project))).toEqual(project);
        else if (kind === 'undo' || kind === 'redo') {
          session.record(() => ({ kind }));
          now = kind === 'undo' ? Math.max(0, now - 1) : Math.min(history.length - 1, now + 1);
        } else if (row !== undefined && (kind !== 'type' || row[side] !== '')) {
          const text = String.fromCharCode(typed++, typed++);
          if (kind === 'type') retold(side, text);
          if (kind === 'delete') for (const own of SIDES) retold(own, '');
          const realigned = kind === 'realign' && (await realign(project, at, byLine));
          const edit = {
            split: edits.split(row[side], offset % (row[side].length + 1)),
            up: edits.shift(-1),
            down: edits.shift(1),
            confirm: edits.toggleConfirmed,
            type: edits.retype(text),
            delete: edits.deleteRow,
            realign: () => realigned,
          }[kind];
          const outcome = session.record(
            atRow(row, (rows, found) => (edit ?? edits[kind])(rows, found, side)),
          );
          if (typeof outcome !== 'string')
            history.splice(++now, Infinity, { project: session.state.project, columns });
        }
        expect(columnsOf(session.state.project)).toEqual(history[now].columns);
        expect(session.state.project).toEqual(history[now].project);
      }
      close();
    }),
  );
});

test('after any decisions and undos, accepted pairs are one to one', () => {
  const step = fc.tuple(
    fc.nat(2),
    fc.nat(2),
    fc.constantFrom('accept', 'accept', 'reject', undefined, 'undo', 'redo'),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 15, maxLength: 40 }), (steps) => {
      let state = replay(projectWith('A|a', 'B|b', 'C|c'), []);
      for (const [source, target, verdict] of steps) {
        const isTravel = verdict === 'undo' || verdict === 'redo';
        state = advance(
          state,
          isTravel
            ? { kind: verdict }
            : { kind: 'step', step: decide(state.project, { source, target }, verdict) },
        );
        const { kept } = new Pairing(state.project);
        for (const side of SIDES) expect(new Set(kept.map((pair) => pair[side])).size).toBe(kept.length);
      }
    }),
  );
});

test('a step counts as not exported until it is exported or taken back', () => {
  const project = projectWith('A|a');
  const step = { kind: 'step', step: edits.deleteRow(project.rows, 0) };
  const [undo, redo, exported] = [{ kind: 'undo' }, { kind: 'redo' }, { kind: 'exported', output: 'memory' }];
  const runs = [[step], [step, undo], [step, exported], [step, exported, undo], [step, exported, undo, redo]];
  expect(runs.map((entries) => replay(project, entries).unexported.memory.length)).toEqual([1, 0, 0, 1, 0]);
});

describe('two tabs that write at the same moment', () => {
  async function race(first, second) {
    const { tab, close } = open(projectWith('A|a, B|b, C|c'));
    const tabs = [await tab(), await tab()];
    for (const [at, [row, edit]] of [first, second].entries())
      tabs[at].record(atRow(tabs[at].state.project.rows[row], (rows, found) => edit(rows, found, 'source')));
    for (const session of [...tabs, ...tabs]) await session.sync();
    const texts = [...tabs, await tab()].map(({ state }) => spelt(state.project));
    close();
    return [[...new Set(texts)], tabs[1].conflict];
  }

  test('both have their way, on the rows that they meant', async () => {
    expect(await race([0, edits.deleteRow], [1, edits.retype('X')])).toEqual([['X|b, C|c'], undefined]);
  });

  test('where they meant one row, the later is told', async () => {
    expect(await race([1, edits.retype('X')], [1, edits.deleteRow])).toEqual([
      ['A|a, X|b, C|c'],
      expect.stringContaining('1 step'),
    ]);
  });
});

test('a project that is removed while it is open is stored again, whole', async () => {
  const { id, tab, close } = open(projectWith('A|a, B|b, C|c'));
  const session = await tab();
  for (const _ of [1, 2]) {
    await removeProject(id);
    session.record(stepping(({ rows }) => edits.deleteRow(rows, 0)));
    await session.sync();
  }
  expect(spelt((await tab()).state.project)).toBe('C|c');
  close();
});

test('a page that is made again takes over the work on the documents that are the same', () => {
  const began = projectWith('A|a, B|b', 'C|c', 'D|d');
  const steps = [
    edits.mergeRows(began.rows, 0),
    decide(began, { source: 1, target: 1 }, 'reject'),
    decide(began, { source: 2, target: 2 }, 'accept'),
  ];
  const earlier = replay(
    began,
    steps.map((step) => ({ kind: 'step', step })),
  );
  const next = projectWith('A|a, B|b', 'C|c', 'changed|d');
  const { entries, lost } = carryOver(began, earlier, next, true);
  const { project } = replay(next, entries);
  expect([spelt(project), project.decisions, lost]).toEqual([
    'A B|a b, C|c, changed|d',
    { '1:1': 'reject' },
    1,
  ]);
});

test.each([
  [(text) => text.slice(0, -20), 'cut short'],
  [(text) => text.replace('"version":1', '"version":2'), 'format version 2'],
  [(text) => text.replace('"source":"A"', '"source":7'), 'rows.0.source'],
  [(text) => text.replace('"aligned":["0:0"]', '"aligned":["0:0","0:9"]'), 'names a document'],
  [() => '{"id": 1}', 'not a project'],
])('a bad project file is refused with its cause: %#', (spoil, cause) => {
  expect(() => projectFromText(spoil(projectToText(projectWith('A|a'))))).toThrow(cause);
});
