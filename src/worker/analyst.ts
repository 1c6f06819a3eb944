import { expose } from 'comlink';
import { Session } from '../library/session';
import { packOutcomes } from './packing';
import { progressMeter } from './progress';

packOutcomes();
expose(new Session(progressMeter((progress) => postMessage({ progress }))));
