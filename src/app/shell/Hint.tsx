import { useEffect, type ReactElement } from 'react';
import { openAsZ120 } from '../files/documents';
import { setEditor, useEditor } from '../state/store';

const noticeMs = 7000;

/** A refusal or confirmation, else some advice. */
export function Hint({ advice }: { advice?: string }): ReactElement {
  const notice = useEditor((state) => state.notice);
  useEffect(() => {
    const hasButton = notice?.inZ120 ?? notice?.undo;
    const timer = notice && setTimeout(() => setEditor({ notice: undefined }), hasButton ? 5 * noticeMs : noticeMs);
    return () => clearTimeout(timer);
  }, [notice]);
  const inZ120 = notice?.inZ120;
  const proposal = useEditor((state) => state.proposal);
  const text = (proposal && `Preview: ${proposal.title}`) ?? notice?.text ?? advice;
  return (
    <div aria-live="polite">
      {text && (
        <p className={notice ? 'hint notice' : 'hint'}>
          {text}
          {inZ120 && <button onClick={() => void openAsZ120(inZ120)}>Convert to Z.120</button>}
          {notice?.undo && <button onClick={notice.undo}>Restore</button>}
        </p>
      )}
    </div>
  );
}
