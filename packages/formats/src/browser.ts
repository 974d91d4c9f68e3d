// Reading from bytes. Nothing that this file imports, however indirectly, is Node's.

export { type DocumentFileOptions, documentExtensions, readDocumentFile } from './read/document-file.js';
