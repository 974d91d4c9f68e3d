import { join } from 'node:path';
import { IsoglossError, z } from '@isogloss/core';
import { readLines, writeFileAtomic, writeTable } from '@isogloss/formats';

export const RESULTS_VERSION = 1;
const RESULTS_FILE = 'results.json';

const labels = z.record(z.string(), z.union([z.string(), z.number()]));
const ofMethod = { method: z.string(), parameters: labels };
const ofCell = { ...ofMethod, seed: z.int(), fold: z.int() };
const ofMetric = { metric: z.string(), part: z.string() };

const cellSchema = z.object({
  ...ofCell,
  /** What was fitted and tuned. */
  details: labels.optional(),
  notes: z.array(z.string()).optional(),
  error: z.string().optional(),
});

const measurementSchema = z.object({ ...ofCell, ...ofMetric, value: z.number() });

const summarySchema = z.object({
  ...ofMethod,
  ...ofMetric,
  mean: z.number(),
  /** Over the cells. */
  deviation: z.number().optional(),
  /** The 95% bootstrap interval. */
  low: z.number().optional(),
  high: z.number().optional(),
  /** The difference from the baseline, and its two-sided p-value. */
  gain: z.number().optional(),
  p: z.number().optional(),
  signature: z.string(),
});

const resultsSchema = z.object({
  version: z.literal(RESULTS_VERSION),
  title: z.string(),
  task: z.string(),
  signature: z.string(),
  baseline: z.string(),
  /** With every default written out. */
  methods: z.array(z.object({ ...ofMethod, settings: z.record(z.string(), z.unknown()) })),
  cells: z.array(cellSchema),
  measurements: z.array(measurementSchema),
  summary: z.array(summarySchema),
});

export type ExperimentResults = z.output<typeof resultsSchema>;
export type SummaryRow = z.output<typeof summarySchema>;

/** Opens the results that a run left in its folder. */
export async function readResults(folder: string): Promise<ExperimentResults> {
  const place = { file: join(folder, RESULTS_FILE) };
  const lines: string[] = [];
  for await (const line of readLines(place.file)) lines.push(line);
  const remedy = 'Run the experiment into this folder again.';
  let value: { readonly version?: unknown } | null;
  try {
    value = JSON.parse(lines.join('\n'));
  } catch (cause) {
    throw new IsoglossError('input', 'These results are damaged.', { place, remedy, cause });
  }
  if (typeof value?.version === 'number' && value.version > RESULTS_VERSION) {
    const problem = `These results are in version ${value.version} of the format, and ${RESULTS_VERSION} is the newest known.`;
    throw new IsoglossError('input', problem, { place, remedy: 'Upgrade Isogloss.' });
  }
  const parsed = resultsSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new IsoglossError('input', 'These are not the results of an experiment.', { place, remedy });
}

/** The whole record, and its two lists of figures as tidy files. */
export async function writeResults(folder: string, results: ExperimentResults): Promise<void> {
  await writeFileAtomic(join(folder, RESULTS_FILE), `${JSON.stringify(results, undefined, 2)}\n`);
  const parameters = [...new Set(results.methods.flatMap((method) => Object.keys(method.parameters)))];
  const lists = [
    { name: 'measurements', list: results.measurements, schema: measurementSchema },
    { name: 'summary', list: results.summary, schema: summarySchema },
  ];
  for (const { name, list, schema } of lists) {
    const columns = Object.keys(schema.shape).flatMap((key) => (key === 'parameters' ? parameters : key));
    const rows = list.map(({ method, parameters, ...figures }) => ({ method, ...parameters, ...figures }));
    await writeFileAtomic(
      join(folder, `${name}.jsonl`),
      rows.map((row) => `${JSON.stringify(row)}\n`),
    );
    const blanks = Object.fromEntries(columns.map((column) => [column, '']));
    await writeTable(
      { columns, rows: rows.map((row) => ({ ...blanks, ...row })) },
      { format: 'csv', output: join(folder, `${name}.csv`) },
    );
  }
}
