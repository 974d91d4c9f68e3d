import { escapeMarkdown } from './escape.js';
import { type Markup, markUpRows, type ResultTable } from './table.js';

const MARKDOWN: Markup = { escape: escapeMarkdown, bold: (text) => `**${text}**`, mark: escapeMarkdown };

/** A GitHub-flavoured table, with its title above and its note and signature below. */
export function markdownTable(table: ResultTable): string {
  const { title, headers, note, signature } = table;
  const grid = [
    headers.map(escapeMarkdown),
    headers.map((_, column) => (column === 0 ? '---' : '---:')),
    ...markUpRows(table, MARKDOWN),
  ];
  const blocks = [
    `### ${escapeMarkdown(title)}`,
    grid.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    note && escapeMarkdown(note),
    signature && `    ${signature.replace(/\s+/g, ' ')}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
