import { createRoot } from 'react-dom/client';
import { getErrorMessage } from '../../../core/errors.ts';
import { App } from './components/app.tsx';
import { fetchProject } from './state/use-file.ts';

const root = createRoot(document.getElementById('root') as HTMLElement);
try {
  root.render(<App initial={await fetchProject()} />);
} catch (error) {
  root.render(
    <p className="fatal" role="alert">
      {getErrorMessage(error)}
    </p>,
  );
}
