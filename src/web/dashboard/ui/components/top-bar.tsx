import type { JSX, ReactNode } from 'react';

const logo = new URL('../../../ui/logo.svg', import.meta.url).href;

interface TopBarProps {
  page: 'runs' | 'pipeline';
  children?: ReactNode;
}

export function TopBar({ page, children }: TopBarProps): JSX.Element {
  return (
    <header className="top-bar">
      <span className="brand">
        <img src={logo} alt="" width={24} height={24} />
        <span>troupe</span>
      </span>
      <nav aria-label="Pages">
        <a href="/" aria-current={page === 'runs' ? 'page' : undefined}>
          Runs
        </a>
        <a href="/pipeline" aria-current={page === 'pipeline' ? 'page' : undefined}>
          Pipeline
        </a>
      </nav>
      {children}
    </header>
  );
}
