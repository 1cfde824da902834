import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { rememberToken } from '../../ui/request.ts';
import { App } from './components/app.tsx';
import { queryClient } from './state/server.ts';

rememberToken();
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
