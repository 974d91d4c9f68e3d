export { addByteDots } from './byte-rows';
export { multiplyPanels } from './dense-product';
export { keepHighest, noteHighest } from './highest';
export { packAcross, packAlong } from './pack';
export { packRows } from './pack-rows';
export { addLists, dotEntries, fetchLists, spreadEntries } from './packed';
export { addToRow, dealRow, multiplySparseRows } from './sparse-product';
export { multiplyRows, multiplyRowsKeepingExcess } from './sparse-rows';
export { addMultiple, addSymmetricProduct, dot } from './vectors';
