// The parts that the review page and the web app share. They run in a browser.

import { style } from '../review/assets.js';

export { Editor, type EditorProps } from './editor.js';
export type { Project } from './model/project.js';
export { PROJECT_EXTENSION, projectFromText } from './model/project-file.js';
export { projectOf } from './model/project-of.js';
export { Button } from './parts/button.js';
export { Dialog } from './parts/dialog.js';
export { Id, Logo, languageName } from './parts/labels.js';
export { counted } from './parts/text.js';
export { useTask } from './parts/use-task.js';
export { WorkerClient } from './parts/worker-client.js';
export { Session } from './storage/session.js';
export { listProjects, loadJournal, removeProject, type Summary } from './storage/store.js';
export type { MemoryFormat, OnProgress, SentenceTools } from './tools.js';

// Not a re-export: the assets are generated, and their declarations are not published.
export const editorStyle: string = style;
