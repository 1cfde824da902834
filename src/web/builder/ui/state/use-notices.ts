import { useEffect, useState } from 'react';

export interface Notice {
  /** An `announcement` is only for screen readers: other users see the canvas change. */
  tone: 'announcement' | 'success' | 'failure';
  text: string;
}

export interface Notices {
  current?: Notice;
  announce(text: string): void;
  succeed(text: string): void;
  fail(text: string): void;
  dismiss(): void;
}

const successShownMilliseconds = 5000;

export function useNotices(): Notices {
  const [current, setCurrent] = useState<Notice>();
  useEffect(() => {
    if (current?.tone !== 'success') return undefined;
    const timer = setTimeout(() => setCurrent(undefined), successShownMilliseconds);
    return () => clearTimeout(timer);
  }, [current]);

  return {
    current,
    announce: (text) => setCurrent({ tone: 'announcement', text }),
    succeed: (text) => setCurrent({ tone: 'success', text }),
    fail: (text) => setCurrent({ tone: 'failure', text }),
    dismiss: () => setCurrent(undefined),
  };
}
