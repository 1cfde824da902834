import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import type { Endpoint } from '../models/endpoint.ts';
import type { Model } from '../models/model.ts';
import { openModel } from '../models/open.ts';
import type { Backend } from './agent.ts';
import { InstalledPrograms } from './cli/conversation.ts';
import { createTextContexts, type TextContext } from './text/context.ts';
import { readNote } from './text/history.ts';
import { withTextFallback, withTextProtocol } from './text/protocol.ts';
import { createLoopBackend } from './tool-loop.ts';

/**
 * The backend for one execution of a stage: the tool loop, or with `llm.tools: text` the text protocol.
 * They keep one kind of journal, so a model that proves unable to call tools changes over in mid-task.
 * An installed CLI takes the model's place in that loop.
 */
export function chooseBackend(llm: LlmSettings, access: ModelAccess): Backend {
  const createContext = createTextContexts();
  const speak: (model: Model, context: TextContext, endpoint: Endpoint) => Model =
    llm.tools === 'text' ? withTextProtocol : withTextFallback;

  return createLoopBackend((task, files, withBudget) => {
    const context = createContext(task, files);
    const adapt = (model: Model, endpoint: Endpoint): Model =>
      speak(withBudget(model), context, endpoint);
    const programs = new InstalledPrograms();
    const model = openModel(task.labels.stage, llm, access, adapt, (endpoint) =>
      programs.connect(endpoint),
    );
    return { model, readNote, close: () => programs.close() };
  });
}
