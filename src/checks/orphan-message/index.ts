export { orphanMessage } from '../choreography/orphan-message';
