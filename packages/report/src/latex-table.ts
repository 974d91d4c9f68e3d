import { escapeLatex } from './escape.js';
import { type Markup, markUpRows, type ResultTable } from './table.js';

const LATEX: Markup = {
  escape: escapeLatex,
  bold: (text) => `\\textbf{${text}}`,
  mark: (mark) => `\\textsuperscript{${escapeLatex(mark)}}`,
};

/** A `table` float for `\input`. It needs the booktabs package and, for scripts other than Latin, XeLaTeX or LuaLaTeX. */
export function latexTable(table: ResultTable): string {
  const { title, headers, note, signature } = table;
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`;
  return [
    ...(signature ? [`% ${signature.replace(/\s+/g, ' ')}`] : []),
    '\\begin{table}',
    '  \\centering',
    `  \\begin{tabular}{${'l'.repeat(headers.length)}}`,
    '    \\toprule',
    line(headers.map(escapeLatex)),
    '    \\midrule',
    ...markUpRows(table, LATEX).map(line),
    '    \\bottomrule',
    '  \\end{tabular}',
    `  \\caption{${escapeLatex(note ? `${title.replace(/[^.?!]$/, '$&.')} ${note}` : title)}}`,
    '\\end{table}',
    '',
  ].join('\n');
}
