export { duplicateTable, matchTable } from '../align/tables.js';
export { alignGroups, type GroupedAlignment, type GroupOptions } from '../api/align-groups.js';
export { alignSite, type Duplicate, type SiteAlignment, type SiteOptions } from '../api/align-site.js';
export { type GroupReadOptions, readGroups } from './read-groups.js';
export type { GroupMatch } from './results.js';
