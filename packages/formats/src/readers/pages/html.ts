import { definePlugin, type Reader } from '@isogloss/core';
import { LIMITS, nestedTooDeeply } from '../../limits.js';
import { markupOf } from '../xml/units.js';
import { LINE_BREAK, Paragraphs, type Style } from './paragraphs.js';
import { wholeFileReader, withinLimit } from './whole-file.js';

const BLOCKS = new Set(
  `address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section select summary
  table td textarea th title tr ul`.split(/\s+/),
);

/** What a reader of the page never sees as running text. `rt` and `rp` are the readings above kanji. */
const UNSEEN = 'script style template noscript iframe svg rt rp annotation annotation-xml audio video canvas';

const STYLES = new Map<string, Style>(
  Object.entries({
    [UNSEEN]: { hidden: true },
    'b strong': { bold: true },
    'i em cite dfn var': { italic: true },
    u: { underline: true },
    'code kbd samp tt': { code: true },
    sup: { script: 'super' },
    sub: { script: 'sub' },
  } satisfies Record<string, Style>).flatMap(([names, style]) =>
    names.split(' ').map((name) => [name, style]),
  ),
);

const SCRIPT_STYLE = /vertical-align\s*:\s*(sub|sup)/;
const HIDING_STYLE = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
/** The links to and from a footnote, a print edition's page numbers, and the ¶ beside a heading. */
const NOT_TEXT_ROLE = /\b(?:noteref|backlink|pagebreak|footnote-back(?:ref)?|headerlink)\b/;

export const htmlReader = definePlugin('reader', {
  name: 'html',
  description: 'A web page as one document, with a line for each block',
  create: (): Reader =>
    wholeFileReader(['.html', '.htm', '.xhtml'], async (input) => {
      const paragraphs = new Paragraphs(input.name);
      await addHtml(paragraphs, withinLimit(await markupOf(input, input.head.length), input), input.name);
      return paragraphs.result();
    }),
});

/** `unseen` names further elements to leave out. */
export async function addHtml(
  paragraphs: Paragraphs,
  html: AsyncIterable<string> | Iterable<string>,
  file: string,
  unseen: readonly string[] = [],
): Promise<void> {
  const { Parser } = await import('htmlparser2');
  const outer: Style[] = [];
  let style: Style = {};
  let preformatted = 0;

  function onopentag(name: string, attributes: Record<string, string | undefined>): void {
    if (outer.push(style) > LIMITS.nesting) throw nestedTooDeeply({ file });
    // Word processors export a superscript as a span with a style.
    const [, aligned] = SCRIPT_STYLE.exec(attributes.style ?? '') ?? [];
    style = {
      ...style,
      ...STYLES.get(name),
      ...STYLES.get(aligned),
      ...(name === 'a' && { link: attributes.href }),
    };
    const isNoteMark = style.script === 'super' && style.link?.includes('#');
    if (isNoteMark || isHidden(name, attributes) || unseen.includes(name)) style = { hidden: true };
    if (name === 'pre') preformatted++;
    if (name === 'br') paragraphs.add(LINE_BREAK, style);
    if (BLOCKS.has(name) && !style.hidden) paragraphs.end();
  }
  function onclosetag(name: string): void {
    if (name === 'pre') preformatted--;
    if (BLOCKS.has(name) && !style.hidden) paragraphs.end();
    style = outer.pop() ?? {};
  }
  function ontext(text: string): void {
    if (style.hidden) return;
    for (const [index, line] of (preformatted > 0 ? text.split('\n') : [text]).entries()) {
      if (index > 0) paragraphs.end();
      paragraphs.add(line.replaceAll('\t', ' '), style);
    }
  }

  // XHTML writes <script src="…"/>, which would otherwise hide the rest of the page.
  const parser = new Parser({ onopentag, onclosetag, ontext }, { recognizeSelfClosing: true });
  for await (const piece of html) parser.write(piece);
  parser.end();
  paragraphs.end();
}

function isHidden(name: string, attributes: Record<string, string | undefined>): boolean {
  // Some pages hide all of themselves until their scripts have run.
  if (name === 'html' || name === 'body') return false;
  const { hidden, style = '', role, class: classes, 'epub:type': type } = attributes;
  if (hidden !== undefined && hidden !== 'until-found') return true;
  const isInline = name === 'a' || name === 'span';
  return HIDING_STYLE.test(style) || (isInline && NOT_TEXT_ROLE.test(`${role} ${type} ${classes}`));
}
