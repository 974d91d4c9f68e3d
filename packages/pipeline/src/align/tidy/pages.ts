import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { contentKey, sortByKey } from '../../inputs/documents.js';
import type { Setting } from '../../model/embedder.js';
import { counted } from '../../model/notes.js';
import { BEYOND_DOUBT, LineCounts } from './boilerplate.js';
import { webHostOf, withoutWebHost } from './hosts.js';
import { findNearDuplicates, type Likeness } from './near-duplicates.js';

/** Two languages' menus are taken for each other's if neither is more than this many times as long. */
const MENU_RATIO = 5;

/** A document as the matching sees it. */
export interface Page {
  readonly given: Document;
  /** The same, without boilerplate. */
  readonly content: Document;
  /** The page that it nearly repeats. */
  readonly repeats?: { readonly original: Document; readonly similarity: number };
}

/**
 * Finds boilerplate and near-duplicates, each of which passes for the other. So the lines on most pages go first,
 * then near-duplicates are found, and then the lines that are common among the pages that really differ.
 */
export function pagesOf(documents: Sides<readonly Document[]>, withoutHosts = false): Sides<Page[]> {
  const sites = bothSides((side) =>
    bySite(documents[side]).map((members) => ({
      members,
      lines: new LineCounts(members.map(({ text }) => text)),
    })),
  );
  const menus = SIDES.map((side) =>
    sites[side].reduce((sum, { lines }) => sum + lines.siteWideCharacters(), 0),
  );
  const isOnBothSides = MENU_RATIO * Math.min(...menus) >= Math.max(...menus);
  return bothSides((side) =>
    sites[side].flatMap(({ members, lines }) => {
      const hasMenu = (isOnBothSides || lines.pages >= BEYOND_DOUBT) && lines.siteWideCharacters() > 0;
      return sitePages(
        members,
        members.map(({ text }) => (hasMenu ? lines.withoutSiteWide(text) : text)),
        lines.mayHaveTemplates(),
      ).map((page) => (withoutHosts ? { ...page, content: withinSite(page.content) } : page));
    }),
  );
}

function sitePages(
  members: readonly Document[],
  texts: readonly string[],
  mayHaveTemplates: boolean,
): Page[] {
  // A user's own vector may tell apart what the text does not.
  const likenessesOf = (all: readonly string[]): (Likeness | undefined)[] =>
    findNearDuplicates(all.map((text, at) => (members[at].vector === undefined ? text : '')));
  const rough = likenessesOf(texts);
  const contents = mayHaveTemplates ? withoutTemplates(texts, rough) : texts;
  // Two short pages may have been alike in nothing but their template.
  const likenesses = contents.some((text, at) => text !== texts[at]) ? likenessesOf(contents) : rough;
  return members.map((given, at) => {
    const likeness = likenesses[at];
    return {
      given,
      content: contents[at] === given.text ? given : { ...given, text: contents[at] },
      repeats: likeness && { original: members[likeness.original], similarity: likeness.similarity },
    };
  });
}

function withoutTemplates(texts: readonly string[], likenesses: readonly (Likeness | undefined)[]): string[] {
  const lines = new LineCounts(texts.filter((_, at) => likenesses[at] === undefined));
  return texts.map((text) => lines.withoutTemplates(text) || text);
}

/** Each site's documents. The first of some near-duplicates stands for all, so the plainest address comes first. */
function bySite(documents: readonly Document[]): Document[][] {
  const sites = new Map<string, Document[]>();
  for (const document of sortByKey(sortByKey(documents, contentKey), ({ url }) => url?.length ?? 0)) {
    const site = webHostOf(document.url ?? '') ?? document.group ?? '';
    const members = sites.get(site) ?? [];
    sites.set(site, members);
    members.push(document);
  }
  return [...sites.values()];
}

function withinSite(document: Document): Document {
  return document.url === undefined ? document : { ...document, url: withoutWebHost(document.url) };
}

/** Pairs of documents as given, each without its boilerplate. */
export function contentsOf(
  pairs: readonly Sides<Document>[],
  pages: Sides<readonly Page[]>,
): Sides<Document>[] {
  const changed = bothSides((side) => pages[side].filter(({ given, content }) => content !== given));
  const contents = bothSides((side) => new Map(changed[side].map(({ given, content }) => [given, content])));
  return pairs.map((pair) => bothSides((side) => contents[side].get(pair[side]) ?? pair[side]));
}

export function isBlank({ text, vector }: Document): boolean {
  return vector === undefined && !/[\p{L}\p{N}]/u.test(text);
}

export function noteTidying(pages: Sides<readonly Page[]>, { context, languages }: Setting): void {
  for (const side of SIDES) {
    if (pages[side].length === 0) context.note(`There are no ${side} documents, so there are no pairs.`);
    const blanks = pages[side].filter(({ content }) => isBlank(content));
    if (blanks.length === 0) continue;
    const had = blanks.some(({ given }) => !isBlank(given)) ? 'no words but boilerplate' : 'no words';
    const documents = counted(blanks.length, `${languages[side]} document`);
    context.note(`${documents} had ${had}, and cannot be matched. The first is "${blanks[0].given.id}".`);
  }
}
