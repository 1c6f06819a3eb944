import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ruleAccount } from '../checks/shared/fault-accounts';
import { readSource } from '../formats';
import { channelKinds } from '../model/document';
import { withChannels } from '../model/setting-edits';
import { Budget } from '../semantics/budget';
import { lowerExactly } from '../semantics/lowering/flow';
import { bruteForce, designLines, eventsIn, randomDesign } from '../testing/faults';
import { dice } from '../testing/random';
import { searchWithFaults } from './fault-search';
import { levelled } from './levelling';
import { RuleMonitor } from './rule-monitors';
import { verdictOn } from './rule-search';

function randomRule(roll, design) {
  const [first, second, without] = [0, 1, 2].map(() => {
    const [lifeline, sign, label] = roll.pick(eventsIn(design));
    return { lifeline, verb: { '!': 'sends', '?': 'receives', '.': 'does' }[sign], label: roll(4) ? label : '*' };
  });
  return roll.pick([
    { form: 'at-most', first, count: roll(3) },
    { form: 'before', first, second },
    { form: 'leads-to', first, second },
    { form: 'leads-to', first, second },
    { form: 'never', first, second: roll(5) ? second : undefined },
    { form: 'never', first, second, without },
  ]);
}

function randomCase(roll, operators?, budget = Infinity) {
  const design = randomDesign(roll, operators);
  const settings = {
    channels: roll.pick(['fifo', ...channelKinds]),
    kinds: roll.pick([[], ['lose'], ['duplicate'], ['lose', 'duplicate']]),
    most: roll.pick([undefined, undefined, 0, 2]),
  };
  const text = ['sequenceDiagram', 'participant A', 'participant B', 'participant C', ...designLines(design)].join(
    '\n',
  );
  const document = withChannels(readSource(text).document, settings.channels);
  const flow = lowerExactly(document, document.diagrams[0]);
  const faults = { channels: [{ kinds: settings.kinds }], most: settings.most };
  const search = searchWithFaults(flow, flow.roots[0], { faults }, new Budget(budget));
  const rule = randomRule(roll, design);
  return { design, settings, search, rule, story: `${text}\n${JSON.stringify({ settings, rule })}` };
}

const spelled = (network, ids) =>
  ids.map((id) => ({
    kind: network.moveWithId(id).kind,
    events: network.events(id).map((symbol) => {
      const { lifeline, kind, label, peer } = network.letter(symbol);
      const { names } = network.flow.lifelineTable;
      return `${names[lifeline]}${{ send: '!', receive: '?', action: '.' }[kind]}${label}${names[peer < 0 ? lifeline : peer]}`;
    }),
  }));

const sendOf = ({ message: { from, to, label } }) => `${from}!${label}${to}`;

it('agrees with trying every execution, and gives shortest runs that replay', () => {
  fc.assert(
    fc.property(dice, (newRoll) => {
      const { design, settings, search, rule, story } = randomCase(newRoll());
      const oracle = bruteForce(design, settings, rule);
      const replay = (ids) => oracle.replay(spelled(search.network, ids));

      const verdict = search.verdictOn(rule);
      expect(verdict.status, story).toBe(oracle.shortest === undefined ? 'holds' : 'broken');
      if (verdict.status === 'broken') {
        expect(verdict.moves(), story).toHaveLength(oracle.shortest);
        expect(replay(verdict.moves()), story).toMatchObject({ isBroken: true });
        const monitor = new RuleMonitor(search.network, rule);
        const drawn = levelled(search.network, verdict.moves(), (symbol) => monitor.partsOf(symbol) > 0);
        expect(replay(drawn), story).toMatchObject({ isBroken: true });
        expect(ruleAccount(search.network, rule, verdict.moves()).witness().marks.subject).toHaveLength(1);
      }

      // The automaton of a parallel lifeline is not minimal, so it can tell two waits apart that the oracle cannot.
      const losses = search.losses().found;
      const blamed = story.includes('par\n') ? expect.arrayContaining(oracle.losses) : oracle.losses;
      expect(losses.map(sendOf).sort(), story).toEqual(blamed);
      for (const loss of losses)
        expect(replay(loss.moves()), story).toMatchObject({
          isStuck: true,
          faults: expect.arrayContaining([sendOf(loss)]),
        });

      const duplicates = search.duplicates().found;
      expect(new Map(duplicates.map((one) => [sendOf(one), one.moves().length])), story).toEqual(oracle.duplicates);
      for (const { moves } of duplicates) expect(replay(moves()), story).toBeDefined();
    }),
  );
}, 120_000);

it('in loops, decides as a search of every order does', () => {
  fc.assert(
    fc.property(dice, (newRoll) => {
      const { search, rule, story } = randomCase(newRoll(), ['loop', 'loop', 'alt', 'par'], 20_000);
      const plain = Object.create(search.executions);
      plain.watch = (watcher) => search.executions.watchAll(watcher, 4000);
      const statuses = [search.verdictOn(rule).status, verdictOn(plain, rule).status];
      expect(statuses.sort(), story).not.toEqual(['broken', 'holds']);
    }),
  );
}, 120_000);
