export { undefinedReference } from '../references';
