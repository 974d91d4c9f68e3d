/** For a character class: the scripts that put no space between words. */
export const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}`;

const WITHOUT_SPACE = new RegExp(
  String.raw`^[${UNSPACED}\p{Script=Tibetan}\u3000-\u303f\uff00-\uff65]$`,
  'u',
);

/** What stands in place of a line break between two texts, when they are put on one line. */
export function spaceBetween(before: string, after: string): string {
  const around = [[...before.slice(-2)].at(-1), [...after.slice(0, 2)][0]];
  return around.every((character) => WITHOUT_SPACE.test(character ?? '')) ? '' : ' ';
}

export function onOneLine(text: string): string {
  return text.replace(/(?<!\s)\s*[\n\v\f\r\u0085\u2028\u2029]\s*/g, (space, at: number) =>
    spaceBetween(text.slice(Math.max(0, at - 2), at), text.slice(at + space.length, at + space.length + 2)),
  );
}
