import { bothSides, IsoglossError, SIDES, type Sides } from '@isogloss/core';
import { nameOf } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { readLines } from './documents.js';

type Bead = Sides<readonly number[]>;

const VECALIGN = /^\[([\d,\s]*)\]\s*:\s*\[([\d,\s]*)\]\s*(?::.*)?$/;
const RUNG = /^(\d+)\s+(\d+)(?:\s+\S+)?$/;
/** The most sentences that a ladder may reach, as each is listed. */
const MOST_SENTENCES = 10_000_000;

/**
 * The sentence alignments in a hunalign ladder or in Vecalign's format: for each document its beads, as numbers of
 * sentences from 0. A blank line ends a document.
 */
export async function readBeads(path: string, options: ReadOptions = {}): Promise<Bead[][]> {
  const documents: Bead[][] = [[]];
  let rung: Sides<number> | undefined;
  let line = 0;
  const fault = (problem: string, remedy: string): IsoglossError =>
    new IsoglossError('input', problem, { place: { file: nameOf(path), line }, remedy });
  for await (const padded of readLines(path, options)) {
    line++;
    const text = padded.trim();
    const [bead, step] = [VECALIGN.exec(text), RUNG.exec(text)];
    if (bead !== null) {
      const [source, target] = bead.slice(1).map((list) => (list.match(/\d+/g) ?? []).map(Number));
      documents[documents.length - 1].push({ source, target });
    } else if (step !== null) {
      const [from, to] = [
        rung ?? { source: 0, target: 0 },
        { source: Number(step[1]), target: Number(step[2]) },
      ];
      if (SIDES.some((side) => to[side] < from[side] || to[side] > MOST_SENTENCES)) {
        throw fault(
          `This rung lies below the one before it, or beyond ${MOST_SENTENCES.toLocaleString('en')} sentences.`,
          'Put a blank line between the ladders of two documents.',
        );
      }
      documents[documents.length - 1].push(
        bothSides((side) => Array.from({ length: to[side] - from[side] }, (_, k) => from[side] + k)),
      );
      rung = to;
    } else if (text === '') {
      documents.push([]);
      rung = undefined;
    } else {
      throw fault(
        'This is neither a rung of a ladder, such as "3 4 0.9", nor a bead of Vecalign, such as "[3]:[4, 5]".',
        'Write the alignment with --format ladder or --format vecalign.',
      );
    }
  }
  return documents
    .map((beads) => beads.filter(({ source, target }) => source.length + target.length > 0))
    .filter((beads) => beads.length > 0);
}
