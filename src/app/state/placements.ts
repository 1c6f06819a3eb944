import type { ELK } from 'elkjs/lib/elk-api';
import elkWorkerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { extendPlacement, placeGraph, type Placement } from '../../layout/graph';
import type { Graph } from '../../model/document';
import type { Id } from '../../model/ids';
import { holdSearchFor } from './findings';
import { notify } from './store';

/** Where each graph's nodes stand in this visit. It is kept across edits, so that they do not reshuffle. */
const usePlacements = create<Readonly<Record<Id, Placement | undefined>>>()(() => ({}));

/** More new nodes than this at once, as from a paste into the text, get a fresh layout. */
const mostNewNodes = 6;
const unplaced: Placement = { centres: new Map(), routes: new Map() };

let elk: Promise<ELK> | undefined;
const pending = new WeakMap<Graph, Promise<Placement>>();

export const loadElk = (): Promise<ELK> =>
  (elk ??= import('elkjs/lib/elk-api').then(({ default: Elk }) => new Elk({ workerUrl: elkWorkerUrl })));

function extended(graph: Graph, known: Placement | undefined): Placement | undefined {
  const fresh = graph.nodes.filter(({ id, position }) => !position && !known?.centres.has(id)).length;
  return fresh > (known ? mostNewNodes : 0) ? undefined : extendPlacement(graph, known ?? unplaced);
}

/** Lays a graph out afresh, off the main thread. */
export const freshPlacement = (graph: Graph): Promise<Placement> =>
  loadElk()
    .then((engine) => placeGraph(graph, engine))
    .catch(() => {
      notify('The automatic layout failed, so the nodes are placed one below another.');
      return unplaced;
    })
    .then((placement) => extendPlacement(graph, placement));

export function layOut(graph: Graph): Promise<Placement> {
  const laidOut = freshPlacement(graph).then((placement) => {
    pending.delete(graph);
    usePlacements.setState({ [graph.id]: placement });
    return placement;
  });
  pending.set(graph, laidOut);
  holdSearchFor(laidOut);
  return laidOut;
}

export const placementFor = async (graph: Graph): Promise<Placement> =>
  extended(graph, usePlacements.getState()[graph.id]) ?? pending.get(graph) ?? layOut(graph);

export function usePlacement(graph: Graph): Placement | undefined {
  const known = usePlacements((state) => state[graph.id]);
  const placement = useMemo(() => extended(graph, known), [graph, known]);
  useEffect(() => {
    if (!placement) void placementFor(graph);
    else if (placement.centres.size !== known?.centres.size) usePlacements.setState({ [graph.id]: placement });
  }, [graph, known, placement]);
  return placement;
}
