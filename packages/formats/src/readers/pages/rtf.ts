import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { gather } from '../../input/chunks.js';
import { fault } from '../../input/fault.js';
import { decoderFor } from '../../input/text.js';
import { LIMITS, nestedTooDeeply } from '../../limits.js';
import { LINE_BREAK, Paragraphs, type Style } from './paragraphs.js';
import { type Token, tokensOf } from './rtf-tokens.js';
import { isSymbolFont } from './shown.js';
import { notingHiddenText, wholeFileReader } from './whole-file.js';

// Rich Text Format 1.9.1. Braces open groups, and each inherits the state of the one around it.

interface Group {
  /** Where its text goes. */
  destination: Paragraphs | 'fonts' | 'nowhere';
  style: Style;
  isDeleted: boolean;
  font?: number;
  /** How many characters follow each Unicode one, for readers that know no Unicode. */
  substitutes: number;
}

const NOT_TEXT = new Set(
  `colortbl stylesheet info pict header headerl headerr headerf footer footerl footerr footerf fldinst listtext
  pntext sp shprslt nonshppict xe tc txe`.split(/\s+/),
);
/** Set apart from the paragraph that they stand in, and put at the end. */
const ASIDES = new Set(['footnote', 'shptxt', 'dptxbxtext']);
/** `\*` tells a reader to skip a group that it does not know. These hold text. */
const KNOWN_GROUPS = new Set([...ASIDES, 'shpinst', 'do']);
const PARAGRAPH_ENDS = new Set(['par', '\n', '\r', 'cell', 'nestcell', 'row', 'sect', 'page']);

const CHARACTERS = new Map(
  Object.entries({
    line: LINE_BREAK,
    tab: '\t',
    emdash: '—',
    endash: '–',
    emspace: ' ',
    enspace: ' ',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    zwj: '\u200d',
    zwnj: '\u200c',
    '~': '\u00a0',
    _: '-',
  }),
);

const STYLES = new Map<string, (isOn: boolean) => Style>([
  ['b', (bold) => ({ bold })],
  ['i', (italic) => ({ italic })],
  ['ul', (underline) => ({ underline })],
  ['ulnone', () => ({ underline: false })],
  ['v', (hidden) => ({ hidden })],
  ['super', () => ({ script: 'super' })],
  ['sub', () => ({ script: 'sub' })],
  ['nosupersub', () => ({ script: undefined })],
]);

const SYMBOL_CHARSET = 2;
/** The code page of each of Windows's character sets. */
const CODE_PAGES: Readonly<Record<number, number>> = {
  ...{ 0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258 },
  ...{ 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250 },
};
const ENCODINGS: Readonly<Record<number, string>> = {
  ...{ 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 10000: 'macintosh', 65001: 'utf-8' },
  ...Object.fromEntries(
    [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((n) => [n, `windows-${n}`]),
  ),
};

export const rtfReader = definePlugin('reader', {
  name: 'rtf',
  description: 'A Rich Text file as one document, with a line for each paragraph',
  create: (): Reader => ({
    ...wholeFileReader(['.rtf'], readRtf),
    recognizes: ([first]) => first.startsWith('{\\rtf'),
  }),
});

async function readRtf(input: Input): Promise<MarkedText> {
  if (!input.firstLines().at(0)?.text.trimStart().startsWith('{\\rtf'))
    throw fault(input, 'This is not an RTF file.', 'Save it again from a word processor.');
  const bytes = await gather(input.bytes(), { file: input.name }, LIMITS.archiveBytes);
  const decoders = new Map<number, TextDecoder>();
  for (const [page, label] of Object.entries(ENCODINGS))
    decoders.set(Number(page), await decoderFor(label, false));
  const reading = new Reading(input.name, decoders);
  for (const token of tokensOf(bytes)) {
    if (reading.take(token)) continue;
    reading.body.append(reading.asides);
    return notingHiddenText(reading.body, input);
  }
  throw fault(input, 'The RTF file is cut short.', 'Copy it again.');
}

class Reading {
  readonly body: Paragraphs;
  readonly asides: Paragraphs;
  readonly #file: string;
  readonly #decoders: ReadonlyMap<number, TextDecoder>;
  readonly #outer: Group[] = [];
  readonly #fonts = new Map<number | undefined, { charset?: number; name: string }>();
  #group: Group;
  #codePage = 1252;
  #defaultFont: number | undefined;
  #substitutesLeft = 0;
  #isAfterStar = false;

  constructor(file: string, decoders: ReadonlyMap<number, TextDecoder>) {
    this.#file = file;
    this.#decoders = decoders;
    this.body = new Paragraphs(file);
    this.asides = new Paragraphs(file);
    this.#group = { destination: this.body, style: {}, isDeleted: false, substitutes: 1 };
  }

  /** False once the outermost group is closed. */
  take(token: Token): boolean {
    if (token.kind === 'text') this.#addBytes(token.bytes);
    else if (token.kind === 'word') this.#obey(token.name, token.value);
    else {
      this.#substitutesLeft = 0;
      if (token.kind === 'close') {
        this.#group = this.#outer.pop() ?? this.#group;
        return this.#outer.length > 0;
      }
      if (this.#outer.push(this.#group) > LIMITS.nesting) throw nestedTooDeeply({ file: this.#file });
      this.#group = { ...this.#group };
    }
    return true;
  }

  #obey(word: string, value: number | undefined): void {
    const group = this.#group;
    if (NOT_TEXT.has(word) || (this.#isAfterStar && !KNOWN_GROUPS.has(word))) group.destination = 'nowhere';
    this.#isAfterStar = word === '*';
    if (group.destination === 'nowhere') return;
    const restyle = STYLES.get(word);
    if (restyle !== undefined) group.style = { ...group.style, ...restyle(value !== 0) };
    else if (PARAGRAPH_ENDS.has(word)) this.#paragraphs()?.end();
    else if (ASIDES.has(word)) {
      this.asides.end();
      Object.assign(group, { destination: this.asides, style: { hidden: group.style.hidden } });
    } else if (word === 'u') {
      this.#add(String.fromCharCode(value ?? 0));
      this.#substitutesLeft = group.substitutes;
    } else if (CHARACTERS.has(word)) this.#add(CHARACTERS.get(word) ?? '');
    else this.#set(word, value);
  }

  #set(word: string, value: number | undefined): void {
    const group = this.#group;
    if (word === 'fonttbl') group.destination = 'fonts';
    else if (word === 'f') group.font = value;
    else if (word === 'fcharset') this.#fonts.set(group.font, { charset: value, name: '' });
    else if (word === 'deff') this.#defaultFont = value;
    else if (word === 'ansicpg') this.#codePage = value ?? this.#codePage;
    else if (word === 'uc') group.substitutes = Math.max(0, value ?? 1);
    else if (word === 'deleted') group.isDeleted = value !== 0;
    else if (word === 'plain') Object.assign(group, { style: {}, isDeleted: false, font: undefined });
  }

  #addBytes(all: Uint8Array): void {
    const bytes = all.subarray(this.#substitutesLeft);
    this.#substitutesLeft -= all.length - bytes.length;
    if (this.#group.destination === 'nowhere') return;
    const font = this.#font();
    const codePage =
      font?.charset === SYMBOL_CHARSET ? 1252 : (CODE_PAGES[font?.charset ?? -1] ?? this.#codePage);
    const text = (this.#decoders.get(codePage) ?? this.#decoders.get(1252))?.decode(bytes) ?? '';
    if (this.#group.destination === 'fonts' && font !== undefined) font.name ||= text.trim();
    this.#add(text);
  }

  #add(text: string): void {
    this.#paragraphs()?.add(text, { ...this.#group.style, symbol: isSymbolFont(this.#font()?.name) });
  }

  #font(): { charset?: number; name: string } | undefined {
    return this.#fonts.get(this.#group.font ?? this.#defaultFont);
  }

  #paragraphs(): Paragraphs | undefined {
    const { destination, isDeleted } = this.#group;
    return typeof destination === 'string' || isDeleted ? undefined : destination;
  }
}
