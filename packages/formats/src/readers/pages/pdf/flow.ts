import { IDEOGRAPHIC, LINE_BREAK } from '../paragraphs.js';
import { createHyphenMender, type HyphenMender } from './hyphens.js';
import type { Line } from './lines.js';

// From lines to paragraphs. Lengths are in ems. The thresholds were chosen on Debian's manuals in four languages.

/** Lines that follow one another down a column, evenly spaced and in one size. */
interface Block {
  readonly lines: Line[];
  /** Where its full lines end. */
  margin: number;
  /** Whether it starts a page or a column. */
  readonly isAtTop: boolean;
}

/** A full line narrower than this may be a table's cell, or just the longest of some short ones. */
const SURELY_WRAPPED = 12;
/** A gap this much wider than the usual one between baselines ends a block. */
const BLOCK_GAP = 1.2;

const BULLET = /^(?:[•◦▪▫■□●○‣⁃∙♦➢➤►▶✓\p{Co}]\s*|[*·–-]\s+)/u;
const STRONG_BULLET = /^[^*·–-]/;
const LEADER = /(?: ?[.·…．]){5,}\s*(?:\d{1,4}|[ivxl]{1,7})?$/;
const CUT_ADDRESS = { before: /\b(?:https?|ftp):(?:\S*[./_])?$/, after: /^(?:\/|[a-z\d][\w-]*[./)]\S)/ };
/** A no-break space, which a PDF does not show, takes a number or a French quote to the next line with its word. */
const UNBREAKABLE = /^(?:\d+ \p{Ll}|« )/u;
const SENTENCE_END = /[\p{Sentence_Terminal}:：][\p{Pe}\p{Pf}"'“]*$/u;
/** Scripts in which a line may end anywhere, and takes no space with it. */
const UNSPACED = new RegExp(`${IDEOGRAPHIC.source}|[\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}]`, 'u');

/** Lines into paragraphs, with what a document's lines teach about its spacing and its hyphens. */
export class Flow {
  readonly #leading: number;
  readonly #mendHyphen: HyphenMender;
  /** False for a typescript, in which fixed width does not mean code. */
  readonly #setsCodeApart: boolean;

  constructor(lines: readonly Line[]) {
    const steps = lines
      .flatMap((line, index) =>
        index > 0 && isBelow(line, lines[index - 1]) ? [stepTo(line, lines[index - 1])] : [],
      )
      .sort((a, b) => a - b);
    // Not the median, since in a list of short paragraphs most steps are between paragraphs.
    this.#leading = steps[steps.length >> 2] ?? 0;
    this.#mendHyphen = createHyphenMender(lines);
    this.#setsCodeApart = lines.filter(({ isMonospaced }) => isMonospaced).length < 0.8 * lines.length;
  }

  paragraphsOf(pages: readonly (readonly Line[])[]): string[] {
    const paragraphs: string[][] = [];
    let last: { line: Line; block: Block } | undefined;
    for (const block of pages.flatMap((lines) => this.#blocksOf(lines))) {
      for (const line of block.lines) {
        const pieces = paragraphs.at(-1);
        const joint = last && this.#jointOf(last.line, last.block, line, block);
        const text = line.text.replace(LEADER, '');
        if (last === undefined || pieces === undefined || joint === undefined)
          paragraphs.push([text.replace(BULLET, '')]);
        else {
          const hyphen = this.#mendHyphen(last.line.text, line.text);
          if (hyphen !== undefined) pieces.push(pieces.pop()?.slice(0, -1) ?? '');
          pieces.push(hyphen ?? (isUnspaced(last.line.text, line.text) && joint === ' ' ? '' : joint), text);
        }
        last = { line, block };
      }
    }
    return paragraphs.map((pieces) => pieces.join(''));
  }

  #blocksOf(lines: readonly Line[]): Block[] {
    const blocks: Block[] = [];
    for (const [index, line] of lines.entries()) {
      const before = lines[index - 1];
      if (before !== undefined && isBelow(line, before) && stepTo(line, before) < BLOCK_GAP * this.#leading)
        blocks[blocks.length - 1].lines.push(line);
      else {
        const isAtTop =
          before === undefined ||
          (line.baseline < before.baseline - 3 * line.size && line.left > before.right);
        blocks.push({ lines: [line], margin: 0, isAtTop });
      }
    }
    for (const [index, block] of blocks.entries())
      block.margin = marginOf(
        block,
        blocks.slice(Math.max(0, index - 3), index + 4).filter((other) => other !== block),
      );
    return blocks;
  }

  /** A space if `line` goes on from `before`, a line break if it may, and nothing if it starts a paragraph. */
  #jointOf(before: Line, block: Block, line: Line, next: Block): string | undefined {
    if (!isSameSize(before, line) || LEADER.test(before.text)) return undefined;
    if (this.#setsCodeApart && before.isMonospaced && line.isMonospaced) return undefined;
    const isEnded = SENTENCE_END.test(before.text);
    if (BULLET.test(line.text) && (STRONG_BULLET.test(line.text) || isEnded || BULLET.test(before.text)))
      return undefined;
    const isFull = before.right + firstWordWidth(line) > block.margin;
    const goesOn = /^\p{Ll}/u.test(line.text) && !line.isMonospaced;
    const isInText = isWide({ ...before, right: block.margin });
    // A heading may differ from its text in nothing but its font.
    const isRestyled =
      before.font && line.font && before.font !== line.font && !before.isMonospaced && !line.isMonospaced;
    if (isRestyled && !goesOn) return undefined;
    if (block !== next) {
      const isNext = next.isAtTop ? goesOn || !isEnded : goesOn && isBelow(line, before) && !isEnded;
      return isFull && isInText && isNext && !(this.#setsCodeApart && line.isMonospaced) ? ' ' : undefined;
    }
    if (!isFull)
      return (goesOn || UNBREAKABLE.test(line.text)) && !isEnded && isWide(before) ? LINE_BREAK : undefined;
    // The first line of a paragraph may be indented.
    if (isEnded && !goesOn && line.left > before.left + line.size / 2 && !BULLET.test(before.text))
      return undefined;
    return isInText || goesOn ? ' ' : LINE_BREAK;
  }
}

function isSameSize(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < 0.08 * a.size;
}

function stepTo(line: Line, before: Line): number {
  return (line.baseline - before.baseline) / line.size;
}

function isBelow(line: Line, before: Line): boolean {
  return (
    isSameSize(line, before) &&
    stepTo(line, before) > 0.8 &&
    line.left < before.right &&
    line.right > before.left
  );
}

/**
 * The furthest that two wide lines reach, as a single one may stick out. A short block shows too little of its margin,
 * and goes by its column; a lone line, which may be a caption, by all that is above and below it.
 */
function marginOf({ lines }: Block, near: readonly Block[]): number {
  const [first] = lines;
  const isAlike = ({ left, right }: Line): boolean =>
    lines.length === 1
      ? left < first.right && right > first.left
      : Math.abs(left - first.left) < 3 * first.size;
  const column = [...lines, ...near.flatMap((block) => block.lines).filter(isAlike)].sort(
    (a, b) => b.right - a.right,
  );
  const wide = column.filter(isWide);
  const agreed = wide.find(({ right }, index) => right - wide[index + 1]?.right < first.size) ?? column[0];
  const own = lines.reduce((most, { right }) => Math.max(most, right), first.right);
  return lines.length > 2 ? Math.min(own, agreed.right) : agreed.right;
}

function isWide({ left, right, size }: Line): boolean {
  return right - left > SURELY_WRAPPED * size;
}

/** With the space before it, and room for its letters to be wider than the line's average. */
function firstWordWidth({ text, left, right, size }: Line): number {
  const length = UNSPACED.test(text[0] ?? '') ? 2 : `${text} `.indexOf(' ') + 1;
  return (length * (right - left)) / text.length + size;
}

function isUnspaced(before: string, after: string): boolean {
  if (/\S[–—]$/.test(before.slice(-2))) return true;
  if (CUT_ADDRESS.before.test(before.slice(-200)) && CUT_ADDRESS.after.test(after)) return true;
  return UNSPACED.test(before.at(-1) ?? '') && UNSPACED.test(after[0] ?? '');
}
