/** VS Code's agent mode. */
package dev.recollect.component.agent.vscode;
