import {
  bothSides,
  definePlugin,
  IsoglossError,
  SIDES,
  type Sides,
  type Table,
  type Writer,
} from '@isogloss/core';
import { cellOf, textOf } from './cells.js';

/** The numbers of some sentences of each side, from 0, and the probability that they go together. */
interface Bead extends Sides<readonly number[]> {
  readonly score: number;
}

/** Each document's beads in order. A sentence that the rows skip gets a bead of its own. */
async function* documentsOf(table: Table, format: string): AsyncGenerator<Bead[]> {
  if (![...table.columns, ...(table.details ?? [])].includes('source_first_sentence')) {
    throw new IsoglossError('usage', `The format "${format}" needs the numbers of sentences.`, {
      remedy: 'It is for the results of segments and align --segments.',
    });
  }
  let [document, beads, next] = ['', [] as Bead[], { source: 0, target: 0 }];
  for await (const row of table.rows) {
    const ids = JSON.stringify(SIDES.map((side) => textOf(row, `${side}_id`)));
    if (ids !== document && beads.length > 0) {
      yield beads;
      [beads, next] = [[], { source: 0, target: 0 }];
    }
    document = ids;
    const numbers = bothSides((side) => {
      const [first, last] = [cellOf(row, `${side}_first_sentence`), cellOf(row, `${side}_last_sentence`)];
      if (typeof first !== 'number' || typeof last !== 'number') return [];
      for (; next[side] < first; next[side]++)
        beads.push({ source: [], target: [], [side]: [next[side]], score: 0 });
      next[side] = last + 1;
      return Array.from({ length: last - first + 1 }, (_, k) => first + k);
    });
    beads.push({ ...numbers, score: Number(cellOf(row, 'score') ?? 0) });
  }
  if (beads.length > 0) yield beads;
}

/** Neither format names its documents, so a blank line stands between one and the next. */
function beadWriter(format: string, linesOf: (beads: readonly Bead[]) => string[]): Writer {
  return {
    extensions: [`.${format}`],
    async *write(table) {
      let separator = '';
      for await (const beads of documentsOf(table, format)) {
        yield `${separator}${linesOf(beads).join('\n')}\n`;
        separator = '\n';
      }
    },
  };
}

export const ladderWriter = definePlugin('writer', {
  name: 'ladder',
  description:
    "hunalign's ladder: the sentences before each rung on both sides, and the score of the step from it",
  create: (): Writer =>
    beadWriter('ladder', (beads) => {
      const rung = { source: 0, target: 0 };
      return [...beads, { source: [], target: [], score: 0 }].map((bead) => {
        const line = `${rung.source}\t${rung.target}\t${bead.score}`;
        for (const side of SIDES) rung[side] += bead[side].length;
        return line;
      });
    }),
});

export const vecalignWriter = definePlugin('writer', {
  name: 'vecalign',
  description:
    "Vecalign's beads: [0, 1]:[0]:cost, where the cost is 1 − score, and 0 for an unpaired sentence",
  create: (): Writer =>
    beadWriter('vecalign', (beads) =>
      beads.map(({ source, target, score }) => {
        const cost = source.length > 0 && target.length > 0 ? 1 - score : 0;
        return `[${source.join(', ')}]:[${target.join(', ')}]:${cost.toFixed(6)}`;
      }),
    ),
});
