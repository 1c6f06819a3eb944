import { EditorView } from '@codemirror/view';

export const textTheme = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px' },
  '&.cm-focused': { outline: '0' },
  '.cm-scroller': { fontFamily: "ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace" },
  '.cm-gutters.cm-gutters': { border: '0', background: 'var(--panel)', color: 'var(--muted)' },
  '.cm-cursor': { borderColor: 'var(--ink)' },
  '.cm-selectionBackground': { background: 'color-mix(in srgb, var(--note) 30%, transparent) !important' },
  '.cm-tooltip, .cm-panels, .cm-button, .cm-textfield': {
    borderColor: 'var(--border)',
    background: 'var(--raised)',
    color: 'var(--ink)',
  },
  '.cm-panel.cm-search :is(input, button, label)': { fontSize: '12px !important', borderRadius: '5px' },
  '.cm-panel.cm-search .cm-button': { backgroundImage: 'none' },
  '.selected-statement': { borderRadius: '3px', background: 'color-mix(in srgb, var(--selection) 13%, transparent)' },
});
