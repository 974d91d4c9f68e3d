import type { Mark, MarkedText } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../limits.js';
import { asShown } from './shown.js';

/** A line break inside a paragraph. Whether a sentence runs across it is for the sentence aligner to say. */
export const LINE_BREAK = '\u2028';

const MARK_KINDS = ['link', 'bold', 'italic', 'underline', 'code'] as const;

/** How a run of text is set. */
export interface Style {
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly code?: boolean;
  /** The address that it leads to, or an empty one if that is not known. */
  readonly link?: string;
  readonly script?: 'super' | 'sub';
  readonly hidden?: boolean;
  /** In the Symbol font, which shows `m` as μ. */
  readonly symbol?: boolean;
}

/** A mark grows for as long as its style lasts. */
type GrowingMark = Omit<Mark, 'end'> & { end: number };

/** Scripts without spaces between words, in which a line may be wrapped anywhere. */
export const IDEOGRAPHIC = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3000-\u303f\uff01-\uff60]/u;

/** From the least to the most that they set apart. Of several in a row, the strongest stands. */
const GAPS = ['', ' ', '\r', '\t', LINE_BREAK, '\n'];
const WRAP = '\r';
const MOST_PIECES = 4096;

/**
 * Builds the text of a document from its runs, for every reader. White space is collapsed, and none is left at
 * either end of a line. A newline in a run only wraps the source: it is a space, or nothing between ideographs.
 */
export class Paragraphs {
  /** Whether any text was left out for being hidden. */
  hadHiddenText = false;
  readonly #file: string;
  /** The text, in a few long strings and then the latest pieces. A string for each piece would fill the memory. */
  readonly #joined: string[] = [];
  readonly #pieces: string[] = [];
  #length = 0;
  #lastCharacter = '';
  /** What is owed before the next text. */
  #gap = '';
  readonly #marks: GrowingMark[] = [];
  readonly #openMarks = new Map<Mark['kind'], GrowingMark>();

  constructor(file: string) {
    this.#file = file;
  }

  add(run: string, style: Style = {}): void {
    if (style.hidden) {
      this.hadHiddenText ||= run.trim() !== '';
      return;
    }
    // Soft hyphens and controls would split words.
    const shown = run.replace(/[^\P{Cc}\t-\r]|[\u00ad\ufeff]/gu, '');
    for (const [piece, isGap] of shown.matchAll(
      /([ \t-\r\u2028])|[^ \t-\r\u2028]+(?: [^ \t-\r\u2028]+){0,99}/g,
    )) {
      if (isGap) this.#owe(piece);
      else this.#write(asShown(piece, style), style);
    }
  }

  end(): void {
    this.#gap = '\n';
  }

  /** Adds the paragraphs of another builder, such as the footnotes that were kept for the end. */
  append(other: Paragraphs): void {
    this.hadHiddenText ||= other.hadHiddenText;
    if (other.#length === 0) return;
    this.end();
    this.#write(other.result().text, {});
    const shift = this.#length - other.#length;
    for (const mark of other.#marks)
      this.#marks.push({ ...mark, start: mark.start + shift, end: mark.end + shift });
    this.end();
  }

  result(): MarkedText {
    return { text: [...this.#joined, ...this.#pieces].join(''), marks: this.#marks };
  }

  #owe(space: string): void {
    const gap = space === ' ' || space === '\t' || space === LINE_BREAK ? space : WRAP;
    // Two line breaks leave an empty line, which people use to end a paragraph.
    if (gap === LINE_BREAK && this.#gap === LINE_BREAK) this.end();
    else if (GAPS.indexOf(gap) > GAPS.indexOf(this.#gap)) this.#gap = gap;
  }

  #write(piece: string, style: Style): void {
    // No-break spaces are used to indent, and to fill empty paragraphs.
    const startsLine = this.#length === 0 || this.#gap === '\n' || this.#gap === LINE_BREAK;
    const text = startsLine ? piece.trimStart() : piece;
    if (text === '') return;
    if (this.#gap === WRAP)
      this.#gap = IDEOGRAPHIC.test(this.#lastCharacter) && IDEOGRAPHIC.test(text[0]) ? '' : ' ';
    if (this.#gap === '\n') this.#openMarks.clear();
    const gap = this.#length === 0 ? '' : this.#gap;
    this.#length += gap.length + text.length;
    this.#mark(style, this.#length - text.length, this.#length);
    if (this.#pieces.push(gap, text) > MOST_PIECES) this.#joined.push(this.#pieces.splice(0).join(''));
    [this.#gap, this.#lastCharacter] = ['', text[text.length - 1]];
    if (this.#length > LIMITS.recordBytes) throw recordTooLarge({ file: this.#file }, 'The text');
  }

  #mark(style: Style, start: number, end: number): void {
    for (const kind of MARK_KINDS) {
      const address = kind === 'link' ? style.link : undefined;
      const open = this.#openMarks.get(kind);
      if (!style[kind] && address === undefined) this.#openMarks.delete(kind);
      else if (open !== undefined && open.address === address) open.end = end;
      else {
        const mark = { kind, start, end, ...(address !== undefined && { address }) };
        this.#marks.push(mark);
        this.#openMarks.set(kind, mark);
      }
    }
  }
}
