import { createRoot } from 'react-dom/client';
import '../../builder/ui/main.tsx';
import { TopBar } from './components/top-bar.tsx';

// The builder as a page of the dashboard. As a document of its own, it keeps its styles and its
// shortcuts to itself, and the browser asks before unsaved edits are left behind.

createRoot(document.getElementById('top') as HTMLElement).render(<TopBar page="pipeline" />);
