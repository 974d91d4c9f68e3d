import { Editor, loadJournal, type Project, Session, type WorkerClient } from '@isogloss/report/editor';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { AppTools } from '../worker/api.js';
import { StartScreen } from './start/screen.js';

/** The projects of this tab, by id. One that the browser refuses to store is found here all the same. */
const sessions = new Map<string, Session>();

type Place = { readonly id: string; readonly session: Session } | { readonly isMissing: boolean };

/** The address names the open project, so a reload comes back to it, and Back leaves it. */
async function placeInAddress(): Promise<Place> {
  const id = new URLSearchParams(location.hash.slice(1)).get('project');
  if (id === null) return { isMissing: false };
  const journal = sessions.has(id) ? undefined : await loadJournal(id).catch(() => undefined);
  if (journal !== undefined) sessions.set(id, new Session(id, journal));
  const session = sessions.get(id);
  return session === undefined ? { isMissing: true } : { id, session };
}

function begin(project: Project): void {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  sessions.set(id, new Session(id, { began: project, entries: [] }));
  location.hash = `project=${id}`;
}

export function App({ tools }: { readonly tools: WorkerClient<AppTools> }): VNode | null {
  const [place, setPlace] = useState<Place>();
  useEffect(() => {
    const follow = async (): Promise<void> => {
      const next = await placeInAddress();
      for (const [id, session] of sessions) {
        if (!session.isStored || ('id' in next && next.id === id)) continue;
        session.close();
        sessions.delete(id);
      }
      document.title = 'id' in next ? `${next.session.state.project.name} – Isogloss` : 'Isogloss';
      setPlace(next);
    };
    addEventListener('hashchange', follow);
    follow();
  }, []);
  if (place === undefined) return null;
  if ('id' in place)
    return (
      <Editor key={place.id} session={place.session} tools={tools} onClose={() => location.assign('#')} />
    );
  return <StartScreen tools={tools} isMissing={place.isMissing} onProject={begin} />;
}
