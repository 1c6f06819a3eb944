export { recursion } from '../references';
