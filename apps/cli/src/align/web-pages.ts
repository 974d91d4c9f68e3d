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
    const found = document.web === undefined ? language : await sorter.languageOf(document);
    if (found === language) yield document;
    else if (found !== undefined) foreign++;
  }
  sorter.report(note);
  if (foreign > 0)
    note(`Set aside ${foreign} of the pages given for ${language}, which are in another of --langs.`);
}
