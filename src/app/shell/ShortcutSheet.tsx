import type { ReactElement } from 'react';
import { actions, type Action } from '../actions';
import { keyText } from '../controls/IconButton';
import { Modal } from '../controls/Modal';
import { tools } from '../tools';

type Shortcut = readonly [what: string, keys: string];

const shortcutsOf = (list: readonly Action[]): Shortcut[] =>
  list.flatMap(({ label, keys }) => (keys ? [[label, keyText(keys[0])] as const] : []));

const sections: Record<string, readonly Shortcut[]> = {
  Everywhere: [...shortcutsOf(Object.values(actions)), ['Copy, cut, paste', `${keyText('mod+c')}, X, V`]],
  'On a chart': [
    ...shortcutsOf(tools.filter(({ on }) => on !== 'graph')),
    ['Draw with the tool', 'Arrows, Enter'],
    ['Select a row or lifeline', 'Arrows'],
    ['Select more', 'Shift+Arrows'],
    ['Select one end of a message', 'E'],
    ['Move the selection', 'Alt+Arrows'],
    ['Edit the text', 'Enter'],
    ['Scroll', 'Page Up, Page Down, Home, End'],
  ],
  'On a graph': [
    ...shortcutsOf(tools.filter(({ on }) => on === 'graph')),
    ['Add the tool’s node after the selected one', 'Enter'],
    ['Select a node', 'Arrows'],
    ['Move the selection', 'Alt+Arrows'],
    ['Enter a node', 'Enter'],
    ['Rename', 'F2'],
  ],
};

export function ShortcutSheet(): ReactElement {
  return (
    <Modal title="Keyboard shortcuts">
      <div className="shortcuts" tabIndex={0}>
        {Object.entries(sections).map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(([what, keys]) => (
                <div key={what}>
                  <dt>{what}</dt>
                  <dd>
                    <kbd>{keys}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}
