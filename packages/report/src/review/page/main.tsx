import { render } from 'preact';
import { Editor } from '../../editor/editor.js';
import { WorkerClient } from '../../editor/parts/worker-client.js';
import { Session } from '../../editor/storage/session.js';
import { loadJournal } from '../../editor/storage/store.js';
import type { SentenceTools } from '../../editor/tools.js';
import type { PageData } from '../page-data.js';
import { EarlierWork, takeEarlierWork } from './earlier-work.js';

async function start({ id, project, worker }: PageData): Promise<void> {
  const createWorker = (): Worker =>
    new Worker(URL.createObjectURL(new Blob([worker ?? ''], { type: 'text/javascript' })));
  const tools = worker === undefined ? undefined : new WorkerClient<SentenceTools>(createWorker);
  // Where storage is forbidden, the session finds that out and the editor says so.
  const stored = await loadJournal(id).catch(() => undefined);
  const session = new Session(id, { began: project, entries: stored?.entries ?? [] }, location.pathname);
  const earlier = await takeEarlierWork(session, id, {
    isNew: stored === undefined,
    hasSentences: tools !== undefined,
  }).catch(() => []);
  render(
    <Editor session={session} tools={tools}>
      {earlier.map((work) => (
        <EarlierWork key={work.id} {...work} />
      ))}
    </Editor>,
    document.body.appendChild(document.createElement('div')),
  );
}

start(JSON.parse(document.getElementById('data')?.textContent ?? ''));
