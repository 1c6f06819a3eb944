import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printTable, timeCommand, type Cost } from './measure';
import { promela, protocolFamily, protocolText, type ProtocolFamily } from './protocols';

const runs: readonly [family: ProtocolFamily, size: number, isBad: boolean, suitsSpin: boolean][] = [
  ['ring', 17, false, true],
  ['ring', 15, true, true],
  ['sessions', 5, true, true],
  ['sessions', 20, false, false],
  ['tree', 24, false, true],
];

const spinScript =
  'spin -a m.pml && gcc -w -O2 -DSAFETY -DBFS -DNOREDUCE -DNOCOMP -DNOBOUNDCHECK pan.c -o pan && ./pan -w24';

/** From the model to the verdict, compiling included. Gives nothing where Spin is not installed. */
function timeSpin(folder: string): (Cost & { states: number }) | undefined {
  const start = performance.now();
  const { stdout } = spawnSync('sh', ['-c', spinScript], { cwd: folder, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  const states = Number(/(\S+) states, stored/.exec(stdout)?.[1]);
  if (!states) return undefined;
  const { stderr } = spawnSync('time', ['-f', '%M', './pan', '-w24'], { cwd: folder, encoding: 'utf8' });
  return { seconds, states, megabytes: Number(stderr?.trim().split('\n').at(-1)) / 1024 };
}

export function benchProtocols(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mscope-bench-'));
  const rows = runs.map(([family, size, isBad, suitsSpin]) => {
    const components = protocolFamily(family, size, isBad);
    writeFileSync(join(folder, 'm.bp'), protocolText(components));
    writeFileSync(join(folder, 'm.pml'), promela(components));
    const ours = timeCommand(['check', join(folder, 'm.bp')]);
    const theirs = suitsSpin ? timeSpin(folder) : undefined;
    const cost = ({ seconds, megabytes }: Cost): string =>
      `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;
    const comparison = theirs
      ? [cost(theirs), theirs.states.toLocaleString('en'), `${(theirs.seconds / ours.seconds).toFixed(1)}×`]
      : ['', '', ''];
    return [`\`${family} ${size}${isBad ? ' --bad' : ''}\``, cost(ours), ours.status, ...comparison];
  });
  rmSync(folder, { recursive: true });
  printTable(
    'Behavior protocols, model to verdict',
    ['Input', 'mscope', 'Exit status', 'Spin', 'Spin’s states', 'Ratio'],
    rows,
  );
}
