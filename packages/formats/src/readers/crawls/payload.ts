import type { Input } from '@isogloss/core';
import { decoderFor, ENCODING_REMEDY } from '../../input/text.js';

const SAMPLE = 1024;

/** JPEG, GIF, PNG and PDF, as they look after a crawler has taken their bytes for Latin-1 text. */
const BINARY_START = /^(ÿØÿ|GIF8[79]a|.{0,2}PNG\s|%PDF-)|^.{0,8}JFIF/s;

/** Controls that no text has. NUL is not counted, as a page in UTF-16 is full of them. */
const CONTROLS = /[^\P{Cc}\0\t-\r\x80-\x9f]/gu;

export function isBase64(text: string): boolean {
  return !/[^A-Za-z0-9+/=]/.test(text) && text.length % 4 !== 1;
}

export function isBinary(base64: string): boolean {
  const start = Buffer.from(base64.slice(0, SAMPLE), 'base64').toString();
  return BINARY_START.test(start) || (start.match(CONTROLS)?.length ?? 0) > 1 + start.length / 30;
}

/** The text in a base64 field. Nothing, if it has been left out or rejected. */
export async function decodePayload(base64: string, input: Input, line: number): Promise<string | undefined> {
  if (!isBase64(base64)) input.reject('The text is not valid base64.', line);
  else if (isBinary(base64)) input.leaveOut('binary data', line);
  else {
    const decoder = await decoderFor(input.encoding ?? 'utf-8');
    try {
      return decoder.decode(Buffer.from(base64, 'base64'), { stream: true }) + decoder.decode();
    } catch {
      input.reject(
        `The text inside the base64 is not valid ${decoder.encoding.toUpperCase()}.`,
        line,
        ENCODING_REMEDY,
      );
    }
  }
  return undefined;
}

/** Crawlers write `unknown_url` where they lost the address. */
export function knownUrl(url: string | undefined): string | undefined {
  return url === '' || url === 'unknown_url' ? undefined : url;
}
