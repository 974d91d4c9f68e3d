import { escapeHtml } from './escape.js';
import type { Plot } from './plot.js';
import { svgPlot, svgPlotIn } from './svg-plot.js';
import { type Markup, markUpRows, type ResultTable } from './table.js';

export interface ResultsPage {
  readonly title: string;
  readonly description?: string;
  /** What a reader must know before trusting the figures, such as work that failed. */
  readonly warnings?: readonly string[];
  readonly plots?: readonly Plot[];
  readonly tables?: readonly ResultTable[];
  /** The settings behind the results, shown as they are. */
  readonly settings?: string;
}

const PHONE_WIDTH = 360;

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2127; background: #fff; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1, h2, p, li { overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { font-size: 1.05rem; margin: 2.5rem 0 .5rem }
figure { margin: 2rem 0 }
figure > * > svg { max-width: 100%; height: auto }
.narrow { display: none }
@media (max-width: 640px) { .narrow { display: block } .broad { display: none } }
.wide, pre { overflow-x: auto }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; text-align: left; white-space: nowrap }
thead { border-bottom: 1px solid }
tbody th { font-weight: normal }
tbody tr:nth-child(even) { background: #f4f6f8 }
sup { line-height: 0 }
.note { color: #56606b; font-size: .85rem; margin: .4rem 0; overflow-wrap: anywhere }
.warnings { background: #fff4e5; border-left: 4px solid #c76a00; padding: .6rem 2rem }
`;

const HTML: Markup = {
  escape: escapeHtml,
  bold: (text) => `<b>${text}</b>`,
  mark: (mark) => `<sup>${escapeHtml(mark)}</sup>`,
};

/** One HTML page that runs no script and loads nothing. */
export async function resultsPage(page: ResultsPage): Promise<string> {
  const { title, description, warnings = [], plots = [], tables = [], settings } = page;
  const figures = await Promise.all(plots.map(htmlFigure));
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    element('title', title),
    `<style>${STYLE}</style>`,
    element('h1', title),
    description && element('p', description),
    warnings.length > 0 &&
      `<ul class="warnings">${warnings.map((text) => element('li', text)).join('')}</ul>`,
    ...figures,
    ...tables.map(htmlTable),
    settings && `<h2>Settings</h2>\n${element('pre', settings)}`,
    '</html>\n',
  ]
    .filter(Boolean)
    .join('\n');
}

/** A plot that was shrunk to a phone could not be read, so a phone gets a layout of its own. */
async function htmlFigure(plot: Plot): Promise<string> {
  const [broad, narrow] = [await svgPlot(plot), await svgPlotIn(plot, PHONE_WIDTH)];
  return `<figure><div class="broad">${broad}</div><div class="narrow">${narrow}</div></figure>`;
}

function htmlTable(table: ResultTable): string {
  const { title, headers, note, signature } = table;
  const rows = markUpRows(table, HTML).map(
    ([label, ...cells]) => `<tr><th>${label}</th>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`,
  );
  return [
    element('h2', title),
    '<div class="wide"><table>',
    `<thead><tr>${headers.map((header) => element('th', header)).join('')}</tr></thead>`,
    `<tbody>${rows.join('\n')}</tbody>`,
    '</table></div>',
    note ? `<p class="note">${escapeHtml(note)}</p>` : '',
    signature ? `<p class="note">${element('code', signature)}</p>` : '',
  ].join('\n');
}

function element(tag: string, text: string): string {
  return `<${tag}>${escapeHtml(text)}</${tag}>`;
}
