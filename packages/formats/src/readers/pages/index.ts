import type { AnyPlugin } from '@isogloss/core';
import { epubReader } from './epub.js';
import { htmlReader } from './html.js';
import { markdownReader } from './markdown.js';
import { docxReader } from './office/docx.js';
import { openDocumentReader } from './office/opendocument.js';
import { pptxReader } from './office/pptx.js';
import { xlsxReader } from './office/xlsx.js';
import { pdfReader } from './pdf/pdf.js';
import { rtfReader } from './rtf.js';
import { subtitleReader } from './subtitles.js';
import { textReader } from './whole-file.js';

/** The formats in which a file is one document. None needs Node, and each loads its library when first used. */
export const pageReaders: readonly AnyPlugin[] = [
  textReader,
  htmlReader,
  markdownReader,
  docxReader,
  pptxReader,
  xlsxReader,
  openDocumentReader,
  rtfReader,
  pdfReader,
  epubReader,
  subtitleReader,
];
