import { expose } from 'comlink';
import { Session } from '../library/session';
import { progressMeter } from './progress';

expose(new Session(progressMeter((progress) => postMessage({ progress }))));
