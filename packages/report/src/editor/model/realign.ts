import { bothSides, SIDES, type Sides } from '@isogloss/core';
import { counted } from '../parts/text.js';
import type { AlignedSentences, AlignRequest } from '../tools.js';
import { replacing } from './edits.js';
import type { Entry, Step } from './history.js';
import { type PairKey, type Project, pairOf, type Row } from './project.js';
import { endOfPair, isBlank, statusOf } from './rows.js';

/** Bounds the time that a small realignment spends on learning from a large project. */
const MOST_EXAMPLES = 5000;

type Align = (request: AlignRequest) => Promise<AlignedSentences[]>;

/** Aligns the sentences of pairs of documents that have no rows yet. */
export async function alignPairs(project: Project, pairs: readonly PairKey[], align: Align): Promise<Entry> {
  const texts = pairs.map((key) => bothSides((side) => project.documents[side][pairOf(key)[side]].text));
  const found = await alignWithExamples(project, project.rows, { texts, isSplit: false }, align);
  const rows = found.flatMap((sentences, at) =>
    sentences.map((sentence) => ({ ...sentence, pair: pairs[at] })),
  );
  return { kind: 'aligned', pairs, rows };
}

/** Aligns the rows from `at` to the end of their documents afresh. Confirmed rows stay, and nothing crosses them. */
export async function realign(project: Project, at: number, align: Align): Promise<Step | string> {
  const { rows } = project;
  if (rows[at].cells !== undefined)
    return 'The units of a memory are not realigned, as they would lose their properties.';
  const end = endOfPair(rows, at);
  const stretches: Row[][] = [];
  for (let next = at; next < end; next++) {
    if (next === at || rows[next].isConfirmed || rows[next - 1].isConfirmed) stretches.push([]);
    stretches[stretches.length - 1].push(rows[next]);
  }
  const open = stretches.filter(
    (stretch) => !stretch[0].isConfirmed && SIDES.every((side) => stretch.some((row) => !isBlank(row[side]))),
  );
  if (open.length === 0) return 'Nothing is left to realign from here.';

  const replaced = new Set(open.flat());
  const others = rows.filter((row) => !replaced.has(row));
  const found = await alignWithExamples(project, others, { texts: open.map(linesOf), isSplit: true }, align);
  const fresh = new Map(open.map((stretch, place) => [stretch, found[place]]));
  const { pair } = rows[at];
  const result = stretches.flatMap(
    (stretch) => fresh.get(stretch)?.map((row) => ({ ...row, pair })) ?? stretch,
  );
  return replacing(`Realigned ${counted(replaced.size, 'row')}`, at, end - at, result);
}

function linesOf(rows: readonly Row[]): Sides<string> {
  return bothSides((side) =>
    rows
      .filter((row) => !isBlank(row[side]))
      .map((row) => oneLine(row[side]))
      .join('\n'),
  );
}

function oneLine(text: string): string {
  return text.replace(/\s*[\n\v\f\r\u0085\u2028\u2029]\s*/g, ' ');
}

/** The aligner learns its lexicon from all texts of a call, so trusted rows go along as small texts of their own. */
async function alignWithExamples(
  { languages, sentenceThreshold }: Project,
  rows: readonly Row[],
  { texts, isSplit }: Omit<AlignRequest, 'languages'>,
  align: Align,
): Promise<Omit<Row, 'pair'>[][]> {
  const examples = ['confirmed', 'sure']
    .flatMap((status) => rows.filter((row) => statusOf(row, sentenceThreshold) === status))
    .slice(0, MOST_EXAMPLES)
    .map((row) => linesOf([row]));
  const found = texts.map((): Omit<Row, 'pair'>[] => []);
  for (const { document, score, ...sentences } of await align({
    languages,
    texts: [...texts, ...examples],
    isSplit,
  }))
    found[document]?.push({
      ...bothSides((side) => (isSplit ? oneLine(sentences[side]) : sentences[side])),
      score,
    });
  return found;
}
