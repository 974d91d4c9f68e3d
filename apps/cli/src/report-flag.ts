import { writeFileAtomic } from '@isogloss/formats';
import { type Alignment, type AlignmentReportOptions, alignmentReport } from '@isogloss/pipeline';
import { Option } from 'commander';
import type { Invocation } from './invocation.js';

export function reportOption(): Option {
  return new Option('--report <file>', 'also write an HTML page on which to review the pairs');
}

export async function writeReport(
  { note }: Invocation,
  path: string,
  alignment: Alignment,
  {
    allPaired,
    threshold = allPaired ? 0 : undefined,
    ...options
  }: AlignmentReportOptions & { readonly allPaired?: boolean },
): Promise<void> {
  await writeFileAtomic(path, await alignmentReport(alignment, { ...options, threshold }));
  note(`Open ${path} in a browser to review the pairs, and give what it exports to --pairs.`);
}
