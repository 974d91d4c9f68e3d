import type { Change } from './model/history.js';
import type { Pairing } from './model/pairing.js';
import type { Project } from './model/project.js';
import type { Intent } from './storage/session.js';

/** What the editor gives each of its screens. */
export interface ScreenProps {
  readonly project: Project;
  readonly pairing: Pairing;
  /** Whether it is on show, and takes the keys. */
  readonly isActive: boolean;
  /** What was last undone or redone, for the screen to go to. */
  readonly revisited: Change | undefined;
  /** Records an intent, and says what came of it. Gives the first change that it made. */
  act(intent: Intent): Change | undefined;
  say(message: string): void;
}
