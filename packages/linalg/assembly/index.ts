export { multiplyPanels } from './dense-product';
export { packAcross, packAlong } from './pack';
export { addToRow, dealRow, multiplySparseRows } from './sparse-product';
export { addMultiple, addSymmetricProduct, dot } from './vectors';
