// Questions and notices that any code can raise.

import { create } from 'zustand';
import { messageOf } from '../api/client';

export interface Question {
  title: string;
  text?: string;
  /** Asks for a line of text, which is then the answer. */
  input?: { label: string; value: string };
  /** The last is the usual one. */
  choices: string[];
  answer: (answer: string | undefined) => void;
}

export const useDialogs = create<{ question?: Question; notice?: { text: string; bad: boolean } }>(() => ({}));

function raise(question: Omit<Question, 'answer'>): Promise<string | undefined> {
  return new Promise((resolve) => {
    useDialogs.getState().question?.answer(undefined);
    const answer: Question['answer'] = (given) => {
      useDialogs.setState({ question: undefined });
      resolve(given);
    };
    useDialogs.setState({ question: { ...question, answer } });
  });
}

export const choose = (title: string, text: string, ...choices: string[]) => raise({ title, text, choices });

export const askText = (title: string, label: string, value: string, verb: string) =>
  raise({ title, input: { label, value }, choices: [verb] });

export const notify = (text: string, bad = false) => useDialogs.setState({ notice: { text, bad } });

/** Does something that the user asked for, and tells them if it fails. */
export function attempt(action: () => unknown): void {
  void (async () => action())().catch((error: unknown) => notify(messageOf(error), true));
}
