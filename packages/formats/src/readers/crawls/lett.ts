import { basename } from 'node:path';
import { definePlugin, type Reader } from '@isogloss/core';
import { isLanguage } from '../../languages.js';
import { fieldsOf, parseLines } from '../parse-lines.js';
import { decodePayload, isBinary, knownUrl } from './payload.js';

const SHAPE = 'language⇥mime⇥encoding⇥url⇥base64 html⇥base64 text';

export const lettReader = definePlugin('reader', {
  name: 'lett',
  description: `A crawled site, a page on each line: ${SHAPE}`,
  create: (): Reader => ({
    extensions: ['.lett'],
    recognizes: ([first]) => /^[\w-]+\t[\w.+-]+\/[^\t]+\t[^\t]*\t[^\t]*\t[A-Za-z0-9+/=]*(\t|$)/.test(first),
    async *documents(input) {
      const group = basename(input.name);
      const wanted = input.language;
      let [pages, inLanguage] = [0, 0];
      for await (const { fields, line } of parseLines(input, SHAPE, parsePage)) {
        const [language, mime, , address, html, payload] = fields;
        pages++;
        if (wanted !== undefined && !isLanguage(language, wanted)) continue;
        inLanguage++;
        // Text extraction strips the control characters that give an image away, so the original is asked.
        if (mime.startsWith('text/') && isBinary(html)) {
          input.leaveOut('binary data', line);
          continue;
        }
        const text = await decodePayload(payload.trim(), input, line);
        const url = knownUrl(address);
        if (text !== undefined)
          yield { line, position: line - 1, id: url ?? `${group}:${line}`, text, url, group, language };
      }
      if (pages > 0 && inLanguage === 0) input.note(`No page is in the language "${wanted}".`);
    },
  }),
});

function parsePage(text: string): { fields: string[] } | undefined {
  const fields = fieldsOf(text, '\t', 6);
  return fields && { fields };
}
