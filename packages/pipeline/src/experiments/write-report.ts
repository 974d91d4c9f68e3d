import { join } from 'node:path';
import { writeFileAtomic } from '@isogloss/formats';
import {
  latexTable,
  markdownTable,
  type Plot,
  type ResultTable,
  resultsPage,
  svgPlot,
} from '@isogloss/report';
import type { DiskStore } from '../jobs/disk-store.js';
import { selectRows, valuesOn } from './dimensions.js';
import { replaceFigures } from './figure-files.js';
import { fullName } from './grid.js';
import type { Plan } from './plan.js';
import { defaultPlots, plotOf } from './plots.js';
import type { ExperimentResults, SummaryRow } from './results.js';
import { describeFailure } from './run-cells.js';
import { signerFor } from './signatures.js';
import { defaultTables, type Merit, tableOf } from './tables.js';
import { taskNamed } from './tasks/index.js';

/** Writes each table and plot, and the page that holds them all. Returns the tables as Markdown. */
export async function writeReport(
  folder: string,
  plan: Plan,
  results: ExperimentResults,
  store: DiskStore,
  note: (message: string) => void,
): Promise<string> {
  const { experiment, variants } = plan;
  const { title, summary, cells } = results;
  const warnings = cells.filter(({ error }) => error !== undefined).map(describeFailure);
  const warnEmpty = (name: string): void => {
    const known = ['metric', 'part'].map(
      (dimension) => `${dimension} ${valuesOn(summary, dimension).join(', ')}`,
    );
    const warning = `Nothing to show in "${name}": check its "only" and "x". The results have ${known.join('; ')}.`;
    warnings.push(warning);
    note(warning);
  };
  const sign = signerFor(plan);
  const signatureOf = (rows: readonly SummaryRow[]): string => {
    const names = new Set(rows.map(fullName));
    return sign(variants.filter((variant) => names.has(fullName(variant))));
  };

  const files = new Map<string, string>();
  const tables: ResultTable[] = [];
  for (const layout of summary.length > 0 ? (experiment.tables ?? defaultTables(results)) : []) {
    const rows = selectRows(summary, layout.only);
    if (rows.length === 0) warnEmpty(layout.name);
    const table = { ...tableOf(layout, rows, results, meritIn(plan)), signature: signatureOf(rows) };
    tables.push(table);
    files.set(`${layout.name}.md`, markdownTable(table));
    files.set(`${layout.name}.tex`, latexTable(table));
  }

  const plots: Plot[] = [];
  for (const layout of summary.length > 0 ? (experiment.plots ?? defaultPlots(results)) : []) {
    const rows = selectRows(summary, layout.only);
    const plot = { ...plotOf(layout, rows, results), signature: signatureOf(rows) };
    if (plot.points.length === 0) warnEmpty(layout.name);
    plots.push(plot);
    files.set(`${layout.name}.svg`, await svgPlot(plot));
  }

  const { stringify } = await import('yaml');
  const { description, task, split, seeds, metrics, methods } = experiment;
  const settings = stringify({ task, split, seeds, metrics, methods }, { aliasDuplicateObjects: false });
  const page = await resultsPage({ title, description, warnings, plots, tables, settings });
  await replaceFigures(folder, files, store, note);
  await writeFileAtomic(join(folder, 'report.html'), page);
  return tables.map(markdownTable).join('\n');
}

/** A metric of rank that grows with the rank, as the mean rank does, is best where it is lowest. */
function meritIn({ experiment, metrics }: Plan): Merit {
  const { merits } = taskNamed(experiment.task);
  const falling = metrics
    .filter(({ metric }) => metric.ofRank(1) < metric.ofRank(1e6))
    .map(({ name }) => name);
  return (metric, value) => merits?.get(metric)?.(value) ?? (falling.includes(metric) ? -value : value);
}
