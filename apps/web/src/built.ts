import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DIST = join(dirname(fileURLToPath(import.meta.resolve('#manifest'))), 'dist');

/** The app as static files, which any host can serve under any path. */
export const SITE_FOLDER: string = join(DIST, 'site');

export const PAGE_WORKER: string = join(DIST, 'page-worker.txt');
