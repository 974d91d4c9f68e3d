import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { definePlugin, type Reader } from '@isogloss/core';
import { isBase64 } from './payload.js';
import { TEXT_FILE, warc2textPages } from './warc2text.js';

export const base64Reader = definePlugin('reader', {
  name: 'base64',
  description:
    "bitextor's documents, one in base64 on each line, with warc2text's url or metadata file if it is beside them",
  create: (): Reader => ({
    extensions: ['.b64', '.base64'],
    recognizes: (lines, name) =>
      TEXT_FILE.test(basename(name))
        ? isBase64(lines[0])
        : lines.every(isBase64) &&
          lines.some(
            (line) => line.length >= 32 && isUtf8(Buffer.from(line.slice(0, 32), 'base64').subarray(0, 12)),
          ),
    documents: warc2textPages,
  }),
});
