import type { ReactElement } from 'react';
import { setEditor, useEditor } from '../state/store';

export function QuestionBar(): ReactElement | undefined {
  const question = useEditor((state) => state.question);
  return (
    question && (
      <div className="banner caution question" role="alert">
        <span>{question.text}</span>
        {question.choices.map(({ label, run }) => (
          <button
            key={label}
            onClick={() => {
              setEditor({ question: undefined });
              run?.();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    )
  );
}
