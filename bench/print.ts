// Prints one input: npx jiti bench/print.ts FAMILY SIZE [SEED] [LIFELINES], or for protocols FAMILY SIZE [pml] [--bad]
import { promela, protocolFamily, protocolText } from './protocols';
import { workload, type Family } from './workloads';

const [family, size, ...rest] = process.argv.slice(2);

process.stdout.write(
  family === 'ring' || family === 'sessions' || family === 'tree'
    ? (rest.includes('pml') ? promela : protocolText)(protocolFamily(family, Number(size), rest.includes('--bad')))
    : workload(family as Family, Number(size), ...rest.map(Number)),
);
