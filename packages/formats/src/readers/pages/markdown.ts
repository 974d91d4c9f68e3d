import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { hasExtension } from '../../input/names.js';
import { LIMITS } from '../../limits.js';
import { addHtml } from './html.js';
import { Paragraphs } from './paragraphs.js';
import { wholeFileReader, wholeText } from './whole-file.js';

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=[\w#"'-][^\n]*[:=]|\1)((?:[^\n]*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** The fields of front matter that a site shows. */
const SHOWN_FIELD = /^(?:title|subtitle|description|summary) *[:=] *(["']?)([^\s|>"'](?:.*\S)?)\1[ \t]*$/gm;

/** What site generators add to Markdown, and do not show. */
const EXTENSIONS = [
  // The fences of an admonition, whose title stays: `:::tip[Title]`, `!!! note "Title"`, `> [!NOTE]`.
  { pattern: /^ {0,12}(?::{3,9}|!!!) ?[\w-]*(?: *["[]([^"\]\n]*)["\]])?(.*)$/gm, text: '\n$1$2\n' },
  { pattern: /^> ?\[![A-Z]+\]$/gm, text: '>' },
  // The id of a heading, and the tags of Hugo and Jekyll.
  { pattern: /\{#[\w-]+\}|\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}/g, text: '' },
];

/** Code in MDX: imports and exports, comments, and the tags of components, whose attributes may hold `>`. */
const MDX_STATEMENT = /^(?:import|export) .*(?:\n.+)*/gm;
const MDX_COMMENT = /\{\/\*[^{}]*\*\/\}/g;
const MDX_TAG =
  /<\/?[A-Z][\w.]*(?:\s(?:[^<>{}"]|"[^"]{0,999}"|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)?\/?>/g;

const CODE = /(^ *```[\s\S]*?^ *```|`[^`\n]+`)/m;

export const markdownReader = definePlugin('reader', {
  name: 'markdown',
  description: 'Markdown or MDX as one document, as it is shown',
  create: (): Reader => wholeFileReader(['.md', '.markdown', '.mdx'], readMarkdown),
});

async function readMarkdown(input: Input): Promise<MarkedText> {
  const source = (await wholeText(input, LIMITS.markdownBytes)).replaceAll('\r', '\n');
  const [{ default: MarkdownIt }, { default: footnotes }] = await Promise.all([
    import('markdown-it'),
    import('markdown-it-footnote'),
  ]);
  const paragraphs = new Paragraphs(input.name);
  const [front = '', , fields = ''] = FRONT_MATTER.exec(source) ?? [];
  for (const [, , value] of fields.matchAll(SHOWN_FIELD)) {
    paragraphs.add(value);
    paragraphs.end();
  }
  const isMdx = hasExtension(input.name, ['.mdx']);
  const body = source
    .slice(front.length)
    .split(CODE)
    .map((part, index) => (index % 2 === 1 ? part : withoutExtensions(part, isMdx)));
  // Indenting makes no code in MDX.
  const renderer = new MarkdownIt({ html: true }).use(footnotes).disable(isMdx ? ['code'] : []);
  await addHtml(paragraphs, [renderer.render(body.join(''))], input.name);
  return paragraphs.result();
}

function withoutExtensions(prose: string, isMdx: boolean): string {
  const markdown = isMdx
    ? prose.replace(MDX_STATEMENT, '').replace(MDX_COMMENT, '').replace(MDX_TAG, '')
    : prose;
  return EXTENSIONS.reduce((rest, { pattern, text }) => rest.replace(pattern, text), markdown);
}
