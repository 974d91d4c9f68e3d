import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import {
  formatSignature,
  latexTable,
  markdownTable,
  resultsPage,
  significanceMark,
  svgPlot,
} from '../src/index.js';

const table = {
  title: 'Retrieval',
  headers: ['method', 'accuracy', 'mrr'],
  rows: [
    { label: 'CCA', cells: [{ value: 0.5, deviation: 0.0123 }, undefined] },
    {
      label: 'a|b_50%',
      cells: [
        { value: 0.75, mark: '*', bold: true },
        { value: 0.8, interval: { low: 0.7, high: 0.9 } },
      ],
    },
  ],
  signature: 'folds:5',
};

const plotOf = (series) => ({
  title: series,
  xLabel: series,
  yLabel: 'accuracy',
  points: [1, 2, 3].map((x) => ({ series, x, y: 1 / x, low: 0.9 / x, high: 1.1 / x })),
  references: [{ label: 'baseline', y: 0.4 }],
  signature: 'folds:5',
});

test('a Markdown table keeps labels inside their cells', () => {
  const lines = markdownTable(table).split('\n');
  expect(lines).toContain('| CCA | 0.500 ± 0.012 | – |');
  expect(lines).toContain('| a\\|b\\_50% | **0.750**\\* | 0.800 (0.700–0.900) |');
  expect(lines).toContain('    folds:5');
});

test('a LaTeX table escapes its labels', () => {
  const latex = latexTable(table);
  expect(latex).toContain('CCA & 0.500 $\\pm$ 0.012 & – \\\\');
  expect(latex).toContain('a\\textbar{}b\\_50\\% & \\textbf{0.750}\\textsuperscript{{*}} &');
});

test('marks follow the two levels', () => {
  expect([0.009, 0.01, 0.049, 0.05].map(significanceMark)).toEqual(['*', '+', '+', '']);
});

test('a signature is one line of the fields that have values', () => {
  expect(formatSignature({ data: 'a|b c', plugins: '', folds: 5, test: undefined })).toBe(
    'data:a_b_c|folds:5',
  );
});

test.each([
  ['line', '[aria-label=dot] circle'],
  ['dot', '[aria-label=dot] circle'],
  ['bar', '[aria-label=bar] rect'],
])('a %s plot draws every point, and names its reference once', async (kind, selector) => {
  const svg = await svgPlot({ ...plotOf('CCA'), kind });
  expect(parseHTML(svg).document.querySelectorAll(selector)).toHaveLength(3);
  expect(svg.match(/>baseline</g)).toHaveLength(1);
  expect(svg).toContain('>folds:5<');
});

test('the page shows markup in any text as text, and loads nothing', async () => {
  const text = '<img src="x"> & </svg>';
  const html = await resultsPage({
    title: text,
    description: text,
    warnings: [text],
    plots: [plotOf(text)],
    tables: [{ ...table, title: text, rows: [{ label: text, cells: [] }] }],
    settings: text,
  });
  const { document } = parseHTML(html);
  expect(document.querySelectorAll('img, script, link, [src], [href]')).toHaveLength(0);
  expect(document.querySelector('tbody th').textContent).toBe(text);
  expect(document.querySelector('svg text').textContent).toBe(text);
});
