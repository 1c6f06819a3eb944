// Designs whose rules hold, so that a search has to finish.

const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);

const design = (settings: readonly string[], statements: readonly string[]): string =>
  ['sequenceDiagram', ...settings.map((setting) => `%% mscope: ${setting}`), ...statements, ''].join('\n');

/** Each member votes as it likes. The coordinator collects the votes in turn, and aborts unless all are for it. */
export function twoPhaseCommit(size: number): string {
  const members = numbered('M', size);
  const outcome = (word: string): string[] =>
    members.flatMap((member) => [`C-)${member}: ${word}`, `${member}->>${member}: ${word}`]);
  const anyVote = (member: string): string[] => ['alt', `${member}-)C: yes`, 'else', `${member}-)C: no`, 'end'];
  const votes = ([member, ...rest]: readonly string[]): string[] =>
    member === undefined
      ? outcome('commit')
      : [
          ...['alt', `${member}-)C: yes`, ...votes(rest)],
          ...['else', `${member}-)C: no`, ...rest.flatMap(anyVote), ...outcome('abort'), 'end'],
        ];
  return design(
    [
      'faults lose',
      `rule M${size} sends "yes" before M1 does "commit"`,
      `rule never M1 does "commit" then M${size} does "abort"`,
    ],
    [...members.map((member) => `C-)${member}: prepare`), ...votes(members)],
  );
}

/** Each replica has a rule. Spin watches them all at once, and so has over a million states for ten replicas. */
export function replication(size: number): string {
  const replicas = numbered('R', size);
  return design(
    ['faults lose', ...replicas.map((replica) => `rule ${replica} does "store" before Client receives "done"`)],
    [
      'Client-)Primary: put',
      ...replicas.flatMap((replica) => [`Primary-)${replica}: write`, `${replica}->>${replica}: store`]),
      ...replicas.map((replica) => `${replica}-)Primary: stored`),
      'Primary-)Client: done',
    ],
  );
}
