/** VS Code's chat, which Copilot Chat and its agent mode write to. */
package dev.recollect.component.agent.vscode;
