import { type JSX, memo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code.tsx';

// The renderer shows HTML as text. An image is never loaded, since its address could carry data out.

const components: Components = {
  a: ({ href = '', children }) =>
    /^https?:\/\//.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <>{children}</>
    ),
  img: ({ alt }) => <span className="tag">Image{alt && `: ${alt}`}</span>,
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => ('value' in child ? child.value : '')).join('');
    const language = String(code.properties.className ?? '').replace('language-', '');
    return <CodeBlock text={text.replace(/\n$/, '')} language={language} />;
  },
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

interface MarkdownProps {
  text: string;
  overrides?: Components;
}

export const Markdown = memo(function Markdown({ text, overrides }: MarkdownProps): JSX.Element {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={{ ...components, ...overrides }}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
