export const instanceSample = `/* CIF MSCDOCUMENT (0, 0) (900, 700) */
MSCDOCUMENT Outer /* MSC AND */;
  language ASN.1;
  msg request : (Pair, Integer);
  mscdocument Inner;
    MSC Call comment 'One call';
      inst Client, Server, Worker;
      gate out start to Client;
      /* keep: the client */
      instance Client: process Caller;
        in start from env;
        /* CIF MESSAGE (10, 20) (200, 20) */
        out request,1({a, 'b;'}, 2) to Server comment 'it''s first';
        time done [1,5);
        starttimer T [5];
        condition waiting shared Server;
        alt begin shared Server;
          condition when (n > 0) shared Server;
          label done; in reply from Server; // keep: the good case
        alt;
          condition otherwise shared Server;
          timeout T;
        alt end;
      endinstance;
      instance Server;
        in request,1(p, q) from Client;
        create Worker(7);
        concurrent;
          in ready from Worker;
          out audit to lost;
        endconcurrent;
        condition waiting shared Client;
        alt begin shared Client;
          condition when (n > 0) shared Client;
          out reply /* keep: inside */ to Client;
        alt;
          condition otherwise shared Client;
        alt end;
      endinstance;
      instance Worker;
        out ready to Server;
      stop;
    ENDMSC;
  endmscdocument;
endmscdocument;
`;

export const eventSample = `mscdocument Document;
/* mscope: format 1 */
/* mscope: channels async */

msc Main;
  A: instance;
  B: instance;
  C: instance;
  /* keep: the greeting */
  A: out hello to B;
  B: in hello from A;
  A, B: loop <1,3> begin;
    B: out 'two words' to A; // keep: trailing
    A: in 'two words' from B;
  loop end;
  text 'A note' /* mscope: over C */;
  B: out x to C; out x to C;
  C: in x from B; in x from B before last;
  B, C: reference Other;
  A: label last; action 'done';
  A: endinstance;
  B: endinstance;
  C: endinstance;
endmsc;

msc Other;
B: instance;
in x from C;
out y to C;
endinstance;
C: instance;
out x to B;
in y from B;
endinstance;
endmsc;
`;

export const graphSample = `msc Top;
initial connect First;
/* keep: the first node */
First: reference One time [1,2);
top bottom Both (1,10);
connect Both, Done /* mscope: at -20 140 */;
Both: par begin; initial connect N; N: reference One connect E; E: final; par; initial connect E; E: final; par end connect Wait;
Wait: condition when idle connect First;
Done: final;
endmsc;
msc Old;
expr L1;
L1: (loop <1,inf> One) seq (L2 alt L1); // keep: the old notation
L2: end;
endmsc;
msc One;
inst A;
inst B;
A: instance;
out m,0 to B;
endinstance;
B: instance;
in m,0 from A;
endinstance;
endmsc;
`;

export const samples = [instanceSample, eventSample, graphSample];
