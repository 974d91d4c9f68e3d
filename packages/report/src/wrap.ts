/** An estimate at 12 pixels, since nothing measures text outside a browser. */
const CHARACTER_WIDTH = 6.8;
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export const LINE_HEIGHT = 14;

export function widthOf(text: string): number {
  return CHARACTER_WIDTH * (text.length + (text.match(FULL_WIDTH)?.length ?? 0));
}

/** Breaks after a space or a mark where it can, and anywhere in a word that is too long by itself. */
export function wrap(text: string, width: number): string[] {
  const pieces = text
    .split(/(?<=[\s+|,/-])/)
    .flatMap((piece) => (widthOf(piece) > width ? [...piece] : piece));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (lines[last] !== '' && widthOf((lines[last] + piece).trimEnd()) > width) lines.push(piece);
    else lines[last] += piece;
  }
  return lines.map((line) => line.trim());
}
