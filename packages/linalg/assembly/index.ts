export { addByteDots } from './byte-rows';
export { multiplyPanels } from './dense-product';
export { packAcross, packAlong } from './pack';
export { packRows } from './pack-rows';
export { addLists, dotEntries, spreadEntries, takeHighest } from './packed';
export { addToRow, dealRow, multiplySparseRows } from './sparse-product';
export { multiplyRows, multiplyRowsKeepingExcess } from './sparse-rows';
export { addMultiple, addSymmetricProduct, dot } from './vectors';
