import { describe, expect, it } from 'vitest';
import { analyseText, chartText, racePairs } from '../testing/build';

const mermaid = (body) => `sequenceDiagram\n${body.replaceAll('; ', '\n')}`;
const plantUml = (body) => `@startuml\n${body.replaceAll('; ', '\n')}\n@enduml`;
const textOf = (body) => (body.includes(' -') ? plantUml(body) : mermaid(body));
const findings = (body, check?) => analyseText(textOf(body), check).findings;
const warnings = (body) => findings(body).filter(({ severity }) => severity !== 'note');

/** A sets off two chains that meet at B, and the one that is drawn to arrive second leaves first. */
const crossed = (early = 'C->>B: late', overtaken = 'A->>B: first') => `A->>C: go; ${overtaken}; ${early}`;

describe('a race is a note that assumes', () => {
  it.each([
    ['not-a-message', 'a two-headed arrow', crossed('C<<->>B: late')],
    ['not-a-message', 'a white arrow', 'A -> C : go; A -[#white]> B; C -> B : late'],
    ['later', 'a divider', 'A -> C : go; A -> B : first; == next ==; C -> B : late'],
    ['later', 'a delay', 'A -> C : go; A -> B : first; ...; C -> B : late'],
    ['later', 'a note across the receiver', crossed('Note over A,B: next; C->>B: late')],
    ['call-blocks', 'a call that reads name(…)', 'A->>D: run(); D->>B: first; A->>C: go; C->>B: late'],
    ['call-blocks', 'a call that activates', 'A->>+D: run; D->>B: first; A->>C: go; C->>B: late'],
    ['call-blocks', 'a write to a store', 'A->>DB: INSERT row; A->>C: go; C->>DB: SELECT row'],
    ['call-blocks', 'a step inside a call', 'C->>A: ask; A->>B: INSERT row; A-->>C: done; C->>B: SELECT row'],
    ['call-blocks', 'a finished step', 'A->>B: first; A->>C: go; C->>B: late'],
    ['call-blocks', 'a delegated step', 'A->>D: one; D->>B: first; A->>C: go; C->>B: late'],
    ['call-blocks', 'two ways to end one thing', 'A->>D: stop; D->>B: close; A->>C: kill; C->>B: close now'],
    [
      'any-order',
      'an exchange that is long over',
      'B->>C: go; C->>B: going; B->>A: ask; A->>B: answer; A-->>B: ok; C->>B: late',
    ],
    ['later', 'a note across all three', 'A->>B: subscribe; Note over A,C: next; C->>B: late'],
    ['undrawn-trigger', 'a read that comes early', 'A-)B: first; A->>C: go; C->>B: check status'],
    ['undrawn-trigger', 'a start that is a call', 'A->>B: start(); C->>B: greeting'],
    ['undrawn-trigger', 'a start of something inside', 'A->>B: hello; A->>B: start job; C->>B: greeting'],
    ['any-order', 'news for a lifeline that asked for it', 'A->>B: read news; C->>B: late; B->>A: news'],
    [
      'undrawn-trigger',
      'a remark on a race far below',
      `A->>B: first; C->>B: late; ${'B->>D: on; '.repeat(9)}Note over D: a race`,
    ],
    ['any-order', 'peers that take their steps in turn', 'A->>B: peek; A->>B: take; C->>B: peek; C->>B: take'],
    ['call-blocks', 'a close after a call', 'A->>B: use(); A->>C: close(); C->>B: close()'],
    ['undrawn-trigger', 'the answer to a subscription', 'B->>A: subscribe; A->>B: subscribe result; C->>B: late'],
    ['undrawn-trigger', 'a chain through a person', 'actor P; A->>P: go; A->>B: first; P->>C: on; C->>B: late'],
    ['undrawn-trigger', 'an unrelated asynchronous arrow', 'D->>C: go; A-)B: first; C->>B: late'],
    ['call-blocks', 'the steps of one program', 'A->>C: go(); A->>B: first(); C->>B: late'],
    ['undrawn-trigger', 'a sender that has received nothing', 'A->>B: first; C-)B: late'],
    ['undrawn-trigger', 'a person', `actor C; ${crossed()}`],
    ['undrawn-trigger', 'a poll', crossed('C->>B: poll')],
    ['undrawn-trigger', 'a queue’s consumer', 'queue B; A -> C : go; A -> B : first; C -> B : late'],
    ['undrawn-trigger', 'a receiver that does not exist yet', 'A -> C : go; A -> B ** : first; C -> B : late'],
    ['any-order', 'replies to one fan-out', 'B->>A: x; B->>C: y; A--)B: first; C--)B: late'],
    ['any-order', 'the same label from peers', 'D->>A: go; D->>C: go; A-)B: vote; C-)B: vote'],
    [
      'any-order',
      'an acknowledgement',
      'C-)B: one; B->>A: pass on; A-->>B: 200 OK; B->>C: x; B->>A: y; A-->>B: OK; C-)B: late',
    ],
    [
      'undrawn-trigger',
      'a lifeline that has had its answer',
      'A->>B: order; B-->>A: bill; C->>B: closing; B->>A: farewell',
    ],
    ['undrawn-trigger', 'a dashed call that registers', 'A-->>B: register(name); C->>B: late'],
    ['undrawn-trigger', 'a read after a restart', 'A->>B: hello; A->>B: restart; C->>B: get state'],
    ['any-order', 'a write that a pipe’s reader waits for', 'A->>Pipe: read line; C->>Pipe: write line'],
    ['any-order', 'a stranger during an exchange', 'D->>C: go; B->>A: ask; A->>B: answer; C->>B: late'],
    [
      'call-blocks',
      'a return that one branch leaves out',
      'A->>+B: fill; opt; B-->>A: full; end; A->>C: go; C->>B: late',
    ],
    [
      'any-order',
      'an outcome before a bare acknowledgement',
      'B->>A: order; A->>B: ORDER_ACK; A->>C: cook; C->>B: served',
    ],
    ['any-order', 'an outcome before a bare status', 'B->>A: order; A-->>B: 202 Accepted; A->>C: cook; C->>B: served'],
    ['later', 'a loop that begins below', crossed('loop; C->>B: late; B-->>C: ok; end')],
    ['undrawn-trigger', 'a read in a loop', 'A->>B: register offer; loop; C->>B: get offer; B-->>C: offer; end'],
    ['undrawn-trigger', 'a read after a wait', 'A->>B: put report; C->>B: wait; C->>B: load report'],
    ['undrawn-trigger', 'a read of something else', 'A->>B: monthly report; C->>B: fetch the menu'],
    ['call-blocks', 'a read by one who was told', 'A->>B: monthly report; A->>C: go; C->>B: fetch the report'],
    ['undrawn-trigger', 'a person by their part', 'A->>Buyer: go; A->>B: first; Buyer->>B: late'],
    ['undrawn-trigger', 'a person’s step', 'actor A; A->>C: go; A->>B: first; C->>B: late'],
    ['undrawn-trigger', 'a request that sets work going', 'A->>B: order; B->>D: cook; C->>B: offre; B->>A: offre'],
    ['undrawn-trigger', 'a dashed arrow to what was started', 'A->>B: start engine; C-->>B: speed'],
    ['any-order', 'two reads beside a remark', 'A->>B: get x; Note over A: x is stale; C->>B: get x'],
    ['any-order', 'a read', crossed('C->>B: late', 'A->>B: read status')],
    ['any-order', 'a person as receiver', `actor B; ${crossed()}`],
  ])('%s for %s', (id, _, body) => {
    expect(findings(body, 'race').at(-1)).toMatchObject({ severity: 'note', assumes: { id } });
    expect(warnings(body)).toEqual([]);
  });
});

describe('a race is a warning', () => {
  it.each([
    ['starts two chains', crossed()],
    ['starts two chains', crossed('C->>B: load job', 'A->>B: new job')],
    ['starts two chains', crossed('Note over A: alone; C->>B: late')],
    ['starts two chains', 'A->>Bus: one; Bus->>B: first; A->>C: go; C->>B: late'],
    ['is asynchronous', 'A-)D: one; D->>B: first; A->>C: go; C->>B: late'],
    ['anything to undo', 'A->>D: book; D->>B: book; A->>C: cancel; C->>B: cancel'],
    ['anything to undo', 'A->>B: work(); A->>C: cancel(); C->>B: cancel()'],
    ['B has started', 'A->>B: configure keys; C->>B: greeting; B->>C: welcome'],
    ['B has started', 'A->>+B: launch; A->>C: launch; C->>B: greeting'],
    ['passes it on to A', 'A->>B: bonjour; C->>B: offre; B->>A: offre'],
    [
      'itself says “C is a stale owner”',
      'A->>B: first; Note over A,C: next; C->>B: late; Note over B: C is a stale owner',
    ],
    ['has registered', 'A->>B: subscribe; loop; C->>B: level; B-->>C: ok; end'],
    ['B has started', 'A->>B: build and launch; C->>B: greeting'],
    ['B has started', 'A->>Host: boot; Host->>B: load; A->>B: greeting'],
    ['B has started', 'C->>B: greeting; B->>A: up; A->>B: reboot; A->>C: go; C->>B: greeting'],
    ['passes it on to A', 'A->>B: entrer(salle); C->>B: offre; B->>A: nouvelle'],
    ['passes it on to A', 'A->>B: bonjour; B-->>A: salut; C->>B: offre; B->>A: offre'],
    [
      'what came of “order”',
      'B->>A: order; A-->>B: 202, ticket 7; A->>C: cook; C->>D: carry; D->>E: ring; E->>B: served',
    ],
    ['starts two chains', 'A-->>B: notify(room); A-->>C: notify(guest); C->>B: seat(guest)'],
    [
      'waiting for the answer to “port?”',
      'B->>C: go; C->>B: going; A->>B: call; B->>A: port?; A->>B: port; C->>B: late',
    ],
    ['has registered', 'A-->>B: subscribe; C->>B: late'],
    ['has registered', 'A->>B: setErrorHandler; C->>B: late'],
    ['is asynchronous', 'B->>C: go; C-->>B: going; B->>A: ask; A-->>B: answer; C-)B: late'],
    ['waiting for the answer to “ask”', 'B->>C: go; C->>B: going; B->>A: ask; A->>B: answer; C->>B: late'],
    ['has registered', 'A->>B: subscribe; Note over B,C: the link; C->>B: late'],
    ['has registered', 'actor C; A->>B: watch for payment; D->>C: bill; C->>B: payment'],
    ['is asynchronous', 'A-)B: first; A->>C: go; C->>B: late'],
    ['has registered', 'A->>B: addEventListener; C->>B: late'],
    ['has returned', 'B->>A: start; A->>C: go; A-->>B: started job; C->>B: late'],
    ['C asks for what A brings', 'A->>B: monthly reports; C->>B: fetch the report'],
    ['starts two chains', 'A -> C : go; A -> B : first; ... meanwhile ...; C -> B : late'],
    ['what came of “dial”', 'B->>A: dial; A-->>B: 200 call id; A-->>C: ringing; C->>B: RECV_RINGING'],
    ['both write “price”', 'A->>B: SET price; C->>B: DEL price'],
    ['one reads and the other writes “price”', 'A->>B: GET price; C->>B: DEL price'],
    ['declared to keep no order', '%% mscope: channels async; A->>B: first; A->>B: late'],
    ['starts two chains', '%% mscope: channel A->B fifo; A->>B: first(); A->>C: go; C->>B: late'],
  ])('because “%s” in %s', (reason, body) => {
    expect(warnings(body)).toMatchObject([{ check: 'race' }]);
    expect(warnings(body)[0].evidence.join()).toContain(reason);
  });

  it('where two peers check and then act, in any language', () => {
    const found = warnings('A->>B: frei?; C->>B: frei?; B-->>A: ja; B-->>C: ja; A->>B: buchen 1; C->>B: buchen 2');
    expect(found).toMatchObject([{ evidence: [expect.stringContaining('C and A both act on “frei?”')] }]);
  });

  it('that names the write, not the nearest event, and whose witness shows that', () => {
    const body = 'S->>P: pay; P-->>S: id; S->>DB: INSERT payment; DB-->>S: ok; P-)S: paid; S->>DB: UPDATE payment';
    const analysis = analyseText(mermaid(body));
    const [{ message, fingerprint }] = analysis.findings;
    expect(message).toContain('“paid” can reach S before S has sent “INSERT payment”');
    const labels = analysis.witness(fingerprint).chart.items.map(({ kind, label }) => `${kind} ${label}`);
    expect(labels.indexOf('receive paid')).toBeLessThan(labels.indexOf('send INSERT payment'));
  });

  it('whatever its signs, in an exact diagram', () => {
    expect(analyseText(chartText('A>B:first C>B:poll')).findings).toMatchObject([{ severity: 'warning' }]);
  });

  it('that stands above those with less evidence', () => {
    const body = `${crossed()}; X->>Z: go; X->>Y: SET price; Z-)Y: DEL price`;
    expect(warnings(body).map(({ title }) => title)).toEqual(['Race on Y', 'Race on B']);
  });
});

describe('a choice', () => {
  it.each([
    ['timeout', /no earlier message can announce it/, false],
    ['offer expired', /no earlier message can announce it/, false],
    ['changed its mind', /Add the decision to “go”/, true],
  ])('with a branch “%s” gets advice that can be followed', (guard, advice, isCarried) => {
    const [{ message, marks, details }] = findings(
      `A->>B: go; alt; B->>A: x; else ${guard}; A->>B: y; end`,
      'non-local-choice',
    );
    expect(message).toMatch(advice);
    expect(marks.remedies !== undefined).toBe(isCarried);
    expect(details.decidable).toBe(true);
  });

  it.each([
    ['each begin with a message to the other', 'alt; A->>B: x; else; B->>A: y; end'],
    ['each begin with a message to the other', 'alt; A-->>B: quit; else; B-->>A: quit; end'],
    ['B can time out while “paid” is on its way', 'alt in time; A->>B: paid; else expired; B->>C: dun; end'],
    ['B can time out', 'alt in time; A -> B : paid; else timeout; ...; Clock -> B : tick; end'],
    ['can cross work in flight', 'A->>B: start; alt; B->>C: work; else; A->>B: cancel; end'],
    ['can cross work in flight', 'actor A; alt; B->>A: work; else; A->>B: stop; end'],
    ['can cross work in flight', 'alt; C-->>B: result; else; A->>B: abort; end'],
  ])('is a warning because “%s”', (reason, body) => {
    expect(warnings(body)).toMatchObject([{ check: 'non-local-choice', evidence: [expect.stringContaining(reason)] }]);
  });

  it.each([
    ['a rival that only acts', 'alt; A->>B: x; else; B->>B: give up; end'],
    ['a counted loop', 'loop for each item; A->>B: x; B-->>A: ok; end; B->>A: summary'],
    ['a close after a counted loop', 'loop for each item; A->>B: x; end; B->>A: close'],
    ['the timeout of a bystander', 'alt in time; A->>B: paid; else timeout; C->>D: dun; end'],
    ['a reply', 'A->>B: ask; alt; A->>B: more; else; B->>A: refused; end'],
    ['a person', 'actor A; alt; A->>B: x; else; B->>A: y; end'],
  ])('assumes that one decides for %s', (_, body) => {
    expect(findings(body, 'non-local-choice')).toMatchObject([{ severity: 'note', assumes: { id: 'one-decides' } }]);
    expect(warnings(body)).toEqual([]);
  });
});

it.each([
  ['loop for each item; A-)B: x; end', 'loop-ends'],
  ['loop every 5 seconds; A-)B: x; end', 'loop-ends'],
  ['loop until done; A-)B: x; end', 'loop-ends'],
  ['loop; A->>B: x; end', 'loop-ends'],
  ['loop forever; A->>B: x(); end', 'call-blocks'],
  ['loop streaming; A-)B: x; end; A-)B: last', 'loop-ends'],
  ['loop forever; A->>B: heartbeat; end', 'loop-ends'],
  ['loop forever; A->>C: next; C-->>A: job; A->>B: x; end', 'loop-ends'],
  ['loop while true; A->>B: x; end', undefined],
  ['loop forever; A-)B: heartbeat; end', undefined],
  ['loop streaming; A->>B: x; end', undefined],
  ['loop forever; A->>B: x; end; A->>B: last', undefined],
  ['loop; A-)B: x; end', undefined],
  ['loop forever; loop 3 times; A->>B: x; end; end', undefined],
])('the divergence of “%s” assumes %s', (body, id) => {
  const [{ severity, assumes }] = findings(body, 'divergence');
  expect([severity, assumes?.id]).toEqual([id ? 'note' : 'warning', id]);
});

describe('one warning for each cause', () => {
  it('holds the choices, orphans and runs that one crossing disturbs', () => {
    const body =
      'C->>A: ask; loop; A->>C: plan; opt tools; A->>C: call; end; opt stop; C->>A: cancel; A->>C: idle; end; end; A->>C: done';
    const [warning, ...others] = warnings(body);
    expect(others).toEqual([]);
    expect(warning.title).toBe('Non-local choice at “stop”');
    expect(warning.message).toMatch(/^“cancel” from C can cross/);
    expect(
      findings(body)
        .filter(({ causedBy }) => causedBy)
        .map(({ check }) => check),
    ).toEqual(expect.arrayContaining(['non-local-choice', 'implied-scenario', 'orphan-message']));
  });

  it('holds a sender’s later messages that overtake the same event', () => {
    const results = analyseText(chartText('A>B:x C>B:y C>B:z'));
    const [first] = results.findings;
    expect(results.findings).toMatchObject([
      { severity: 'warning' },
      { severity: 'note', causedBy: first.fingerprint },
    ]);
    expect(racePairs(results)).toHaveLength(2);
  });

  it('holds other senders’ messages that overtake it for the same reason', () => {
    const found = findings('A->>B: subscribe; C->>B: rain; D->>B: wind', 'race');
    expect(found).toMatchObject([{ severity: 'warning' }, { severity: 'note', causedBy: found[0].fingerprint }]);
  });

  it('warns of the sender that fills a loop, and not of those who pass its messages on', () => {
    expect(warnings('loop; A-)B: x; B-)C: x; end')).toMatchObject([{ title: 'Divergence from A to B' }]);
  });

  it('leaves a run that nobody drew a warning once its choice is accepted', () => {
    const text = chartText('/* mscope: accept non-local-choice: fine */\nA, B: alt begin; A>B:x alt; B>A:y alt end;');
    expect(analyseText(text).findings).toMatchObject([{ check: 'implied-scenario', severity: 'warning' }]);
  });
});

describe('a race is handled', () => {
  const races = (body) => analyseText(chartText(`A, B, C: ${body} alt end;`), 'race').findings;

  it('where the other order is drawn too', () => {
    const handled = { severity: 'note', details: { isHandled: true } };
    expect(races('alt begin; A>C:x B>C:y alt; B>C:y A>C:x')).toMatchObject([handled, handled]);
  });

  it('nowhere else, even if another branch begins with the early message', () => {
    expect(races('alt begin; A>C:x B>C:y alt; B>C:y')).toMatchObject([{ severity: 'warning' }]);
    expect(races('alt begin; A>C:x B>C:y alt; B>C:z A>C:x')).toMatchObject([
      { severity: 'warning' },
      { severity: 'warning' },
    ]);
  });
});
