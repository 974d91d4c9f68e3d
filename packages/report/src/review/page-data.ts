import { bothSides, hashText } from '@isogloss/core';
import type { Project, ProjectDocument } from '../editor/model/project.js';
import { projectOf } from '../editor/model/project-of.js';
import { CHARACTERS_SHOWN, shortened } from '../editor/parts/text.js';
import type { Review } from './review.js';

const CHARACTERS_PER_PAGE = 30_000_000;

/** What travels inside a review page. */
export interface PageData {
  /** A hash of the project. The browser keeps the work under it. */
  readonly id: string;
  readonly project: Project;
  /** The script of the sentence editor's worker. */
  readonly worker?: string;
}

/** Documents are cut to what is shown of them, unless their sentences may have to be aligned. */
export function pageData(review: Review, worker?: string): PageData {
  let project = projectOf(review);
  if (worker === undefined) {
    const { documents } = project;
    const limit = lengthLimit([...documents.source, ...documents.target]);
    project = {
      ...project,
      documents: bothSides((side) => documents[side].map((whole) => shortened(whole, limit))),
    };
  }
  const content = JSON.stringify([project, worker === undefined]);
  return { id: [1, 2].map((seed) => hashText(content, seed).toString(36)).join('-'), project, worker };
}

/** The greatest length that lets all texts fit in a page. Short texts leave their share to the long ones. */
function lengthLimit(documents: readonly ProjectDocument[]): number {
  const lengths = Int32Array.from(documents, ({ text }) => text.length).sort();
  let room = CHARACTERS_PER_PAGE;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - at));
    if (length > share) return Math.min(share, CHARACTERS_SHOWN);
    room -= length;
  }
  return CHARACTERS_SHOWN;
}
