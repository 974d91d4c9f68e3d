export { type DecodedStored, decodeStored, type StoredExpectation } from './decode.js';
export { encodeStored, type StoredContent } from './encode.js';
