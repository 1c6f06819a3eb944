import type { Severity } from '../basics/severity';

export type Tone = Severity | 'remedy' | 'selection';

export interface Palette extends Record<Tone, string> {
  readonly paper: string;
  readonly ink: string;
  readonly muted: string;
  readonly line: string;
  readonly head: string;
  readonly headEdge: string;
  readonly box: string;
  readonly sticky: string;
  readonly stickyEdge: string;
  readonly band: string;
}

export const palettes = {
  light: {
    paper: '#ffffff',
    ink: '#1f2430',
    muted: '#5d6575',
    line: '#aab1c0',
    head: '#eef0fb',
    headEdge: '#8d93c9',
    box: '#f4f5f8',
    sticky: '#fff7d6',
    stickyEdge: '#d3b84f',
    band: '#f3f4f9',
    error: '#c62828',
    warning: '#b84d00',
    note: '#1f6bb8',
    remedy: '#17794a',
    selection: '#5b54d6',
  },
  dark: {
    paper: '#16181d',
    ink: '#e6e8ee',
    muted: '#9ea6b6',
    line: '#555d6e',
    head: '#272a40',
    headEdge: '#6a70ad',
    box: '#23262e',
    sticky: '#39341c',
    stickyEdge: '#8f7f36',
    band: '#1d2028',
    error: '#ff8080',
    warning: '#ffab52',
    note: '#72b6ff',
    remedy: '#5bd398',
    selection: '#a29cff',
  },
} as const satisfies Record<string, Palette>;
