import { readFile } from 'node:fs/promises';
import { type Review, reviewPage } from '@isogloss/report';
import { PAGE_WORKER } from './built.js';

/** A review page with the sentence editor. It is one file, which holds the sentence aligner and the writers too. */
export async function editorPage(review: Review): Promise<string> {
  return reviewPage(review, await readFile(PAGE_WORKER, 'utf8'));
}
