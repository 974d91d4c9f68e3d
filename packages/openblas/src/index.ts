export { type OpenblasOptions, openblasBackend } from './backend.js';
