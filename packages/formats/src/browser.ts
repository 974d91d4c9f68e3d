// Reading from bytes, and writing to them. Nothing that this file imports, however indirectly, is Node's.

export type { Memory } from './memories/memory.js';
export { readCollectionFile } from './read/collection-file.js';
export { type DocumentFileOptions, documentExtensions, readDocumentFile } from './read/document-file.js';
export { type MemoryFileOptions, memoryExtensions, readMemoryFile } from './read/memory-file.js';
export { memoryToBytes, tableToBytes, type WrittenFile } from './to-bytes.js';
