import { WorkerClient } from '@isogloss/report/editor';
import { render } from 'preact';
import type { AppTools } from '../worker/api.js';
import { App } from './app.js';

const tools = new WorkerClient<AppTools>(() => new Worker('worker.js', { type: 'module' }));
render(<App tools={tools} />, document.getElementById('app') as HTMLElement);

// A file that is dropped beside the mark would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const)
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
// Browsers offer service workers only on HTTPS and loopback.
addEventListener('load', () => navigator.serviceWorker?.register('offline.js'));
