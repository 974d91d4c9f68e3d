// An entry of its own, so that a page which only writes tags bundles none of the readers' libraries.

export { inlineMarkup } from './memories/marks.js';
