// npm run bench [-- cli|editor]. SEED picks other inputs of the same kind.
import { cpus } from 'node:os';
import { benchCommandLine } from './cli.js';
import { benchEditor } from './editor.js';

const seed = Number(process.env.SEED ?? 1);
const [only] = process.argv.slice(2);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, seed ${seed}`);
if (only !== 'editor') benchCommandLine(seed);
if (only !== 'cli') await benchEditor(seed);
