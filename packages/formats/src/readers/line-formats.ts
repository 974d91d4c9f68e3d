import { definePlugin, type Input, type Link, type Reader } from '@isogloss/core';
import { parseDecimal } from './numbers.js';
import { fieldsOf, parseLines, SPACES } from './parse-lines.js';

export const linesReader = definePlugin('reader', {
  name: 'lines',
  description: 'A document on each line, blank ones too; its id is the line number',
  create: (): Reader => ({ extensions: [], documents: (input) => input.lines() }),
});

function twoIds(input: Input): AsyncIterable<Link> {
  return parseLines(input, 'source⇥target', (text) => {
    const ids = fieldsOf(text.trim(), '\t', 2);
    return ids && { source: ids[0], target: ids[1] };
  });
}

export const buccReader = definePlugin('reader', {
  name: 'bucc',
  description: 'BUCC: id⇥text on each line, or two ids in a gold file; quotes are text',
  create: (): Reader => ({
    extensions: [],
    recognizes: (lines) => lines.every((line) => /^[a-z]{2,4}-\d+\t[^\t]*$/i.test(line)),
    documents: (input) =>
      parseLines(input, 'id⇥text', (text) => {
        const tab = text.indexOf('\t');
        return tab > 0 ? { id: text.slice(0, tab), text: text.slice(tab + 1) } : undefined;
      }),
    links: twoIds,
  }),
});

export const wmt16Reader = definePlugin('reader', {
  name: 'wmt16',
  description: 'WMT16 document pairs: source⇥target, with no header',
  create: (): Reader => ({ extensions: [], links: twoIds }),
});

export const trecReader = definePlugin('reader', {
  name: 'trec',
  description: 'A TREC run: query Q0 document rank score tag',
  create: (): Reader => ({
    extensions: ['.trec'],
    recognizes: (lines) => lines.every((line) => fieldsOf(line.trim(), SPACES, 6)?.[1] === 'Q0'),
    links: (input) =>
      parseLines(input, 'query Q0 document rank score tag', (text) => {
        const fields = fieldsOf(text.trim(), SPACES, 6);
        const score = parseDecimal(fields?.[4] ?? '');
        return fields && score !== undefined ? { source: fields[0], target: fields[2], score } : undefined;
      }),
  }),
});

/** Nothing for a line that is no judgement, and null for a document that was judged not relevant. */
function parseJudgement(text: string): Link | undefined | null {
  const [, source, target, relevance] = /^(\S+)\s+(?:Q0|\d+)\s+(\S+)\s+(-?\d+)$/.exec(text.trim()) ?? [];
  if (relevance === undefined) return undefined;
  return Number(relevance) > 0 ? { source, target } : null;
}

export const qrelsReader = definePlugin('reader', {
  name: 'qrels',
  description: "TREC's relevance judgements: query 0 document relevance. Those above 0 are the pairs",
  create: (): Reader => ({
    extensions: ['.qrels'],
    recognizes: (lines) =>
      lines.every((line) => /^\S+\s+Q?0\s/.test(line) && parseJudgement(line) !== undefined),
    links: (input) => parseLines(input, 'query 0 document relevance', parseJudgement),
  }),
});

export const barsReader = definePlugin('reader', {
  name: 'bars',
  description: 'A pair on each line, as fast_align takes them: source ||| target',
  create: (): Reader => ({
    extensions: [],
    recognizes: (lines) => lines.filter((line) => line.includes('|||')).length > lines.length / 2,
    pairs: (input) =>
      parseLines(input, 'source ||| target', (text, line) => {
        const sides = fieldsOf(text, '|||', 2);
        return sides && { id: String(line), source: sides[0].trim(), target: sides[1].trim() };
      }),
  }),
});
