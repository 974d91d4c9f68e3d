import { messageOf, type Sides } from '@isogloss/core';
import {
  Button,
  Logo,
  PROJECT_EXTENSION,
  type Project,
  projectFromText,
  projectOf,
  useTask,
  type WorkerClient,
} from '@isogloss/report/editor';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { AppTools, Item, Job } from '../../worker/api.js';
import { DropZone } from './drop-zone.js';
import { FileList } from './file-list.js';
import { example, type Offered, served } from './files.js';
import { LanguagePair } from './languages.js';
import { jobOf, likelyLanguages, nameOf, notesOn, withItems } from './plan.js';
import { StoredProjects } from './stored-projects.js';

interface Props {
  readonly tools: WorkerClient<AppTools>;
  /** Whether the address names a project that this browser does not have. */
  readonly isMissing: boolean;
  readonly onProject: (project: Project) => void;
}

export function StartScreen({ tools, isMissing, onProject }: Props): VNode {
  const [items, setItems] = useState<readonly Item[]>([]);
  const [chosen, setChosen] = useState<Sides<string>>();
  const task = useTask();
  const languages = chosen ?? likelyLanguages(items);
  const job = jobOf(items, languages);

  const add = (offer: Promise<Offered[]>): Promise<boolean> =>
    task.run('Reading', async (signal, onProgress) => {
      const files = (await offer).sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
      const read: Item[] = [];
      for (const [at, { name, content }] of files.entries()) {
        onProgress('Reading the files, and telling their languages', at, files.length);
        try {
          const blob = await content();
          if (!name.toLowerCase().endsWith(PROJECT_EXTENSION))
            read.push(...(await tools.call((remote) => remote.read(name, blob), signal)));
          else if (files.length === 1) onProject(projectFromText(await blob.text()));
          else throw new Error('A project is opened by itself. Drop it alone.');
        } catch (error) {
          signal.throwIfAborted();
          read.push({ kind: 'unread', id: name, reason: messageOf(error), notes: [] });
        }
      }
      setItems((known) => withItems(known, read));
    });

  const start = (ready: Job): Promise<boolean> =>
    task.run(
      ready.documents.source.length > 0 ? 'Aligning' : 'Checking the memory',
      async (signal, onProgress) => {
        const review = await tools.call((remote) => remote.run(ready, onProgress), signal);
        const notes = [...new Set([...notesOn(items, languages), ...(review.notes ?? [])])];
        onProject(projectOf({ ...review, name: nameOf(ready), notes }));
      },
    );

  const key = new URLSearchParams(location.hash.slice(1)).get('files');
  useEffect(() => void (key && add(served(key))), [key]);

  const isMemoryOnly =
    items.some(({ kind }) => kind === 'memory') && items.every(({ kind }) => kind !== 'document');
  return (
    <main class="start">
      <header>
        <h1>
          <Logo /> Isogloss
        </h1>
        {items.length === 0 && <h2>Turn documents and their translations into a translation memory</h2>}
        <p>Everything happens in this tab. Your files are sent nowhere.</p>
      </header>
      {isMissing && (
        <p class="banner" role="alert">
          This browser does not have that project. If you saved it as a file, drop that here.
        </p>
      )}
      <DropZone isSmall={items.length > 0} onFiles={add}>
        {items.length === 0 && (
          <Button class="quiet" onPress={() => add(example())}>
            Try an example
          </Button>
        )}
      </DropZone>
      {items.length > 0 && (
        <section class="card job" aria-label="Files">
          <div class="go">
            <LanguagePair languages={languages} onChange={setChosen} />
            <Button
              class="primary large"
              isOnce
              isOff={typeof job === 'string'}
              onPress={() => typeof job === 'string' || start(job)}
            >
              {isMemoryOnly ? 'Check and edit' : 'Align'}
            </Button>
          </div>
          {typeof job === 'string' && (
            <p class="banner" role="status">
              {job}
            </p>
          )}
          <FileList
            items={items}
            languages={languages}
            onChange={(changed) => {
              setItems(changed);
              if (changed.length === 0) setChosen(undefined);
            }}
          />
        </section>
      )}
      <StoredProjects />
      {task.view}
    </main>
  );
}
