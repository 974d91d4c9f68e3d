import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { browserTests } from '../../../tooling/vitest/chromium.js';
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

test('a table with awkward labels compiles with pdfLaTeX', ({ skip }) => {
  skip(spawnSync('pdflatex', ['--version']).status !== 0, 'there is no pdflatex on PATH');
  const labels = ['[γ = −1] ε ≥ Σ', '*a_b^c & 5% #1 $ {x}~\\', 'e\u0301 <ß> | “×”'];
  const rows = [...table.rows, ...labels.map((label) => ({ label, cells: table.rows[1].cells }))];
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-latex-'));
  const body = latexTable({ ...table, rows, note: labels.join(' ') });
  const preamble = '\\documentclass{article}\\usepackage{booktabs}';
  writeFileSync(join(folder, 'paper.tex'), `${preamble}\\begin{document}\n${body}\\end{document}`);
  const { status, stdout } = spawnSync('pdflatex', ['-halt-on-error', 'paper'], {
    cwd: folder,
    encoding: 'utf8',
  });
  rmSync(folder, { recursive: true });
  expect(status, stdout).toBe(0);
});

const crowded = (kind) => ({
  ...plotOf('A title that is far too long for the width of a phone, and so must be broken'),
  kind,
  xLabel: 'method',
  points: Array.from({ length: 10 }, (_, series) =>
    ['Dictionary+Match(2)+Aug with a name that goes on and on, and on', 'CCA', 'OPCA, tuned', 'LSI'].map(
      (x) => ({ series: `series ${series}`, x, y: 0.5 }),
    ),
  ).flat(),
  references: ['one level', 'the same level'].map((label) => ({ label, y: 0.4 })),
});

browserTests()(
  'crowded plots have no text that is cut, overprinted or tiny, on a desk or a phone',
  async (profile) => {
    const page = await profile.newPage();
    await page.setContent(await resultsPage({ title: 'Plots', plots: ['line', 'bar', 'dot'].map(crowded) }));
    for (const width of [1280, 375]) {
      await page.setViewportSize({ width, height: 800 });
      const figures = await page.$$eval('figure > * > svg', (all) =>
        all
          .filter((svg) => svg.getBoundingClientRect().width > 0)
          .map((svg) => {
            const box = (node) => ({ ...node.getBoundingClientRect().toJSON(), text: node.textContent });
            const [texts, marks] = ['text', 'circle, [aria-label=bar] rect'].map((selector) => [
              ...svg.querySelectorAll(selector),
            ]);
            const colours = new Set(marks.map((mark) => getComputedStyle(mark).fill)).size;
            return { frame: box(svg), texts: texts.map(box), marks: marks.map(box), colours };
          }),
      );
      expect(figures).toHaveLength(3);
      for (const { frame, texts, marks, colours } of figures) {
        const meet = (a, b) =>
          a !== b &&
          a.left + 2 < b.right &&
          b.left + 2 < a.right &&
          a.top + 2 < b.bottom &&
          b.top + 2 < a.bottom;
        const isCut = ({ left, right, bottom }) =>
          left < frame.left || right > frame.right || bottom > frame.bottom;
        const isTiny = ({ height, width }) => Math.max(height, width) < 10 || height < 5;
        const faulty = texts.filter(
          (text) => isCut(text) || isTiny(text) || texts.some((other) => meet(text, other)),
        );
        expect(faulty.map(({ text }) => text)).toEqual([]);
        expect([colours, new Set(marks.map(({ x, y }) => `${x} ${y}`)).size]).toEqual([10, 40]);
      }
    }
  },
);
