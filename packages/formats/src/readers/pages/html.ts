import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { LIMITS, nestedTooDeeply } from '../../limits.js';
import { markupOf } from '../xml/units.js';
import { wholeFileReader, withinLimit } from './whole-file.js';

const BLOCKS = new Set(
  `address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section select summary
  table td textarea th title tr ul`.split(/\s+/),
);

/** What a reader of the page never sees as running text. `rt` and `rp` are the readings above kanji. */
const UNSEEN = new Set(['script', 'style', 'template', 'noscript', 'iframe', 'svg', 'rt', 'rp']);

export const htmlReader = definePlugin('reader', {
  name: 'html',
  description: 'A web page as one document, with a line for each block',
  create: (): Reader => wholeFileReader(['.html', '.htm', '.xhtml'], extractHtml),
});

async function extractHtml(input: Input): Promise<string> {
  const { Parser } = await import('htmlparser2');
  const lines: string[] = [];
  let pieces: string[] = [];
  let [depth, unseen, preformatted] = [0, 0, 0];

  function endLine(): void {
    const line = pieces
      .join('')
      .replace(/[ \t\n\f\r]+/g, ' ')
      .replace(/ ?\u2028 ?/g, '\u2028')
      .replace(/\u2028{2,}/g, '\n')
      .trim();
    if (line !== '') lines.push(line);
    pieces = [];
  }
  function onTag(name: string, step: 1 | -1): void {
    depth += step;
    if (depth > LIMITS.nesting) throw nestedTooDeeply({ file: input.name });
    if (UNSEEN.has(name)) unseen += step;
    if (name === 'br' && step === 1 && unseen === 0) pieces.push('\u2028');
    if (name === 'pre') preformatted += step;
    if (BLOCKS.has(name) && unseen === 0) endLine();
  }
  function onText(text: string): void {
    if (unseen > 0) return;
    for (const [index, piece] of (preformatted > 0 ? text.split('\n') : [text]).entries()) {
      if (index > 0) endLine();
      pieces.push(piece);
    }
  }

  const parser = new Parser(
    { onopentagname: (name) => onTag(name, 1), onclosetag: (name) => onTag(name, -1), ontext: onText },
    // XHTML writes <script src="…"/>, which would otherwise hide the rest of the page.
    { recognizeSelfClosing: true },
  );
  for await (const piece of withinLimit(await markupOf(input), input)) parser.write(piece);
  parser.end();
  endLine();
  return lines.join('\n');
}
