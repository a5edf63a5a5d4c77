import '@xyflow/react/dist/base.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/canvas.css';
import './styles/forms.css';
import './styles/grid.css';
import './styles/editor.css';
import { createRoot } from 'react-dom/client';
import { setNonce } from 'react-resizable-panels';
import { App } from './App';
import { styleNonce } from './editor/CodeEditor';
import { start } from './state/workspace';

setNonce(styleNonce);
void start();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
