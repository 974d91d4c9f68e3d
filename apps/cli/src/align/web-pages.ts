import type { Document } from '@isogloss/core';
import { LanguageSorter } from '@isogloss/pipeline';

/** One side's documents. A crawler follows links into any language, so of a WARC file's pages only the side's own stay. */
export async function* withoutForeignPages(
  documents: AsyncIterable<Document>,
  language: string,
  languages: readonly string[],
  note: (message: string) => void,
): AsyncGenerator<Document> {
  const sorter = new LanguageSorter(languages);
  let foreign = 0;
  for await (const document of documents) {
    const { web } = document;
    // Where neither the text nor the page says, the user has.
    const found = web
      ? await sorter.languageOf({ ...document, web: { ...web, language: web.language ?? language } })
      : language;
    if (found === language) yield document;
    else if (found !== undefined) foreign++;
  }
  sorter.report(note);
  if (foreign === 0) return;
  note(
    `Set aside ${foreign} of the pages given for ${language}, as they are in another of --langs. If the files are parts of one crawl, name their folder instead.`,
  );
}
