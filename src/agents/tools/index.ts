import { editFileTool } from './edit-file.ts';
import { insertLinesTool } from './insert-lines.ts';
import { readFileTool } from './read-file.ts';
import { runTool } from './run.ts';
import { searchTool } from './search.ts';
import type { Tool } from './tool.ts';
import { lookTool, serveTool } from './web.ts';
import { writeFileTool } from './write-file.ts';

/** Whatever a reader's commands change is thrown away. */
export const readingTools: Tool[] = [readFileTool, searchTool, runTool, serveTool, lookTool];
export const writingTools: Tool[] = [...readingTools, writeFileTool, editFileTool, insertLinesTool];
