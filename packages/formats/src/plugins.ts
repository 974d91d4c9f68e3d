import type { AnyPlugin } from '@isogloss/core';
import { base64Reader } from './readers/crawls/base64.js';
import { lettReader } from './readers/crawls/lett.js';
import { warcReader } from './readers/crawls/warc/warc.js';
import { fastAlignReader, gizaReader, mosesReader } from './readers/dictionaries/probability-tables.js';
import { hunalignReader, museReader } from './readers/dictionaries/word-lists.js';
import {
  barsReader,
  buccReader,
  linesReader,
  qrelsReader,
  trecReader,
  wmt16Reader,
} from './readers/line-formats.js';
import { laserReader } from './readers/matrices/laser.js';
import { matrixMarketReader } from './readers/matrices/matrix-market.js';
import { npyReader } from './readers/matrices/npy.js';
import { opusReader } from './readers/opus.js';
import { pageReaders } from './readers/pages/index.js';
import { poReader } from './readers/po/po.js';
import { csvReader, tsvReader } from './readers/tables/delimited.js';
import { jsonlReader } from './readers/tables/jsonl.js';
import { parquetReader } from './readers/tables/parquet.js';
import { tbxReader } from './readers/xml/tbx.js';
import { tmxReader } from './readers/xml/tmx.js';
import { xliffReader } from './readers/xml/xliff.js';
import { ladderWriter, vecalignWriter } from './writers/beads.js';
import { csvWriter, tsvWriter } from './writers/delimited.js';
import { jsonlWriter } from './writers/jsonl.js';
import { npyWriter } from './writers/npy.js';
import { barsWriter, parallelWriter } from './writers/parallel.js';
import { parquetWriter } from './writers/parquet.js';
import { poWriter } from './writers/po.js';
import { bitextorWriter, mosesWriter, trecWriter, wmt16Writer } from './writers/runs.js';
import { tmxWriter } from './writers/tmx.js';
import { xliffWriter } from './writers/xliff.js';
import { xlsxWriter } from './writers/xlsx.js';

/** Where two readers recognise a file the later one reads it, so the surer signs come last. */
export const formatPlugins: readonly AnyPlugin[] = [
  linesReader,
  barsReader,
  buccReader,
  trecReader,
  qrelsReader,
  wmt16Reader,
  ...pageReaders,
  museReader,
  hunalignReader,
  fastAlignReader,
  gizaReader,
  mosesReader,
  base64Reader,
  lettReader,
  csvReader,
  tsvReader,
  poReader,
  tmxReader,
  xliffReader,
  tbxReader,
  jsonlReader,
  warcReader,
  opusReader,
  parquetReader,
  npyReader,
  laserReader,
  matrixMarketReader,
  tsvWriter,
  csvWriter,
  jsonlWriter,
  xlsxWriter,
  parquetWriter,
  tmxWriter,
  xliffWriter,
  poWriter,
  parallelWriter,
  barsWriter,
  wmt16Writer,
  bitextorWriter,
  ladderWriter,
  vecalignWriter,
  trecWriter,
  mosesWriter,
  npyWriter,
];
