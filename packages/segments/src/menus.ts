/** A menu is on most pages of a site. On fewer pages than this, a shared line may be chance. */
const SITE_WIDE = { share: 0.6, pages: 3 };
/** A longer line is prose. Punctuation cannot tell, as a title may be a question. */
const LONGEST_TITLE = 100;
/** An item may go on to say where it leads, as in "Next: 4.2 Installing", but not as a sentence does. */
const LABEL = /^\p{L}[\p{Ll}\p{Lo}\p{M}]*(?![,\s]*[\p{Ll}\p{M}])/u;
const SENTENCE_END = /\p{Sentence_Terminal}$/u;

interface Line {
  readonly text: string;
  readonly start: number;
}

/**
 * For each page of a site, whether a place in it lies in a menu: two or more labels in a row that most pages have,
 * above or below the page's own prose.
 */
export function findMenus(pages: readonly string[]): ((offset: number) => boolean)[] {
  const distinct = new Set(pages);
  const least = Math.max(SITE_WIDE.pages, SITE_WIDE.share * distinct.size);
  const counts = new Map<string, number>();
  for (const page of distinct)
    for (const text of new Set(linesOf(page).map(({ text }) => text)))
      counts.set(text, (counts.get(text) ?? 0) + 1);
  const isSiteWide = (text = ''): boolean => (counts.get(text) ?? 0) >= least;
  const isLabel = (text: string): boolean =>
    isSiteWide(text)
      ? !SENTENCE_END.test(text)
      : text.length <= LONGEST_TITLE && isSiteWide(LABEL.exec(text)?.[0]);

  return pages.map((page) => {
    const lines = linesOf(page);
    const areLabels = lines.map(({ text }) => isLabel(text));
    const areOwn = lines.map(({ text }) => text.length > LONGEST_TITLE && !isSiteWide(text));
    const [first, last] = [areOwn.indexOf(true), areOwn.lastIndexOf(true)];
    const items = lines.filter(
      (_, at) => (at < first || at > last) && areLabels[at] && (areLabels[at - 1] || areLabels[at + 1]),
    );
    return (offset) => items.some(({ text, start }) => start <= offset && offset < start + text.length);
  });
}

function linesOf(page: string): Line[] {
  return Array.from(page.matchAll(/\S.*/g), ({ 0: line, index }) => ({ text: line.trimEnd(), start: index }));
}
