/** XML as a tree: a text, or an element. */
export type Node = string | Tag;

export interface Tag {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: readonly Node[];
}

export type Attributes = Readonly<Record<string, string | undefined>>;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Characters that XML 1.0 cannot hold, even as references. */
export const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function isXmlText(text: string): boolean {
  return text.search(NOT_XML) < 0;
}

const REFERENCES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
]);

export function escaped(text: string, marks = /[&<>"\r]/g): string {
  return text
    .replace(NOT_XML, ' ')
    .replace(marks, (mark) => REFERENCES.get(mark) ?? `&#${mark.charCodeAt(0)};`);
}

/** Each with a space before it. A parser would read a bare tab or line break in a value as a space. */
export function attributesOf(attributes: Attributes): string {
  let written = '';
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) written += ` ${name}="${escaped(value, /[&<>"\t\n\r]/g)}"`;
  return written;
}

/** XML wants `en-US` where POSIX has `en_US`. */
export function xmlLanguage(language: string): string {
  return language.replaceAll('_', '-');
}

export function tag(name: string, attributes: Attributes, ...children: Node[]): Tag {
  return { name, attributes, children };
}

export function serialized(node: Node): string {
  if (typeof node === 'string') return escaped(node);
  const { name, attributes, children } = node;
  const start = `<${name}${attributesOf(attributes)}`;
  return children.length === 0 ? `${start}/>` : `${start}>${children.map(serialized).join('')}</${name}>`;
}

export function contentOf(node: Node): string {
  return typeof node === 'string' ? node : node.children.map(contentOf).join('');
}
