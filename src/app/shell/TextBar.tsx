import { ChevronDown, ChevronUp, CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { positionFinder } from '../../formats/source';
import { actions } from '../actions';
import { setPreferences, usePreferences } from '../state/preferences';
import { editor, setEditor, textErrors, useEditor } from '../state/store';

/** Folds the text pane, and shows the text's first error even while it is folded. */
export function TextBar(): ReactElement {
  const isFixed = useEditor((state) => state.source.document.protocols !== undefined);
  const isShown = usePreferences((state) => state.showText) || isFixed;
  const error = useEditor((state) => textErrors(state).at(0));
  const more = useEditor((state) => textErrors(state).length - 1);
  const position = error && positionFinder(editor().text.slice(0, error.offset))(error.offset);
  const goToError = (): void => {
    setPreferences({ showText: true });
    setEditor({ reveal: { ids: [] } });
  };
  return (
    <div className="text-bar">
      <button className="quiet" aria-expanded={isShown} disabled={isFixed} onClick={actions.toggleText.run}>
        {isShown ? <ChevronDown size={15} /> : <ChevronUp size={15} />} Text
      </button>
      <span role="alert">
        {error && position && (
          <button className="quiet failure" onClick={goToError}>
            <CircleAlert size={15} /> Line {position.line}, column {position.column}: {error.message}
            {more > 0 && ` (and ${more} more)`}
          </button>
        )}
      </span>
    </div>
  );
}
