import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { LINE_BREAK, Paragraphs } from './paragraphs.js';
import { wholeFileReader, wholeText } from './whole-file.js';

interface Cue {
  /** In seconds. */
  readonly start: number;
  readonly end: number;
  readonly lines: string[];
}

const TIME = String.raw`((?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?)`;
const TIMING = new RegExp(`^${TIME} *--> *${TIME}`);
/** Readings above kanji; tags of style, speaker and time; and the positions that SubStation left in many files. */
const MARKUP = /<rt>[^<]*|<\/?[a-z\d][^<>]*>|\{\\[^{}]*\}/gi;

/** Seconds of silence that no sentence runs across. */
const PAUSE = 5;
const NEW_SPEAKER = /^(?:[-–—]|>>)\s*(?=\D)/;
/** A sound or a song: [door closes], ♪ … ♪ */
const NOT_SPEECH = /^[[(♪♫].*[\])♪♫]$/;
const SENTENCE_END = /\p{Sentence_Terminal}\P{L}{0,3}$/u;
const ELLIPSIS = { before: /(?:\.\.\.|…)$/, after: /^(?:\.\.\.|…)/ };

export const subtitleReader = definePlugin('reader', {
  name: 'subtitles',
  description: 'SubRip or WebVTT subtitles as one document, with sentences joined across cues',
  create: (): Reader => ({
    ...wholeFileReader(['.srt', '.vtt'], readSubtitles),
    recognizes: ([first, second = '']) => first.startsWith('WEBVTT') || TIMING.test(second),
  }),
});

async function readSubtitles(input: Input): Promise<MarkedText> {
  const source = await wholeText(input);
  const cues = await cuesOf(source);
  if (cues.length === 0 && !/^\s*(WEBVTT|$)/.test(source))
    throw fault(
      input,
      'The file has no subtitles: no line gives times such as 00:00:01,000 --> 00:00:02,000.',
    );
  // Where sentences are not closed, as is usual in Chinese and in automatic captions, any cue may end one.
  const closed = cues.filter(({ lines }) => SENTENCE_END.test(lines.at(-1) ?? '')).length;
  const betweenCues = closed > cues.length / 3 ? '\n' : LINE_BREAK;
  const paragraphs = new Paragraphs(input.name);
  for (const [index, { start, lines }] of cues.entries()) {
    if (index > 0 && start - cues[index - 1].end > PAUSE) paragraphs.end();
    for (const line of lines) {
      if (NEW_SPEAKER.test(line) || NOT_SPEECH.test(line)) paragraphs.end();
      paragraphs.add(`\n${line.replace(NEW_SPEAKER, '')}`);
      if (NOT_SPEECH.test(line)) paragraphs.end();
    }
    paragraphs.add(betweenCues);
  }
  return paragraphs.result();
}

/** A cue runs from its times to the next number or, in WebVTT, where comments may follow, to an empty line. */
async function cuesOf(source: string): Promise<Cue[]> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const plain = (line: string): string =>
    DomUtils.textContent(parseDocument(line.replace(MARKUP, ''))).trim();
  const lines = source.split(/[\n\r]/).map((line) => line.trim());
  const cues: Cue[] = [];
  let open: Cue | undefined;
  for (const [index, line] of lines.entries()) {
    const [, start, end] = TIMING.exec(line) ?? [];
    if (start !== undefined) {
      open = { start: secondsOf(start), end: secondsOf(end), lines: [] };
      cues.push(open);
    } else if (TIMING.test(lines[index + 1] ?? '') && /^\d+$/.test(line)) open = undefined;
    else if (line !== '') open?.lines.push(plain(line));
    else if (source.startsWith('WEBVTT') && open?.lines.length) open = undefined;
  }
  return withoutOverlaps(cues);
}

function secondsOf(time: string): number {
  return time.split(':').reduce((sum, part) => 60 * sum + Number(part.replace(',', '.')), 0);
}

/** Drops what only shows that a cue goes on from the last: a line that rolls up, or dots on both sides of the cut. */
function withoutOverlaps(cues: readonly Cue[]): Cue[] {
  const kept: Cue[] = [];
  for (const [index, cue] of cues.entries()) {
    const lines = cue.lines.filter((line) => line !== '');
    const before = kept.at(-1)?.lines ?? [];
    const last = before.at(-1) ?? '';
    if (lines[0] === last && cue.start <= cues[index - 1].end) lines.shift();
    if (lines.length === 0) continue;
    if (ELLIPSIS.before.test(last) && ELLIPSIS.after.test(lines[0])) {
      before[before.length - 1] = last.replace(ELLIPSIS.before, '');
      lines[0] = lines[0].replace(ELLIPSIS.after, '');
    }
    kept.push({ ...cue, lines });
  }
  return kept;
}
