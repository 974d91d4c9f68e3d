import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { attributeOf } from '../xml/units.js';
import { type Archive, openArchive, partAt } from './archive.js';
import { addHtml } from './html.js';
import { Paragraphs } from './paragraphs.js';
import { wholeFileReader } from './whole-file.js';

const MEDIA = /\.(jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4a|css|js)$/i;
const ENCRYPTION = 'META-INF/encryption.xml';

export const epubReader = definePlugin('reader', {
  name: 'epub',
  description: 'An EPUB book as one document, with its chapters in reading order',
  create: (): Reader => wholeFileReader(['.epub'], readEpub),
});

async function readEpub(input: Input): Promise<MarkedText> {
  const archive = await openArchive(input, 'an EPUB', (name) => !MEDIA.test(name));
  const chapters = await chaptersOf(archive);
  // Books that are free to read may encrypt their fonts.
  if (archive.parts.has(ENCRYPTION)) {
    const encrypted = archive.units(ENCRYPTION, { roots: ['encryption'], units: ['CipherReference'] });
    for await (const { element } of encrypted) {
      if (chapters.has(partAt(attributeOf(element, 'URI') ?? '', '')))
        throw fault(input, 'The book is locked against copying (DRM).', 'Ask for a copy without the lock.');
    }
  }
  const paragraphs = new Paragraphs(input.name);
  // A chapter's title element repeats its heading, or is the name of its file.
  for (const chapter of chapters) await addHtml(paragraphs, archive.text(chapter), input.name, ['title']);
  return paragraphs.result();
}

async function chaptersOf(archive: Archive): Promise<Set<string>> {
  const container = archive.units('META-INF/container.xml', { roots: ['container'], units: ['rootfile'] });
  let root = '';
  for await (const { element } of container) root ||= attributeOf(element, 'full-path') ?? '';
  const pages = new Map<string | undefined, string>();
  const order: (string | undefined)[] = [];
  for await (const { element } of archive.units(root, { roots: ['package'], units: ['item', 'itemref'] })) {
    const { id, idref, href = '', 'media-type': type } = element.attributes;
    if (element.name === 'itemref') order.push(idref);
    else if (type?.includes('html')) pages.set(id, partAt(href, root));
  }
  return new Set(order.flatMap((id) => pages.get(id) ?? []));
}
