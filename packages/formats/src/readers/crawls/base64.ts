import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { definePlugin, type Input, type Line, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { counted } from '../../printable.js';
import { decodePayload, isBase64, knownUrl } from './payload.js';

/** What warc2text and bitextor call the file of texts. */
export const TEXT_FILE = /^(text|plain_text|sentences)(\.gz)?$/;

export const base64Reader = definePlugin('reader', {
  name: 'base64',
  description:
    "bitextor's documents, one in base64 on each line, with warc2text's url file if it is beside them",
  create: (): Reader => ({
    extensions: ['.b64', '.base64'],
    recognizes: (lines, name) =>
      TEXT_FILE.test(basename(name))
        ? isBase64(lines[0])
        : lines.every(isBase64) &&
          lines.some(
            (line) => line.length >= 32 && isUtf8(Buffer.from(line.slice(0, 32), 'base64').subarray(0, 12)),
          ),
    async *documents(input) {
      const list = await urlsBeside(input);
      const urls = list?.lines()[Symbol.asyncIterator]();
      let address: Line | undefined = (await urls?.next())?.value;
      let [documents, addresses] = [0, address?.line ?? 0];
      const advanceTo = async (line: number): Promise<void> => {
        while (address !== undefined && address.line < line) {
          address = (await urls?.next())?.value;
          addresses = address?.line ?? addresses;
        }
      };
      for await (const { text: payload, line } of input.lines()) {
        documents = line;
        await advanceTo(line);
        const url = knownUrl(address?.line === line ? address.text.trim() : undefined);
        // bitextor knows a document by its line, so one that cannot be read stays, empty.
        const text = (await decodePayload(payload.trim(), input, line)) ?? '';
        yield { line, id: url ?? String(line), text, url };
      }
      await advanceTo(Number.POSITIVE_INFINITY);
      if (list !== undefined && addresses !== documents) {
        throw fault(
          input,
          `It has ${counted(documents, 'line')}, and ${list.name} has ${counted(addresses, 'line')}.`,
          'Each document needs its address on the line of the same number.',
        );
      }
    },
  }),
});

async function urlsBeside(input: Input): Promise<Input | undefined> {
  if (!TEXT_FILE.test(basename(input.name))) return undefined;
  return (await input.beside('url.gz')) ?? input.beside('url');
}
