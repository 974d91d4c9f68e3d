import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { State } from '../model/history.js';
import type { Session } from './session.js';

/** The session's state, kept current. The page asks before it is closed with work that is not stored. */
export function useSession(session: Session): State {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    // A tab that the browser put to sleep has missed what the others told it.
    addEventListener('focus', () => session.sync(), { signal });
    addEventListener('beforeunload', (event) => session.isStored || event.preventDefault(), { signal });
    signal.addEventListener('abort', session.subscribe(redraw));
    session.sync();
    return () => listening.abort();
  }, [session]);
  return session.state;
}
