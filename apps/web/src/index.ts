export { SITE_FOLDER } from './built.js';
export { editorPage } from './editor-page.js';
export { type AppServer, type NamedFile, type ServeOptions, serveApp } from './server.js';
