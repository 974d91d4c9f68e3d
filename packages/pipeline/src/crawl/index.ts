export { alignGroups, type GroupedAlignment, type GroupOptions } from './align-groups.js';
export { alignSite, type Duplicate, type SiteAlignment, type SiteOptions } from './align-site.js';
export { type GroupReadOptions, readGroups } from './read-groups.js';
export type { GroupMatch } from './results.js';
export { duplicateTable, matchTable } from './tables.js';
