import { inScript } from '../shown.js';
import type { Line } from './lines.js';

const MARK = /^(?:[⁰¹²³⁴-⁹]{1,3}|\d{1,3}(?= ?[^\d\s.,])|[*†‡§]{1,3})/;
/** Some fonts have raised digits of their own, which come out as ordinary ones: "1The pump…". */
const PLAIN_MARK = /^\d{1,3}\p{Lu}\p{Ll}/u;

/**
 * Footnotes are small type with no larger below it, from the first line that starts with a mark. They are set apart,
 * so that a sentence can run on to the next page. Their marks are taken out, in the text too.
 */
export function splitFootnotes(lines: readonly Line[], bodySize: number): { body: Line[]; notes: Line[][] } {
  const isSmall = ({ size }: Line): boolean => size < 0.93 * bodySize;
  const large = lines.filter((line) => !isSmall(line));
  const isAtFoot = (line: Line): boolean =>
    isSmall(line) &&
    !large.some(
      ({ baseline, left, right }) => baseline > line.baseline && left < line.right && right > line.left,
    );
  const body: Line[] = [];
  const notes: Line[][] = [];
  let isInNote = false;
  for (const line of lines) {
    const [mark] = MARK.exec(line.text) ?? [];
    const isPlain = PLAIN_MARK.test(line.text);
    const patterns =
      mark !== undefined && isAtFoot(line)
        ? [raised(mark), ...(isPlain ? [afterPunctuation(mark)] : [])]
        : [];
    const pattern = patterns.find((each) => body.some(({ text }) => each.test(text)));
    if (pattern !== undefined) {
      const host = body.findLastIndex(({ text }) => pattern.test(text));
      body[host] = { ...body[host], text: body[host].text.replace(pattern, '') };
    }
    if (pattern !== undefined || (isPlain && isAtFoot(line))) {
      notes.push([{ ...line, text: line.text.replace(MARK, '').trim() }]);
      isInNote = true;
    } else {
      isInNote &&= isSmall(line);
      (isInNote ? notes[notes.length - 1] : body).push(line);
    }
  }
  return { body, notes };
}

/** Not after a short word, as in "fig. 1". */
function afterPunctuation(mark: string): RegExp {
  return new RegExp(`(?<=(?:\\p{L}{4}|[)”])[.,:]) ?${mark}(?= |$)`, 'u');
}

/** The mark as it stands in the text, but not as the exponent of a short unit or number, as in m² and 10³. */
function raised(mark: string): RegExp {
  const escaped = inScript(mark, 'super').replaceAll('*', '\\*');
  return new RegExp(`(?<![⁰¹²³⁴-⁹]|\\b(?:[kcm]?m|10)) ?${escaped}(?![⁰¹²³⁴-⁹])`, 'u');
}
