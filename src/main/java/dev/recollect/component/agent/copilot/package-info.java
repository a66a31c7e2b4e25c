/** GitHub Copilot CLI. */
package dev.recollect.component.agent.copilot;
