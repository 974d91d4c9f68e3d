export type Token =
  | { readonly kind: 'open' | 'close' }
  /** A control word such as `\fs24`, or a control symbol such as `\~`. */
  | { readonly kind: 'word'; readonly name: string; readonly value?: number }
  /** In the code page of the font, with escapes undone. Valid until the next token. */
  | { readonly kind: 'text'; readonly bytes: Uint8Array };

const [BACKSLASH, OPEN, CLOSE, LF, CR] = [...'\\{}\n\r'].map((character) => character.charCodeAt(0));
const CONTROL = /^\\(?:'([\da-f]{2})|([\\{}])|([a-z]{1,32})(-?\d{1,10})? ?|([\s\S]))/i;
const LONGEST_CONTROL = 45;

/** Undoes the escapes in place, so `bytes` is spoilt afterwards. */
export function* tokensOf(bytes: Uint8Array): Generator<Token> {
  // The text so far is moved to the start of the bytes, over what has been read.
  let length = 0;
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at];
    let token: Token | undefined;
    if (byte === BACKSLASH) {
      const ahead: string = Reflect.apply(
        String.fromCharCode,
        null,
        bytes.subarray(at, at + LONGEST_CONTROL),
      );
      const [all = '\\', hex, literal, word, number, symbol = ''] = CONTROL.exec(ahead) ?? [];
      const value = number === undefined ? undefined : Number(number);
      at += all.length + (word === 'bin' ? Math.max(0, value ?? 0) : 0);
      if (hex !== undefined) bytes[length++] = Number.parseInt(hex, 16);
      else if (literal !== undefined) bytes[length++] = literal.charCodeAt(0);
      else token = { kind: 'word', name: word ?? symbol, value };
    } else {
      at++;
      if (byte === OPEN || byte === CLOSE) token = { kind: byte === OPEN ? 'open' : 'close' };
      else if (byte !== LF && byte !== CR) bytes[length++] = byte;
    }
    if (token === undefined) continue;
    if (length > 0) yield { kind: 'text', bytes: bytes.subarray(0, length) };
    length = 0;
    yield token;
  }
}
