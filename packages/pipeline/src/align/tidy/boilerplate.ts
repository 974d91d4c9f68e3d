/** On most pages of a site: its menu and its footer. */
const SITE_WIDE_SHARE = 0.6;
/** On fewer pages than this, such lines may as well be the text of one page in several versions. */
export const BEYOND_DOUBT = 8;
/** On many different pages: a section's template. */
const COMMON = { pages: 3, share: 0.25 };
/** A block of lines that each come back this often is a menu, however large the site. */
const BLOCK = { pages: 5, lines: 3 };

/** For each line of one site in one language, the number of different pages that have it. */
export class LineCounts {
  readonly pages: number;
  readonly #counts = new Map<string, number>();

  constructor(texts: readonly string[]) {
    const distinct = new Set(texts);
    this.pages = distinct.size;
    for (const text of distinct)
      for (const line of new Set(linesOf(text))) this.#counts.set(line, (this.#counts.get(line) ?? 0) + 1);
  }

  /** Whether any line is on enough pages to be part of a template. */
  mayHaveTemplates(): boolean {
    for (const count of this.#counts.values()) if (count >= COMMON.pages) return true;
    return false;
  }

  /** How much text is on most pages. */
  siteWideCharacters(): number {
    let characters = 0;
    for (const [line, count] of this.#counts) if (this.#isSiteWide(count)) characters += line.length;
    return characters;
  }

  withoutSiteWide(text: string): string {
    return this.#without(text, (counts) => counts.map((count) => this.#isSiteWide(count)));
  }

  /** Sound only if near-duplicates were counted once. */
  withoutTemplates(text: string): string {
    const least = Math.max(COMMON.pages, COMMON.share * this.pages);
    return this.#without(text, (counts) => {
      const isTemplate = counts.map((count) => count >= least);
      let run = 0;
      for (const [at, count] of counts.entries()) {
        run = count >= BLOCK.pages ? run + 1 : 0;
        if (run >= BLOCK.lines) isTemplate.fill(true, at + 1 - BLOCK.lines, at + 1);
      }
      return isTemplate;
    });
  }

  #isSiteWide(count: number): boolean {
    return count >= Math.max(2, Math.min(3, this.pages), SITE_WIDE_SHARE * this.pages);
  }

  /** A text with no boilerplate comes back as it is. */
  #without(text: string, judge: (counts: number[]) => boolean[]): string {
    const lines = linesOf(text);
    const isDropped = judge(lines.map((line) => this.#counts.get(line) ?? 0));
    return isDropped.includes(true) ? lines.filter((_, at) => !isDropped[at]).join('\n') : text;
  }
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}
