import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printTable, timeCommand, type Cost } from './measure';
import { promela, protocolFamily, protocolText, type ProtocolFamily } from './protocols';
import { replication, twoPhaseCommit } from './spin-designs';

type SpinRun = Cost & { readonly states: number; readonly errors: number };

const runs: readonly [family: ProtocolFamily, size: number, isBad: boolean, suitsSpin: boolean][] = [
  ['ring', 17, false, true],
  ['ring', 15, true, true],
  ['sessions', 5, true, true],
  ['sessions', 20, false, false],
  ['tree', 24, false, true],
];

/** From the model to the verdict, compiling included. Gives nothing where Spin is not installed. */
function timeSpin(folder: string, compiling: string, running: string): SpinRun | undefined {
  const measured = spawnSync('time', ['-f', '%M', 'true']).status === 0 ? 'env time -f %M ' : '';
  const script = `spin -a m.pml && gcc -w -O2 -DSAFETY ${compiling} pan.c -o pan && ${measured}./pan -w24 ${running}`;
  const start = performance.now();
  const { stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: folder, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  const states = Number(/(\S+) states, stored/.exec(stdout)?.[1]);
  const errors = Number(/errors: (\d+)/.exec(stdout)?.[1]);
  return states ? { seconds, states, errors, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 } : undefined;
}

const cost = ({ seconds, megabytes }: Cost): string =>
  `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;

const comparison = (ours: Cost, theirs: SpinRun | undefined): string[] =>
  theirs
    ? [cost(theirs), theirs.states.toLocaleString('en'), `${(theirs.seconds / ours.seconds).toFixed(1)}×`]
    : ['', '', ''];

export function benchProtocols(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mscope-bench-'));
  const rows = runs.map(([family, size, isBad, suitsSpin]) => {
    const components = protocolFamily(family, size, isBad);
    writeFileSync(join(folder, 'm.bp'), protocolText(components));
    writeFileSync(join(folder, 'm.pml'), promela(components));
    const ours = timeCommand(['check', join(folder, 'm.bp')]);
    const theirs = suitsSpin ? timeSpin(folder, '-DBFS -DNOREDUCE -DNOCOMP -DNOBOUNDCHECK', '') : undefined;
    return [`\`${family} ${size}${isBad ? ' --bad' : ''}\``, cost(ours), ours.status, ...comparison(ours, theirs)];
  });
  rmSync(folder, { recursive: true });
  printTable(
    'Behavior protocols, model to verdict',
    ['Input', 'mscope', 'Exit status', 'Spin', 'Spin’s states', 'Ratio'],
    rows,
  );
}

const designs = {
  'Two-phase commit, 8 members': twoPhaseCommit(8),
  'Replication, 10 replicas': replication(10),
};

/** Both tools decide the rules alone: `-E` keeps Spin from stopping at a lifeline that waits for a lost message. */
export function benchRules(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mscope-bench-'));
  const [diagram, model] = [join(folder, 'm.mmd'), join(folder, 'm.pml')];
  const rows = Object.entries(designs).map(([name, text]) => {
    writeFileSync(diagram, text);
    execFileSync(process.execPath, ['dist/cli/mscope.js', 'convert', diagram, '--to', 'promela', '-o', model], {
      stdio: 'pipe',
    });
    const ours = timeCommand(['check', diagram, '--checks', 'broken-rule', '--budget', '1000000000']);
    const theirs = timeSpin(folder, '-DNOBOUNDCHECK', '-E');
    return [name, cost(ours), ours.status, theirs?.errors ?? '', ...comparison(ours, theirs)];
  });
  rmSync(folder, { recursive: true });
  printTable(
    'Rules under one loss, diagram or model to verdict',
    ['Input', 'mscope', 'Exit status', 'Spin’s errors', 'Spin', 'Spin’s states', 'Ratio'],
    rows,
  );
}
